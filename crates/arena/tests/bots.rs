//! Every kind of bad bot and pilot, beside a good one that must come to no harm.

mod common;

use std::sync::Arc;

use common::{pilot, play, rules, vault, yard};
use escape_arena::{Arena, Contender, Rating};
use escape_game::{Command, Course, Dir, Fault, GameMode, PlayerId, Rules};

fn calm() -> Course {
    yard(rules(GameMode::Race, 30, |rules| {
        rules.stars = 0;
        rules.killers = 0;
    }))
}

#[cfg(unix)]
mod outside {
    use escape_arena::FailureKind;
    use escape_game::{Order, Pos, Round};
    #[cfg(target_os = "linux")]
    use rustix::process::Signal;

    use super::common::Session;
    use super::*;

    /// A shell bot that runs `each` for every round, with its number in `$n`.
    fn bot(each: &str) -> String {
        format!(
            r#"n=0; say() {{ echo "{{\"round\":$n,\"move\":$1}}"; }}; read start
               while read line; do {each}; n=$((n+1)); done"#
        )
    }

    const WAY: &str = r#"if [ $n -lt 11 ]; then say '"E"'; else say '"S"'; fi"#;

    /// Gives the bad bot's score and what was said of it.
    fn beside_a_good_bot(bad: &str) -> (i64, Session) {
        let contenders = [bad.to_owned(), bot(WAY)].map(Contender::Outside);
        let played = play(&calm(), contenders.into(), 0, 1, 2);
        assert_eq!(played.games[0].game.score(PlayerId(1)), 488, "{:?}", played.said);
        (played.games[0].game.score(PlayerId(0)), played)
    }

    fn assert_explained_once(bad: &str, score: i64, words: &str) {
        let (scored, Session { said, .. }) = beside_a_good_bot(bad);
        assert_eq!(said.iter().filter(|line| line.contains(words)).count(), 1, "{said:?}");
        assert_eq!(scored, score);
    }

    #[test]
    fn a_crash_is_shown_with_the_bots_own_message() {
        assert_explained_once("echo oh dear >&2; exit 3", 0, "[echo] oh dear");
        assert_explained_once("no-such-bot.py", 0, "Give the whole command");
    }

    #[test]
    fn a_bot_may_stop_once_it_has_finished() {
        let quits = bot(&format!("[ $n = 13 ] && exit; {WAY}"));
        let stands_still = bot("say null");
        let session = play(&calm(), [quits, stands_still].map(Contender::Outside).into(), 0, 1, 2);
        let played = &session.games[0];
        assert_eq!((played.game.score(PlayerId(0)), played.game.round()), (488, Round(30)));
        assert!(played.failures.is_empty() && session.said.is_empty(), "{:?}", session.said);
    }

    #[test]
    fn a_bot_that_hangs_or_never_reads_is_dropped_after_five_rounds() {
        assert_explained_once("exec tail -f /dev/null", 0, "dropped in round 4");
    }

    #[test]
    fn a_missing_flush_is_explained() {
        assert_explained_once("cat >/dev/null", 0, "flush=True");
    }

    #[test]
    fn floods_and_endless_lines_are_contained() {
        assert_explained_once("yes", 0, "not an answer");
        assert_explained_once("tr '\\0' a </dev/zero", 0, "64 KiB");
        let (score, played) = beside_a_good_bot(&format!("yes '\x1b[2J' >&2 & {}", bot(WAY)));
        assert_eq!(score, 488);
        assert!(played.said.len() <= 201 && !played.said.concat().contains('\x1b'));
    }

    #[test]
    fn a_stray_print_or_unknown_move_is_explained_and_play_goes_on() {
        assert_explained_once(&bot(&format!("echo thinking; {WAY}")), 488, "file=sys.stderr");
        assert_explained_once(&bot(r#"say '"up"'"#), 0, r#"unknown move "up""#);
    }

    #[test]
    fn an_answer_that_cannot_be_read_is_explained_without_a_wait() {
        let split = r#"printf '{\n  "round": %s,\n  "move": "E"\n}\n' $n"#;
        for each in [split, r#"echo '{"move":"E"}'"#] {
            let (_, session) = beside_a_good_bot(&bot(each));
            assert_eq!(session.said.len(), 2, "{:?}", session.said);
            assert_eq!(session.games[0].failures[&PlayerId(0)].kind, FailureKind::Unreadable);
        }
    }

    #[test]
    fn a_programs_note_and_marks_are_kept() {
        let (_, session) =
            beside_a_good_bot(&bot(r#"say '"E","note":"hm","marks":[[1,2],[-1,0]]'"#));
        let notes = session.games[0].annotations.at(Round(3));
        assert_eq!((&*notes[0].note, &notes[0].marks[..]), ("hm", &[Pos::new(1, 2)][..]));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn waiting_for_a_busy_core_is_not_held_against_a_bot() {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let cores =
            status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
        let core = cores.trim().split([',', '-']).next().unwrap();
        let spin = ["-c", core, "timeout", "20", "sh", "-c", "while :; do :; done"];
        let mut hog = std::process::Command::new("taskset").args(spin).spawn().unwrap();

        // A twentieth of a second's work, at a thirtieth of the core, against a limit of 0.4 s.
        let work = format!(
            "taskset -c {core} nice -n 15 sh -c 'i=0; while [ $i -lt 30000 ]; do i=$((i+1)); done'"
        );
        let thinker = bot(&format!("if [ $n = 3 ]; then {work}; fi; {WAY}"));
        let session = play(&calm(), vec![Contender::Outside(thinker)], 0, 1, 1);
        rustix::process::kill_process(rustix::process::Pid::from_child(&hog), Signal::TERM)
            .unwrap();
        hog.wait().unwrap();
        assert_eq!((session.games[0].game.score(PlayerId(0)), session.said), (488, vec![]));
    }

    #[test]
    fn a_late_answer_is_never_applied() {
        // Answers round 1 only once it has been asked about round 2.
        let late = r#"case $n in 1) ;; 2) n=1; say '"S"'; n=2; say null;; *) say '"E"';; esac"#;
        let (_, played) = beside_a_good_bot(&bot(late));
        let south = Order::Command(PlayerId(0), Command::Go(Dir::S));
        assert!(!played.games[0].recording.rounds.concat().contains(&south));
        assert!(played.said[0].contains("did not answer round 1"), "{:?}", played.said);
    }

    #[test]
    fn a_bots_children_end_with_the_match() {
        let folder = tempfile::tempdir().unwrap();
        let fifo = folder.path().join("held");
        assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        // Opened before the child starts, or a quick match could end first and leave the reader waiting.
        let command = format!("exec 3>{}; tail -f /dev/null & {}", fifo.display(), bot(WAY));
        // Reading ends only when the child, which holds the other end open, has gone.
        let reader = std::thread::spawn(move || std::fs::read(fifo).unwrap());
        assert_eq!(beside_a_good_bot(&command).0, 488);
        assert!(reader.join().unwrap().is_empty());
    }
}

fn dry_round(source: &str) -> Result<Option<Command>, Fault> {
    pilot(source)?.dry_round(calm().level(0).plan(0)).unwrap()
}

#[test]
fn the_example_pilots_finish_and_the_wary_one_is_caught_less() {
    let sources = [include_str!("../pilots/beeline.rhai"), include_str!("../pilots/wary.rhai")];
    let pilots = sources.map(|source| Contender::Pilot(pilot(source).unwrap()));
    let ground = escape_game::Ground::Generated(escape_game::Layout::Arena);
    let level = escape_game::Level::new("a".into(), ground, Rules::default()).unwrap();
    let played = play(&Course::new("a".into(), [level]).unwrap(), pilots.into(), 0, 6, 2);
    let tallies = |id| played.games.iter().map(move |it| it.game.player(PlayerId(id)).tally);
    let [beeline, wary] = [0, 1].map(|id| tallies(id).map(|tally| tally.caught).sum::<u32>());
    assert_eq!(played.said, [""; 0]);
    assert!(wary < beeline, "{wary} against {beeline}");
    assert!([0, 1].iter().all(|&id| tallies(id).any(|tally| tally.finishes == 1)));
}

#[test]
fn the_starter_pilot_takes_the_shortest_way_round_keys_and_portals() {
    let course = vault(rules(GameMode::Race, 99, |rules| rules.practice = true));
    let starter = Contender::Pilot(pilot(escape_arena::STARTER_PILOT).unwrap());
    let game = &play(&course, vec![starter], 0, 1, 1).games[0].game;
    assert_eq!((game.player(PlayerId(0)).tally.finishes, game.round().0), (1, game.lap_length()));
}

#[test]
fn a_pilot_is_told_what_a_person_sees() {
    let source = "if view.round == 0 { print([view.mode, view.round_limit, view.star_rule, \
                  view.me.lives, view.me.shield, view.me.laps, view.keys.len(), view.keys_needed, \
                  view.me.keys, view.me.has_decoy, view.checkpoints.len() > 0]) }";
    let course = vault(rules(GameMode::Rally, 2, |rules| {
        rules.lives = Some(3);
        rules.decoys = true;
    }));
    let said = play(&course, vec![Contender::Pilot(pilot(source).unwrap())], 0, 1, 1).said;
    assert_eq!(said, [r#"[p.rhai] ["rally", 2, "hunt", 3, 10, 0, 3, 2, [], true, true]"#]);
}

#[test]
fn an_endless_level_is_rated_but_never_played_without_a_limit() {
    let course = yard(Rules { stars: 0, killers: 0, ..Rules::of(GameMode::Endless) });
    assert!(Rating::of(course.level(0), 1).unwrap().finish_rate > 0.0);
    let arena = Arena::new(Vec::new(), Vec::new(), &(Arc::new(|_: &str| ()) as _)).unwrap();
    assert!(arena.play_course(&course, 0, 1, 1, |_| std::io::Result::Ok(())).is_err());
}

#[test]
fn a_pilot_of_comments_is_empty() {
    let sources = ["", " // a\n/* b */\n", "// a\n()"];
    assert_eq!(sources.map(|source| pilot(source).unwrap().is_empty()), [true, true, false]);
}

#[test]
fn a_pilot_keeps_its_memory_and_a_broken_one_scores_nothing() {
    let counting = r#"memory.n = (memory.n ?? 0) + 1; if memory.n <= 11 { "E" } else { "S" }"#;
    let broken = "if view.round == 3 {\n  oops()\n}\n\"E\"";
    let pilots = [counting, broken].map(|source| Contender::Pilot(pilot(source).unwrap()));
    let played = play(&calm(), pilots.into(), 0, 2, 1);
    for escape_arena::Played { game, .. } in &played.games {
        assert_eq!([0, 1].map(|id| game.score(PlayerId(id))), [488, 0]);
    }
    assert!(
        matches!(&played.said[..], [once] if once.contains("round 3: line 2")),
        "{:?}",
        played.said
    );
}

#[test]
fn a_pilot_is_stopped_by_the_usual_accidents() {
    assert_eq!(dry_round("\u{feff}\"W\"\r\n"), Ok(Some(Command::Go(Dir::W))));
    for (source, line, cause) in [
        ("\nlet = 3;", 2, "name of a variable"),
        ("42", 1, "end with"),
        ("\nloop {}", 2, "steps"),
        ("fn f() { f() } f()", 1, "nest"),
        ("let s = \"a\"; loop { s += s; }", 1, "memory"),
        ("sleep(5)", 1, "sleep"),
        ("timestamp()", 1, "timestamp"),
        ("import \"secrets\";", 1, "import"),
        ("eval(\"1\")", 1, "eval"),
        ("let f = |x| x; f.curry(1)", 1, "property"),
        ("fn f() { this = 1; } let a = 0; a.f()", 1, "this"),
    ] {
        let fault = dry_round(source).expect_err(source);
        assert!(fault.line == line && fault.message.contains(cause), "{source}: {fault}");
    }
}
