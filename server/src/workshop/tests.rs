use std::fs;
use std::sync::mpsc;

use escape_protocol::{Name, WorkKind};
use escape_store::{Author, ClassFolder, ClassKey};
use futures_util::FutureExt;
use tempfile::TempDir;

use super::folder::{HandInFolder, MAX_BYTES_A_STUDENT, MAX_VERSIONS};
use super::{Workshop, WorkshopError};

fn folder(class: i64) -> ClassFolder {
    ClassFolder::new(ClassKey(class), None)
}

fn author(name: &str) -> Author {
    Author::new(Name::fitted(name), None)
}

fn board(title: &str) -> Vec<u8> {
    format!("{title}\n3 x 7 0\n#######\n#Y   X#\n#######\n").into()
}

fn open_workshop() -> (TempDir, Workshop) {
    let data = tempfile::tempdir().unwrap();
    let workshop = Workshop::new(Some(data.path()));
    (data, workshop)
}

#[tokio::test]
async fn earlier_versions_are_kept_and_a_restart_finds_them() {
    let (data, workshop) = open_workshop();
    let ada = Author::new(Name::fitted("Ada L"), Some("0042"));
    for (title, version) in [("first", 1), ("second", 2), ("second", 2), ("third", 3)] {
        let receipt =
            workshop.hand_in(folder(1), &ada, WorkKind::Board, board(title)).await.unwrap();
        assert!(receipt.contains(&format!("version {version} ")), "{receipt}");
    }
    let read =
        |path: &str| fs::read(data.path().join("hand-ins/class-00000001").join(path)).unwrap();
    assert_eq!(read("earlier/Ada-L_0042.1.txt"), board("first"));
    assert_eq!(read("earlier/Ada-L_0042.2.txt"), board("second"));
    assert_eq!(read("boards/Ada-L_0042.txt"), board("third"));

    let restarted = Workshop::new(Some(data.path()));
    assert_eq!(restarted.report(&folder(1)).await, workshop.report(&folder(1)).await);
    assert_eq!(restarted.report(&folder(1)).await.hand_ins[0].version, 3);
    assert_eq!(restarted.report(&folder(2)).await.hand_ins, []);
}

#[tokio::test]
async fn no_name_leaves_the_folder_or_takes_anothers_file() {
    let (data, workshop) = open_workshop();
    let names = ["../../up", "/etc/x", "..", "?", "CON", "a\\b:c", "a b", "a_b", "a.b", "Мария"];
    for name in names {
        workshop.hand_in(folder(1), &author(name), WorkKind::Board, board(name)).await.unwrap();
    }
    let hand_ins = workshop.report(&folder(1)).await.hand_ins;
    assert_eq!(hand_ins.len(), names.len());
    for hand_in in hand_ins {
        assert_eq!(
            hand_in.path.parent().unwrap(),
            data.path().join("hand-ins/class-00000001/boards")
        );
        let stem = hand_in.path.file_stem().unwrap().to_str().unwrap();
        assert!(stem.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)), "{stem}");
    }
}

#[tokio::test]
async fn faulty_or_large_work_is_refused_and_replaces_nothing() {
    let (_data, workshop) = open_workshop();
    let ada = author("ada");
    let hand_in = |bytes| workshop.hand_in(folder(1), &ada, WorkKind::Board, bytes);
    hand_in(board("good")).await.unwrap();
    let listed = workshop.report(&folder(1)).await.hand_ins;

    assert!(matches!(hand_in(b"1 x 1 0\nY".into()).await, Err(WorkshopError::Faulty(_))));
    assert!(matches!(hand_in(board(&"x".repeat(70_000))).await, Err(WorkshopError::TooLarge)));
    assert_eq!(workshop.report(&folder(1)).await.hand_ins, listed);
}

#[test]
fn one_student_cannot_fill_the_disk_or_take_anothers_space() {
    let data = tempfile::tempdir().unwrap();
    let folder = HandInFolder { path: data.path().into() };
    let kept = |name: &str, width: usize| {
        let keep =
            |nth| folder.keep(&author(name), WorkKind::Pilot, format!("{nth:width$}").as_bytes());
        (0..2 * MAX_VERSIONS).map_while(|nth| keep(nth).ok()).count() as u64
    };
    assert_eq!(kept("large", 60_000), MAX_BYTES_A_STUDENT / 60_000);
    assert_eq!(kept("often", 1), u64::from(MAX_VERSIONS));
}

#[tokio::test]
async fn a_student_has_one_run_at_a_time_and_it_holds_up_no_hand_in() {
    let (_data, workshop) = open_workshop();
    let ada = author("ada");
    let (release, released) = mpsc::channel::<()>();
    let mut first = Box::pin(workshop.in_turn(&ada, move |_| Ok(released.recv().is_ok())));
    assert!((&mut first).now_or_never().is_none());

    let second = workshop.in_turn(&ada, |_| Ok(())).await;
    assert!(matches!(second, Err(WorkshopError::AlreadyWaiting)));
    workshop.hand_in(folder(1), &ada, WorkKind::Board, board("meanwhile")).await.unwrap();

    release.send(()).unwrap();
    assert!(first.await.unwrap());
    workshop.in_turn(&ada, |_| Ok(())).await.unwrap();
}
