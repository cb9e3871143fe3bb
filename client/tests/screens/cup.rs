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
    scene.results = Some(table("Results", &scene, 1).into());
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
async fn every_page_at_every_size_has_the_students_own_line() {
    let mut student = looking_at(&after_level(true));
    for (cols, rows) in [(40, 12), (60, 16), (80, 24), (200, 50)] {
        student.resize(cols, rows).await;
        for _ in 0..6 {
            let screen = student.screen().await;
            assert!(screen.contains("29. P Ada0"), "{screen}");
            student.press("\t");
        }
    }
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
