//! The screens of a cup among thirty, for the student who is 29th.

use escape_client::Depth;
use escape_protocol::*;

use crate::common::{FITS, Student, room};

fn rally(phase: Phase) -> Scene {
    let mut scene = room(phase, 30, FITS);
    let info = std::sync::Arc::make_mut(&mut scene.info);
    info.aim = "Run the most laps".into();
    info.mode = "rally".into();
    info.lesson = "Take any two keys to open the X.".into();
    info.has_laps = true;
    info.has_decoys = true;
    info.checkpoints = vec![(1..21).map(|row| Pos { row, col: 50 }).collect()];
    info.keys = [(2, 60), (10, 10), (18, 40)].map(|(row, col)| Pos { row, col }).into();
    info.keys_needed = 2;
    scene.players[0].has_decoy = true;
    scene
}

/// The first two share first place, and the first has left.
fn table(title: &str, scene: &Scene, races: u32) -> Table {
    let mut players = scene.players.clone();
    players.swap(0, 28);
    let mut table = crate::common::table(title, &players, races);
    table.lines[1] =
        TableLine { seat: players[1].id, name: players[1].name.clone(), ..table.lines[0] };
    table.lines[0].seat = SeatId(99);
    for (nth, line) in (1..).zip(&mut table.lines) {
        line.score = 4 - nth / 10;
    }
    table
}

fn after_level(is_last: bool) -> Scene {
    let mut scene = rally(Phase::Results(Start::In(5)));
    let mut standings = table("Cup standings", &scene, 3);
    standings.is_final = is_last;
    let mut race = crate::common::results(table("Results", &scene, 1));
    race.measure = Measure::LapsAndSteps;
    for (run, steps) in race.runs.iter_mut().zip(0..) {
        run.steps_to_go = Some(3 * (steps % 10));
    }
    race.runs[28].comment =
        Some((Remark::CatchesCost { rounds: 93, catches: 5, at_one_spot: 3 }, Tip::GoRound));
    race.awards = vec![
        (SeatId(7), Feat::Comeback { from: 20, to: 8 }),
        (SeatId(0), Feat::Decoy { hunters: 3 }),
        (SeatId(9), Feat::Improved { rounds: 14 }),
        (SeatId(10), Feat::CleanLap { extra_steps: 2 }),
        (SeatId(11), Feat::Escape { hunters: 1 }),
    ];
    race.route = (5..40).map(|col| Pos::new(5, col)).collect();
    race.catches = vec![(Pos::new(6, 30), 12), (Pos::new(9, 31), 2)];
    scene.last_race = Some(race.into());
    scene.standings = Some(standings.into());
    scene.players.remove(28);
    scene
}

fn looking_at(scene: &Scene) -> Student {
    Student::new(scene, Depth::True)
}

#[tokio::test(start_paused = true)]
async fn each_screen_of_the_cup() {
    let mut under_way = rally(Phase::Race);
    under_way.round = 120;
    under_way.decoys.push(Decoy { owner: SeatId(3), at: Pos::new(14, 22), ends: 130 });
    for (name, scene) in [
        ("lobby", rally(Phase::Lobby(Start::In(7)))),
        ("countdown", rally(Phase::Countdown(3))),
        ("race", under_way),
        ("summary", after_level(false)),
        ("podium", after_level(true)),
    ] {
        insta::assert_snapshot!(name, looking_at(&scene).screen().await);
    }
}

#[tokio::test(start_paused = true)]
async fn every_page_but_the_map_has_the_students_own_place_at_every_size() {
    let mut student = looking_at(&after_level(true));
    for (cols, rows) in [(40, 12), (60, 16), (80, 24), (200, 50)] {
        student.resize(cols, rows).await;
        for _ in 0..6 {
            let screen = student.screen().await;
            let is_map = screen.contains("! a catch");
            assert!(
                is_map || screen.contains("29. P Ada0") || screen.contains("came 29th"),
                "{screen}"
            );
            student.press("\t");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn the_map_is_a_page_and_the_results_can_be_opened_again_in_the_next_race() {
    let mut scene = after_level(false);
    let mut student = looking_at(&scene);
    student.press("\t\t");
    insta::assert_snapshot!("map", student.screen().await);
    scene.phase = Phase::Race;
    student.app.on_scene(&scene);
    student.press("\x7f");
    assert!(
        student.screen().await.contains("5 catches cost you 14.0 s, 3 of them at the same spot.")
    );
    student.press("d");
    assert!(!student.screen().await.contains("catches cost"));
}

#[tokio::test(start_paused = true)]
async fn a_student_who_waits_can_try_the_keys_and_the_server_hears_nothing() {
    let mut student = looking_at(&rally(Phase::Lobby(Start::Held)));
    for (key, steps) in [("s", 1), ("d", 7), ("w", 3), ("d", 8), ("s", 1)] {
        assert_eq!(student.commands(key), []);
        assert!(student.screen().await.contains("steer to the X"));
        for _ in 0..steps {
            student.app.animate().await;
        }
    }
    assert!(student.screen().await.contains("You made it!"));
    student.app.on_scene(&rally(Phase::Countdown(3)));
    assert!(student.screen().await.contains("Get ready"));
}

#[tokio::test(start_paused = true)]
async fn a_key_and_a_catch_are_news_and_space_drops_the_decoy() {
    let mut scene = rally(Phase::Race);
    let mut student = looking_at(&scene);
    assert_eq!(student.commands(" "), [Command::Fire]);

    scene.players[0].keys = 0b010;
    student.app.on_scene(&scene);
    let screen = student.screen().await;
    assert!(screen.contains("keys 1/2") && screen.contains("A key! Take 1 more."), "{screen}");

    let own = &mut scene.players[0];
    own.status = Status::Caught;
    own.caught_by = Some(Catcher::Killer);
    own.checkpoints_passed = 1;
    student.app.on_scene(&scene);
    assert!(
        student.screen().await.contains("Caught by a killer! You are back at your last checkpoint")
    );
}
