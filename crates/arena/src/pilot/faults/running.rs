//! A script that fails in a round.

use std::collections::BTreeSet;

use rhai::{Dynamic, EvalAltResult, Position, Token};

use super::habits::{self, DOUBLE_QUOTES};
use super::source::Source;
use super::stop::{Stop, out_of_memory};
use crate::FailureKind;
use crate::failure::excerpt;
use crate::pilot::engine::{MAX_CALL_DEPTH, MAX_STEPS};
use crate::pilot::view;

/// The fields of players, hunters, things and decoys, but for those that the view has too.
const KNOWN_FIELDS: &str =
    "id at dir state team stunned hidden shield laps has_decoy kind player ends";
/// Those of Rhai's own types.
const RHAI_FIELDS: &str = "len is_empty is_zero is_odd is_even bytes chars start end tag";

/// `memory` is as the script left it.
pub(in crate::pilot) fn of_running(mut error: EvalAltResult, text: &str, memory: &Dynamic) -> Stop {
    let mut function = None;
    while let EvalAltResult::ErrorInFunctionCall(name, _, inner, _) = error {
        (function, error) = (Some(name), *inner);
    }
    let source = Source::new(text);
    let position = error.take_position();
    let failed = source.index_at(position);
    let message = match error {
        EvalAltResult::ErrorTooManyOperations(_) => return endless_loop(&source, position),
        EvalAltResult::ErrorTerminated(total, _) => {
            let message = format!(
                "over {total} steps in all the cases; search once, and keep what you find \
                 in `memory`"
            );
            return Stop::new(FailureKind::TooSlow, message).at(position);
        }
        EvalAltResult::ErrorDataTooLarge(..) => return out_of_memory().at(position),
        EvalAltResult::ErrorStackOverflow(_) => {
            format!("calls nest over {MAX_CALL_DEPTH} deep; use a loop")
        }
        EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
        // A field that is not there reads as (), and the call that is given it gets the error.
        ref other
            if other.to_string().contains("()")
                && let Some(stop) = empty_value(&source, position, memory) =>
        {
            return stop;
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => wrong_call(&signature),
        EvalAltResult::ErrorVariableNotFound(name, _) => {
            no_variable(&name, &source, failed, function.as_deref())
        }
        EvalAltResult::ErrorDotExpr(..) | EvalAltResult::ErrorPropertyNotFound(..)
            if let Some(cure) = habits::instead_of_call(source.word(failed)) =>
        {
            format!("there is no `.{}` here; {cure}", source.word(failed))
        }
        EvalAltResult::ErrorDotExpr(..) => format!(
            "what comes before `.{0}` has no `{0}`; print it to see what it is",
            source.word(failed)
        ),
        EvalAltResult::ErrorMismatchDataType(wanted, found, _)
            if wanted == "string" && found == "i64" =>
        {
            "this is no list, so it has no numbered items; for a player's or a hunter's \
             column, write `.at[1]`"
                .into()
        }
        EvalAltResult::ErrorMismatchDataType(wanted, _, _) if wanted == "bool" => {
            "a test must be true or false; compare, as in `list.len() > 0` or `memory.last != ()`"
                .into()
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _)
            if wanted == "string" && found == "array" =>
        {
            "a map's keys are text; write `map[cell.to_string()]`".into()
        }
        EvalAltResult::ErrorArrayBounds(0, index, _) => {
            format!("the list is empty, so it has no item {index}; check `list.len() > 0` first")
        }
        EvalAltResult::ErrorArrayBounds(length, index, _) => {
            format!("the list has no item {index}; its items are numbered 0 to {}", length - 1)
        }
        EvalAltResult::ErrorFor(_) => {
            "`for` goes through a list, or a range such as `0..10`".into()
        }
        ref other if other.to_string().contains("()") => format!(
            "something on this line is (), which means nothing; print it to see which ({other})"
        ),
        other => other.to_string(),
    };
    Stop::mistake(position, message)
}

/// A script whose last `value` is no move is blamed where it has that value written.
pub(in crate::pilot) fn of_last_value(value: &Dynamic, text: &str) -> Stop {
    let source = Source::new(text);
    let word = excerpt(&value.to_string());
    let is_it = |&index: &usize| match source.token(index) {
        Token::StringConstant(text) => **text == word,
        Token::CharConstant(letter) => letter.to_string() == word,
        _ => false,
    };
    let is_a_result = |&index: &usize| {
        matches!(source.before(index), Token::Return | Token::LeftBrace)
            || source.starts_line(index)
    };
    let written: Vec<_> = (0..source.end()).filter(is_it).collect();
    let last_value = || {
        (0..source.end())
            .rfind(|&index| !matches!(source.token(index), Token::RightBrace | Token::SemiColon))
    };
    // Rhai does not say which `return` it was, so one that gives no literal is the likeliest.
    let returns_a_name = |&index: &usize| {
        *source.token(index) == Token::Return
            && !matches!(source.token(index + 1), Token::StringConstant(_) | Token::SemiColon)
    };
    let returns = (0..source.end())
        .filter(returns_a_name)
        .take(20)
        .find(|&index| !source.is_in_function(index));
    let place = written
        .iter()
        .copied()
        .find(is_a_result)
        .or(written.first().copied())
        .or(returns)
        .or_else(last_value);

    let message = match habits::meant_move(&word) {
        Some(meant) => format!(r#""{word}" is no move; write "{meant}""#),
        None if value.as_array_ref().is_ok_and(|list| list.len() == 2 && list[0].is_int()) => {
            format!(
                r#"the pilot returned the cell `{word}`, and a move is a direction; write `return "E";` or the like"#
            )
        }
        None => format!(
            r#"the pilot ended with `{word}`, which is no move; end with "N", "E", "S", "W" or "stop""#
        ),
    };
    Stop::mistake(source.position(place.unwrap_or(0)), message)
}

/// Rhai may not say where it was, and then the first loop that can go on for ever is blamed.
fn endless_loop(source: &Source, position: Position) -> Stop {
    let first =
        |kinds: &[Token]| (0..source.end()).find(|&index| kinds.contains(source.token(index)));
    let culprit = first(&[Token::While, Token::Loop]).or_else(|| first(&[Token::For]));
    let cure = match culprit.filter(|&index| source.line_text(index).contains("view.")) {
        Some(index) if *source.token(index) == Token::While => {
            "`view` does not change during a round. Take this loop out and return one move, \
             since the pilot is run again for the next"
        }
        _ => "look for a loop that does not end",
    };
    let message = format!("over {MAX_STEPS} steps of code in one round; {cure}");
    Stop::new(FailureKind::TooSlow, message)
        .at(culprit.map_or(position, |index| source.position(index)))
}

fn no_variable(name: &str, source: &Source, failed: usize, function: Option<&str>) -> String {
    let is_within_reach = |&made: &usize| function.is_some() || !source.is_in_function(made);
    let declared = source.declaration(name).filter(is_within_reach);
    let is_outside = |index| source.open_brackets(index).is_empty();
    let is_global = ["view", "memory"].contains(&name) || declared.is_some_and(is_outside);
    match (function, declared) {
        (Some(function), _) if is_global && function.starts_with("anon$") => {
            format!("`{name}` cannot be seen inside `|…|`; use a `for` loop")
        }
        (Some(function), _) if name == "memory" => {
            format!(
                "a `fn` sees only what it is given; pass `{function}` what it needs from \
                 `memory`, and store what it returns"
            )
        }
        (Some(function), _) if is_global => format!(
            "a `fn` sees only what it is given; write `fn {function}({name}, …)`, and pass \
             `{name}` where you call it"
        ),
        (_, Some(made)) if made < failed && source.has_left_block_of(made, failed) => format!(
            "`{name}` was made inside braces on line {}, and is gone after them; put its \
             `let` before the braces",
            source.line(made)
        ),
        _ if let Some(cure) = habits::instead_of_word(name) => cure,
        _ if *source.token(failed + 1) == Token::Equals => {
            format!("a new variable needs `let`; write `let {name} = …;` the first time")
        }
        (_, Some(made)) if made > failed => {
            format!("`{name}` is not made until line {}; move its `let` up", source.line(made))
        }
        _ if ["N", "E", "S", "W", "stop", "fire"].contains(&name) => {
            format!(r#"put quotes around text; write "{name}""#)
        }
        _ if view::fields().any(|field| field == name) => {
            format!("there is no variable `{name}`; write `view.{name}`")
        }
        _ => format!(
            "there is no variable `{name}`; check its spelling, or make it first with `let \
             {name} = …;`"
        ),
    }
}

/// `signature` is as Rhai gives it: the name, then the types that were passed.
fn wrong_call(signature: &str) -> String {
    let signature = signature
        .replace("&str | ImmutableString | String", "text")
        .replace("i64", "number")
        .replace("array", "list");
    let (name, types) = signature.split_once(' ').unwrap_or((&signature, ""));
    let is_named = |call: &&&str| call.trim_start_matches("view.").split('(').next() == Some(name);
    if let Some(call) = view::CALLS.iter().find(is_named) {
        let cure = if types.contains("char") {
            DOUBLE_QUOTES.into()
        } else {
            format!("call it as `{call}`. If this line looks right, see where its values came from")
        };
        format!("`{name}` was given {types}; {cure}")
    } else if ["push", "pop", "shift"].contains(&name) && types.starts_with("(text") {
        format!(
            "`{name}` needs a list, and this is text; `list + way` makes text, so write \
             `list + [way]`"
        )
    } else if name == "push" && types.starts_with("(()") {
        "this list is (); `push` changes a list and gives nothing back, so for a longer \
         copy write `list + [item]`"
            .into()
    } else if name == "push" && types.starts_with("(list") {
        "`push` takes one item; to add two things as one, write `list.push([one, other])`".into()
    } else if name == "*" && types.starts_with("(list") {
        "to fill a list, write `let list = [];` and `list.pad(10, 0);`".into()
    } else if !name.starts_with(char::is_alphabetic) {
        format!("`{name}` does not work on {types}; print both sides to see what they are")
    } else if let Some(cure) = habits::instead_of_word(name) {
        cure
    } else {
        let cure = habits::instead_of_call(name).unwrap_or("check its spelling and its arguments");
        format!("there is no function `{name} {types}`; {cure}")
    }
}

/// Why a value that was used at `error` was ().
fn empty_value(source: &Source, error: Position, memory: &Dynamic) -> Option<Stop> {
    let line = error.line()?;
    let holds = |name: &str| {
        memory.as_map_ref().is_ok_and(|map| map.get(name).is_some_and(|it| !it.is_unit()))
    };
    let is_unset = |&index: &usize| {
        source.line(index) == line
            && source.word(index.wrapping_sub(2)) == "memory"
            && *source.before(index) == Token::Period
            && !matches!(
                source.token(index + 1),
                Token::Equals | Token::EqualsTo | Token::NotEqualsTo | Token::DoubleQuestion
            )
            && !holds(source.word(index))
    };
    let is_empty_block = |&index: &usize| {
        [source.before(index), source.token(index), source.token(index + 1)]
            == [&Token::Equals, &Token::LeftBrace, &Token::RightBrace]
    };
    let block = (0..source.end()).find(is_empty_block);
    let not_a_map = |index| Stop::mistake(source.position(index), "an empty map is written `#{}`");
    if let Some(index) = (0..source.end()).find(is_unset) {
        let name = excerpt(source.word(index));
        if let Some(block) = block.filter(|&block| source.word(block.wrapping_sub(2)) == name) {
            return Some(not_a_map(block));
        }
        let message = format!(
            "nothing has been put in `memory.{name}` yet; give it a first value, as in `if \
             view.round == 0 {{ memory.{name} = …; }}`"
        );
        return Some(Stop::mistake(source.position(index), message));
    }
    // An earlier line is blamed only if it made a variable that this one uses.
    let used: Vec<_> = (0..source.end())
        .filter(|&index| source.line(index) == line)
        .map(|index| source.word(index))
        .collect();
    let makes_one =
        |&index: &usize| *source.before(index) == Token::Let && used.contains(&source.word(index));
    let mut lines: Vec<_> =
        (0..source.end()).filter(makes_one).take(20).map(|index| source.line(index)).collect();
    lines.push(line);
    block
        .map(not_a_map)
        .into_iter()
        .chain(misspelt_fields(source).into_iter().rev())
        .find(|stop| lines.contains(&stop.line()))
}

/// The fields that the script reads, and that neither the game nor the script itself gives to
/// anything.
pub(super) fn misspelt_fields(source: &Source) -> Vec<Stop> {
    let own = |index| match (source.token(index), source.token(index + 1)) {
        (Token::StringConstant(name), _)
        | (
            Token::Identifier(name),
            Token::Colon | Token::Equals | Token::LeftParen | Token::Unit,
        ) => Some(name.as_str()),
        _ => None,
    };
    let known: BTreeSet<_> = (0..source.end())
        .filter_map(own)
        .chain(KNOWN_FIELDS.split(' '))
        .chain(RHAI_FIELDS.split(' '))
        .chain(view::fields().map(|it| it as &str))
        .collect();
    let is_misspelt = |&index: &usize| {
        *source.before(index) == Token::Period
            && matches!(source.token(index), Token::Identifier(name) if !known.contains(name.as_str()))
    };
    let stop = |index| {
        let name = source.word(index);
        let cure = match source.word(usize::wrapping_sub(index, 2)) {
            "memory" => "check its spelling, since the pilot never puts anything there",
            _ => habits::instead_of_call(name)
                .unwrap_or("check its spelling (a player or hunter has `at` and `dir`)"),
        };
        Stop::mistake(
            source.position(index),
            format!("nothing has a field `{}`; {cure}", excerpt(name)),
        )
    };
    (0..source.end()).filter(is_misspelt).map(stop).collect()
}

#[cfg(test)]
mod tests {
    use escape_game::{Decoy, Dir, PlayerId, Pos, Status, Thing, ThingKind};
    use serde_json::json;

    use super::*;
    use crate::trace::{HunterView, PlayerState};

    #[test]
    fn the_known_fields_are_those_that_a_pilot_is_told() {
        let at = Pos::new(1, 1);
        // Only traces have `health` and `away`.
        let player = PlayerState {
            id: PlayerId(0),
            at,
            dir: Dir::N,
            state: Status::Racing,
            team: Some(0),
            stunned: true,
            health: None,
            hidden: true,
            keys: Some(Vec::new()),
            lives: Some(1),
            shield: Some(1),
            laps: Some(1),
            checkpoints: Some(1),
            has_decoy: Some(true),
        };
        let told = [
            json!(player),
            json!(HunterView { at, dir: Dir::N, away: false }),
            json!(Thing { kind: ThingKind::Bolt, at, dir: Dir::N }),
            json!(Decoy { owner: PlayerId(0), at, ends: 1 }),
        ];
        let names = told.iter().flat_map(|it| it.as_object().unwrap().keys().map(String::as_str));
        let real: BTreeSet<_> = names.filter(|&name| view::fields().all(|it| it != name)).collect();
        assert_eq!(KNOWN_FIELDS.split(' ').collect::<BTreeSet<_>>(), real);
    }
}
