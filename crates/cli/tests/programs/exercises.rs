//! The exercises: each built-in one, a teacher's own, and a student's way through them.

use std::fs;
use std::path::PathBuf;

use escape_exercises::{Exercise, Outcome, Syllabus, Vetted};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::harness::{Home, Page, Served, program};
use crate::stored::copy_sample;

fn lessons() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../exercises/lessons")
}

fn pilot(exercise: &str, file: &str) -> String {
    fs::read_to_string(lessons().join(exercise).join(format!("{file}.rhai"))).unwrap()
}

fn check(exercise: &Exercise, source: &str) -> Outcome {
    escape_arena::host_pilots_in(program("escape"));
    exercise.check_pilot(source.as_bytes(), CancellationToken::new()).unwrap()
}

#[test]
fn each_solution_passes_and_each_start_and_wrong_answer_is_told_why_it_does_not() {
    escape_arena::host_pilots_in(program("escape"));
    let exercises = Syllabus::built_in().exercises;
    assert_eq!(exercises.len(), Syllabus::folders_in(&lessons()).len());
    let mut said = String::new();
    for (nth, exercise) in exercises.iter().enumerate() {
        let Vetted { verdicts, warnings, .. } =
            Vetted::of(&lessons().join(&exercise.name)).unwrap();
        assert!(
            warnings.is_empty() && verdicts.len() == 3 && (2..=3).contains(&exercise.hints.len())
        );
        assert!(
            exercise
                .builds_on
                .iter()
                .all(|name| exercises[..nth].iter().any(|it| it.name == *name))
        );
        said += &format!("{} {}: {}\n", exercise.lesson, exercise.name, exercise.goal_in_words());
        said.extend(verdicts.iter().map(|(file, verdict)| format!("  {file}: {verdict}\n")));
    }
    insta::assert_snapshot!(said);
}

#[test]
fn no_start_gives_an_answer_away_and_no_list_of_moves_passes() {
    let exercises = Syllabus::built_in().exercises;
    for (nth, exercise) in exercises.iter().enumerate().skip(1) {
        if let Some(next) = exercises.get(nth + 1) {
            assert!(
                !check(exercise, &next.start).is_passed(),
                "{} passes {}",
                next.name,
                exercise.name
            );
        }
        let shown = check(exercise, &pilot(&exercise.name, "solution")).shown.unwrap();
        let moves: Vec<_> = shown.watched.thoughts.iter().map(|thought| thought.command).collect();
        let rehearsed = format!("let moves = {}; moves.get(view.round)", json!(moves));
        let outcome = check(exercise, &rehearsed);
        assert!(outcome.cases_passed > 0 && !outcome.is_passed(), "{}", exercise.name);
    }
}

#[test]
fn an_earlier_idea_is_not_enough_and_a_helper_that_would_be_is_off() {
    let syllabus = Syllabus::built_in();
    let reason = |name, source: &str| check(syllabus.find(name).unwrap(), source).reason;
    let round_and_round = reason("breadcrumbs", &pilot("hand-on-the-wall", "solution"));
    assert!(round_and_round.starts_with("You have gone round these "), "{round_and_round}");
    assert!(reason("downhill", &pilot("breadcrumbs", "solution")).contains(" is enough"));
    for exercise in syllabus.exercises.iter().filter(|exercise| exercise.lesson <= 4) {
        let said = check(exercise, escape_arena::STARTER_PILOT).reason;
        assert!(said.contains("`view.steps_left` is switched off"), "{}: {said}", exercise.name);
    }
    let wasteful = format!("for i in 0..199000 {{}}\n{}", pilot("breadcrumbs", "solution"));
    assert!(reason("breadcrumbs", &wasteful).starts_with("Line 1: over 20000000 steps in all"));
    let square = r#"["E", "S", "W", "N"][view.round % 4]"#;
    assert_eq!(
        reason("first-steps", "()"),
        "You have stood still since round 0, because you gave no move."
    );
    assert_eq!(
        reason("first-steps", r#"if view.round == 0 { "W" }"#),
        "Round 1: you gave no move, and so carried on west into a wall."
    );
    assert_eq!(
        reason("head-for-the-x", square),
        "You have gone round these four cells since round 0."
    );
}

#[test]
fn a_student_reads_starts_fails_and_passes_in_a_terminal() {
    let home = Home::new();
    let listed = home.run("escape exercise --json").json();
    assert_eq!(
        (&listed[0]["name"], &listed[0]["lesson"], listed.len()),
        (&json!("first-steps"), &json!(1), 20)
    );
    assert!(home.run("escape exercise turn-at-the-wall").out.contains("    if 3 > 2 {\n"));
    assert!(home.run("escape exercise turn-at-the-wall --hint 2").out.starts_with("Hint 2 of 2:"));
    assert!(home.run("escape exercise nothing").err.contains("`escape exercise` lists them"));

    assert_eq!(home.run("escape bot new --exercise which-way").code, 0);
    let failed = home.run("escape exercise which-way --pilot which-way/pilot.rhai --json");
    let line = &failed.json()[0];
    assert_eq!(
        (failed.code, &line["passed"], &line["cases"], &line["failed"]),
        (1, &json!(false), &json!(6), &json!(6))
    );

    home.write("east.rhai", "memory.last = view.round; print(view.round); mark([1, 1]); \"E\"");
    insta::assert_snapshot!(home.run("escape exercise turn-at-the-wall --pilot east.rhai").out);
    let mut replay = home.terminal("escape exercise turn-at-the-wall --pilot east.rhai --replay");
    replay.sees("4/5");
    assert_eq!(replay.press("yy").sees("into a wall").exits(), 1);

    home.write("right.rhai", &pilot("which-way", "solution"));
    let passed = home.run("escape exercise which-way --pilot right.rhai");
    assert_eq!((passed.code, &*passed.out), (0, "Passed, with 6 of 6 cases.\n"));
}

#[test]
#[ignore = "needs Python, g++ and Java"]
fn each_language_has_a_starting_point_with_the_helpers_that_are_allowed() {
    let home = Home::new();
    let python = "print('thinking', memory.unset or view.round)\n    ways = [w for w in WAYS if \
         view.steps_left(step(view.me.at, w)) == view.steps_left(view.me.at) - 1]\n    \
         return ways[0] if ways else view.way_to(view.goal)";
    for (lang, file, answer, [build, start]) in [
        ("python", "bot.py", python, ["true", "python3 D/bot.py"]),
        (
            "cpp",
            "bot.cpp",
            "return view.way_to(view.me.keys.empty() && view.steps_left(view.me.at) > 0 ? \
             view.keys[0] : view.goal);",
            ["g++ -std=c++17 -o D/bot D/bot.cpp", "D/bot"],
        ),
        (
            "java",
            "Bot.java",
            "return view.wayTo(view.me.keys.isEmpty() && view.stepsLeft(view.me.at) > 0 ? \
             view.keys.get(0) : view.goal);",
            ["javac D/Bot.java", "java -cp D Bot"],
        ),
    ] {
        let run = |exercise: &str| {
            home.write("build.sh", &build.replace("D", lang));
            assert_eq!(home.run("sh build.sh").code, 0, "{lang}");
            let start = start.replace("D", lang).replace(' ', "+");
            home.run(&format!("escape exercise {exercise} --bot {start}"))
        };
        let path = home.path().join(lang).join(file);
        home.run(&format!("escape bot new {lang} --lang {lang} --exercise ripples"));
        let source = fs::read_to_string(&path).unwrap();
        assert!(
            source.contains("Ripples (lesson 3)")
                && !source.to_lowercase().contains("steps round the walls")
        );
        assert!(run("ripples").out.ends_with("You have stood still since round 0.\n"), "{lang}");

        fs::remove_dir_all(home.path().join(lang)).unwrap();
        home.run(&format!("escape bot new {lang} --lang {lang} --exercise cross-the-stars"));
        let source = fs::read_to_string(&path).unwrap();
        let stands_still =
            if lang == "python" { "return \"stop\"\n" } else { "return \"stop\";\n" };
        let at = if lang == "cpp" { source.rfind(stands_still) } else { source.find(stands_still) }
            .unwrap();
        fs::write(
            &path,
            format!("{}{answer}\n{}", &source[..at], &source[at + stands_still.len()..]),
        )
        .unwrap();
        assert_eq!(run("fetch-the-key").code, 0, "{lang}");
    }
    let caught = home.run("escape exercise keep-your-distance --bot python3+python/bot.py").out;
    let round = caught.split("\nRound ").nth(1).unwrap().split(':').next().unwrap();
    assert!(caught.contains(&format!("  > thinking {round}\n\n")), "{caught}");
}

#[test]
fn a_teachers_own_exercise_is_checked_listed_and_backed_up() {
    let home = Home::new();
    let folder = home.path().join("data/exercises/two-doors");
    fs::create_dir_all(home.path().join("data/exercises")).unwrap();
    copy_sample("two-doors", &folder);
    let checked = home.run("escape check data/exercises");
    assert!(
        checked.code == 0 && checked.out.contains("solution.rhai: Passed, with 4 of 4"),
        "{}",
        checked.err
    );
    assert_eq!(home.run("escape backup all.backup --data data").code, 0);
    assert_eq!(home.run("escape restore all.backup --data again").code, 0);
    assert_eq!(home.run("escape exercise --json --data again").json()[7]["name"], "two-doors");

    let good = fs::read_to_string(folder.join(Exercise::FILE)).unwrap();
    for (old, new, words) in [
        ("format = 1", "format = 2", "line 1, column 1: this release reads format 1"),
        ("\"Two doors\"", "“Two doors”", "line 2, column 9: that quote is a curly one"),
        ("count = 4", "cuont = 4", "line 15, column 1: unknown field `cuont`"),
        ("count = 4", "count = 99", "line 15, column 1: `count` has 99; give 1 to 40"),
        ("doors.txt", "gone.txt", "gone.txt: there is no such file"),
        (
            "boards = [\"doors.txt\"]",
            "shape = \"corridor\"\nsmallest = [3, 7]\nkeys = 8",
            "do not fit",
        ),
        ("percent_of_shortest = 100", "rounds = 2", "solution.rhai: it must pass"),
    ] {
        fs::write(folder.join(Exercise::FILE), good.replace(old, new)).unwrap();
        let refused = home.run("escape check data/exercises/two-doors");
        assert!(refused.code == 1 && refused.err.contains(words), "{new}: {}", refused.err);
    }
    fs::write(folder.join(Exercise::FILE), "").unwrap();
    let listed = home.run("escape exercise --json --data data");
    assert!(listed.json().len() == 20 && listed.err.contains("format = 1"), "{}", listed.err);
}

fn solve(page: &mut Page, exercise: &str, file: &str) -> Value {
    let request = json!({ "type": "solve", "exercise": exercise, "source": pilot(exercise, file) });
    page.say(request).hears("solved")
}

#[test]
fn progress_follows_a_student_through_lessons_a_merge_and_the_gradebook_until_they_are_erased() {
    let home = Home::new();
    home.write(
        "list.csv",
        "name,id\nFirst Student,0042\nSecond Student,0043\nThird Student,0044\n",
    );
    home.run("escape roster import p3 list.csv --data .");
    let store = escape_store::Store::new(home.path());
    let codes: Vec<_> = store.roster("p3").unwrap().members.into_iter().map(|it| it.code).collect();
    let lesson = || home.serve("--data . --roster p3 --workshop --web-port 0");
    let enter = |server: &Served, student: usize| {
        let mut page = Page::open(server, "workshop", json!({ "code": codes[student] }));
        let welcome = page.hears("welcome");
        (page, welcome)
    };

    let mut server = lesson();
    let (mut page, welcome) = enter(&server, 0);
    assert!(!welcome.to_string().contains("there != memory.last {"));
    assert_eq!(solve(&mut page, "first-steps", "solution")["checking"]["is_passed"], true);
    // A later failure takes no pass away.
    assert_eq!(solve(&mut page, "first-steps", "wrong")["checking"]["is_passed"], false);
    let draft = json!({ "kind": "exercise", "name": "ripples", "source": "// half done" });
    page.say(json!({ "type": "save_draft", "serial": 1, "draft": draft, "is_new_version": true }))
        .hears("draft_kept");
    server.op(r#"{"op":"reset"}"#);
    drop(server);

    let mut server = lesson();
    let (mut page, welcome) = enter(&server, 0);
    assert_eq!(
        (&welcome["passed"], &welcome["drafts"][0]["source"]),
        (&json!(["first-steps"]), &json!("// half done"))
    );
    solve(&mut page, "which-way", "wrong");
    let (mut page, welcome) = enter(&server, 1);
    assert_eq!((&welcome["passed"], &welcome["drafts"]), (&json!([]), &json!([])));
    solve(&mut page, "turn-at-the-wall", "solution");
    server.op(r#"{"op":"reset"}"#);
    drop(server);

    let results =
        |flags: &str| home.run(&format!("escape results --data . --roster p3 {flags}")).out;
    let last_cells = || -> Vec<String> {
        results("--gradebook --csv")
            .lines()
            .map(|line| line.rsplit(',').next().unwrap().into())
            .collect()
    };
    assert!(results("--exercises").contains(" First   +.x. "), "{}", results("--exercises"));
    assert_eq!(last_cells(), ["exercises passed", "1", "1", ""]);
    assert!(results("--gradebook --for moodle --add exercises").contains("0042,,,100,5\r\n"));

    assert_eq!(home.run("escape roster merge p3 0043 0042 --data .").code, 0);
    assert_eq!(home.run("escape lesson erase p3/1 --yes --data .").code, 0);
    assert_eq!(last_cells(), ["exercises passed", "2", ""]);
    for it in store.attempts().unwrap() {
        let source = |student| store.latest_source(student, it.lesson, it.seat, &it.exercise);
        assert!(source(it.student.map(i64::from)).unwrap().is_some());
        assert_eq!(source(None).unwrap(), None);
    }
    assert_eq!(home.run("escape roster erase p3 --student 0042 --yes --data .").code, 0);
    assert_eq!(store.attempts().unwrap(), []);
}

#[test]
fn a_pilot_that_crashes_at_once_is_handed_in_only_with_a_warning_and_a_freeze_stops_runs() {
    let home = Home::new();
    let mut server = home.serve("--data . --workshop --web-port 0");
    let mut page = Page::open(&server, "workshop", json!({ "name": "Ada" }));
    let hand_in = |is_sure| json!({ "type": "hand_in", "kind": "pilot", "text": "\n\"north\"", "is_sure": is_sure });
    assert_eq!(page.say(hand_in(false)).hears("crashes")["fault"]["line"], 2);
    assert_eq!(server.op(r#"{"op":"status"}"#)["workshop"]["hand_ins"], json!([]));
    assert!(
        page.say(hand_in(true))
            .hears("said")
            .to_string()
            .contains("version 1 of the pilot by Ada. It crashes")
    );
    home.write("p.rhai", "oops()");
    let receipt = home.run(&format!("escape hand-in {} p.rhai --name Bob", server.address)).out;
    assert!(receipt.contains("It crashes in its first round, at line 1"), "{receipt}");

    server.op(r#"{"op":"freeze","message":"Look up"}"#);
    assert_eq!(page.hears("frozen")["message"], "Look up");
    let refusal =
        page.say(json!({ "type": "solve", "exercise": "first-steps", "source": "" })).hears("said");
    assert!(refusal.to_string().contains("frozen"));
    server.op(r#"{"op":"resume"}"#);
    assert_eq!(page.hears("frozen")["message"], Value::Null);
}
