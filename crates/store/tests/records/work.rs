//! Hand-ins, and their plain files.

use escape_protocol::PlayerKind;
use escape_store::HandInRefusal;

use crate::school::{School, lesson, people};

#[test]
fn a_students_versions_go_on_from_lesson_to_lesson_and_follow_them() {
    let school = School::with(&["Ada Quill=2024/001", "Ada Lee"]);
    let ada = school.store().roster("p3").unwrap().members.remove(0);
    for (pilots, versions) in [(["first", "first"], [1, 1]), (["second", "third"], [2, 3])] {
        let mut today = school.begin(Some("p3"));
        let seat = today.seat(&ada);
        assert_eq!(pilots.map(|pilot| today.hand_in(seat, pilot).unwrap()), versions);
        today.end();
    }
    let files = |folder: &str| {
        [
            "earlier/Ada-Quill_2024-001.1.rhai: first",
            "earlier/Ada-Quill_2024-001.2.rhai: second",
            "pilots/Ada-Quill_2024-001.rhai: third",
        ]
        .map(|file| format!("{folder}/{file}"))
    };
    let store = school.store();
    store.rename("p3", "2024/001", &"Addie".parse().unwrap()).unwrap();
    assert_eq!(school.hand_ins(), files("roster-p3"));
    store.import("p4", &people(&["Lou Ash"]), &[]).unwrap();
    store.move_student("p3", "Addie", "p4").unwrap();
    store.erase_roster("p3").unwrap();
    assert_eq!(school.hand_ins(), files("roster-p4"));
    store.remove("p4", "Addie").unwrap();
    assert_eq!(school.hand_ins()[2], "roster-p4/earlier/Ada-Quill_2024-001.3.rhai: third");
}

#[test]
fn a_file_that_the_teacher_changed_is_kept_when_the_next_version_comes() {
    let school = School::with(&["Ada Quill"]);
    let mut today = school.begin(Some("p3"));
    let seat = today.seat(&school.member("Ada"));
    today.hand_in(seat, "first").unwrap();
    std::fs::write(school.path().join("hand-ins/roster-p3/pilots/Ada-Quill.rhai"), "marked")
        .unwrap();
    today.hand_in(seat, "second").unwrap();
    let files = [
        "earlier/Ada-Quill.1.rhai: first",
        "earlier/Ada-Quill.edited-1.rhai: marked",
        "pilots/Ada-Quill.rhai: second",
    ];
    assert_eq!(school.hand_ins(), files.map(|file| format!("roster-p3/{file}")));
    today.end();
    school.store().erase_roster("p3").unwrap();
    assert_eq!(school.hand_ins(), [""; 0]);
}

#[test]
fn no_name_leaves_the_folder_or_takes_anothers_file() {
    let names = ["../../up", "/etc/x", "..", "?", "CON", "a\\b:c", "a b", "a_b", "A.B", "Мария"];
    let school = School::new();
    let listed: Vec<_> = names
        .iter()
        .map(|name| escape_roster::Person { given: (*name).into(), ..Default::default() })
        .collect();
    school.store().import("../p3", &listed, &[]).unwrap();
    let mut today = school.begin(Some("../p3"));
    for (member, name) in school.store().roster("../p3").unwrap().members.iter().zip(names) {
        for seat in [today.seat(member), today.join(name, PlayerKind::Person, None)] {
            assert_eq!(today.hand_in(seat, "1"), Ok(1));
        }
    }
    let files: std::collections::BTreeSet<_> =
        school.hand_ins().iter().map(|it| it.to_lowercase()).collect();
    assert_eq!(files.len(), 2 * names.len());
    assert!(
        files.iter().all(|file| file.matches('/').count() == 2 && !file.contains("/con.")),
        "{files:?}"
    );
}

#[test]
fn one_student_cannot_fill_the_disk_or_take_anothers_space() {
    let school = School::new();
    let mut today = school.begin(None);
    for (width, versions) in [(60_000, 17), (1, 100)] {
        let seat = today.join("ada", PlayerKind::Person, None);
        let outcomes: Vec<_> =
            (0..=versions).map(|nth| today.hand_in(seat, &format!("{nth:width$}"))).collect();
        assert_eq!(outcomes[versions - 1..], [Ok(versions as u32), Err(HandInRefusal::NoSpace)]);
    }
}

#[test]
fn assigning_a_lesson_gives_its_hand_ins_to_their_students() {
    let school = School::with(&["Ada Quill=42"]);
    let mut today = school.begin(None);
    let seat = today.join("ada", PlayerKind::Person, None);
    today.race(Default::default(), &[seat]);
    today.hand_in(seat, "mine").unwrap();
    today.end();
    assert!(school.hand_ins()[0].ends_with("/pilots/ada_x000.rhai: mine"));
    let store = school.store();
    store.assign(&store.plan_assignment(&lesson("1"), "p3", &[]).unwrap()).unwrap();
    store.erase_lesson(&lesson("1")).unwrap();
    assert_eq!(school.hand_ins(), ["roster-p3/pilots/Ada-Quill_42.rhai: mine"]);
}
