//! Which races count, and what they are worth in the league.

use escape_protocol::PlayerKind;
use escape_store::{Grounds, Ruling, Starter, StoreError};

use crate::school::{School, lesson};

const CLASS: [&str; 4] = ["Ada Quill", "Ben Okoro", "Cy Marsh", "Di Ash"];

fn by(starter: Starter) -> Grounds {
    Grounds { starter, ..Grounds::default() }
}

/// Each student's total and league points.
fn figures(school: &School) -> Vec<(Option<i64>, Option<i64>)> {
    let lines = school.store().gradebook("p3").unwrap().lines.into_iter();
    lines.map(|it| (it.total().map(|total| total.place_points), it.league.map(|it| it.1))).collect()
}

#[test]
fn nothing_is_earned_in_a_room_of_ones_own_or_before_the_others_come() {
    let school = School::with(&CLASS);
    let mut today = school.begin(Some("p3"));
    let ada = today.seat(&school.member("Ada"));
    today.race(by(Starter::Students), &[ada]);
    let [ben, cy] = ["Ben", "Cy"].map(|name| today.seat(&school.member(name)));
    today.race(by(Starter::OwnRoom), &[ada, ben, cy]);
    today.race(by(Starter::Students), &[ben, ada]);
    today.end();
    let never_came = (None, None);
    assert_eq!(
        figures(&school),
        [(Some(10), Some(10)), (Some(100), Some(100)), (Some(0), None), never_came]
    );

    let store = school.store();
    assert!(matches!(store.rule(&lesson("p3/1"), 2, Ruling::Counts), Err(StoreError::OwnRoom(2))));
    store.rule(&lesson("p3/1"), 1, Ruling::Counts).unwrap();
    assert_eq!(figures(&school)[0].0, Some(110));
}

#[test]
fn one_who_stays_behind_does_not_make_a_lesson_that_the_others_missed() {
    let school = School::with(&[&CLASS[..], &["Ed Fox", "Flo Gray"]].concat());
    let mut today = school.begin(Some("p3"));
    let ada = today.seat(&school.member("Ada"));
    today.race(Grounds { headcount: 6, ..by(Starter::Students) }, &[ada]);
    today.end();
    assert_eq!(school.store().gradebook("p3").unwrap().lessons, []);
}

#[test]
fn guests_and_bots_cost_nobody_league_points_and_a_bot_earns_only_in_a_race_for_bots() {
    for is_for_bots in [false, true] {
        let school = School::with(&CLASS[..3]);
        let mut today = school.begin(Some("p3"));
        let house = today.join("ace-1", PlayerKind::House, None);
        let guest = today.join("Kim", PlayerKind::Person, None);
        let bot = today.join("Cy", PlayerKind::Bot, Some(school.member("Cy").id));
        let [ada, ben] = ["Ada", "Ben"].map(|name| today.seat(&school.member(name)));
        today.race(Grounds { is_for_bots, ..Grounds::default() }, &[house, guest, bot, ada, ben]);
        today.end();
        let expected = match is_for_bots {
            false => [(Some(32), Some(100)), (Some(10), Some(10)), (Some(0), None)],
            true => [(Some(32), Some(55)), (Some(10), Some(10)), (Some(55), Some(100))],
        };
        assert_eq!(figures(&school), expected);
    }
}

#[test]
fn every_lesson_is_worth_the_same_and_the_total_is_a_plain_sum() {
    let school = School::with(&CLASS[..2]);
    school.play(&[&["Ada", "Ben"][..]; 5]);
    school.play(&[&["Ben", "Ada"]]);
    assert_eq!(figures(&school), [(Some(510), Some(110)), (Some(150), Some(110))]);
}

#[test]
fn leaving_after_a_win_gains_nothing_and_losing_a_final_costs_nothing() {
    let school = School::with(&CLASS);
    school.play(&[&["Di", "Ada", "Ben", "Cy"], &["Ada", "Ben", "Cy"], &["Ada"]]);
    let league: Vec<_> = figures(&school).into_iter().map(|(_, league)| league.unwrap()).collect();
    assert_eq!(league, [100, 48, 10, 50]);
}

#[test]
fn taking_part_depends_on_a_students_own_lessons_alone() {
    let school = School::with(&CLASS[..3]);
    school.play(&[&["Ada", "Ben"]]);
    school.store().add("p3", &escape_roster::Person::named("Di Ash")).unwrap();
    school.play(&[&["Ada", "Di"]]);
    let grades = || ["Ben", "Cy", "Di"].map(|name| school.line("p3", name).taking_part());
    assert_eq!(grades(), [Some(50), None, Some(100)]);

    let before = school.line("p3", "Ben").lessons;
    school.store().remove("p3", "Ada").unwrap();
    school.store().erase_student("p3", "Ada Quill").unwrap();
    assert_eq!((grades(), school.line("p3", "Ben").lessons), ([Some(50), None, Some(100)], before));
    school.store().excuse(&lesson("p3/2"), "Ben").unwrap();
    assert_eq!(grades()[0], Some(100));
    assert!(matches!(school.store().excuse(&lesson("p3/1"), "Ben"), Err(StoreError::NotAbsent(_))));
}
