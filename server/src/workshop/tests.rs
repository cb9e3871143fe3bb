use std::sync::mpsc;

use escape_protocol::{Name, SeatId, WorkKind};
use escape_store::{Author, ClassKey};
use futures_util::FutureExt;

use super::queue::{Queue, SLICE};
use super::{Urgency, Workshop, WorkshopError};

fn ada() -> Author {
    Author { class: ClassKey(1), seat: SeatId(1), member: None, name: Name::fitted("ada") }
}

fn board(title: &str) -> Vec<u8> {
    format!("{title}\n3 x 7 0\n#######\n#Y   X#\n#######\n").into()
}

#[tokio::test]
async fn faulty_or_large_work_is_refused() {
    let (workshop, ada) = (Workshop::new(None), ada());
    let check = |bytes| workshop.check(&ada, WorkKind::Board, bytes);
    assert_eq!(check(board("good")).await.unwrap().bytes, board("good"));
    assert!(matches!(check(b"1 x 1 0\nY".into()).await, Err(WorkshopError::Faulty(_))));
    assert!(matches!(check(board(&"x".repeat(70_000))).await, Err(WorkshopError::TooLarge)));
}

#[tokio::test]
async fn a_student_has_one_run_at_a_time_and_it_holds_up_no_hand_in() {
    let (workshop, ada) = (Workshop::new(None), ada());
    let (release, released) = mpsc::channel::<()>();
    let mut first =
        Box::pin(workshop.in_turn(ada.seat, Urgency::Run, move |_| Ok(released.recv().is_ok())));
    assert!((&mut first).now_or_never().is_none());

    let second = workshop.in_turn(ada.seat, Urgency::Run, |_| Ok(())).await;
    assert!(matches!(second, Err(WorkshopError::AlreadyWaiting)));
    workshop.check(&ada, WorkKind::Board, board("meanwhile")).await.unwrap();

    release.send(()).unwrap();
    assert!(first.await.unwrap());
    workshop.in_turn(ada.seat, Urgency::Run, |_| Ok(())).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn students_know_their_places_and_a_slow_job_lets_the_next_begin() {
    let queue = Queue::new(1, 1, 0);
    let (mut releases, mut jobs) = (Vec::new(), Vec::new());
    for seat in 1..=4 {
        let (release, released) = mpsc::channel::<()>();
        releases.push(release);
        jobs.push(Box::pin(queue.run(SeatId(seat), move |_| Ok(released.recv().is_ok()))));
    }
    let mut places = || {
        assert!(jobs.iter_mut().all(|job| job.now_or_never().is_none()));
        [1, 2, 3, 4].map(|seat| queue.place_of(SeatId(seat)))
    };
    assert_eq!(places(), [None, Some(1), Some(2), Some(3)]);
    tokio::time::advance(2 * SLICE).await;
    assert_eq!(places(), [None, None, Some(1), Some(2)]);
    // Overtime is full.
    tokio::time::advance(2 * SLICE).await;
    assert_eq!(places(), [None, None, Some(1), Some(2)]);
}
