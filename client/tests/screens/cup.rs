//! The screens of a cup among thirty, for the student who is 29th.

use escape_client::{Depth, Request};
use escape_protocol::*;

use crate::common::{FITS, Student, room};

const ME: SeatId = SeatId(0);

fn rally(phase: Phase) -> Scene {
    let mut scene = Scene::from(room(phase, 30, FITS));
    std::sync::Arc::make_mut(&mut scene.snapshot.stage).aim = "Run the most laps".into();
    let mut brief = Brief::default();
    brief.mode = "rally".into();
    brief.lesson = "Take any two keys to open the X.".into();
    brief.has_laps = true;
    brief.has_decoys = true;
    brief.checkpoints = vec![(1..21).map(|row| Pos { row, col: 50 }).collect()];
    brief.keys = [(2, 60), (10, 10), (18, 40)].map(|(row, col)| Pos { row, col }).into();
    brief.keys_needed = 2;
    scene.details.brief = Some(brief.into());
    let mut own = PlayerDetails::default();
    own.has_decoy = true;
    scene.details.players.insert(ME, own);
    scene
}

/// The first two share first place, and the first has left.
fn table(title: &str, scene: &Scene, races: u32) -> Table {
    let mut players: Vec<_> = scene.snapshot.players.iter().collect();
    players.swap(0, 28);
    let line = |(nth, player): (u16, &Player)| {
        let seat = if nth == 1 { SeatId(99) } else { player.id };
        let mut line = TableLine::new(seat, player.profile.name.clone(), PlayerKind::Person);
        line.place = if nth == 2 { 1 } else { nth };
        line.place_points = i64::from(races) * (103 - 3 * i64::from(line.place));
        line.score = 4 - i64::from(nth / 10);
        line.races = races;
        line
    };
    Table::new(title, (1..).zip(players).map(line).collect())
}

fn after_level(is_last: bool) -> Scene {
    let mut scene = rally(Phase::Results(Start::In(5)));
    let mut standings = table("Cup standings", &scene, 3);
    standings.is_final = is_last;
    scene.details.results = Some(table("Results", &scene, 1).into());
    scene.details.standings = Some(standings.into());
    scene.snapshot.players.remove(28);
    scene
}

fn looking_at(scene: &Scene) -> Student {
    let mut student = Student::new(&scene.snapshot, Depth::True);
    student.app.on_scene(scene);
    student
}

#[tokio::test(start_paused = true)]
async fn each_screen_of_the_cup() {
    let mut under_way = rally(Phase::Race);
    under_way.snapshot.round = 120;
    under_way.details.decoys.push(Decoy::new(SeatId(3), Pos { row: 14, col: 22 }, 130));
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
    assert_eq!(student.press(" "), [Request::Send(ToServer::Command(Command::Fire))]);

    scene.details.players.entry(ME).or_default().keys = 0b010;
    student.app.on_scene(&scene);
    let screen = student.screen().await;
    assert!(screen.contains("keys 1/2") && screen.contains("A key! Take 1 more."), "{screen}");

    scene.snapshot.players[0].status = Status::Caught;
    let own = scene.details.players.entry(ME).or_default();
    own.caught_by = Some(Catcher::Killer);
    own.checkpoints_passed = 1;
    student.app.on_scene(&scene);
    assert!(
        student.screen().await.contains("Caught by a killer! You are back at your last checkpoint")
    );
}
