//! Every screen of a room at 80 × 24, read back through a terminal emulator.

mod common;
mod cup;

use std::sync::Arc;
use std::time::Duration;

use escape_client::{Depth, Key, Preferences, Preset, Request};
use escape_protocol::*;

use self::common::{FITS, Student, WAITING, armed, room};

#[tokio::test(start_paused = true)]
async fn each_screen_at_80_by_24() {
    let frozen = Scene { notice: Some("Eyes on me".into()), ..room(Phase::Race, 4, FITS) };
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
        let mut student = Student::new(&room, Depth::True);
        student.press(keys);
        insta::assert_snapshot!(name, student.screen().await);
    }
}

#[tokio::test(start_paused = true)]
async fn a_wide_terminal_adds_standings_and_events_and_a_tiny_one_asks_for_more() {
    let mut room = room(Phase::Race, 4, FITS);
    let mut student = Student::new(&room, Depth::Ansi16);
    room.players[1].status = Status::Caught;
    room.players[1].caught = 1;
    student.app.on_scene(&room);
    student.resize(110, 24).await;
    insta::assert_snapshot!("race_wide", student.screen().await);
    student.resize(30, 5).await;
    assert!(student.screen().await.contains("40x12"));
}

#[tokio::test(start_paused = true)]
async fn no_size_and_no_scene_can_crash_a_screen_or_reach_the_terminal() {
    for phase in [Phase::Lobby(WAITING), Phase::Countdown(0), Phase::Race, Phase::Results(WAITING)]
    {
        let mut hostile = room(phase, 200, (3, 3));
        let far = Pos { row: i16::MAX, col: i16::MIN };
        let nasty = Text::from("\x1b]0;owned\x07一\u{301}".repeat(60));
        hostile.board = Arc::new(Board {
            lines: vec![nasty.clone(); 40],
            start: far,
            goal: far,
            portals: vec![[far; 2]],
        });
        hostile.info = Arc::new(MatchInfo {
            title: nasty.clone(),
            lives: Some(u32::MAX),
            ..(*hostile.info).clone()
        });
        hostile.round = u32::MAX;
        hostile.bulletin = vec![nasty.clone(); 32];
        hostile.teams = vec![Team { score: i64::MIN, place: None, won: true }; 8];
        hostile.players[0].team = Some(200);
        hostile.players[0].figure.as_mut().unwrap().at = far;
        let empty = Scene { phase, notice: Some(nasty), ..Scene::default() };
        for room in [hostile, empty] {
            let mut student = Student::new(&room, Depth::None);
            for (cols, rows) in [(2, 2), (40, 12), (41, 13), (80, 24), (105, 12), (300, 100)] {
                student.resize(cols, rows).await;
                for keys in ["ws\t", "o", "\t", "\t", "\x1b"] {
                    student.press(keys);
                    student.screen().await;
                    assert!(
                        !student.terminal.bytes.windows(2).any(|pair| pair == b"\x1b]")
                            && !student.terminal.bytes.contains(&7)
                    );
                }
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_turn_shows_at_once_and_only_changed_cells_are_written() {
    let mut student = Student::new(&room(Phase::Race, 1, FITS), Depth::None);
    assert!(student.screen().await.contains("P>"));
    assert!(!String::from_utf8_lossy(&student.terminal.bytes).contains("38;"));
    student.screen().await;
    assert_eq!(student.terminal.bytes, b"");
    assert_eq!(student.commands("A"), [Command::Go(Dir::W)]);
    assert!(student.screen().await.contains("<P ") && student.terminal.bytes.len() < 100);
}

#[tokio::test(start_paused = true)]
async fn only_a_second_y_quits() {
    let mut student = Student::new(&room(Phase::Lobby(WAITING), 1, FITS), Depth::None);
    assert_eq!(student.press("\x1b\x1by\x1by\n"), []);
    assert_eq!(student.press("yY"), [Request::Quit]);
}

#[tokio::test(start_paused = true)]
async fn retro_steering_rotates_and_a_rebound_key_swaps_with_its_old_owner() {
    let mut student = Student::new(&room(Phase::Race, 1, FITS), Depth::None);
    assert_eq!(student.commands("o..\n\x1baa"), [Dir::N, Dir::W].map(Command::Go));
    assert_eq!(student.commands("o......\nr\x1brw"), [Command::Go(Dir::W), Command::Stop]);
}

#[tokio::test(start_paused = true)]
async fn debris_flies_for_a_moment_unless_motion_is_reduced() {
    for (keys, shown) in [("", true), ("o....\n\x1b", false)] {
        let mut room = room(Phase::Race, 2, FITS);
        let mut student = Student::new(&room, Depth::None);
        student.press(keys);
        room.round = 1;
        room.players[1].caught = 1;
        student.app.on_scene(&room);
        assert_eq!(student.screen().await.contains(';'), shown);
        while tokio::time::timeout(Duration::from_secs(1), student.app.animate()).await.is_ok() {}
        assert!(!student.screen().await.contains([';', '\'', ',']));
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
    let mut student = Student::new(&room(Phase::Race, 1, FITS), Depth::None);
    student.preferences = Preferences::load(data.path(), None).unwrap();
    student.press(&format!("o\n2,,,\nNight\n2,,\n{file}\n2,\n{file}\n"));
    assert!(student.screen().await.contains("Night2"));
    let kept = Preferences::load(data.path(), None).unwrap().current;
    assert!(kept == student.preferences.current && kept != Preset::default());
    student.press("2........\x7f");
    assert!(student.screen().await.contains("Deleted Night."));

    for (json, words) in [
        ("{\n\"theme\": \"pink\"}", "line 2, field theme: unknown variant `pink`"),
        ("{\"own_glyphs\":\n\n{\"star\": \"星\"}}", "line 3, field own_glyphs.star"),
        ("{\"keys\": {\"up\": [\"a\"], \"left\": [\"A\"]}}", "bound twice"),
        ("{\"format\": 2}", "newer release"),
    ] {
        std::fs::write(&file, json).unwrap();
        let error = Preset::read(file.as_ref()).unwrap_err().to_string();
        assert!(error.starts_with(&file) && error.contains(words), "{error}");
        student.press(&format!("2,\n{file}\n\x1b"));
        assert_eq!(student.preferences.current, kept);
    }
}

#[tokio::test(start_paused = true)]
async fn a_damaged_settings_file_is_reported_and_never_overwritten() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("settings.json"), "{oops").unwrap();
    let mut student = Student::new(&room(Phase::Race, 1, FITS), Depth::None);
    student.preferences = Preferences::load(data.path(), None).unwrap();
    assert!(student.preferences.complaint.is_some());
    student.press("o\n");
    assert!(student.screen().await.contains("light"));
    assert_eq!(std::fs::read(data.path().join("settings.json")).unwrap(), b"{oops");
}

#[test]
fn a_preset_may_capitalise_its_names() {
    let data = tempfile::tempdir().unwrap();
    let read = |json: &str| {
        let file = data.path().join("preset.json");
        std::fs::write(&file, json).unwrap();
        Preset::read(&file).unwrap()
    };
    let typed = r#"{"theme": "Light", "glyphs": "LINES", "keys": {"Stop": ["x"]}}"#;
    assert_eq!(read(typed), read(&typed.to_lowercase()));
    assert_ne!(read(typed), Preset::default());
}

#[tokio::test(start_paused = true)]
async fn the_longest_setting_fits_the_sidebar() {
    let mut student = Student::new(&room(Phase::Race, 1, FITS), Depth::None);
    student.press("o\n\n\n\n\n");
    assert!(student.screen().await.contains("< colour-blind >"));
}

#[test]
fn pasted_text_is_no_key() {
    let mut student = Student::new(&room(Phase::Race, 1, FITS), Depth::None);
    for c in "yy\nwo".chars() {
        assert_eq!(student.app.on_key(Key::Pasted(c), &mut student.preferences), None);
        assert!(!student.app.is_distracted());
    }
}

#[tokio::test(start_paused = true)]
async fn other_layouts_steer_or_are_told_to_use_the_arrows() {
    let ways = [Dir::N, Dir::W, Dir::S, Dir::E].map(Command::Go);
    let mut student = Student::new(&room(Phase::Race, 1, FITS), Depth::None);
    for keys in ["цфыв", "ЦФІВ", "ςασδ", "ｗａｓｄ"] {
        assert_eq!(student.commands(keys), ways, "{keys}");
        assert!(!student.screen().await.contains("arrow keys"));
    }
    student.press("ㅈㅁ");
    assert!(!student.screen().await.contains("arrow keys"), "a slip");
    student.press("ㄴ");
    assert!(student.screen().await.contains("use the arrow keys"));
    student.press("↓q");
    assert!(!student.screen().await.contains("arrow keys"));
    student.press("Σ");
    assert!(student.screen().await.contains("Turn Caps Lock off"));
}

#[tokio::test(start_paused = true)]
async fn ones_own_figure_runs_ahead_and_a_catch_puts_it_back_at_once() {
    let mut room = Scene { ticking: true, ..room(Phase::Race, 1, FITS) };
    let mut student = Student::new(&room, Depth::None);
    let column = |screen: &str| screen.lines().nth(6).unwrap().find('P').unwrap();
    room.round = 1;
    student.app.on_scene(&room);
    let told = column(&student.screen().await);
    student.app.animate().await;
    let screen = student.screen().await;
    assert!(column(&screen) == told + 1 && screen.contains("*P>"), "the star has not moved");
    assert_eq!(screen, student.screen().await, "a step's frame is as if all were drawn again");

    room.round = 2;
    room.players[0].status = Status::Caught;
    room.players[0].caught_by = Some(Catcher::Star);
    student.app.on_scene(&room);
    let screen = student.screen().await;
    assert!(column(&screen) == told && screen.contains("Caught by a star"), "{screen}");
}
