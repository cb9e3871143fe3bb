//! A tournament that a class can see is fair.

use escape_game::GameMode;
use escape_protocol::control::{ClassReport, HeatState, Reply, TournamentReport};
use escape_protocol::{Phase, Status, Table};
use tokio::time::sleep;

use crate::accounts::Accounts;
use crate::school::{Lesson, SECOND, School};

/// Two heats a stage. The first is always the quickest.
const TEN: [&str; 10] = ["s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9"];
/// Time for two qualifiers and a final.
const BEGIN: &str = r#"{"op":"tournament","minutes":1}"#;

fn finished(class: &ClassReport) -> usize {
    let heats = class.tournament.iter().flat_map(|tournament| &tournament.heats);
    heats.filter(|heat| heat.state == HeatState::Finished).count()
}

fn names(table: &Table) -> Vec<&str> {
    table.lines.iter().map(|line| &*line.name).collect()
}

async fn podium(lesson: &Lesson<'_>) -> TournamentReport {
    let is_back = |class: &ClassReport| class.rooms.iter().all(|room| &*room.name == "main");
    let is_over = |class: &ClassReport| class.tournament.as_ref().is_some_and(|it| it.over);
    lesson.until(|class| is_over(class) && is_back(class)).await.tournament.unwrap()
}

#[test]
fn the_top_of_the_one_table_race_the_final_and_a_crash_after_it_loses_nothing() {
    let mut school = School::new();
    let shown = school.run(async |lesson| {
        lesson.seat(&TEN).await;
        assert!(lesson.op(BEGIN).await.starts_with("10 entrants, 2 qualifiers"));
        lesson.until(|class| finished(class) == 5).await.tournament.unwrap()
    });
    assert!(school.rows().iter().all(|row| row.mode == "rally"));
    let cut = shown.qualifying.lines[7].place;
    let mut qualified: Vec<_> =
        shown.qualifying.lines.iter().filter(|it| it.place <= cut).map(|it| &*it.name).collect();
    qualified.sort_unstable();
    assert_eq!(names(shown.outcome.as_ref().unwrap()), qualified);
    assert_eq!((&*shown.podium[0].1, shown.podium[0].0), ("s0", 1));

    let [stored] = &school.results().tournaments(1).unwrap()[..] else { panic!("there was one") };
    assert_eq!(stored.outcome, shown.outcome);
    assert_eq!(shown.qualifying.finalists.len(), qualified.len());
    assert_eq!(
        stored.qualifying,
        escape_protocol::Table { finalists: Vec::new(), ..shown.qualifying.clone() }
    );
    assert_eq!(shown.qualifying.tie_breakers[0].wins, 2);
    school.run(async |lesson| {
        lesson.reconnect().await;
        assert_eq!(podium(lesson).await, shown);
        let screen = lesson.school.students[9].screen().scene.unwrap();
        assert_eq!(screen.standings.as_deref(), shown.outcome.as_ref());
    });
}

#[test]
fn a_tournament_on_the_cup_plays_a_level_with_keys_and_ends_on_one_of_the_last_three() {
    let mut school = School::new();
    school.options.script = Some("cup".into());
    let cup = school.options.load().unwrap().course;
    school.run(async |lesson| {
        lesson.seat(&["ada", "bob"]).await;
        lesson.op(r#"{"op":"tournament","minutes":5}"#).await;
        podium(lesson).await;
    });
    let last = school.rows().pop().unwrap().board;
    assert!(cup.levels().skip(6).any(|level| level.name() == last), "{last}");
    assert!(school.events_called("start").iter().any(|start| start["keys_needed"].is_u64()));
}

#[test]
fn a_final_that_nobody_finishes_has_no_winner() {
    let mut school = School::new();
    school.options.mode = Some(GameMode::Race);
    school.options.max_rounds = Some(4);
    school.run(async |lesson| {
        lesson.seat(&["ada", "bob"]).await;
        lesson.op(BEGIN).await;
        let outcome = podium(lesson).await.outcome.unwrap();
        assert!(outcome.lines.iter().all(|line| line.place_points > 0 && !line.won));
    });
}

#[test]
fn a_tied_final_has_joint_winners() {
    School::new().run(async |lesson| {
        // The thirteenth student is as quick as the first.
        lesson.seat(&["ada"; 13]).await;
        lesson.op(BEGIN).await;
        let winners: Vec<_> =
            podium(lesson).await.podium.into_iter().filter(|it| it.0 == 1).collect();
        assert_eq!(winners.iter().map(|it| &*it.1).collect::<Vec<_>>(), ["ada", "ada13"]);
    });
}

#[test]
fn a_rerun_heat_counts_once_and_a_void_one_not_at_all() {
    School::new().run(async |lesson| {
        lesson.seat(&["ada", "bob"]).await;
        lesson.op(BEGIN).await;
        let points = |class: ClassReport| {
            let mut players = class.rooms.iter().flat_map(|room| &room.players);
            players.find(|player| &*player.name == "ada").unwrap().place_points
        };
        assert_eq!(points(lesson.until(|class| finished(class) == 1).await), 100);
        lesson.op(r#"{"op":"rerun","heat":1}"#).await;
        assert_eq!(points(lesson.report().await), 0);
        assert_eq!(points(lesson.until(|class| finished(class) == 1).await), 100);
        lesson.op(r#"{"op":"void","heat":1}"#).await;
        assert_eq!((points(lesson.report().await), lesson.school.rows()), (0, vec![]));
    });
}

#[test]
fn closing_early_gives_standings_and_the_heats_that_it_stops_are_not_results() {
    let mut school = School::new();
    school.run(async |lesson| {
        lesson.seat(&TEN).await;
        lesson.op(BEGIN).await;
        lesson
            .until(|class| {
                finished(class) == 2
                    && class.rooms.iter().all(|room| &*room.phase == "race" && room.round > 20)
            })
            .await;
        assert!(lesson.op(r#"{"op":"cancel"}"#).await.contains("with standings"));
        let closed = podium(lesson).await;
        assert_eq!(closed.outcome.unwrap().lines, closed.qualifying.lines);
        assert_eq!(closed.podium[0].0, 1);
        Accounts::gather(lesson, 0).await.check().unwrap();
        lesson.op(r#"{"op":"cancel"}"#).await;
        assert_eq!(lesson.report().await.tournament, None);
    });
    assert_eq!(["end", "abandoned"].map(|event| school.events_called(event).len()), [2, 2]);
    assert!(school.results().tournaments(1).unwrap()[0].outcome.is_some());
}

#[test]
fn a_latecomer_is_told_watches_and_joins_the_next_qualifier() {
    School::new().run(async |lesson| {
        lesson.seat(&["ada", "bob"]).await;
        lesson.op(BEGIN).await;
        lesson.until(|class| class.rooms.iter().any(|room| room.round > 0)).await;
        let late = lesson.join("late").await;
        let screen = lesson.school.students[late].screen();
        let room = screen.scene.unwrap();
        assert!(screen.personal[0].contains("you join the next qualifier"));
        assert_eq!((&*room.info.room, room.players[2].status), ("heat-1", Status::Waiting));

        let table = lesson.until(|class| finished(class) == 2).await.tournament.unwrap().qualifying;
        assert_eq!(table.lines.iter().map(|line| line.races).collect::<Vec<_>>(), [2, 2, 1]);
        assert_eq!(lesson.school.students[late].screen().personal, []);
    });
}

#[test]
fn no_ready_cuts_the_podium_short_and_voiding_afterwards_stops_no_race() {
    School::new().run(async |lesson| {
        lesson.seat(&["ada", "bob"]).await;
        lesson.op(BEGIN).await;
        lesson.op(r#"{"op":"hold","on":false}"#).await;
        podium(lesson).await;
        lesson.join("late").await;
        sleep(12 * SECOND).await;
        let room = lesson.school.students[0].screen().scene.unwrap();
        assert!(matches!(room.phase, Phase::Lobby(_)));
        assert!(room.standings.is_some_and(|table| table.is_final && names(&table)[0] == "ada"));

        lesson.until(|class| class.rooms[0].round > 0).await;
        lesson.op(r#"{"op":"void","heat":3}"#).await;
        let class = lesson.until(|class| &*class.rooms[0].phase != "race").await;
        assert_eq!(class.races, 2 + 1, "two qualifiers, and the race that was under way");
    });
}

#[test]
fn a_tournament_that_has_too_few_rooms_is_refused() {
    School::new().run(async |lesson| {
        let mut config = lesson.school.next_door().config();
        config.limits.rooms = 1;
        lesson.server = escape_server::Server::start(config).unwrap();
        lesson.seat(&["ada", "bob"]).await;
        let refusal = lesson.try_op(BEGIN).await;
        assert!(matches!(refusal, Reply::Error { message } if message.contains("--max-rooms 3")));
        assert_eq!(lesson.report().await.tournament, None);
    });
}

#[test]
fn levels_for_practice_or_teams_are_ranked_in_a_tournament() {
    let mut school = School::new();
    std::fs::write(school.path("lanes.txt"), "lane.txt 0 0 points = 100 practice, teams 2\n")
        .unwrap();
    school.run(async |lesson| {
        lesson.seat(&["ada", "bob"]).await;
        lesson.op(BEGIN).await;
        assert_eq!(names(&podium(lesson).await.outcome.unwrap()), ["ada", "bob"]);
    });
    assert!(school.rows().iter().all(|row| row.team.is_none()));
}

#[test]
fn a_restart_long_after_the_podium_moves_nobody() {
    let mut school = School::new();
    school.run(async |lesson| {
        lesson.seat(&["ada", "bob"]).await;
        lesson.op(BEGIN).await;
        podium(lesson).await;
        lesson.op(r#"{"op":"move","name":"bob","room":"blue"}"#).await;
    });
    school.run(async |lesson| {
        lesson.reconnect().await;
        sleep(SECOND).await;
        assert_eq!(lesson.report().await.rooms.len(), 2);
    });
}

#[test]
fn a_tournament_follows_the_seed() {
    let seeds_and_heats = |seed| {
        let mut school = School::new();
        school.options.seed = Some(seed);
        let class = school.run(async |lesson| {
            lesson.seat(&TEN).await;
            lesson.op(BEGIN).await;
            lesson.until(|class| finished(class) == 2).await
        });
        (school.events_called("start")[0]["seed"].clone(), class.tournament.unwrap().heats)
    };
    let first = seeds_and_heats(1);
    assert_eq!(first, seeds_and_heats(1));
    assert_ne!(first.0, seeds_and_heats(2).0);
}

#[test]
fn races_count_in_the_rooms_that_take_the_overflow_after_a_tournament() {
    School::new().run(async |lesson| {
        let mut config = lesson.school.next_door().config();
        config.limits.players_per_room = 2;
        lesson.server = escape_server::Server::start(config).unwrap();
        lesson.seat(&["ada", "bob"]).await;
        lesson.op(r#"{"op":"move","name":"bob","room":"blue"}"#).await;
        lesson.join("cy").await;
        lesson.op(BEGIN).await;
        let before = lesson.until(|class| class.rooms.iter().any(|it| &*it.name == "main2")).await;
        assert_eq!(lesson.race().await.races, before.races + 2);
    });
}

#[test]
fn an_absent_runner_has_no_score_and_the_final_is_no_students_room() {
    School::new().run(async |lesson| {
        lesson.seat(&["ada", "bob", "cy"]).await;
        lesson.op(BEGIN).await;
        lesson.school.students[2].disconnect();
        let class = lesson.until(|class| class.tournament.as_ref().is_some_and(|it| it.over)).await;
        let last = class.rooms.iter().find(|room| &*room.name == "final").unwrap();
        assert!(!last.is_students_own);
        let (name, score) = &class.tournament.unwrap().heats[1].players[2];
        assert_eq!((&**name, *score), ("cy", None));
    });
}

#[test]
fn the_teacher_is_told_of_every_bot_that_is_left_out() {
    School::new().run(async |lesson| {
        let pilots = lesson.school.path("pilots");
        std::fs::create_dir(&pilots).unwrap();
        for nth in 0..30 {
            std::fs::write(pilots.join(format!("broken{nth}.rhai")), "let a = ;").unwrap();
        }
        lesson.seat(&["ada", "bob"]).await;
        let op = serde_json::json!({ "op": "tournament", "minutes": 1, "pilots": pilots });
        assert_eq!(lesson.op(&op.to_string()).await.matches("Left out").count(), 30);
    });
}
