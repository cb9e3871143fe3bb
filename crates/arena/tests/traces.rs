//! Traces pin determinism, and every check of `verify` can fail.

mod common;

use std::sync::Arc;

use common::{pilot, play, rules, vault, yard};
use escape_arena::trace::{self, Check, read_game, verify};
use escape_arena::{Arena, Contender, Listener, Pilot, Played, Takeover};
use escape_game::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// Written by release ac868f6. It must verify for ever, so never write it again.
const PINNED: &str = include_str!("samples/trace-1.jsonl");
/// A rally with keys, portals and a decoy, in the second format. The same goes for it.
const RALLY: &str = include_str!("samples/trace-2.jsonl");

/// Survival, in which a bot that never moved came first, as it could then.
const IDLE_FIRST: &str = include_str!("samples/trace-1-idle-first.jsonl");
/// The same game in the third format, which puts that bot last.
const IDLE_LAST: &str = include_str!("samples/trace-3.jsonl");

const MODES: [GameMode; 6] = [
    GameMode::Race,
    GameMode::Rally,
    GameMode::Timed,
    GameMode::Survival,
    GameMode::Endless,
    GameMode::ScoreAttack,
];

fn traced(course: &Course, bots: usize, games: u64, cores: usize) -> String {
    let session = play(course, Vec::new(), bots, games, cores);
    assert!(session.said.is_empty());
    session.games.iter().map(written).collect()
}

fn written(played: &Played) -> String {
    let mut bytes = Vec::new();
    played.write_trace(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_pinned_traces_verify_and_are_written_again_byte_for_byte() {
    for pinned in [PINNED, RALLY, IDLE_FIRST, IDLE_LAST] {
        let report = verify(pinned.as_bytes());
        assert_eq!((report.games, report.problems, report.cut_off_at), (1, vec![], None));
        assert_eq!(written(&Played::read_trace(pinned.as_bytes(), 1).unwrap()), pinned);
    }
}

#[test]
fn a_team_rally_without_a_lap_replays_as_it_was_ranked() {
    let rally = yard(rules(GameMode::Rally, 4, |rules| rules.teams = 2));
    let games = play(&rally, Vec::new(), 4, 8, 1).games;
    let draws = [Ranking::ByScore, Ranking::IdleLast].map(|ranking| {
        let is_draw = |played: &&Played| {
            let recording = Recording { ranking, ..played.recording.clone() };
            let mut bytes = Vec::new();
            trace::write(&recording, &mut bytes).unwrap();
            let replayed = read_game(&*bytes, 1).unwrap().replay(|_| ());
            assert_eq!(replayed.team_placings(), recording.replay(|_| ()).team_placings());
            replayed.team_placings().iter().all(|team| team.place == 1)
        };
        games.iter().filter(is_draw).count()
    });
    assert!(draws[0] == games.len() && draws[1] < games.len(), "{draws:?}");
}

#[test]
fn a_trace_saved_by_powershell_reads_like_the_original() {
    let saved = format!("\u{feff}{}", RALLY.replace('\n', "\r\n"));
    let in_utf_16 = |bytes: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(bytes).collect();
    for file in [in_utf_16(u16::to_le_bytes), in_utf_16(u16::to_be_bytes), Vec::from(&*saved)] {
        let report = verify(&*file);
        assert_eq!((report.games, report.problems, report.cut_off_at), (1, vec![], None));
        assert_eq!(written(&Played::read_trace(&*file, 1).unwrap()), RALLY);
    }
}

#[test]
fn every_mode_gives_one_trace_whatever_the_thread_count_and_it_verifies() {
    for mode in MODES {
        let course = yard(rules(mode, 60, |rules| rules.teams = 2));
        let alone = traced(&course, 3, 20, 1);
        assert_eq!(alone, traced(&course, 3, 20, 3));
        let report = verify(alone.as_bytes());
        assert_eq!((report.games, report.problems), (20, vec![]));
        assert_eq!(read_game(alone.as_bytes(), 20).unwrap().plan.seed(), 7 + 19);
    }
}

#[test]
fn a_renewed_board_verifies() {
    let rules = rules(GameMode::Endless, 810, |rules| rules.decoys = true);
    let level = Level::new("m".into(), Ground::Generated(Layout::Maze), rules).unwrap();
    let text = traced(&Course::new("m".into(), [level]).unwrap(), 2, 1, 1);
    assert!(text.contains(r#""event":"renew""#));
    assert_eq!(verify(text.as_bytes()).problems, []);
}

fn tamper(wanted: impl Fn(&Value) -> bool, change: impl Fn(&mut Value)) -> Vec<Check> {
    tamper_with(PINNED, wanted, change)
}

/// Changes the first line that `wanted` accepts; gives the checks that fail on that very line.
fn tamper_with(
    trace: &str,
    wanted: impl Fn(&Value) -> bool,
    change: impl Fn(&mut Value),
) -> Vec<Check> {
    let mut lines: Vec<Value> = trace.lines().map(|line| line.parse().unwrap()).collect();
    let index = lines.iter().position(wanted).unwrap();
    change(&mut lines[index]);
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let problems = verify(text.as_bytes()).problems;
    assert_eq!(problems[0].line, index + 1, "{problems:?}");
    problems
        .iter()
        .filter(|problem| problem.line == index + 1)
        .map(|problem| problem.check)
        .collect()
}

#[test]
fn each_check_fails_on_a_trace_tampered_its_way() {
    use Check::*;
    let round = |n: u32| move |line: &Value| line["event"] == "round" && line["round"] == n;
    let event = |name: &'static str| move |line: &Value| line["event"] == name;
    let caught = PINNED.lines().find(|line| line.contains(r#""event":"caught""#)).unwrap();
    let caught: Value = caught.parse().unwrap();
    let victim = caught["player"].as_u64().unwrap() as usize;
    let after = caught["round"].as_u64().unwrap() as u32 + 1;

    assert_eq!(tamper(round(1), |l| l["stars"][0]["at"] = json!([0, 8])), [InsideWall, Replay]);
    assert_eq!(tamper(round(1), |l| l["players"][0]["at"] = json!([3, 5])), [Jump, Replay]);
    assert_eq!(tamper(round(1), |l| l["killers"][0]["at"] = json!([3, 1])), [Jump, Replay]);
    let revive = |l: &mut Value| l["players"][victim]["state"] = json!("racing");
    assert_eq!(tamper(round(after), revive), [ActedWhileCaught, Replay]);
    assert_eq!(tamper(event("end"), |l| l["players"][0]["score"] = json!(999)), [Results, Replay]);
    assert_eq!(
        tamper(event("end"), |l| l["players"][victim]["deaths"] = json!(0)),
        [Results, Replay]
    );
    assert_eq!(tamper(event("caught"), |l| l["event"] = json!("finish")), [Results, Replay]);
    assert_eq!(
        tamper(round(1), |l| l["commands"] = json!([[0, "W"], [1, "W"], [2, "W"]])),
        [Replay]
    );
    assert_eq!(tamper(event("start"), |l| l["format"] = json!(2)), [Form]);
    assert_eq!(tamper(round(2), |l| *l = json!("junk")), [Form]);
}

#[test]
fn each_check_of_the_newer_rules_can_fail() {
    use Check::*;
    let event = |name: &'static str| move |line: &Value| line["event"] == name;
    let tamper = |name, change: fn(&mut Value)| tamper_with(RALLY, event(name), change);
    assert_eq!(tamper("key", |line| line["at"] = json!([1, 2])), [Keys, Replay]);
    assert_eq!(tamper("checkpoint", |line| line["at"] = json!([1, 1])), [Checkpoint, Replay]);
    assert_eq!(tamper("decoy", |line| line["player"] = json!(2)), [Decoy, Replay]);
    assert_eq!(tamper("start", |line| line["format"] = json!(1)), [Form]);
    assert_eq!(tamper("end", |line| line["players"][0]["score"] = json!(50)), [Results, Replay]);

    for (dropped, check) in [("key", Keys), ("decoy", Decoy), ("checkpoint", ActedWhileCaught)] {
        let problems =
            verify(without(RALLY, &format!(r#""event":"{dropped}""#)).as_bytes()).problems;
        assert!(problems.iter().any(|problem| problem.check == check), "{dropped}: {problems:?}");
    }
}

fn without(trace: &str, dropped: &str) -> String {
    trace.lines().filter(|line| !line.contains(dropped)).map(|line| format!("{line}\n")).collect()
}

#[test]
fn every_feature_is_deterministic_and_verifies_in_every_mode() {
    for (mode, blaster) in MODES.into_iter().flat_map(|mode| [(mode, true), (mode, false)]) {
        let course = vault(rules(mode, 200, |rules| {
            rules.blaster = blaster;
            rules.decoys = true;
            rules.fog = Some(5);
            rules.lives = Some(9);
        }));
        let text = traced(&course, 4, 4, 1);
        assert_eq!(verify(text.as_bytes()).problems, [], "{mode}");
        assert!(text == traced(&course, 4, 4, 2), "{mode}");
    }
}

#[test]
fn a_pilots_notes_and_marks_reach_the_replay() {
    let source = r#"if view.round == 2 { note(`at ${view.me.at}`); mark(view.goal); } "E""#;
    let pilot = Contender::Pilot(pilot(source).unwrap());
    let session = play(&yard(rules(GameMode::Race, 4, |_| ())), vec![pilot], 0, 1, 1);
    let text = written(&session.games[0]);
    assert_eq!(verify(text.as_bytes()).problems, []);

    let played = Played::read_trace(text.as_bytes(), 1).unwrap();
    let shown: Vec<_> = played.scenes("").map(|scene| scene.annotations).collect();
    assert_eq!(shown.iter().map(Vec::len).collect::<Vec<_>>(), [0, 0, 1, 0, 0]);
    assert_eq!((&*shown[2][0].note, shown[2][0].marks[0].col), ("at [1, 3]", 12));
}

#[test]
fn a_hit_without_a_shot_and_a_recovery_without_a_pickup_are_caught() {
    const BLASTER: &str = include_str!("samples/trace-1-blaster.jsonl");
    assert_eq!(verify(BLASTER.as_bytes()).problems, []);
    for (dropped, check) in [
        (r#""event":"shot""#, Check::HitWithoutShot),
        (r#""event":"pickup""#, Check::RecoveryWithoutCause),
    ] {
        let text = without(BLASTER, dropped);
        assert!(
            verify(text.as_bytes()).problems.iter().any(|problem| problem.check == check),
            "{check:?}"
        );
    }
    let healed = BLASTER.replacen(r#""health":3"#, r#""health":2"#, 1);
    assert!(
        verify(healed.as_bytes())
            .problems
            .iter()
            .any(|problem| problem.check == Check::RecoveryWithoutCause)
    );
}

#[test]
fn fog_hides_hunters_from_a_pilot() {
    let pilot = pilot("if view.round == 0 { print(view.stars.len()) }").unwrap();
    let stars_seen = |fog, pilot: &Arc<Pilot>| {
        let course = yard(rules(GameMode::Race, 1, |rules| rules.fog = fog));
        play(&course, vec![Contender::Pilot(pilot.clone())], 0, 1, 1).said
    };
    assert_eq!(
        [Some(6), Some(7), None].map(|fog| stars_seen(fog, &pilot).concat()),
        ["[p.rhai] 0", "[p.rhai] 1", "[p.rhai] 1"]
    );
}

#[test]
fn a_stalled_player_is_a_finding_and_not_a_fault() {
    let mut recording =
        Recording::new(yard(Rules::default()).level(0).plan(0), vec![Entrant::named("ada")]);
    recording.rounds = vec![Vec::new(); 60];
    let mut bytes = Vec::new();
    trace::write(&recording, &mut bytes).unwrap();
    let report = verify(&bytes[..]);
    assert_eq!(report.problems, []);
    assert!(report.findings[0].contains("ada stalled at 1,1"));
}

#[test]
fn a_bot_takes_over_from_a_recorded_moment() {
    let recording = read_game(PINNED.as_bytes(), 1).unwrap();
    let pilot = pilot(r#"print(view.round); "S""#).unwrap();
    let first = Arc::new(std::sync::OnceLock::new());
    let heard = first.clone();
    let listener: Listener = Arc::new(move |line| drop(heard.set(line.to_owned())));
    let arena = Arena::new(vec![Contender::Pilot(pilot)], Vec::new(), &listener).unwrap();
    let takeover = Takeover { recording, player: PlayerId(1), round: Round(4) };

    let Played { recording: new, game, .. } = arena.play_from(&takeover).unwrap();
    assert_eq!(first.get().unwrap(), "[p.rhai] 4");
    assert_eq!(new.rounds[..4], takeover.recording.rounds[..4]);
    assert!(new.rounds[4].contains(&Order::Command(PlayerId(1), Command::Go(Dir::S))));
    assert!(game.is_over());
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_cut_off_trace_is_good_as_far_as_it_goes(cut in PINNED.find('\n').unwrap()..PINNED.len() - 1) {
        let report = verify(&PINNED.as_bytes()[..cut]);
        prop_assert_eq!(report.problems, []);
        prop_assert!(report.cut_off_at.is_some());
        let rounds = read_game(&PINNED.as_bytes()[..cut], 1).unwrap().rounds.len();
        prop_assert_eq!(rounds as u64, report.rounds);
    }

    #[test]
    fn a_game_that_was_broken_off_does_not_spoil_the_next(
        cut in PINNED.find('\n').unwrap()..PINNED.len() - 2, gap in "\n?",
    ) {
        let text = format!("{}{gap}{RALLY}", &PINNED[..cut + 1]);
        let report = verify(text.as_bytes());
        prop_assert_eq!((report.problems, report.games, report.unfinished), (vec![], 1, vec![1]));
        prop_assert_eq!(read_game(text.as_bytes(), 2), read_game(RALLY.as_bytes(), 1));
    }

    #[test]
    fn damage_is_never_blamed_on_an_earlier_line(place in 0..PINNED.len(), junk in "[-0-9\"\\[,a]{1,6}") {
        let mut text = PINNED.to_owned();
        text.insert_str(place, &junk);
        let line = 1 + PINNED[..place].matches('\n').count();
        prop_assert!(verify(text.as_bytes()).problems.iter().all(|problem| problem.line >= line));
    }
}
