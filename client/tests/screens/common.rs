//! A student at a terminal emulator, and rooms for them to look at.

use std::sync::Arc;
use std::time::Duration;

use escape_client::{App, Depth, Preferences, Request, Tty};
use escape_emulator::{Emulator, key};
use escape_protocol::*;

pub(crate) struct Student {
    pub(crate) app: App,
    pub(crate) preferences: Preferences,
    tty: Tty,
    pub(crate) terminal: Emulator,
}

impl Student {
    pub(crate) fn new(room: &Scene, depth: Depth) -> Self {
        let (terminal, tty) = Emulator::open(depth);
        let mut app = App::default();
        app.on_seat(Seat { id: SeatId(0), token: Token([0; 16]) });
        app.on_scene(room);
        Self { app, preferences: Preferences::default(), tty, terminal }
    }

    pub(crate) fn press(&mut self, keys: &str) -> Vec<Request> {
        keys.chars().filter_map(|c| self.app.on_key(key(c), &mut self.preferences)).collect()
    }

    /// The commands that `keys` send.
    pub(crate) fn commands(&mut self, keys: &str) -> Vec<Command> {
        let command = |request| match request {
            Request::Send(ToServer::Command(press)) => press.command,
            other => panic!("{other:?} is no command"),
        };
        self.press(keys).into_iter().map(command).collect()
    }

    pub(crate) async fn resize(&mut self, cols: u16, rows: u16) {
        self.terminal.resize(cols, rows);
        self.tty.key().await.unwrap();
    }

    pub(crate) async fn screen(&mut self) -> String {
        self.tty
            .draw(&self.preferences.current, |canvas| self.app.draw(canvas, &self.preferences))
            .await
            .unwrap();
        self.terminal.screen(Duration::from_millis(1)).await
    }
}

pub(crate) fn room(phase: Phase, players: u32, (rows, cols): (usize, usize)) -> Scene {
    let wall = "#".repeat(cols);
    let line = |row| {
        if row == 0 || row == rows - 1 {
            wall.clone()
        } else {
            format!("#{:1$}#", if row == 1 { " hall" } else { "" }, cols - 2)
        }
    };
    let start = Pos { row: 5, col: 5 };
    let goal = Pos { row: rows as i16 - 2, col: cols as i16 - 2 };
    let at = |row, col| {
        Some(Figure { at: Pos { row, col }, dir: Dir::E, stepped: phase == Phase::Race })
    };
    let is_over = matches!(phase, Phase::Results(_));
    let mut badges = Vec::new();
    let player = |number: u32| {
        let name = Name::fitted(["Ada", "林美玲", "Kim Xavier", "Zoë"][number as usize % 4])
            .numbered(number as usize);
        badges.push(Badge::pick(&name, &badges));

        let racing = Player {
            id: SeatId(number),
            name,
            badge: badges[number as usize],
            ready: number % 2 == 1,
            connected: number != 2,
            total: 2000 - i64::from(number),
            status: Status::Racing,
            has_played: true,
            figure: at(5 + number as i16 % 3, 5 + number as i16 / 4 * 5),
            ..Player::default()
        };
        let finished = Player {
            status: Status::Finished,
            score: 900 - i64::from(number),
            finishes: 1,
            best_time: Some(100),
            caught: number % 3,
            efficiency: Some(80),
            ..racing.clone()
        };
        if is_over { finished } else { racing }
    };
    let players: Vec<_> = (0..players).map(player).collect();
    let [room, title, caption, aim] =
        ["main", "hall", "Level 1/2", "Reach the X first"].map(Text::from);
    let info = MatchInfo {
        room,
        title,
        caption,
        aim,
        goal_counts: true,
        ranked: true,
        round_limit: Some(500),
        tick_ms: 150,
        ..MatchInfo::default()
    };
    Scene {
        info: Arc::new(info),
        board: Arc::new(Board {
            lines: (0..rows).map(|row| line(row).into()).collect(),
            start,
            goal,
            portals: Vec::new(),
        }),
        phase,
        last_race: is_over.then(|| results(table("Results", &players, 1)).into()),
        players,
        hunters: [
            (HunterKind::Star, at(5, 5)),
            (HunterKind::Star, at(9, 30)),
            (HunterKind::Killer, at(12, 20)),
        ]
        .map(|(kind, figure)| Hunter { kind, figure })
        .into(),
        ..Scene::default()
    }
}

/// Of a race that everyone finished.
pub(crate) fn results(table: Table) -> Results {
    let runs = (100..)
        .take(table.lines.len())
        .map(|round| Run { finish: Some(round), ..Run::default() })
        .collect();
    Results { heading: "Level 1/2: hall".into(), tick_ms: 150, table, runs, ..Results::default() }
}

/// `players` in their order, over this many races.
pub(crate) fn table(title: &str, players: &[Player], races: u32) -> Table {
    let line = |(place, player): (u16, &Player)| TableLine {
        seat: player.id,
        name: player.name.clone(),
        kind: player.kind,
        place,
        place_points: i64::from(races) * (103 - 3 * i64::from(place)),
        score: player.score,
        races,
        won: place == 1,
    };
    Table::new(title, (1..).zip(players).map(line).collect())
}

/// With a row of Blaster's things.
pub(crate) fn armed(mut room: Scene) -> Scene {
    use ThingKind::*;
    let kinds = [Bolt, Shell, LargeRock, MediumRock, SmallRock, LargeGunner, SmallGunner, Shield];
    let thing = |(col, kind)| Thing { kind, at: Pos { row: 3, col }, dir: Dir::E };
    room.things = (20..).step_by(2).zip(kinds).map(thing).collect();
    Arc::make_mut(&mut room.info).has_blaster = true;
    room.players[0] =
        Player { shots: 12, hits: 9, pickups: 2, bonus: 104, ..room.players[0].clone() };
    room
}

pub(crate) const FITS: (usize, usize) = (22, 75);
pub(crate) const WAITING: Start = Start::WhenReady;
