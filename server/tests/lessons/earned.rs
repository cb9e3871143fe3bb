//! Which races count, and what screens say of that beforehand.

use escape_protocol::{DisconnectReason, Join, Name, PlayerKind, Role, ToServer};
use escape_store::{LessonName, Ruling};
use tokio::time::sleep;

use crate::rosters::school_with_roster;
use crate::school::{Lesson, SECOND, School, settle, totals};
use crate::student::Student;

impl Lesson<'_> {
    /// Gives their index.
    async fn comes(&mut self, code: &str, change: impl FnOnce(&mut Join)) -> usize {
        let index = self.school.students.len();
        let student = self.school.students.push_mut(Student::new("root", index as u32 * 2));
        change(&mut student.join);
        student.connect(&self.server, ToServer::Join, Some(code.into()));
        sleep(SECOND / 2).await;
        index
    }

    fn bulletin(&self, student: usize) -> String {
        let lines = self.school.students[student].screen().scene.unwrap().bulletin;
        lines.iter().map(|line| &**line).collect::<Vec<_>>().join(" ")
    }

    fn caption(&self, student: usize) -> String {
        self.school.students[student].screen().scene.unwrap().info.caption.to_string()
    }
}

fn term_totals(school: &School) -> Vec<Option<i64>> {
    let lines = school.results().gradebook("p3").unwrap().lines;
    lines.iter().map(|line| line.total().map(|total| total.place_points)).collect()
}

fn in_room(name: &str) -> impl FnOnce(&mut Join) {
    |join| join.room = Name::fitted(name)
}

#[test]
fn a_students_own_room_never_counts_even_if_the_teacher_starts_it() {
    let (mut school, [ada, okoro, ortiz, _]) = school_with_roster();
    school.run(async |lesson| {
        lesson.op(r#"{"op":"hold"}"#).await;
        lesson.comes(&ada, in_room("mine")).await;
        lesson.comes(&okoro, |_| ()).await;
        lesson.comes(&ortiz, |_| ()).await;
        lesson.op(r#"{"op":"move","name":"Sam Or","room":"blue"}"#).await;
        assert!(lesson.bulletin(0).contains("do not count"), "{}", lesson.bulletin(0));
        assert_eq!([1, 2].map(|it| lesson.bulletin(it)), ["The next race counts."; 2]);
        let class = lesson.race().await;
        assert_eq!(
            (class.races, totals(&class)),
            (2, vec![("Sam Or", 590), ("Sam Ok", 592), ("Ada", 0)])
        );
        assert_eq!(
            [0, 1].map(|it| lesson.caption(it)),
            ["Level 1/3 (does not count)", "Level 1/3"]
        );
    });
    assert_eq!(term_totals(&school), [Some(0), Some(100), Some(100), None]);
    let counts = school
        .events_called("end")
        .into_iter()
        .map(|end| (end["room"] == "mine", end["counts"] == true));
    assert!(
        counts.clone().count() == 3 && counts.into_iter().all(|(is_own, counts)| is_own != counts)
    );
}

#[test]
fn racing_before_the_class_comes_or_after_it_has_gone_earns_nothing() {
    let (mut school, [ada, okoro, ortiz, _]) = school_with_roster();
    school.run(async |lesson| {
        lesson.op(r#"{"op":"hold"}"#).await;
        lesson.comes(&ada, |_| ()).await;
        lesson.op(r#"{"op":"freeze"}"#).await;
        lesson.op(r#"{"op":"hold","on":false}"#).await;
        assert!(
            lesson.bulletin(0).contains("unless many more students join"),
            "{}",
            lesson.bulletin(0)
        );
        lesson.op(r#"{"op":"resume"}"#).await;
        lesson.until(|class| class.races == 1).await;
        lesson.op(r#"{"op":"hold"}"#).await;
        lesson.until(|class| &*class.rooms[0].phase == "results").await;

        for code in [&okoro, &ortiz] {
            lesson.comes(code, |_| ()).await;
        }
        assert_eq!(totals(&lesson.report().await)[0], ("Ada", 0));
        lesson.race().await;
        lesson.school.students[1].leave();
        lesson.school.students[2].leave();
        lesson.op(r#"{"op":"hold","on":false}"#).await;
        sleep(20 * SECOND).await;
        assert!(lesson.caption(0).ends_with("(does not count)"), "{}", lesson.caption(0));
        assert_eq!(lesson.report().await.races, 1);
    });
    assert!(school.rows().len() > 5);
    assert_eq!(term_totals(&school), [Some(100), Some(55), Some(10), None]);
}

#[test]
fn friends_in_a_room_of_their_own_have_totals_there_on_a_server_with_no_roster() {
    School::new().run(async |lesson| {
        lesson.op(r#"{"op":"hold"}"#).await;
        lesson.comes("", in_room("ours")).await;
        let class = lesson.race().await;
        assert_eq!((class.races, totals(&class)), (0, vec![("root", 594)]));
        lesson.op(r#"{"op":"move","name":"root","room":"main"}"#).await;
        assert_eq!(totals(&lesson.report().await), [("root", 0)]);
    });
}

#[test]
fn a_students_bot_has_a_line_of_its_own_and_earns_only_when_the_teacher_says() {
    let (mut school, [ada, okoro, ..]) = school_with_roster();
    school.run(async |lesson| {
        lesson.op(r#"{"op":"hold"}"#).await;
        lesson.comes(&ada, |_| ()).await;
        lesson.comes(&okoro, |_| ()).await;
        lesson.race().await;
        let bot = lesson.comes(&ada, |join| join.role = Role::Bot).await;
        assert_eq!(lesson.school.students[0].screen().reason, Some(DisconnectReason::SeatTaken));
        assert!(lesson.school.students[bot].screen().personal[0].contains("no points"));
        let table = lesson.race().await.rooms.remove(0).standings.unwrap();
        let adas = table
            .lines
            .iter()
            .filter(|line| &*line.name == "Ada")
            .map(|it| (it.kind, it.place_points));
        assert_eq!(adas.collect::<Vec<_>>(), [(PlayerKind::Person, 100), (PlayerKind::Bot, 10)]);
        assert_eq!(term_totals(lesson.school)[0], Some(100));

        lesson.op(r#"{"op":"bots"}"#).await;
        lesson.race().await;
        assert_eq!(term_totals(lesson.school)[0], Some(110));
        lesson.op(r#"{"op":"reset"}"#).await;
        assert!(!lesson.report().await.for_bots);
    });
}

#[test]
fn voiding_in_mid_lesson_reaches_the_screens_and_is_undone_whole() {
    let mut school = School::new();
    school.run(async |lesson| {
        lesson.seat(&["ada"]).await;
        lesson.race().await;
        lesson.race().await;
        let (store, first) = (lesson.school.results(), LessonName::Id(1));
        store.rule(&first, 1, Ruling::Void).unwrap();
        lesson.until(|class| totals(class) == [("ada", 694)]).await;
        store.void_lesson(&first, true).unwrap();
        assert!(lesson.until(|class| class.races == 0).await.warning.unwrap().contains("voided"));
        lesson.race().await;
        store.undo(None).unwrap();
        lesson.until(|class| totals(class) == [("ada", 694 + 794)]).await;
        settle().await;
    });
    assert_eq!((school.rows().len(), school.events_called("void").len()), (2, 2));
}

#[test]
fn practice_is_not_left_on_for_the_next_class() {
    let (mut school, [ada, ..]) = school_with_roster();
    school.options.practice = true;
    for next in [r#"{"op":"reset"}"#, r#"{"op":"roster"}"#] {
        school.run(async |lesson| {
            lesson.comes(&ada, |_| ()).await;
            assert!(lesson.report().await.practice);
            lesson.op(next).await;
            assert!(!lesson.report().await.practice, "{next}");
            lesson.op(r#"{"op":"quit"}"#).await;
        });
    }
}

#[test]
fn codes_of_a_roster_that_was_not_chosen_are_reported_and_remembered() {
    let (mut school, [ada, okoro, ..]) = school_with_roster();
    school.roster = None;
    school.run(async |lesson| {
        lesson.op(r#"{"op":"hold"}"#).await;
        for code in [&okoro, &ada] {
            lesson.comes(code, |_| ()).await;
        }
        let class = lesson.race().await;
        assert_eq!(totals(&class), [("Sam Ok", 594), ("Ada", 592)]);
        assert_eq!((&*class.stray_codes[0].roster, class.stray_codes[0].students), ("p3", 2));
        lesson.op(r#"{"op":"reset"}"#).await;

        lesson
            .school
            .results()
            .import("p4", &[escape_roster::Person::named("Lou Ash")], &[])
            .unwrap();
        lesson.op(r#"{"op":"roster","name":"p4"}"#).await;
        let refused = lesson.comes(&ada, |_| ()).await;
        assert_eq!(
            lesson.school.students[refused].screen().reason,
            Some(DisconnectReason::WrongPersonalCode)
        );
        assert_eq!(lesson.report().await.stray_codes[0].students, 1);
    });
    let store = school.results();
    let plan = store.plan_assignment(&LessonName::Id(1), "p3", &[]).unwrap();
    assert!(plan.seats.iter().all(|seat| !seat.is_guess));
    store.assign(&plan).unwrap();
    assert_eq!(term_totals(&school), [Some(10), Some(100), None, None]);
}
