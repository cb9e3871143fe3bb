//! What a pilot can use, for the workshop to show beside its editor. A test runs every example.

use super::helper::Helper;

/// One name, or one part of the language.
pub struct Entry {
    pub name: &'static str,
    pub meaning: &'static str,
    /// A whole pilot.
    pub example: &'static str,
    /// The helper that it is, which an exercise may switch off.
    pub helper: Option<Helper>,
}

const fn entry(name: &'static str, meaning: &'static str, example: &'static str) -> Entry {
    Entry { name, meaning, example, helper: None }
}

const fn helper(
    helper: Helper,
    name: &'static str,
    meaning: &'static str,
    example: &'static str,
) -> Entry {
    Entry { name, meaning, example, helper: Some(helper) }
}

/// What the game gives a pilot.
pub const GAME_NAMES: &[Entry] = &[
    entry(
        r#""N" "E" "S" "W" "stop""#,
        "The moves: up, right, down, left, and stand still. The pilot runs from the top \
         once a round, and `return` gives its move.",
        r#"return "N";"#,
    ),
    entry(
        "view.me.at",
        "Your cell, as `[row, column]`. Rows count down from 0 at the top, and columns from \
         0 at the left.",
        "let row = view.me.at[0];\nlet col = view.me.at[1];",
    ),
    entry(
        "view.goal",
        "The cell of the X. You finish on any cell beside it.",
        "let goal_row = view.goal[0];",
    ),
    entry(
        "step(cell, way)",
        "The next cell in that direction. It does not move you.",
        r#"let above = step(view.me.at, "N");"#,
    ),
    entry(
        "view.is_wall(cell)",
        "`true` if the cell is a wall.",
        "if view.is_wall([0, 0]) {\n    return \"stop\";\n}",
    ),
    entry(
        "view.me.dir",
        "The way that you last went. At first it is \"N\".",
        "let ahead = step(view.me.at, view.me.dir);",
    ),
    entry(
        "view.round",
        "The round, counted from 0.",
        "if view.round == 0 {\n    print(\"go\");\n}",
    ),
    entry(
        "memory",
        "Variables are forgotten after each round, but what you put in `memory` is kept. \
         Until then it reads as `()`.",
        "if view.round == 0 {\n    memory.count = 0;\n}\nmemory.count += 1;",
    ),
    entry(
        "print(value)",
        "Shows a value beside that round of the replay.",
        r#"print("I am at " + view.me.at);"#,
    ),
    entry(
        "mark(cell)",
        "Puts a pin on a cell in the replay. `note(text)` puts words under it.",
        "mark(view.goal);",
    ),
    entry(
        "distance(cell, cell)",
        "The steps between two cells if there were no walls.",
        "let far = distance(view.me.at, view.goal);",
    ),
    helper(
        Helper::StepsBetween,
        "view.steps_between(cell, cell)",
        "The fewest steps between two cells, round the walls. For a wall it is `()`.",
        "let far = view.steps_between(view.me.at, view.goal);",
    ),
    helper(
        Helper::WayTo,
        "view.way_to(cell)",
        "The first move of a shortest way from you to the cell.",
        "return view.way_to(view.goal);",
    ),
    helper(
        Helper::StepsLeft,
        "view.steps_left(cell)",
        "The fewest steps from the cell to a finish, by way of the keys that you lack. For \
         a wall it is `()`.",
        "let left = view.steps_left(view.me.at);",
    ),
    entry(
        "view.through(cell)",
        "Where stepping onto the cell puts you: the other end if it is a portal, or else \
         the cell itself.",
        r#"let there = view.through(step(view.me.at, "E"));"#,
    ),
    entry(
        "view.keys, view.me.keys",
        "The cells of all the keys, and the numbers of those that you hold. \
         `view.keys_needed` of them open the X.",
        "for i in 0..view.keys.len() {\n    if i !in view.me.keys {\n        \
         mark(view.keys[i]);\n    }\n}",
    ),
    entry(
        "view.stars, view.killers",
        "Lists of the hunters. Each has a cell `at` and a direction `dir`.",
        "for star in view.stars {\n    mark(step(star.at, star.dir));\n}",
    ),
    entry(
        "view.me.shield",
        "The coming rounds in which nothing can catch you.",
        "let is_safe = view.me.shield > 0;",
    ),
    entry(
        r#""fire""#,
        "The move that drops your decoy, if `view.me.has_decoy`. You carry straight on in \
         that round.",
        "if view.me.has_decoy {\n    return \"fire\";\n}",
    ),
    entry(
        "view.players",
        "Everyone in the race. You are number `view.you`.",
        "for player in view.players {\n    print(player.at);\n}",
    ),
    entry(
        "view.board",
        "The board's rows, as text.",
        "let rows = view.board.len();\nlet cols = view.board[0].len();",
    ),
];

/// Enough Rhai for the exercises, for someone who knows a little Python.
pub const LANGUAGE: &[Entry] = &[
    entry(
        "let",
        "Makes a variable. Later lines change it without `let`. Each statement ends with \
         `;`, and `//` begins a comment.",
        "let best = 0;\nbest = 5; // a comment",
    ),
    entry(
        "if, else if, else",
        "Blocks go in braces, with no colon.",
        "let n = 3;\nif n > 5 {\n    print(\"big\");\n} else if n == 5 {\n    \
         print(\"five\");\n} else {\n    print(\"small\");\n}",
    ),
    entry(
        "&&  ||  !",
        "And, or, not. The two truth values are `true` and `false`.",
        "let n = 3;\nlet is_small = n > 0 && n < 5;\nlet is_big = !is_small;",
    ),
    entry(
        "for",
        "Goes through a list, or counts. `0..3` is 0, 1 and 2.",
        "for way in [\"N\", \"S\"] {\n    print(way);\n}\nfor i in 0..3 {\n    print(i);\n}",
    ),
    entry(
        "while",
        "Repeats while its test is true. `break` leaves a loop, and `continue` goes on to \
         its next turn.",
        "let n = 3;\nwhile n > 0 {\n    n -= 1;\n}",
    ),
    entry(
        "Lists",
        "Items are numbered from 0. `push` adds at the end, `pop` takes the last, and \
         `shift` takes the first.",
        "let list = [4, 5];\nlist.push(6);\nlet first = list.shift();\nprint(list[0] + \
         list.len());",
    ),
    entry(
        "in  !in  index_of",
        "Whether a list has an item, and where.",
        "let seen = [[1, 1], [1, 2]];\nif [3, 3] !in seen {\n    print(seen.index_of([1, 2]));\n}",
    ),
    entry(
        "Maps",
        "Values by name, like a dictionary. The names are text.",
        "let visits = #{};\nlet name = view.me.at.to_string();\nvisits[name] = 1;",
    ),
    entry(
        "()",
        "Nothing, like Python's None.",
        "if memory.last == () {\n    print(\"no last cell yet\");\n}",
    ),
    entry(
        "fn",
        "A function sees only what you pass it, so pass it `view` too.",
        "fn is_open(view, way) {\n    return !view.is_wall(step(view.me.at, \
         way));\n}\nprint(is_open(view, \"E\"));",
    ),
];
