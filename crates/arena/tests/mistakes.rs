//! What a beginner is told of each mistake, and on which line.

use std::sync::Arc;

use escape_arena::{
    Contender, GAME_NAMES, Helper, LANGUAGE, Pilot, Probe, STARTER_PILOT, host_pilots_in,
};
use escape_game::{Board, Fault, Plan, Rules};

fn compile(source: &str) -> Result<Arc<Pilot>, Fault> {
    host_pilots_in(env!("CARGO_BIN_EXE_pilot-host").into());
    Pilot::compile("p".into(), source.as_bytes()).unwrap().map(Arc::new)
}

fn plan() -> Plan {
    let board = Board::with_features(&["#########", "#Y 1#1 X#", "# $ #  Z#", "#########"], "1", 1);
    Plan::new(board.unwrap().into(), Rules::default(), 0).unwrap()
}

/// Each case is a script, the line that is to be blamed, and some of the words.
fn assert_faults(cases: &[(&str, usize, &str)]) {
    let wrong = cases.iter().filter_map(|&(source, line, words)| {
        let fault = compile(source).and_then(|pilot| pilot.dry_round(plan()).unwrap()).err();
        let is_right =
            fault.as_ref().is_some_and(|it| it.line == line && it.message.contains(words));
        (!is_right).then(|| format!("{source:?}: {fault:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn habits_from_python_and_javascript_are_told_what_to_write() {
    assert_faults(&[
        ("let a = 1;\nif a > 0 and a < 2 {\n}", 2, "`&&`"),
        ("\nif not true {}", 2, "write `!`"),
        ("let a = [];\nif view.goal not in a {}", 2, "`cell !in seen`"),
        ("if true {\n}\nelif false {\n}", 3, "`else if`"),
        ("if true {\n  1\n} elif false {\n}", 3, "`else if`"),
        ("\nlet a = True;", 2, "`true`"),
        ("\nif memory.a == None {}", 2, "`()`"),
        ("\nlet a = null;", 2, "`()`"),
        ("\ndef go(a):\n    return 1", 2, "`fn name"),
        ("\nfunction f(a) {}", 2, "`fn name"),
        ("\nvar a = 1;", 2, "`let`"),
        ("let a = 1;\nif a > 0:\n    return \"N\"", 2, "braces"),
        ("if true {\n} else:\n    return \"N\"", 2, "braces"),
        ("\n# it's a comment\n\"N\"", 2, "`//`"),
        ("\nlen(5)", 2, "`list.len()`"),
        ("\nview.stars.length", 2, "`list.len()`"),
        ("\nstep(view.me.at, 'N')", 2, "double quotes"),
        ("\nreturn 'stop';", 2, "double quotes"),
        ("\nreturn “N”;", 2, "curly"),
        ("\nreturn \"N”;", 2, "straight quote"),
        ("\nbest = 1;", 2, "`let best = "),
        ("if true { 1 };\nelse { 2 }", 2, "`;` before `else`"),
        ("\nif true; { 1 }", 2, "take away this `;`"),
        ("let a = 1;\nif a = 1 {}", 2, "`==`"),
        ("let a = 1;\nif a === 1 {}", 2, "`==`"),
        ("let a = 1;\na++;", 2, "`+= 1`"),
        ("\nfor (let i = 0; i < 3; i++) {}", 2, "`for i in 0..10"),
        ("\nfor i in range(3) {}", 2, "`for i in 0..10"),
        ("\nlet cell = (1, 2);", 2, "square brackets"),
        ("\nlet row, col = view.me.at;", 2, "one name"),
        ("\nlet a = {\"b\": 1};", 2, "`#{ name: 1 }`"),
        ("let a = {};\na[\"b\"] = 1;", 1, "`#{}`"),
        ("let a = #{};\na[view.me.at] = 1;", 2, "to_string"),
        ("let a = [1];\na.pop(0);", 2, "`list.shift()`"),
        ("\nlet a = [0] * 3;", 2, "pad"),
        ("\nlet a = [x for x in 0..3];", 2, "`push`"),
        ("\nview.me.at.row", 2, "`cell[0]`"),
        ("\nconsole.log(1);", 2, "`print(value)`"),
        ("\nprint(\"a\", 1);", 2, "join them"),
        ("\nprint(f\"a {b}\");", 2, "join them"),
        ("\nview.goal.at[1]", 2, "leave out `.at`"),
        ("\nview.me[1]", 2, "`.at[1]`"),
        ("let a = 1;\nif a > 0 && != 2 {}", 2, "a whole test"),
        ("if true {\n} else view.round < 1 {\n}", 2, "`else if`"),
        ("\nif view.round => 1 {}", 2, "`>=`"),
        ("\nlet memory.last = 1;", 2, "leave it out"),
        ("memory.a = {};\nmemory.a[\"b\"] = 1;", 1, "`#{}`"),
        ("let a = [] + \"N\";\na.shift()", 2, "`list + [way]`"),
        ("let a = [];\na.push(1, 2);", 2, "one item"),
        (
            "let a = 1;\nwhile view.me.at != view.goal {\n  step(view.me.at, \"E\");\n}",
            2,
            "Take this loop out",
        ),
        ("\nlet new = 1;", 2, "another name"),
    ]);
}

#[test]
fn a_mistake_is_blamed_on_the_line_where_it_was_made() {
    assert_faults(&[
        ("let a = 1;\nif a == 1 {\n  return \"n\";\n}\n\"E\"", 3, "write \"N\""),
        ("let a = \"north\";\nif a == \"north\" {\n  \"north\"\n}", 3, "write \"N\""),
        ("let a = 1;\n\nview.me.at\n// the end", 3, "returned the cell"),
        ("let a = 1\n\n// next\nlet b = 2;", 1, "`;` at its end"),
        ("if true {\n  print(1)\n  return \"N\";\n}", 2, "`;` at its end"),
        ("for a in [1] {\n  if a == 1 {\n    print(a);\n}\n\"N\"", 2, "never closed"),
        ("if true {\n  print(1);\n\nif false {\n  print(2);\n}", 1, "never closed"),
        ("let a = 1;\nif true {\n  print(1);\nelse {\n  print(2);\n}", 2, "never closed"),
        ("if true {\n  print(1);\n  }\n}\n\"N\"", 3, "closes nothing"),
        ("\nif true\n  return \"N\";", 2, "`{` must come next"),
        ("\nprint(step(view.me.at, \"N\");\n\"N\"", 2, "needs its `)`"),
        ("fn f() {\n  view.goal\n}\nf()", 2, "write `fn f(view, …)`"),
        ("let a = 1;\nfn f() {\n  a\n}\nf()", 3, "write `fn f(a, …)`"),
        ("if true {\n  let best = 1;\n}\nbest", 4, "inside braces on line 2"),
        ("\nmemory.seen.push(1);", 2, "nothing has been put in `memory.seen`"),
        ("let here = view.me.pos;\nstep(here, \"N\")", 1, "nothing has a field `pos`"),
        ("view.is_wall(\n stepp(view.me.at, \"N\"))", 2, "no function `stepp (list, text)`"),
        ("[view.me].map(|me|\n distanse(me.at))", 2, "no function `distanse"),
        ("memory.a = `${1} b`;\nmemory.b[memory.a]", 2, "`memory.b`"),
        ("is_wall([1, 2])", 1, "call it as `view.is_wall(cell)`"),
        ("view.star.len()", 1, "no `star`; use one of round,"),
        ("\nview.me.at[2]", 2, "0 to 1"),
        ("let c = [1, 2];\nif true { return c; }\nlet d = 1;\n\"E\"", 2, "returned the cell"),
        ("let n = ();\nlet k = #{}.ab;\nlet q = n + 1;", 3, "does not work on (()"),
        ("let x = x + 1;", 1, "no variable `x`"),
        ("fn f() { let n = 1; }\nn = 3;", 2, "needs `let`"),
        ("let h = 7 // 2;\nlet i = 1;", 1, "to divide"),
        (&format!("let a = [{} 1 1];", "1, ".repeat(15_000)), 1, "a comma"),
        ("N", 1, "put quotes around text"),
    ]);
}

#[test]
fn what_runs_but_cannot_be_meant_gets_a_warning() {
    let warnings = |source| -> Vec<_> {
        compile(source).unwrap().warnings().iter().map(|it| (it.line, it.message.clone())).collect()
    };
    for (source, line, words) in [
        ("if true {\n  \"S\";\n}\n\"E\"", 2, "`return \"S\";`"),
        ("\"S\";\nprint(1);", 1, "`return \"S\";`"),
        ("for way in [\"N\"] {\n  if true { way }\n}", 2, "`return way;`"),
        ("let seen = [];\nseen.append(view.me.at);", 2, "`push`"),
        ("if view.me.dir == \"north\" {}", 1, "write \"N\""),
        ("return \"stop\";\nreturn \"E\";", 1, "never run"),
        ("step(view.me.at, \"E\");\n\"N\"", 1, "`return \"E\";`"),
        ("\nmemory = view.me.at;", 2, "`memory.last = "),
        ("\nif view.goal > 3 {}", 2, "a whole cell"),
        ("\nif 0 < view.me.at[1] < 20 {}", 2, "chained"),
        ("let best = 1;\nif true {\n  let best = 2;\n}\nprint(best);", 3, "leave out `let`"),
        ("\nif view.me.x < 3 { \"E\" }", 2, "`cell[0]`"),
    ] {
        assert!(
            matches!(&warnings(source)[..], [(at, said)] if *at == line && said.contains(words)),
            "{source}"
        );
    }
    // These work as their author meant.
    for source in [
        STARTER_PILOT,
        "\"E\";",
        "'N'",
        "return\u{a0}\"E\";",
        "if len(view.stars) > 0 { \"E\"; } else { \"S\" }",
    ] {
        assert_eq!(warnings(source), []);
        assert!(compile(source).unwrap().dry_round(plan()).unwrap().unwrap().is_some(), "{source}");
    }
}

#[test]
fn every_example_beside_the_editor_runs() {
    for entry in GAME_NAMES.iter().chain(LANGUAGE) {
        let pilot = compile(entry.example).expect(entry.name);
        assert_eq!(pilot.clone().dry_round(plan()).unwrap().err(), None, "{}", entry.name);
        assert!(pilot.warnings().is_empty() || entry.name == "()", "{}", entry.name);
    }
}

#[test]
fn a_probe_shows_each_round_and_begins_each_match_afresh() {
    let source = "memory.n = (memory.n ?? 0) + 1;\nlet long = []; long.pad(9999, [1, 2]);\n\
                  for i in 0..99 { print(memory.n); }\nif view.round == 2 { view.way_to(view.goal) } else { \"S\" }";
    let mut probe = Probe::new(Contender::Pilot(compile(source).unwrap())).unwrap();
    for _ in 0..2 {
        let thoughts = probe.play(plan(), None, |game, _| game.round().0 < 50).unwrap().thoughts;
        let last = &thoughts[49];
        assert_eq!(last.values.memory, [("memory.n".into(), "50".into())]);
        assert_eq!(last.printed, ["50"; 30]);
        let (name, long) = &last.values.variables[0];
        assert!(
            name == "long" && long.len() < 300 && long.ends_with("[1, 2], … 9969 more]"),
            "{long}"
        );
    }

    let mut probe = Probe::new(Contender::Pilot(compile(source).unwrap())).unwrap();
    probe.lacks = vec![Helper::WayTo];
    let watched = probe.play(plan(), None, |_, _| true).unwrap();
    let fault = watched.played.failures.into_values().next().unwrap().fault.unwrap();
    assert!(fault.line == 4 && fault.message.contains("`view.way_to` is switched off"), "{fault}");
    assert_eq!(watched.thoughts[2].printed[0], "3");
}
