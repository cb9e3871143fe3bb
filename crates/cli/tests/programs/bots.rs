//! Students' bots and pilots under the real programs: the starters, and the bounds on a pilot.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use rustix::process::Signal;

use crate::harness::{Home, Ran, program, signal};

/// Two of its three keys open the X, and one of them can only be reached through the portal.
const VAULT: &str = "5 x 16 0 portals 1 keys 2
################
#Y  1 # 1  $  ##
#   $ #é\"\\  $ X#
#     #       ##
################
";

/// Runs a line of the shell's, with `escape` on the path and a cap on memory in case a bound fails.
fn shell(home: &Home, line: &str) -> Ran {
    let bin = program("escape").with_file_name("");
    let script = format!("ulimit -v 8000000; PATH={}:$PATH\n{line}", bin.display());
    home.write("line.sh", &script);
    home.run("sh line.sh")
}

#[test]
fn no_pilot_gets_past_its_bounds() {
    let home = Home::new();
    let doubled = (1..40).map(|n| format!("const a{n} = [a{0}, a{0}];\n", n - 1));
    let arrays = format!("const a0 = [1];\n{}", doubled.collect::<String>());
    for (source, limit) in [
        (include_str!("../samples/faults/const-strings.rhai"), "memory limit"),
        (include_str!("../samples/faults/replace.rhai"), "memory limit"),
        (
            "let k = \"k\"; for i in 0..20 { k += k; } for i in 0..999 { memory[k + i] = 1; }",
            "memory limit",
        ),
        ("let a = []; a.pad(1 << 40, 0);", "memory limit"),
        ("let b = blob(90000000); let c = b;", "memory limit"),
        // Which of the two limits it meets first depends on the build.
        (&arrays, "over "),
        ("let a = []; a.pad(999999, 0); loop { a.contains(1); }", "1s in one round"),
        ("loop {}", "steps of code in one round"),
    ] {
        home.write("p.rhai", source);
        let ran = shell(&home, "escape run --board lane.txt --json --pilot p.rhai");
        let error = ran.json().remove(0)["players"][0]["error"].to_string();
        assert!(ran.code == 0 && error.contains(limit), "{source}: {error}");
    }
}

#[test]
fn a_pilot_sees_the_largest_board() {
    let home = Home::new();
    let rows = vec![" ".repeat(511) + "#"; 511].join("\n");
    home.write("big.txt", &format!("512 x 512 0\nY  X{}\n{rows}\n", "#".repeat(508)));
    home.write("p.rhai", r#"let board = view.board; if board[511][511] == '#' { "E" }"#);
    let ran = home.run("escape run --board big.txt --json --pilot p.rhai");
    assert_eq!(ran.json()[0]["players"][0]["finished"], 2, "{}", ran.err);
}

#[test]
fn bots_end_with_escape_however_it_ends() {
    for ending in [Signal::HUP, Signal::KILL] {
        let home = Home::new();
        assert_eq!(home.run("mkfifo held").code, 0);
        home.write("bot.sh", "exec 3>held; echo up >&2; exec sleep 600");
        let mut command = home.command("escape run --no-timeouts --bot sh+bot.sh");
        let mut escape = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut held = std::fs::File::open(home.path().join("held")).unwrap();
        let said = BufReader::new(escape.stderr.take().unwrap()).lines().next();
        assert_eq!(said.unwrap().unwrap(), "[bot.sh] up");

        signal(escape.id(), ending);
        escape.wait().unwrap();
        // Reading ends only when the bot, which holds the other end open, has gone.
        assert_eq!(held.read(&mut [0]).unwrap(), 0);
    }
}

/// Follows the printed commands, in a folder with a space in its name.
fn assert_starter_works(language: &str) -> Home {
    let home = Home::new();
    home.write("vault.txt", VAULT);
    let new = || home.run(&format!("escape bot new my+bot --lang {language}"));
    let printed = new().out;
    assert_eq!(new().code, 1);
    let commands: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("  ")).collect();
    let (run, builds) = commands.split_last().unwrap();
    for build in builds {
        let built = shell(&home, build);
        assert_eq!((built.code, built.err.as_str()), (0, ""));
    }
    for (flags, laps) in [("--board meadow", 1), ("--board vault.txt --mode rally", 9)] {
        let ran = shell(&home, &format!("{run} {flags} --games 3 --seed 0 --json"));
        assert_eq!((ran.err.as_str(), ran.json().len()), ("", 3));
        assert!(
            ran.json().iter().all(|game| game["players"][0]["finishes"].as_u64() >= Some(laps))
        );
    }
    home
}

#[test]
#[ignore = "needs python3"]
fn the_python_starter_works_headless_and_live() {
    let home = assert_starter_works("python");
    let server = home.serve("--tick-ms 30 --seed 0 --board meadow");
    home.terminal(&format!("escape bot join {} --bot python3+'my+bot/bot.py'", server.address))
        .sees("place 1, score ");
    assert!(server.event(|event| event["event"] == "end")["players"][0]["finished"].is_u64());
}

#[test]
#[ignore = "needs g++"]
fn the_cpp_starter_works() {
    assert_starter_works("cpp");
}

#[test]
#[ignore = "needs javac"]
fn the_java_starter_works() {
    assert_starter_works("java");
}
