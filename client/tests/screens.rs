//! Every screen of a room at 80 × 24, read back through a terminal emulator.

use std::sync::Arc;
use std::time::Duration;

use escape_client::{App, Depth, Input, Key, Preferences, Preset, Request, Tty};
use escape_protocol::*;
use futures_util::stream;
use tokio::io::{AsyncReadExt, DuplexStream};
use tokio::sync::mpsc;

struct Desk {
    app: App,
    preferences: Preferences,
    tty: Tty,
    inputs: mpsc::UnboundedSender<Input>,
    output: DuplexStream,
    terminal: vt100::Parser,
    /// What the last frame cost.
    bytes: Vec<u8>,
}

impl Desk {
    fn new(room: &Snapshot, depth: Depth) -> Self {
        let ((ours, output), (inputs, mut typed)) =
            (tokio::io::duplex(1 << 20), mpsc::unbounded_channel());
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

    fn press(&mut self, keys: &str) -> Vec<Request> {
        let key = |c| match c {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '\x1b' => Key::Escape,
            '\x7f' => Key::Backspace,
            c => Key::Char(c),
        };
        keys.chars().filter_map(|c| self.app.on_key(key(c), &mut self.preferences)).collect()
    }

    async fn resize(&mut self, cols: u16, rows: u16) {
        self.inputs.send(Input::Resize(cols, rows)).unwrap();
        self.tty.key().await.unwrap();
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
    }

    async fn screen(&mut self) -> String {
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
        let (screen, (_, cols)) = (self.terminal.screen(), self.terminal.screen().size());
        screen.rows(0, cols.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }
}

fn room(phase: Phase, players: u32, (rows, cols): (usize, usize)) -> Snapshot {
    let wall = "#".repeat(cols);
    let line = |row| {
        if row == 0 || row == rows - 1 {
            wall.clone()
        } else {
            format!("#{:1$}#", if row == 1 { " hall" } else { "" }, cols - 2)
        }
    };
    let (start, goal) =
        (Pos { row: 5, col: 5 }, Pos { row: rows as u16 - 2, col: cols as u16 - 2 });
    let at = |row, col| {
        Some(Figure { at: Pos { row, col }, dir: Dir::E, stepped: phase == Phase::Race })
    };
    let mut badges = Vec::new();
    let player = |number: u32| {
        let name = Name::fitted(["Ada", "林美玲", "Kim Xavier", "Zoë"][number as usize % 4])
            .numbered(number as usize);
        badges.push(Badge::pick(&name, &badges));
        let (kind, badge, total) =
            (PlayerKind::Person, badges[number as usize], 2000 - i64::from(number));
        let profile = Profile {
            name,
            kind,
            badge,
            team: None,
            ready: number % 2 == 1,
            connected: number != 2,
            total,
        };
        let over = matches!(phase, Phase::Results(_));
        let (score, place, finishes) = (900 - i64::from(number), Some(number as u8 + 1), 1);
        let finished = Record {
            score,
            place,
            finishes,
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
    let stage = Stage {
        room,
        title,
        caption,
        aim,
        goal_counts: true,
        ranked: true,
        round_limit: Some(500),
        tick_ms: 150,
        ..Stage::default()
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
fn armed(room: Snapshot) -> Snapshot {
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

const FITS: (usize, usize) = (22, 75);
const WAITING: Start = Start::WhenReady;

#[tokio::test(start_paused = true)]
async fn each_screen_at_80_by_24() {
    let frozen = Snapshot { notice: Some("Eyes on me".into()), ..room(Phase::Race, 4, FITS) };
    for (name, room, keys) in [
        ("lobby_alone", room(Phase::Lobby(WAITING), 1, FITS), ""),
        ("lobby_of_thirty", room(Phase::Lobby(Start::In(7)), 30, FITS), ""),
        ("countdown", room(Phase::Countdown(3), 4, FITS), ""),
        ("race", room(Phase::Race, 30, FITS), ""),
        ("race_scrolling", room(Phase::Race, 4, (60, 200)), ""),
        ("frozen", frozen, ""),
        ("blaster", armed(room(Phase::Race, 4, (19, 55))), ""),
        ("blaster_results", armed(room(Phase::Results(WAITING), 4, FITS)), ""),
        ("results_of_four", room(Phase::Results(WAITING), 4, FITS), ""),
        ("results_of_thirty", room(Phase::Results(WAITING), 30, FITS), ""),
        ("quit", room(Phase::Race, 1, FITS), "y"),
        ("help", room(Phase::Race, 4, FITS), "?"),
        ("configure_line_walls", room(Phase::Race, 4, FITS), "o.\n"),
        ("presets", room(Phase::Race, 4, FITS), "o\t"),
    ] {
        let mut desk = Desk::new(&room, Depth::True);
        desk.press(keys);
        insta::assert_snapshot!(name, desk.screen().await);
    }
}

#[tokio::test(start_paused = true)]
async fn a_wide_terminal_adds_standings_and_events_and_a_tiny_one_asks_for_more() {
    let mut room = room(Phase::Race, 4, FITS);
    let mut desk = Desk::new(&room, Depth::Ansi16);
    (room.players[1].status, room.players[1].record.caught) = (Status::Caught, 1);
    desk.app.on_snapshot(&room);
    desk.resize(110, 24).await;
    insta::assert_snapshot!("race_wide", desk.screen().await);
    desk.resize(30, 5).await;
    assert!(desk.screen().await.contains("40x12"));
}

#[tokio::test(start_paused = true)]
async fn no_size_and_no_snapshot_can_crash_a_screen_or_reach_the_terminal() {
    for phase in [Phase::Lobby(WAITING), Phase::Countdown(0), Phase::Race, Phase::Results(WAITING)]
    {
        let mut hostile = room(phase, 200, (3, 3));
        let (far, nasty) = (
            Pos { row: u16::MAX, col: u16::MAX },
            Text::from("\x1b]0;owned\x07一\u{301}".repeat(60)),
        );
        hostile.board = Arc::new(Board { lines: vec![nasty.clone(); 40], start: far, goal: far });
        hostile.stage = Arc::new(Stage {
            title: nasty.clone(),
            bulletin: vec![nasty.clone(); 32],
            lives: Some(u32::MAX),
            ..(*hostile.stage).clone()
        });
        (hostile.round, hostile.teams, hostile.players[0].profile.team) =
            (u32::MAX, vec![i64::MIN; 8], Some(200));
        hostile.players[0].figure.as_mut().unwrap().at = far;
        let empty = Snapshot { phase, notice: Some(nasty), ..Snapshot::default() };
        for room in [hostile, empty] {
            let mut desk = Desk::new(&room, Depth::None);
            for (cols, rows) in [(2, 2), (40, 12), (41, 13), (80, 24), (105, 12), (300, 100)] {
                desk.resize(cols, rows).await;
                for keys in ["ws\t", "o", "\t", "\t", "\x1b"] {
                    desk.press(keys);
                    desk.screen().await;
                    assert!(
                        !desk.bytes.windows(2).any(|pair| pair == b"\x1b]")
                            && !desk.bytes.contains(&7)
                    );
                }
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_turn_shows_at_once_and_only_changed_cells_are_written() {
    let mut desk = Desk::new(&room(Phase::Race, 1, FITS), Depth::None);
    assert!(desk.screen().await.contains("P>"));
    assert!(!String::from_utf8_lossy(&desk.bytes).contains("38;"));
    desk.screen().await;
    assert_eq!(desk.bytes, b"");
    assert_eq!(desk.press("A"), [Request::Send(ToServer::Command(Command::Go(Dir::W)))]);
    assert!(desk.screen().await.contains("<P ") && desk.bytes.len() < 100);
}

#[tokio::test(start_paused = true)]
async fn only_a_second_y_quits() {
    let mut desk = Desk::new(&room(Phase::Lobby(WAITING), 1, FITS), Depth::None);
    assert_eq!(desk.press("\x1b\x1by\x1by\n"), []);
    assert_eq!(desk.press("yY"), [Request::Quit]);
}

#[tokio::test(start_paused = true)]
async fn retro_steering_rotates_and_a_rebound_key_swaps_with_its_old_owner() {
    let mut desk = Desk::new(&room(Phase::Race, 1, FITS), Depth::None);
    let go = |dir| Request::Send(ToServer::Command(Command::Go(dir)));
    assert_eq!(desk.press("o..\n\x1baa"), [go(Dir::N), go(Dir::W)]);
    assert_eq!(
        desk.press("o......\nr\x1brw"),
        [go(Dir::W), Request::Send(ToServer::Command(Command::Stop))]
    );
}

#[tokio::test(start_paused = true)]
async fn debris_flies_for_a_moment_unless_motion_is_reduced() {
    for (keys, shown) in [("", true), ("o....\n\x1b", false)] {
        let mut room = room(Phase::Race, 2, FITS);
        let mut desk = Desk::new(&room, Depth::None);
        desk.press(keys);
        (room.round, room.players[1].record.caught) = (1, 1);
        desk.app.on_snapshot(&room);
        assert_eq!(desk.screen().await.contains(';'), shown);
        while tokio::time::timeout(Duration::from_secs(1), desk.app.animate()).await.is_ok() {}
        assert!(!desk.screen().await.contains([';', '\'', ',']));
    }
}

#[test]
fn no_rival_reads_as_a_hunter_wall_goal_or_you() {
    assert!((0..=255).all(|badge| !"*#KkXxPpYZv^<>".contains(Badge(badge).glyph())));
}

#[tokio::test(start_paused = true)]
async fn presets_are_saved_exported_imported_and_deleted_and_a_bad_one_changes_nothing() {
    let data = tempfile::tempdir().unwrap();
    let file = data.path().join("out.json").display().to_string();
    let mut desk = Desk::new(&room(Phase::Race, 1, FITS), Depth::None);
    desk.preferences = Preferences::load(data.path(), None).unwrap();
    desk.press(&format!("o\n2,,,\nNight\n2,,\n{file}\n2,\n{file}\n"));
    assert!(desk.screen().await.contains("Night2"));
    let kept = Preferences::load(data.path(), None).unwrap().current;
    assert!(kept == desk.preferences.current && kept != Preset::default());
    desk.press("2........\x7f");
    assert!(desk.screen().await.contains("Deleted Night."));

    for (json, words) in [
        ("{\n\"theme\": \"pink\"}", "line 2, field theme: unknown variant `pink`"),
        ("{\"own_glyphs\":\n\n{\"star\": \"星\"}}", "line 3, field own_glyphs.star"),
        ("{\"keys\": {\"up\": [\"a\"], \"left\": [\"A\"]}}", "bound twice"),
        ("{\"format\": 2}", "newer release"),
    ] {
        std::fs::write(&file, json).unwrap();
        let error = Preset::read(file.as_ref()).unwrap_err().to_string();
        assert!(error.starts_with(&file) && error.contains(words), "{error}");
        desk.press(&format!("2,\n{file}\n\x1b"));
        assert_eq!(desk.preferences.current, kept);
    }
}

#[tokio::test(start_paused = true)]
async fn a_damaged_settings_file_is_reported_and_never_overwritten() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("settings.json"), "{oops").unwrap();
    let mut desk = Desk::new(&room(Phase::Race, 1, FITS), Depth::None);
    desk.preferences = Preferences::load(data.path(), None).unwrap();
    assert!(desk.preferences.complaint.is_some());
    desk.press("o\n");
    assert!(desk.screen().await.contains("light"));
    assert_eq!(std::fs::read(data.path().join("settings.json")).unwrap(), b"{oops");
}
