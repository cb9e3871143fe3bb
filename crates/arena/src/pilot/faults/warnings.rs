//! What runs without an error, but is hardly ever what was meant.

use std::collections::BTreeMap;

use rhai::{AST, Expr, Stmt, Token};

use super::habits::{STEP_IS_NO_MOVE, meant_move};
use super::running::misspelt_fields;
use super::source::Source;
use super::stop::Stop;
use crate::failure::excerpt;

const MAX_WARNINGS: usize = 3;

/// In the order of their lines.
pub(in crate::pilot) fn warnings(script: &AST, text: &str) -> Vec<Stop> {
    let source = Source::new(text);
    let mut found = misspelt_fields(&source);
    find_lost_values(script.statements(), true, &mut found);
    found.extend(needless_lets(&source));
    let at_token = |index| Some(Stop::mistake(source.position(index), slip(&source, index)?));
    found.extend((0..source.end()).filter_map(at_token));
    found.sort_by_key(Stop::line);
    found.truncate(MAX_WARNINGS);
    found
}

/// What a token and those beside it give away.
fn slip(source: &Source, index: usize) -> Option<String> {
    let is_order = |token: &Token| {
        matches!(
            token,
            Token::LessThan
                | Token::GreaterThan
                | Token::LessThanEqualsTo
                | Token::GreaterThanEqualsTo
        )
    };
    let is_field = *source.before(index) == Token::Period;
    let next = source.token(index + 1);
    Some(match (source.word(index), source.token(index)) {
        ("append", _) if is_field => {
            "`append` joins two lists into one; to add one item, write `push`".into()
        }
        ("memory", _) if *next == Token::Equals && !is_field => {
            "this throws away all of `memory`; give the value a name, as in `memory.last = …;`"
                .into()
        }
        ("goal" | "at", _) if is_field && is_order(next) => {
            "this is a whole cell; compare its row `[0]` or its column `[1]`".into()
        }
        (_, Token::StringConstant(word))
            if matches!(source.before(index), Token::EqualsTo | Token::NotEqualsTo) =>
        {
            let is_a_way = ["dir", "way"].contains(&source.word(index.wrapping_sub(2)));
            let meant = meant_move(word).filter(|meant| is_a_way && *meant != word.as_str())?;
            format!(r#"no direction is ever "{word}"; write "{meant}""#)
        }
        (_, token) if is_order(token) => {
            let is_in_value = |token: &&Token| {
                matches!(
                    token,
                    Token::Identifier(_)
                        | Token::IntegerConstant(_)
                        | Token::Period
                        | Token::LeftBracket
                        | Token::RightBracket
                )
            };
            let after = (index + 1..source.end())
                .map(|later| source.token(later))
                .find(|it| !is_in_value(it));
            after.filter(|token| is_order(token))?;
            "comparisons cannot be chained; write `a < b && b < c`".into()
        }
        _ => return None,
    })
}

/// A `let` in a block that hides an outer variable, and whose own is never read.
fn needless_lets(source: &Source) -> Vec<Stop> {
    // For each open block, its variables, with where each was made if it is such a one so far.
    let mut blocks: Vec<BTreeMap<&str, Option<usize>>> = vec![BTreeMap::new()];
    let mut found = Vec::new();
    for index in 0..source.end() {
        let name = source.word(index);
        match source.token(index) {
            Token::LeftBrace | Token::MapStart => blocks.push(BTreeMap::new()),
            Token::RightBrace if blocks.len() > 1 => {
                found.extend(blocks.pop().into_iter().flat_map(BTreeMap::into_values).flatten())
            }
            Token::Identifier(_) if *source.before(index) == Token::Let => {
                let Some((own, outer)) = blocks.split_last_mut() else { break };
                own.insert(
                    name,
                    outer.iter().any(|block| block.contains_key(name)).then_some(index),
                );
            }
            Token::Identifier(_) => {
                if let Some(made) = blocks.iter_mut().rev().find_map(|block| block.get_mut(name)) {
                    *made = None;
                }
            }
            _ => {}
        }
    }
    let warning = |index| {
        let message = format!(
            "this makes a second `{}`, which ends at the next `}}`; to change the first, \
             leave out `let`",
            source.word(index)
        );
        Stop::mistake(source.position(index), message)
    };
    found.into_iter().map(warning).collect()
}

/// Only the value of a block's last statement can be used, and only if the block's own is.
fn find_lost_values(block: &[Stmt], is_used: bool, found: &mut Vec<Stop>) {
    for (nth, statement) in block.iter().enumerate() {
        let next = block[nth + 1..].iter().find(|later| !later.is_noop());
        let is_used = is_used && next.is_none();
        match statement {
            Stmt::If(branches, _) => {
                find_lost_values(branches.body.statements(), is_used, found);
                find_lost_values(branches.branch.statements(), is_used, found);
            }
            Stmt::Block(inner) => find_lost_values(inner.statements(), is_used, found),
            Stmt::While(repeated, _) => find_lost_values(repeated.body.statements(), false, found),
            Stmt::For(repeated, _) => find_lost_values(repeated.2.body.statements(), false, found),
            Stmt::Expr(value) if !is_used => found.extend(lost_value(value)),

            Stmt::Return(.., position) if next.is_some() => {
                let message = "this `return` ends the round, so the lines after it never run; move it \
                     down, or take it out";
                return found.push(Stop::mistake(*position, message));
            }
            _ => {}
        }
    }
}

fn lost_value(value: &Expr) -> Option<Stop> {
    let written = match value {
        Expr::StringConstant(text, _) => format!(r#""{}""#, excerpt(text)),
        Expr::CharConstant(letter, _) => format!(r#""{letter}""#),
        Expr::Variable(variable, ..) => excerpt(&variable.1),
        Expr::FnCall(call, position) if call.name == "step" => {
            return Some(Stop::mistake(*position, STEP_IS_NO_MOVE));
        }
        _ => return None,
    };
    let message =
        format!("this move is lost, since the pilot goes on after it; write `return {written};`");
    Some(Stop::mistake(value.position(), message))
}
