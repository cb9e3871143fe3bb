use std::sync::mpsc;

use escape_protocol::{Name, SeatId, WorkKind};
use escape_store::{Author, ClassKey};
use futures_util::FutureExt;

use super::{Workshop, WorkshopError};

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
    assert_eq!(check(board("good")).await.unwrap(), ("board", board("good")));
    assert!(matches!(check(b"1 x 1 0\nY".into()).await, Err(WorkshopError::Faulty(_))));
    assert!(matches!(check(board(&"x".repeat(70_000))).await, Err(WorkshopError::TooLarge)));
}

#[tokio::test]
async fn a_student_has_one_run_at_a_time_and_it_holds_up_no_hand_in() {
    let (workshop, ada) = (Workshop::new(None), ada());
    let (release, released) = mpsc::channel::<()>();
    let mut first = Box::pin(workshop.in_turn(&ada, move |_| Ok(released.recv().is_ok())));
    assert!((&mut first).now_or_never().is_none());

    let second = workshop.in_turn(&ada, |_| Ok(())).await;
    assert!(matches!(second, Err(WorkshopError::AlreadyWaiting)));
    workshop.check(&ada, WorkKind::Board, board("meanwhile")).await.unwrap();

    release.send(()).unwrap();
    assert!(first.await.unwrap());
    workshop.in_turn(&ada, |_| Ok(())).await.unwrap();
}
