//! The teacher's changes, and undoing them.

use escape_protocol::PlayerKind;
use escape_store::{Grounds, StoreError, standings};

use crate::school::{School, lesson, people};

const CLASS: [&str; 3] = ["Ada Quill=1", "Kim Day=2", "Sam Okoro=3"];

fn total(school: &School, roster: &str, name: &str) -> Option<i64> {
    school.line(roster, name).total().map(|total| total.place_points)
}

#[test]
fn a_shifted_list_waits_for_an_answer_and_a_number_never_has_two_owners() {
    let school = School::with(&CLASS);
    school.play(&[&["Ada", "Kim", "Sam"]]);
    let (store, kim) = (school.store(), school.member("Kim"));
    let later = people(&["Ada Quill=1", "Ben New=2", "Kim Day=3"]);
    assert!(matches!(store.import("p3", &later, &[]), Err(StoreError::Unanswered)));

    store.import("p3", &later, &store.doubts("p3", &later).unwrap()).unwrap();
    let labels = || {
        store.roster("p3").unwrap().members.iter().map(|it| it.person.label()).collect::<Vec<_>>()
    };
    assert_eq!(labels(), ["Ada Quill (1)", "Kim Day (3)", "Sam Okoro", "Ben New (2)"]);
    assert_eq!((school.member("Kim").code, total(&school, "p3", "Kim")), (kim.code, Some(55)));
    store.undo(None).unwrap();
    assert_eq!(labels(), ["Ada Quill (1)", "Kim Day (2)", "Sam Okoro (3)"]);
}

#[test]
fn an_old_list_brings_back_the_removed_but_not_the_moved_or_the_merged() {
    let school = School::with(&["Ada Quill", "Kim Day", "Sam Okoro", "Samuel Okoro"]);
    let store = school.store();
    let before = school.member("Ada");
    store.import("p4", &people(&["Lou Ash"]), &[]).unwrap();
    store.remove("p3", "Ada").unwrap();
    store.move_student("p3", "Kim", "p4").unwrap();
    store.merge("p3", "Samuel", "Sam").unwrap();
    let list = people(&["Ada Quill", "Kim Day", "Sam Okoro", "Samuel Okoro"]);
    let import = store.import("p3", &list, &[]).unwrap();
    assert_eq!((import.added.len(), import.returned.len(), import.elsewhere.len()), (0, 1, 1));
    assert_eq!((school.member("Ada"), store.roster("p3").unwrap().members.len()), (before, 2));
}

#[test]
fn a_lesson_without_a_roster_is_given_to_one_and_taken_back() {
    let school = School::with(&CLASS);
    school.play(&[&["Ada", "Kim"]]);
    let mut today = school.begin(None);
    let by_code = today.join("Sam", PlayerKind::Person, Some(school.member("Sam").id));
    let others = ["ada", "root", "visitor"].map(|name| today.join(name, PlayerKind::Person, None));
    today.race(Grounds::default(), &[others[2], by_code, others[0], others[1]]);
    let store = school.store();
    let told = [("root".to_owned(), Some("Kim Day".into()))];
    let plan = store.plan_assignment(&lesson("2"), "p3", &told).unwrap();
    assert!(matches!(store.assign(&plan), Err(StoreError::InUse)));
    today.end();

    assert_eq!(
        plan.seats.iter().map(|it| it.is_guess).collect::<Vec<_>>(),
        [false, true, false, false]
    );
    store.assign(&plan).unwrap();
    let totals = || ["Ada", "Kim", "Sam"].map(|name| total(&school, "p3", name));
    assert_eq!(totals(), [Some(140), Some(20), Some(70)]);
    assert_eq!(store.lesson(&lesson("P3/2")).unwrap().id, 2);
    store.undo(None).unwrap();
    assert_eq!(totals(), [Some(100), Some(10), None]);
}

#[test]
fn a_correction_moves_work_too_and_makes_no_later_student_absent() {
    let school = School::with(&CLASS);
    let mut first = school.begin(None);
    let seat = first.join("Ada", PlayerKind::Person, Some(school.member("Ada").id));
    first.race(Grounds::default(), &[seat]);
    first.hand_in(seat, "with a borrowed slip").unwrap();
    first.end();
    school.play(&[&["Ada"]]);
    let store = school.store();
    store.add("p3", &people(&["Lou Late"])[0]).unwrap();
    let told = [("Ada".to_owned(), Some("Kim".into()))];
    store.assign(&store.plan_assignment(&lesson("1"), "p3", &told).unwrap()).unwrap();
    store.erase_student("p3", "Ada").unwrap();
    assert_eq!(school.hand_ins(), ["roster-p3/pilots/Kim-Day_2.rhai: with a borrowed slip"]);
    assert_eq!(school.line("p3", "Lou").lessons, [None, None]);
}

#[test]
fn a_student_who_moved_keeps_their_record_and_number_when_the_old_roster_is_erased() {
    let school = School::with(&CLASS);
    school.play(&[&["Ada", "Kim"]]);
    school.play(&[&["Ada"]]);
    let (store, list) = (school.store(), people(&["Kim Day=7"]));
    store.import("p4", &list, &[]).unwrap();
    store.move_student("p3", "Kim", "p4").unwrap();
    store.merge("p4", "7", "2").unwrap();
    store.import("p4", &list, &[]).unwrap();
    let before = school.line("p4", "Kim");
    assert_eq!((before.member.person.id(), before.taking_part()), ("7", Some(50)));

    store.erase_roster("p3").unwrap();
    assert_eq!((school.line("p4", "Kim"), school.files_with("Ada").len()), (before, 0));
    store.erase_roster("p4").unwrap();
    assert_eq!(store.lessons().unwrap(), []);
}

#[test]
fn two_seats_of_one_student_become_one_line() {
    let school = School::new();
    let mut today = school.begin(None);
    for name in ["Ada", "Ada2"] {
        let seat = today.join(name, PlayerKind::Person, None);
        today.race(Grounds::default(), &[seat]);
    }
    today.end();
    school.store().merge_seats(&lesson("1"), "ada2", "Ada").unwrap();
    let [ada] = &standings(&school.store().rows(None).unwrap())[..] else { panic!("not one line") };
    assert_eq!((&*ada.name, ada.total.place_points), ("Ada", 200));
}

#[test]
fn a_race_that_two_merged_seats_were_both_in_counts_once() {
    let school = School::new();
    let mut today = school.begin(None);
    let seats = ["Ada2", "Ada"].map(|name| today.join(name, PlayerKind::Person, None));
    today.race(Grounds::default(), &seats);
    today.end();
    school.store().merge_seats(&lesson("1"), "Ada2", "Ada").unwrap();
    let [ada] = &standings(&school.store().rows(None).unwrap())[..] else { panic!("not one line") };
    assert_eq!((ada.total.races, ada.total.place_points), (1, 100));
}

#[test]
fn a_change_is_undone_out_of_turn_unless_a_later_one_builds_on_it() {
    let school = School::with(&CLASS);
    let store = school.store();
    store.rename("p3", "Ada", &"Addie".parse().unwrap()).unwrap();
    store.remove("p3", "Kim").unwrap();
    store.rename("p3", "Addie", &"Adele".parse().unwrap()).unwrap();
    assert!(matches!(store.undo(Some(2)), Err(StoreError::Superseded(2))));
    store.undo(Some(3)).unwrap();
    assert!(matches!(store.undo(Some(3)), Err(StoreError::AlreadyUndone(3))));
    store.undo(Some(5)).unwrap();
    let undone: Vec<_> = store.log().unwrap().iter().map(|entry| entry.is_undone).collect();
    assert_eq!(
        (undone, store.roster("p3").unwrap().members.len()),
        (vec![false, false, false, false, true, false], 2)
    );
}

#[test]
fn no_order_of_undoing_merges_two_students_into_each_other() {
    let school = School::with(&CLASS);
    let store = school.store();
    store.merge("p3", "Ada", "Kim").unwrap();
    store.undo(None).unwrap();
    store.merge("p3", "Kim", "Ada").unwrap();
    assert!(matches!(store.undo(Some(3)), Err(StoreError::Superseded(3))));
}

#[test]
fn erasing_leaves_no_trace_in_the_log_the_backups_or_another_rosters_lesson() {
    let school = School::with(&["Xanthe Quill=7001", "Kim Day=2"]);
    let store = school.store();
    let mut today = school.begin(Some("p3"));
    let seats = ["Xanthe", "Kim"].map(|name| today.seat(&school.member(name)));
    today.race(Grounds::default(), &seats);
    today.hand_in(seats[0], "her own words").unwrap();
    assert!(matches!(store.erase_student("p3", "Xanthe"), Err(StoreError::InUse)));
    today.end();
    store.import("p4", &people(&["Lou Ash"]), &[]).unwrap();
    store.move_student("p3", "Xanthe", "p4").unwrap();
    let code = store.replace_code("p4", "Xanthe").unwrap().code;
    store.undo(None).unwrap();
    let kim = school.line("p3", "Kim").lessons;

    store.erase_roster("p4").unwrap();
    for secret in ["Xanthe", "Quill", "her own words", &code] {
        assert_eq!(school.files_with(secret), [] as [std::path::PathBuf; 0], "{secret}");
    }
    assert_eq!(school.line("p3", "Kim").lessons, kim);
    assert!(matches!(store.undo(None), Err(StoreError::Final(_))));
}
