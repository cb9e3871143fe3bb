use std::sync::mpsc;

use escape_protocol::{Name, SeatId, WorkKind};
use escape_store::{Author, ClassKey};
use futures_util::FutureExt;

use super::queue::Queue;
use super::service::SLICE;
use super::{JobKind, Workshop, WorkshopError};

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
async fn a_student_has_one_job_of_a_kind_at_a_time_and_it_holds_up_no_hand_in() {
    let (workshop, ada) = (Workshop::new(None), ada());
    let id = (ada.seat, JobKind::Estimate);
    let (release, released) = mpsc::channel::<()>();
    let released = std::sync::Arc::new(parking_lot::Mutex::new(released));
    let mut first = Box::pin(workshop.in_turn(id, move |_| Ok(released.lock().recv().is_ok())));
    assert!((&mut first).now_or_never().is_none());

    assert!(matches!(workshop.in_turn(id, |_| Ok(())).await, Err(WorkshopError::AlreadyWaiting)));
    workshop.check(&ada, WorkKind::Board, board("meanwhile")).await.unwrap();
    release.send(()).unwrap();
    assert!(first.await.unwrap());
    workshop.in_turn(id, |_| Ok(())).await.unwrap();
}

#[tokio::test]
async fn two_checks_by_one_student_at_once_are_both_answered() {
    let (workshop, ada) = (Workshop::new(None), ada());
    let (release, released) = mpsc::channel::<()>();
    let mut first = Box::pin(workshop.quickly(&ada, move || Ok(released.recv().is_ok())));
    let mut second = Box::pin(workshop.quickly(&ada, || Ok(true)));
    assert!((&mut first).now_or_never().is_none());
    assert!((&mut second).now_or_never().is_none());
    release.send(()).unwrap();
    assert!(first.await.unwrap() && second.await.unwrap());
}

#[tokio::test]
async fn more_checks_at_once_than_a_queue_holds_are_all_answered() {
    let workshop = Workshop::new(None);
    let authors = Vec::from_iter((0..300).map(|seat| Author { seat: SeatId(seat), ..ada() }));
    let checks = authors.iter().map(|author| workshop.quickly(author, || Ok(())));
    assert!(futures_util::future::join_all(checks).await.iter().all(Result::is_ok));
}

#[tokio::test(start_paused = true)]
async fn a_slow_job_is_stopped_only_for_someone_who_is_waiting_and_who_knows_their_place() {
    let queue = Queue::new(1, SLICE, 0);
    let id = |seat| (SeatId(seat), JobKind::Run);
    let (_release, released) = mpsc::channel::<()>();
    let mut slow = Box::pin(queue.run(id(1), move |_| Ok(released.recv().is_ok())));
    for _ in 0..3 {
        assert!((&mut slow).now_or_never().is_none());
        tokio::time::advance(2 * SLICE).await;
    }

    let mut others = [2, 3].map(|seat| Box::pin(queue.run(id(seat), |_| Ok(true))));
    assert!(others.iter_mut().all(|job| job.now_or_never().is_none()));
    assert_eq!([1, 2, 3].map(|seat| queue.place_of(id(seat))), [None, Some(1), Some(2)]);
    assert!(matches!(slow.now_or_never(), Some(Err(WorkshopError::GaveWay))));
}
