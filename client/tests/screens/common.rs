//! A student at a terminal emulator, and rooms for them to look at.

use std::sync::Arc;
use std::time::Duration;

use escape_client::{App, Depth, Input, Key, Preferences, Request, Tty};
use escape_protocol::*;
use futures_util::stream;
use tokio::io::{AsyncReadExt, DuplexStream};
use tokio::sync::mpsc;

pub(crate) struct Student {
    pub(crate) app: App,
    pub(crate) preferences: Preferences,
    tty: Tty,
    inputs: mpsc::UnboundedSender<Input>,
    output: DuplexStream,
    terminal: vt100::Parser,
    /// What the last frame cost.
    pub(crate) bytes: Vec<u8>,
}

impl Student {
    pub(crate) fn new(room: &Snapshot, depth: Depth) -> Self {
        let (ours, output) = tokio::io::duplex(1 << 20);
        let (inputs, mut typed) = mpsc::unbounded_channel();
        let tty = Tty::new(ours, stream::poll_fn(move |cx| typed.poll_recv(cx)), (80, 24), depth);
        let mut app = App::default();
        app.on_seat(Seat { id: SeatId(0), token: Token([0; 16]), extra_lives: 0 });
        app.on_snapshot(room);
        let terminal = vt100::Parser::default();
        Self {
            app,
            preferences: Preferences::default(),
            tty,
            inputs,
            output,
            terminal,
            bytes: Vec::new(),
        }
    }

    pub(crate) fn press(&mut self, keys: &str) -> Vec<Request> {
        let key = |c| match c {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '\x1b' => Key::Escape,
            '\x7f' => Key::Backspace,
            c => Key::Char(c),
        };
        keys.chars().filter_map(|c| self.app.on_key(key(c), &mut self.preferences)).collect()
    }

    pub(crate) async fn resize(&mut self, cols: u16, rows: u16) {
        self.inputs.send(Input::Resize(cols, rows)).unwrap();
        self.tty.key().await.unwrap();
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
    }

    pub(crate) async fn screen(&mut self) -> String {
        self.tty
            .draw(&self.preferences.current, |canvas| self.app.draw(canvas, &self.preferences))
            .await
            .unwrap();
        self.bytes.clear();
        let _ = tokio::time::timeout(
            Duration::from_millis(1),
            self.output.read_to_end(&mut self.bytes),
        )
        .await;
        self.terminal.process(&self.bytes);
        let screen = self.terminal.screen();
        let (_, cols) = screen.size();
        screen.rows(0, cols.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }
}

pub(crate) fn room(phase: Phase, players: u32, (rows, cols): (usize, usize)) -> Snapshot {
    let wall = "#".repeat(cols);
    let line = |row| {
        if row == 0 || row == rows - 1 {
            wall.clone()
        } else {
            format!("#{:1$}#", if row == 1 { " hall" } else { "" }, cols - 2)
        }
    };
    let start = Pos { row: 5, col: 5 };
    let goal = Pos { row: rows as u16 - 2, col: cols as u16 - 2 };
    let at = |row, col| {
        Some(Figure { at: Pos { row, col }, dir: Dir::E, stepped: phase == Phase::Race })
    };
    let mut badges = Vec::new();
    let player = |number: u32| {
        let name = Name::fitted(["Ada", "林美玲", "Kim Xavier", "Zoë"][number as usize % 4])
            .numbered(number as usize);
        badges.push(Badge::pick(&name, &badges));

        let profile = Profile {
            name,
            kind: PlayerKind::Person,
            badge: badges[number as usize],
            team: None,
            ready: number % 2 == 1,
            connected: number != 2,
            total: 2000 - i64::from(number),
        };
        let over = matches!(phase, Phase::Results(_));

        let finished = Record {
            score: 900 - i64::from(number),
            place: Some(number as u8 + 1),
            finishes: 1,
            best_time: Some(100),
            caught: number % 3,
            efficiency: Some(80),
        };
        let (status, record) =
            if over { (Status::Finished, finished) } else { (Status::Racing, Record::default()) };
        Player {
            id: SeatId(number),
            profile,
            status,
            figure: at(5 + number as u16 % 3, 5 + number as u16 / 4 * 5),
            record,
        }
    };
    let [room, title, caption, aim] =
        ["main", "hall", "Level 1/2", "Reach the X first"].map(Text::from);
    let stage = MatchInfo {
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
    Snapshot {
        stage: Arc::new(stage),
        board: Arc::new(Board {
            lines: (0..rows).map(|row| line(row).into()).collect(),
            start,
            goal,
        }),
        phase,
        players: (0..players).map(player).collect(),
        hunters: [
            (HunterKind::Star, at(5, 5)),
            (HunterKind::Star, at(9, 30)),
            (HunterKind::Killer, at(12, 20)),
        ]
        .map(|(kind, figure)| Hunter { kind, figure })
        .into(),
        ..Snapshot::default()
    }
}

/// With a row of Blaster's things.
pub(crate) fn armed(room: Snapshot) -> Snapshot {
    use ThingKind::*;
    let kinds = [Bolt, Shell, LargeRock, MediumRock, SmallRock, LargeGunner, SmallGunner, Shield];
    let thing = |(col, kind)| Thing { kind, at: Pos { row: 3, col }, dir: Dir::E };
    let gunnery = Gunnery { shots: 12, hits: 9, pickups: 2, points: 104, ..Gunnery::default() };
    let extras = Extras {
        blaster: true,
        things: (20..).step_by(2).zip(kinds).map(thing).collect(),
        gunnery: vec![(SeatId(0), gunnery)],
        ..Extras::default()
    };
    Snapshot { extras: Some(Arc::new(extras)), ..room }
}

pub(crate) const FITS: (usize, usize) = (22, 75);
pub(crate) const WAITING: Start = Start::WhenReady;
