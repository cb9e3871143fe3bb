//! Which brace lacks its partner. A parser only notices much later, but the indentation tells.

use rhai::Token;

use super::source::Source;
use super::stop::Stop;

/// `None` if there are as many of one as of the other.
pub(super) fn unmatched_brace(source: &Source) -> Option<Stop> {
    let opens = |index| matches!(source.token(index), Token::LeftBrace | Token::MapStart);
    let closes = |index| *source.token(index) == Token::RightBrace;
    let count =
        |is_one: &dyn Fn(usize) -> bool| (0..source.end()).filter(|&index| is_one(index)).count();
    let (opened, closed) = (count(&opens), count(&closes));
    let unclosed = |index| {
        Stop::mistake(
            source.position(index),
            "this `{` is never closed; add a `}` where its block ends",
        )
    };
    let unopened = |index| {
        Stop::mistake(
            source.position(index),
            "this `}` closes nothing; take it away, or add the `{` that it needs",
        )
    };

    let mut open: Vec<usize> = Vec::new();
    for index in 0..source.end() {
        if let Some(&block) = open.last().filter(|_| source.starts_line(index)) {
            let (indent, of_block) = (source.indent(index), source.indent(block));
            // Without any indentation in the block, it says nothing of where that ends.
            let is_indented = !source.ends_line(block) || source.indent(block + 1) > of_block;
            if opened > closed && is_indented && indent + usize::from(closes(index)) <= of_block {
                return Some(unclosed(block));
            } else if closed > opened && closes(index) && indent > of_block {
                return Some(unopened(index));
            }
        }
        if opens(index) {
            open.push(index);
        } else if closes(index) && open.pop().is_none() && closed > opened {
            return Some(unopened(index));
        }
    }
    open.pop().filter(|_| opened > closed).map(unclosed)
}
