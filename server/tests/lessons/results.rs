//! No result is dropped, and none is counted twice.

use escape_game::GameMode;
use escape_protocol::{Join, Name, ToServer};
use escape_store::standings;
use tokio::time::sleep;

use crate::school::{SECOND, School, settle, totals};

#[test]
fn a_rename_keeps_one_total_under_the_new_name() {
    let mut school = School::new();
    school.run(async |lesson| {
        lesson.seat(&["oops"]).await;
        lesson.race().await;
        lesson.op(r#"{"op":"rename","name":"oops","to":"ada"}"#).await;
        assert_eq!(totals(&lesson.race().await), [("ada", 594 + 694)]);
    });
    let [ada] = &standings(&school.rows())[..] else { panic!("one student raced") };
    assert_eq!((&*ada.name, ada.total.score, ada.total.place_points), ("ada", 594 + 694, 200));
    assert_eq!(school.results().recording(1).unwrap().unwrap().entrants[0].name, "ada");
}

#[test]
fn only_a_board_or_script_rewinds_the_levels_and_only_a_seed_the_seeds() {
    let mut school = School::new();
    let again = serde_json::json!({ "op": "match", "script": school.options.script }).to_string();
    school.run(async |lesson| {
        lesson.seat(&["ada"]).await;
        lesson.race().await;
        for change in [
            r#"{"op":"match","bots":1,"bot_strength":"ace"}"#,
            &again,
            r#"{"op":"match","seed":9}"#,
        ] {
            lesson.op(change).await;
            assert_eq!(totals(&lesson.race().await)[1].0, "ace-1");
        }
    });
    let starts = school.events_called("start");
    let played = starts
        .iter()
        .map(|it| (it["settings"]["points"].as_u64().unwrap(), it["seed"].as_u64().unwrap()));
    assert_eq!(played.collect::<Vec<_>>(), [(100, 1), (200, 2), (100, 3), (200, 9)]);
}

#[test]
fn a_finish_is_stored_though_the_room_empties_and_a_bot_that_left_is_still_a_bot() {
    let mut school = School::new();
    school.run(async |lesson| {
        lesson.seat(&["ada"]).await;
        let bot = Join { role: escape_protocol::Role::Bot, ..Join::new(Name::fitted("idler")) };
        let mut bot = lesson.server.join(bot).await.unwrap();
        bot.next().await.unwrap();
        lesson.op(r#"{"op":"start"}"#).await;
        lesson.until(|class| class.rooms[0].round > 10).await;
        lesson.school.students[0].leave();
        bot.send(&ToServer::Leave);
        bot.flush().await;
        lesson.until(|class| class.rooms.is_empty()).await;
        settle().await;
    });
    let stored: Vec<_> = school.rows().into_iter().map(|row| (row.kind, row.score)).collect();
    assert_eq!(stored, [("person".into(), 594), ("bot".into(), 0)]);
    assert_eq!(school.events_called("end").len(), 1);
}

fn endless_school() -> School {
    let mut school = School::new();
    school.options.mode = Some(escape_game::GameMode::Endless);
    school.options.max_rounds = None;
    school
}

#[test]
fn an_endless_match_outlives_a_crash_and_an_emptied_one_is_narrated_to_its_end() {
    let mut school = endless_school();
    let laps = school.run(async |lesson| {
        lesson.join("ada").await;
        sleep(30 * SECOND).await;
        lesson.school.students[0].screen().scene.unwrap().players[0].finishes
    });
    let [row] = &school.rows()[..] else { panic!("one match was played") };
    assert!(laps > 10 && (laps - 1..=laps).contains(&(row.finishes as u32)), "{laps}: {row:?}");

    school.run(async |lesson| {
        lesson.reconnect().await;
        sleep(10 * SECOND).await;
        lesson.school.students[0].leave();
        settle().await;
    });
    assert_eq!((school.events_called("end").len(), school.rows().len()), (1, 2));
}

#[test]
fn a_stop_stores_every_one_of_450_endless_rooms() {
    let mut school = endless_school();
    school.run(async |lesson| {
        let mut connections = Vec::new();
        for room in 0..450 {
            let join =
                Join { room: Name::fitted(&format!("r{room}")), ..Join::new(Name::fitted("s")) };
            connections.push_mut(lesson.server.join(join).await.unwrap()).flush().await;
        }
        sleep(4 * SECOND).await;
        lesson.server.stop().await.unwrap();
    });
    assert_eq!(school.rows().len(), 450);
}

#[test]
fn another_program_that_holds_the_database_stops_no_race_and_loses_no_result() {
    let mut school = School::new();
    school.run(async |lesson| {
        lesson.seat(&["ada"]).await;
        let other = rusqlite::Connection::open(lesson.school.path("data/results.sqlite")).unwrap();
        assert_eq!((lesson.race().await.warning, lesson.school.rows().len()), (None, 1));

        lesson.op(r#"{"op":"start"}"#).await;
        lesson.until(|class| class.rooms[0].round == 5).await;
        other.execute_batch("BEGIN; SELECT count(*) FROM races").unwrap();
        let class = lesson.until(|class| &*class.rooms[0].phase == "results").await;
        assert!(class.warning.unwrap().contains("held by another program"));
        let shown = lesson.school.students[0].screen().scene.unwrap();
        assert!(shown.bulletin[0].contains("still being stored"));
        other.execute_batch("COMMIT").unwrap();
        lesson.until(|class| class.warning.is_none()).await;
    });
    assert_eq!(school.rows().len(), 2);
}

#[test]
fn a_stop_says_how_many_races_it_could_not_store() {
    let mut school = School::new();
    std::fs::write(school.path("data"), "not a folder").unwrap();
    school.run(async |lesson| {
        lesson.seat(&["ada"]).await;
        lesson.race().await;
        assert!(lesson.race().await.warning.unwrap().contains("not stored"));
        assert_eq!(lesson.server.stop().await.unwrap_err().races, 2);
    });
}

#[test]
fn a_rude_name_is_seated_under_a_generated_one_until_the_teacher_undoes_it() {
    School::new().run(async |lesson| {
        lesson.seat(&["sh1thead", "Hancock"]).await;
        let class = lesson.report().await;
        assert_eq!(totals(&class), [("Brave Bison", 0), ("Hancock", 0)]);
        assert_eq!(class.rooms[0].players[0].filtered_name.as_deref(), Some("sh1thead"));
        lesson.op(r#"{"op":"rename","name":"Brave Bison","to":"sh1thead"}"#).await;
        let undone = lesson.report().await.rooms.remove(0).players.remove(0);
        assert_eq!((&*undone.name, undone.filtered_name), ("sh1thead", None));
    });
}

#[test]
fn a_student_who_comes_back_to_an_endless_match_has_one_line_in_it() {
    let mut school = School::new();
    school.options.mode = Some(GameMode::Endless);
    school.options.max_rounds = None;
    school.run(async |lesson| {
        lesson.join("ada").await;
        lesson.join("bob").await;
        sleep(20 * SECOND).await;
        lesson.op(r#"{"op":"move","name":"ada","room":"blue"}"#).await;
        lesson.op(r#"{"op":"move","name":"ada","room":"main"}"#).await;
        sleep(20 * SECOND).await;
        lesson.server.stop().await.unwrap();
    });
    let mut rows = school.rows();
    rows.retain(|row| row.room == "main" && row.name == "ada");
    let end = school.events_called("end").into_iter().rfind(|end| end["room"] == "main").unwrap();
    let told = end["players"].as_array().unwrap().iter().filter(|line| line["name"] == "ada");
    let told: i64 = told.map(|line| line["score"].as_i64().unwrap()).sum();
    assert_eq!(rows.iter().map(|row| row.score).collect::<Vec<_>>(), [told]);
}

#[test]
fn a_rally_that_ends_before_any_lap_has_a_winner_and_a_race_has_none() {
    for (mode, wins) in [("rally", [1, 0]), ("race", [0, 0])] {
        let mut school = School::new();
        school.run(async |lesson| {
            lesson.seat(&["ada", "bob"]).await;
            lesson.op(&format!(r#"{{"op":"match","mode":"{mode}","max_rounds":4}}"#)).await;
            lesson.race().await;
        });
        let standings = escape_store::standings(&school.rows());
        let totals = standings.iter().map(|line| (line.total.finishes, line.total.wins));
        assert_eq!(totals.collect::<Vec<_>>(), wins.map(|wins| (0, wins)), "{mode}");
    }
}

#[test]
fn an_option_can_be_put_back_and_a_new_class_starts_clean() {
    let mut school = School::new();
    let hunters = r#"{"op":"match","stars":3,"killers":2,"max_rounds":30}"#;
    let back = r#"{"op":"match","stars":"default","killers":"default","max_rounds":"default"}"#;
    school.run(async |lesson| {
        lesson.seat(&["ada"]).await;
        for change in [hunters, back, hunters] {
            lesson.op(change).await;
            lesson.race().await;
        }
        lesson.op(r#"{"op":"reset"}"#).await;
        lesson.seat(&["bob"]).await;
        lesson.race().await;
    });
    let played = school.events_called("start").into_iter().map(|start| {
        ["stars", "killers", "max_rounds"].map(|name| start["settings"][name].as_u64().unwrap())
    });
    assert_eq!(played.collect::<Vec<_>>(), [[3, 2, 30], [0, 0, 40], [3, 2, 30], [0, 0, 40]]);
}

#[test]
fn someone_who_never_moves_in_survival_is_last_on_the_screen_in_the_events_and_in_the_store() {
    let mut school = School::new();
    let hall = "3 x 14 1\n##############\n#Y         ZX#\n##############\n";
    std::fs::write(school.path("hall.txt"), hall).unwrap();
    let board = school.path("hall.txt");
    let survival =
        serde_json::json!({"op": "match", "board": board, "mode": "survival", "stars": 0});
    let shown = school.run(async |lesson| {
        lesson.op(&survival.to_string()).await;
        lesson.seat(&["runner"]).await;
        let mut still = lesson.server.join(Join::new(Name::fitted("still"))).await.unwrap();
        still.next().await.unwrap();
        lesson.race().await;
        lesson.school.students[0].screen().scene.unwrap().last_race.unwrap()
    });
    assert_eq!(shown.runs[1].absence, Some(escape_protocol::Absence::NeverMoved));
    let shown = shown.table.lines.iter().map(|line| (&*line.name, line.place_points, line.won));
    assert_eq!(shown.collect::<Vec<_>>(), [("runner", 100, true), ("still", 0, false)]);
    let [runner, still] = &standings(&school.rows())[..] else { panic!("two students raced") };
    assert!(still.total.score > runner.total.score, "the one who stayed lasted longer");
    assert_eq!([runner.total.wins, still.total.wins], [1, 0]);
    let told = &school.events_called("end")[0]["players"];
    assert_eq!([&told[0]["won"], &told[1]["won"]], [true, false]);
}

#[test]
fn distance_decides_a_team_rally_in_which_nobody_completes_a_lap() {
    School::new().run(async |lesson| {
        lesson.op(r#"{"op":"match","mode":"rally","teams":2,"max_rounds":5}"#).await;
        lesson.seat(&["ada", "bob"]).await;
        lesson.race().await;
        let mut viewer = escape_view::Viewer::default();
        viewer.see(&lesson.school.students[1].screen().scene.unwrap());
        assert_eq!(viewer.verdict().unwrap(), "Team Blue wins the race!");
        assert!(viewer.results().unwrap().tie_break.ends_with("Distance decided between teams."));
    });
}
