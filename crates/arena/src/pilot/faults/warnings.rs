//! What runs without an error, but is hardly ever what was meant.

use rhai::{AST, Expr, Stmt, Token};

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
    let appends =
        |&index: &usize| source.word(index) == "append" && *source.before(index) == Token::Period;
    found.extend((0..source.end()).filter(appends).map(|index| {
        Stop::mistake(
            source.position(index),
            "`append` joins two lists into one; to add one cell, write `push`",
        )
    }));
    found.sort_by_key(Stop::line);
    found.truncate(MAX_WARNINGS);
    found
}

/// Only the value of a block's last statement can be used, and only if the block's own is.
fn find_lost_values(block: &[Stmt], is_used: bool, found: &mut Vec<Stop>) {
    for (nth, statement) in block.iter().enumerate() {
        let is_used = is_used && nth + 1 == block.len();
        match statement {
            Stmt::If(branches, _) => {
                find_lost_values(branches.body.statements(), is_used, found);
                find_lost_values(branches.branch.statements(), is_used, found);
            }
            Stmt::Block(inner) => find_lost_values(inner.statements(), is_used, found),
            Stmt::While(repeated, _) => find_lost_values(repeated.body.statements(), false, found),
            Stmt::For(repeated, _) => find_lost_values(repeated.2.body.statements(), false, found),
            Stmt::Expr(value) if !is_used => found.extend(lost_value(value)),
            _ => {}
        }
    }
}

fn lost_value(value: &Expr) -> Option<Stop> {
    let written = match value {
        Expr::StringConstant(text, _) => format!(r#""{}""#, excerpt(text)),
        Expr::CharConstant(letter, _) => format!(r#""{letter}""#),
        Expr::Variable(variable, ..) => excerpt(&variable.1),
        _ => return None,
    };
    let message =
        format!("this move is lost, since the pilot goes on after it; write `return {written};`");
    Some(Stop::mistake(value.position(), message))
}
