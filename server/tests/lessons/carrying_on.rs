//! A class outlives its server, and the next period never walks into it.

use escape_protocol::control::ClassReport;
use escape_protocol::{DisconnectReason, ToServer};
use tokio::time::sleep;

use crate::school::{SECOND, School, settle, totals};

const AFTER_ONE_RACE: [(&str, i64); 2] = [("guest", 594), ("guest2", 592)];

/// Two students under one login, in a locked class, after one race.
fn school_after_one_race(is_signalled: bool) -> School {
    let mut school = School::new();
    school.run(async |lesson| {
        lesson.seat(&["guest", "guest"]).await;
        assert_eq!(totals(&lesson.race().await), AFTER_ONE_RACE);
        lesson.op(r#"{"op":"lock"}"#).await;
        if is_signalled {
            lesson.server.stop().await.unwrap();
            settle().await;
            assert_eq!(
                lesson.school.students[0].screen().reason,
                Some(DisconnectReason::Interrupted)
            );
        }
    });
    school
}

fn is_fresh(class: &ClassReport) -> bool {
    !class.locked && !class.hold && class.races == 0
}

#[test]
fn after_a_crash_or_a_signal_each_client_gets_its_own_seat_and_the_script_goes_on() {
    for is_signalled in [false, true] {
        let mut school = school_after_one_race(is_signalled);
        let seats: Vec<_> = school.students.iter().map(|student| student.screen().seat).collect();
        school.students.reverse();
        school.run(async |lesson| {
            lesson.reconnect().await;
            assert!(lesson.school.students.iter().rev().map(|it| it.screen().seat).eq(seats));
            assert!(lesson.report().await.locked);
            assert_eq!(totals(&lesson.race().await), [("guest", 594 + 694), ("guest2", 592 + 692)]);
        });
        assert_eq!(school.results().lessons().unwrap().len(), 1);
    }
}

#[test]
fn after_a_signal_a_restarted_client_begins_the_next_class_even_with_the_old_token() {
    let mut school = school_after_one_race(true);
    school.run(async |lesson| {
        assert!(is_fresh(&lesson.report().await));
        lesson.school.students[0].connect(&lesson.server, ToServer::Join, None);
        sleep(4 * SECOND).await;
        // Too late for a client that was left running in a corner.
        lesson.school.students[1].connect(&lesson.server, ToServer::Rejoin, None);
        settle().await;
        let class = lesson.report().await;
        assert!(is_fresh(&class));
        assert_eq!(totals(&class), [("guest", 0), ("guest2", 0)]);
    });
}

#[test]
fn a_newcomer_who_is_quicker_than_the_reconnecting_clients_does_not_end_their_class() {
    school_after_one_race(true).run(async |lesson| {
        let stranger = lesson.join("stranger").await;
        sleep(SECOND).await;
        lesson.reconnect().await;
        assert_eq!(totals(&lesson.report().await), AFTER_ONE_RACE);
        assert_eq!(
            lesson.school.students[stranger].screen().reason,
            Some(DisconnectReason::Locked)
        );
    });
}

#[test]
fn the_teachers_answer_decides() {
    for (is_signalled, carry_on) in [(true, true), (false, false)] {
        let mut school = school_after_one_race(is_signalled);
        school.carry_on = Some(carry_on);
        school.run(async |lesson| assert_eq!(lesson.report().await.locked, carry_on));
    }
}

#[test]
fn a_class_that_was_quit_or_reset_or_is_over_an_hour_old_does_not_go_on() {
    for ending in ["quit", "reset", "age"] {
        let mut school = school_after_one_race(false);
        let db = rusqlite::Connection::open(school.path("data/results.sqlite")).unwrap();
        match ending {
            "age" => assert_eq!(db.execute("UPDATE classes SET saved = saved - 3601", []), Ok(1)),
            _ => school.run(async |lesson| _ = lesson.op(&format!(r#"{{"op":"{ending}"}}"#)).await),
        }
        school.run(async |lesson| assert!(is_fresh(&lesson.report().await), "{ending}"));
        assert_eq!(school.rows().len(), 2);
        let tokens = db.query_row("SELECT count(seat) FROM students", [], |row| row.get(0));
        assert_eq!(tokens, Ok(0), "{ending}");
    }
}

#[test]
fn a_class_to_which_nobody_returns_ends_after_two_minutes_and_newcomers_keep_their_races() {
    let mut school = school_after_one_race(false);
    school.students.clear();
    school.run(async |lesson| {
        lesson.op(r#"{"op":"lock","on":false}"#).await;
        lesson.join("ada").await;
        lesson.race().await;
        sleep(100 * SECOND).await;
        assert_eq!(totals(&lesson.report().await).len(), 3);
        let waited = tokio::time::Instant::now();
        let class = lesson.until(|class| !class.hold).await;
        assert!(waited.elapsed() < 20 * SECOND);
        assert_eq!(totals(&class), [("ada", 694)]);
    });
    let stored: Vec<_> =
        school.rows().into_iter().take(3).map(|row| (row.class, row.name)).collect();
    assert_eq!(stored, [(1, "guest".into()), (1, "guest2".into()), (2, "ada".into())]);
}

#[test]
fn two_servers_on_one_folder_each_carry_on_their_own_class() {
    let mut school = school_after_one_race(false);
    let mut next_door = school.next_door();
    next_door.run(async |lesson| {
        assert!(is_fresh(&lesson.report().await));
        lesson.seat(&["ada"]).await;
    });
    school.run(async |lesson| assert_eq!(totals(&lesson.report().await), AFTER_ONE_RACE));
    next_door.run(async |lesson| {
        assert_eq!(totals(&lesson.report().await), [("ada", 0)]);
        let twin = escape_server::Server::start(lesson.school.config()).unwrap();
        let status = twin.control(escape_protocol::control::Op::Report).await;
        assert!(
            matches!(status, escape_protocol::control::Reply::Report(class) if is_fresh(&class))
        );
    });
}

#[test]
fn a_student_whose_seat_has_lapsed_comes_back_as_the_same_student() {
    School::new().run(async |lesson| {
        lesson.seat(&["ada", "bob"]).await;
        lesson.race().await;
        for student in &mut lesson.school.students {
            student.disconnect();
        }
        sleep(400 * SECOND).await;
        lesson.school.students[0].connect(&lesson.server, ToServer::Rejoin, None);
        lesson.school.students[1].connect(&lesson.server, ToServer::Join, None);
        settle().await;
        assert_eq!(totals(&lesson.report().await), [("ada", 594), ("bob", 592)]);
    });
}

#[test]
fn a_student_who_quit_comes_back_as_the_same_student_unless_their_login_is_shared() {
    School::new().run(async |lesson| {
        lesson.seat(&["ada", "guest", "guest"]).await;
        lesson.race().await;
        for student in 0..2 {
            lesson.school.students[student].join.token =
                lesson.school.students[student].screen().seat.map(|it| it.token);
            lesson.school.students[student].leave();
            settle().await;
            lesson.school.students[student].connect(&lesson.server, ToServer::Join, None);
            settle().await;
        }
        assert_eq!(totals(&lesson.report().await), [("guest2", 590), ("ada", 594), ("guest", 0)]);
    });
}

#[test]
fn a_crashed_class_waits_for_its_own_students_but_makes_way_for_a_stranger() {
    for is_stranger in [false, true] {
        let mut school = school_after_one_race(false);
        school.run(async |lesson| {
            sleep(600 * SECOND).await;
            if is_stranger {
                lesson.join("next period").await;
                assert!(is_fresh(&lesson.report().await));
            } else {
                lesson.school.students[1].connect(&lesson.server, ToServer::Join, None);
                settle().await;
                assert_eq!(totals(&lesson.report().await), AFTER_ONE_RACE[1..]);
            }
        });
    }
}

#[test]
fn newcomers_keep_their_code_and_their_tournament_when_the_last_class_is_given_up() {
    let mut school = school_after_one_race(false);
    school.students.clear();
    school.run(async |lesson| {
        sleep(90 * SECOND).await;
        lesson.op(r#"{"op":"lock","on":false}"#).await;
        lesson.op(r#"{"op":"code"}"#).await;
        let code = lesson.report().await.code;
        lesson.seat(&["ada", "bob"]).await;
        lesson.op(r#"{"op":"tournament","minutes":1}"#).await;
        let class = lesson.until(|class| class.tournament.as_ref().is_none_or(|it| it.over)).await;
        assert_eq!((class.code, class.races), (code, 3));
        let table = class.tournament.unwrap().qualifying;
        assert_eq!(table.lines.iter().map(|line| line.races).collect::<Vec<_>>(), [2, 2]);
    });
}
