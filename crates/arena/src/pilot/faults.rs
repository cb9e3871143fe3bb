//! Rhai's errors in a beginner's words, at the place that caused them.

use escape_game::Fault;
use rhai::{EvalAltResult, ParseError, Position, Token};
use serde::{Deserialize, Serialize};

use super::engine::{self, MAX_CALL_DEPTH};
use super::{MAX_STEPS, MAX_TIME, view};
use crate::FailureKind;
use crate::failure::excerpt;

/// The fields of players, hunters, things and decoys, then those of Rhai's own types.
const KNOWN_FIELDS: &str = "id at dir state team stunned hidden shield laps has_decoy kind player \
                            ends len is_empty is_zero is_odd is_even bytes chars start end tag";
const MAX_MESSAGE_CHARS: usize = 400;

pub(super) fn out_of_memory() -> Stop {
    Stop::new(FailureKind::OutOfMemory, "over the memory limit; keep less data")
}

pub(super) fn out_of_time() -> Stop {
    Stop::new(FailureKind::TooSlow, format!("over {MAX_TIME:?} in one round; sort and search less"))
}

pub(super) fn of_parsing(error: ParseError) -> Stop {
    placed(Stop::new(FailureKind::Crashed, error.err_type().to_string()), error.position())
}

pub(super) fn of_running(mut error: EvalAltResult, source: &str) -> Stop {
    if let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
        return of_running(*inner, source);
    }
    let position = error.take_position();
    let crashed = |message| Stop::new(FailureKind::Crashed, message);
    let stop = match error {
        EvalAltResult::ErrorTooManyOperations(_) => Stop::new(
            FailureKind::TooSlow,
            format!("over {MAX_STEPS} steps in one round; look for a loop that does not end"),
        ),
        EvalAltResult::ErrorDataTooLarge(..) => out_of_memory(),
        EvalAltResult::ErrorStackOverflow(_) => {
            crashed(format!("calls nest over {MAX_CALL_DEPTH} deep; use a loop"))
        }
        // A field that is not there reads as (), and the call that is given it gets the error.
        ref other
            if other.to_string().contains("()")
                && let Some(stop) = misspelt_field(source, position) =>
        {
            return stop;
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => crashed(wrong_call(&signature)),
        EvalAltResult::ErrorVariableNotFound(name, _) => crashed(format!(
            "there is no variable `{name}` here; check its spelling, or put quotes around text"
        )),
        EvalAltResult::ErrorRuntime(value, _) => crashed(value.to_string()),
        other => crashed(other.to_string()),
    };
    placed(stop, position)
}

/// `signature` is as Rhai gives it: the name, then the types that were passed.
fn wrong_call(signature: &str) -> String {
    let signature = signature.replace("&str | ImmutableString | String", "text");
    let name = signature.split(' ').next().unwrap_or_default();
    let is_named = |call: &&&str| call.trim_start_matches("view.").split('(').next() == Some(name);
    match view::CALLS.iter().find(is_named) {
        Some(call) => format!("`{name}` was called as `{signature}`; call it as `{call}`"),
        None => format!("there is no function `{signature}`; check its spelling and its arguments"),
    }
}

fn placed(stop: Stop, position: Position) -> Stop {
    Stop {
        kind: stop.kind,
        line: position.line().unwrap_or(1),
        column: position.position().unwrap_or(1),
        message: stop.message.chars().take(MAX_MESSAGE_CHARS).collect(),
    }
}

/// The last field that the script reads before `error`, and that neither the game nor the script
/// itself gives to anything.
fn misspelt_field(source: &str, error: Position) -> Option<Stop> {
    let tokens = engine::tokens(source);
    let mut own = Vec::new();
    let mut read = Vec::new();
    for [(before, _), (token, position), (after, _)] in tokens.array_windows() {
        match (before, token, after) {
            (_, Token::StringConstant(name), _)
            | (_, Token::Identifier(name), Token::Colon | Token::Equals | Token::LeftParen) => {
                own.push(name);
            }
            (Token::Period, Token::Identifier(name), _) => read.push((name, *position)),
            _ => {}
        }
    }
    let is_known = |name: &str| KNOWN_FIELDS.split(' ').chain(view::fields()).any(|it| it == name);
    let (name, position) = read.into_iter().rfind(|&(name, position)| {
        position.line() <= error.line() && !own.contains(&name) && !is_known(name)
    })?;
    let message = format!(
        "nothing has a field `{}`; check its spelling (a player or hunter has `at` and `dir`)",
        excerpt(name)
    );
    Some(placed(Stop::new(FailureKind::Crashed, message), position))
}

/// Why a script was stopped.
#[derive(Serialize, Deserialize)]
pub(super) struct Stop {
    pub(super) kind: FailureKind,
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) message: String,
}

impl Stop {
    /// At no particular place in the script.
    pub(super) fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self { kind, line: 1, column: 1, message: message.into() }
    }

    pub(super) fn into_fault(self) -> Fault {
        Fault::new(self.line, self.column, self.message)
    }
}
