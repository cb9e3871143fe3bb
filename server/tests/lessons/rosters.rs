//! Classes with a roster: who gets a seat, and what is kept from one class to the next.

use escape_protocol::control::Reply;
use escape_protocol::{DisconnectReason, ToServer};
use escape_roster::Person;
use escape_store::Store;
use tokio::time::{Instant, sleep};

use crate::school::{Lesson, SECOND, School, totals};
use crate::student::{Screen, Student};

const CLASS: [&str; 4] = ["Ada Quill", "Sam Okoro", "Sam Ortiz", "Fanny Price"];

/// Gives the codes too.
pub(crate) fn school_with_roster() -> (School, [String; 4]) {
    let mut school = School::new();
    rosters(&school).import("p3", &CLASS.map(Person::named), &[]).unwrap();
    school.roster = Some("p3".into());
    let members = rosters(&school).roster("p3").unwrap().members;
    (school, std::array::from_fn(|index| members[index].code.clone()))
}

fn rosters(school: &School) -> Store {
    Store::new(&school.path("data"))
}

impl Lesson<'_> {
    /// From a machine of their own. The later they come, the slower they are off the mark.
    async fn types(&mut self, code: &str) -> Screen {
        let index = self.school.students.len();
        self.school.students.push(Student::new("login", index as u32 * 2));
        self.types_at(index, code).await
    }

    /// With whatever token that machine has. Gives the screen once the server has answered.
    async fn types_at(&mut self, machine: usize, code: &str) -> Screen {
        let student = &mut self.school.students[machine];
        student.connect(&self.server, ToServer::Join, Some(code.into()));
        for _ in 0..1000 {
            sleep(SECOND / 100).await;
            let screen = student.screen();
            if screen.scene.is_some() || screen.reason.is_some() {
                return screen;
            }
        }
        panic!("no answer came")
    }

    /// One race among these, who finish in this order.
    async fn class_of(&mut self, codes: &[&String]) {
        self.school.students.clear();
        self.op(r#"{"op":"hold"}"#).await;
        for code in codes {
            self.types(code).await;
        }
        self.race().await;
    }

    fn personal_lines(&self, student: usize) -> Vec<String> {
        self.school.students[student].screen().personal.iter().map(ToString::to_string).collect()
    }
}

#[test]
fn only_a_code_seats_a_student_and_only_a_wrong_one_is_a_guess() {
    let (mut school, [ada, okoro, ortiz, fanny]) = school_with_roster();
    school.run(async |lesson| {
        lesson.op(r#"{"op":"hold"}"#).await;
        for _ in 0..20 {
            let named = lesson.join("Ada").await;
            let reason = lesson.school.students[named].screen().reason;
            assert_eq!(reason, Some(DisconnectReason::PersonalCodeNeeded));
        }
        let began = Instant::now();
        lesson.types(&format!(" {}-{} ", &ada[..4], ada[4..].to_lowercase())).await;
        assert!(began.elapsed() < SECOND / 10);
        for _ in 0..5 {
            assert_eq!(
                lesson.types("AAAAAAAA").await.reason,
                Some(DisconnectReason::WrongPersonalCode)
            );
        }
        assert!(began.elapsed() >= 2 * SECOND);

        lesson.types(&okoro).await;
        lesson.types(&fanny).await;
        lesson.op(r#"{"op":"lock"}"#).await;
        lesson.op(r#"{"op":"kick","name":"Sam Ok"}"#).await;
        assert_eq!(lesson.types(&ortiz).await.reason, Some(DisconnectReason::Locked));
        assert_eq!(lesson.types(&okoro).await.reason, Some(DisconnectReason::Kicked));
        assert_eq!(lesson.types(&ada).await.reason, None);

        let class = lesson.report().await;
        assert_eq!(totals(&class), [("Ada", 0), ("Fanny", 0)]);
        assert_eq!(class.absent, ["Sam Ortiz".into()]);
    });
}

#[test]
fn a_code_takes_its_seat_back_and_a_replaced_one_leaves_no_way_in() {
    let (mut school, [ada, okoro, ..]) = school_with_roster();
    school.run(async |lesson| {
        lesson.op(r#"{"op":"hold"}"#).await;
        let seat = lesson.types(&ada).await.seat.unwrap().id;
        let new_code = rosters(lesson.school).replace_code("p3", "Ada").unwrap().code;
        assert_eq!(lesson.types(&new_code).await.seat.unwrap().id, seat);
        assert_eq!(lesson.school.students[0].screen().reason, Some(DisconnectReason::CodeRevoked));

        lesson.reconnect().await;
        let reasons: Vec<_> = lesson.school.students.iter().map(|it| it.screen().reason).collect();
        assert_eq!(reasons, [Some(DisconnectReason::PersonalCodeNeeded), None]);
        assert_eq!(
            lesson.types_at(0, &ada).await.reason,
            Some(DisconnectReason::WrongPersonalCode)
        );
        // Ada's token is on this machine, but the next student there is not Ada.
        assert_ne!(lesson.types_at(1, &okoro).await.seat.unwrap().id, seat);
    });
}

#[test]
fn replacing_a_code_or_removing_a_student_ends_their_session_within_seconds() {
    let (mut school, [ada, okoro, ortiz, _]) = school_with_roster();
    school.run(async |lesson| {
        lesson.op(r#"{"op":"hold"}"#).await;
        for code in [&ada, &okoro, &ortiz] {
            lesson.types(code).await;
        }
        rosters(lesson.school).replace_code("p3", "Ada").unwrap();
        rosters(lesson.school).remove("p3", "Sam Okoro").unwrap();
        sleep(3 * SECOND).await;
        let reasons: Vec<_> = lesson.school.students.iter().map(|it| it.screen().reason).collect();
        let revoked = Some(DisconnectReason::CodeRevoked);
        assert_eq!(reasons, [revoked, revoked, None]);
    });
}

#[test]
fn a_roster_its_guests_and_their_totals_outlive_a_crash() {
    let (mut school, [ada, okoro, ..]) = school_with_roster();
    school.roster = None;
    let (guest, before) = school.run(async |lesson| {
        assert_eq!(lesson.report().await.rosters, ["p3".into()]);
        let early = lesson.join("early").await;
        lesson.op(r#"{"op":"roster","name":"P3"}"#).await;
        assert_eq!(
            lesson.school.students[early].screen().reason,
            Some(DisconnectReason::ClassOver)
        );
        let invitation = lesson.op(r#"{"op":"guest","name":"Kim"}"#).await;
        let guest = invitation.trim_end_matches('.').rsplit(' ').next().unwrap().to_owned();
        lesson.class_of(&[&guest, &ada]).await;
        for refused in [r#"{"op":"roster"}"#, r#"{"op":"guest","name":"sam or"}"#] {
            assert!(matches!(lesson.try_op(refused).await, Reply::Error { .. }), "{refused}");
        }
        (guest, lesson.report().await)
    });
    school.run(async |lesson| {
        assert_eq!(lesson.types("").await.reason, Some(DisconnectReason::PersonalCodeNeeded));
        for code in [&ada, &guest, &okoro] {
            assert_eq!(lesson.types(code).await.reason, None);
        }
        assert_eq!(totals(&lesson.report().await)[..2], totals(&before));
        lesson.op(r#"{"op":"reset"}"#).await;
        assert_eq!(lesson.types(&guest).await.reason, Some(DisconnectReason::WrongPersonalCode));
    });
    let book = rosters(&school).gradebook("p3").unwrap();
    let points =
        book.lines.iter().map(|line| line.lessons[0]?.total().map(|total| total.place_points));
    assert_eq!(points.collect::<Vec<_>>(), [Some(10), Some(0), None, None]);
}

#[test]
fn a_lesson_is_one_lesson_however_slowly_its_students_come_back_after_a_crash() {
    let (mut school, [ada, okoro, ..]) = school_with_roster();
    school.run(async |lesson| lesson.class_of(&[&ada, &okoro]).await);
    school.run(async |lesson| {
        sleep(20 * 60 * SECOND).await;
        lesson.class_of(&[&ada, &okoro]).await;
    });
    assert_eq!(
        rosters(&school)
            .gradebook("p3")
            .unwrap()
            .lessons
            .iter()
            .map(|it| it.races)
            .collect::<Vec<_>>(),
        [2]
    );
}

#[test]
fn the_next_period_does_not_walk_into_a_crashed_class_of_another_roster() {
    let (mut school, [ada, okoro, ..]) = school_with_roster();
    school.run(async |lesson| lesson.class_of(&[&ada, &okoro]).await);
    rosters(&school).import("p4", &[Person::named("Lou Ash")], &[]).unwrap();
    school.roster = Some("p4".into());
    school.run(async |lesson| {
        let class = lesson.report().await;
        assert_eq!((class.races, class.absent), (0, vec!["Lou Ash".into()]));
        assert_eq!(lesson.types(&ada).await.reason, Some(DisconnectReason::WrongPersonalCode));
    });
}

#[test]
fn students_the_projector_and_the_gradebook_are_shown_one_league() {
    let (mut school, [ada, okoro, ortiz, fanny]) = school_with_roster();
    school.options.script = None;
    school.options.board = Some(school.path("lane.txt").to_string_lossy().into());
    school.run(async |lesson| {
        lesson.class_of(&[&ada, &okoro, &ortiz, &fanny]).await;
        lesson.op(r#"{"op":"reset"}"#).await;
        lesson.class_of(&[&ada, &fanny]).await;
        lesson.op(r#"{"op":"reset"}"#).await;
        lesson.class_of(&[&ortiz, &fanny]).await;

        let [standing, bests] = &lesson.personal_lines(0)[..] else { panic!("not two lines") };
        assert_eq!(standing, "League: 2nd of 4, with 140 points from your best 2 lessons.");
        assert!(bests.starts_with("A new best on lane"), "{bests}");
        assert!(bests.ends_with(" s. Your best lesson yet: 100 points."), "{bests}");
        let league = lesson.report().await.league.unwrap();
        let top: Vec<_> = league.top.lines.iter().map(|it| (&*it.name, it.place_points)).collect();
        assert_eq!(top, [("Ada", 200), ("Sam Or", 140)]);
        assert_eq!(league.most_improved.as_deref(), Some("Sam Or"));

        lesson.op(r#"{"op":"aliases"}"#).await;
        let hidden = format!("{:?}", lesson.report().await.league);
        assert!(!hidden.contains("Ada") && !hidden.contains("Sam"), "{hidden}");
    });
    let book = rosters(&school).gradebook("p3").unwrap();
    let league: Vec<_> = book.lines.iter().map(|line| line.league.unwrap().1).collect();
    assert_eq!(league, [200, 70, 140, 20]);
}

#[test]
fn a_renamed_student_is_reported_with_their_id_on_the_roster() {
    let (mut school, [ada, ..]) = school_with_roster();
    let id = Some(rosters(&school).roster("p3").unwrap().members[0].id.into());
    school.run(async |lesson| {
        lesson.op(r#"{"op":"hold"}"#).await;
        lesson.types(&ada).await;
        lesson.op(r#"{"op":"rename","name":"Ada","to":"Bo"}"#).await;
        assert_eq!(lesson.report().await.rooms[0].players[0].member, id);
        lesson.school.students[0].leave();
        lesson.until(|class| !class.left.is_empty()).await;
        lesson.op(r#"{"op":"rename","name":"Bo","to":"Cy"}"#).await;
        let left = lesson.report().await.unseated.remove(0);
        assert_eq!((&*left.name, left.member), ("Cy", id));
    });
}

#[test]
fn a_roster_that_is_imported_while_the_server_is_idle_is_reported() {
    School::new().run(async |lesson| {
        assert_eq!(lesson.report().await.rosters, []);
        rosters(lesson.school).import("p3", &CLASS.map(Person::named), &[]).unwrap();
        sleep(3 * SECOND).await;
        assert_eq!(lesson.report().await.rosters, ["p3".into()]);
    });
}

#[test]
fn a_tournament_allows_for_the_rooms_that_a_roster_keeps_unlisted() {
    let (mut school, [ada, okoro, ..]) = school_with_roster();
    school.run(async |lesson| {
        let mut config = lesson.school.config();
        config.port = lesson.school.next_door().config().port;
        config.limits.rooms = 3;
        lesson.server = escape_server::Server::start(config).unwrap();
        lesson.op(r#"{"op":"hold"}"#).await;
        lesson.types(&ada).await;
        lesson.types(&okoro).await;
        lesson.op(r#"{"op":"move","name":"Ada","room":"blue"}"#).await;
        let refusal = lesson.try_op(r#"{"op":"tournament","minutes":1}"#).await;
        assert!(matches!(refusal, Reply::Error { message } if message.contains("--max-rooms 4")));
    });
}
