//! Script files: one level a line, `board.txt STARS KILLERS points = N`.

use crate::Fault;
use crate::board::Header;
use crate::text::{decode_text, numbered_lines};

const MAX_LEVELS: usize = 1000;
const SHAPE: &str = "write `board.txt 5 1 points = 1000` (board, stars, killers, points), or start \
                     the line with # to make it a comment";

/// A level as the script gives it, before its board is looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptLine {
    pub line: usize,
    pub board: String,
    pub stars: u32,
    pub killers: u32,
    pub points: u32,
}

/// Every level or fault of a script, in order. There is at least one of them.
pub fn parse_script(bytes: &[u8]) -> Vec<Result<ScriptLine, Fault>> {
    let text = match decode_text(bytes) {
        Ok(text) => text,
        Err(fault) => return vec![Err(fault)],
    };
    let lines: Vec<_> = content(&text).take(MAX_LEVELS + 1).collect();
    if let Some(&(number, _)) = lines.get(MAX_LEVELS) {
        let message = format!("the script is over the limit of {MAX_LEVELS} levels; remove some");
        return vec![Err(Fault::new(number, 1, message))];
    }
    if let Some(&(number, _)) = lines.iter().find(|(_, line)| Header::parse(line).is_some()) {
        return vec![Err(Fault::new(
            number,
            1,
            "this is a board's header; give a board with --board",
        ))];
    }
    if lines.is_empty() {
        return vec![Err(Fault::new(1, 1, format!("the script has no level; {SHAPE}")))];
    }
    lines.into_iter().map(|(number, line)| level(number, without_comment(line))).collect()
}

/// Tells a script from a board, even a faulty one, so that the right faults are reported.
pub fn looks_like_script(bytes: &[u8]) -> bool {
    let Ok(text) = decode_text(bytes) else { return false };
    let level_like = |line: &str| {
        let line = line.to_ascii_lowercase();
        let numbers =
            line.split_whitespace().skip(1).filter(|word| word.parse::<u32>().is_ok()).count();
        line.contains("points")
            || line.contains(".txt ")
            || (numbers == 2 && line.starts_with(char::is_alphabetic))
    };
    !text.lines().any(|line| Header::parse(line).is_some())
        && content(&text).any(|(_, line)| level_like(line))
}

fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).filter(|(_, line)| !line.is_empty() && !line.trim_start().starts_with('#'))
}

/// A `#` before the `=` belongs to the board's name.
fn without_comment(line: &str) -> &str {
    let equals = line.find('=').unwrap_or(0);
    line[equals..].find('#').map_or(line, |hash| &line[..equals + hash])
}

fn level(number: usize, line: &str) -> Result<ScriptLine, Fault> {
    let fault = |before: &str, message| Fault::new(number, before.chars().count() + 1, message);
    let whole = |before: &str, word: &str, what: &str| {
        word.parse::<u32>().map_err(|_| {
            let word: String = word.chars().take(20).flat_map(char::escape_debug).collect();
            let message = format!(
                "expected {what} but found `{word}`; write a whole number from 0 to {}, digits only",
                u32::MAX
            );
            fault(before, message)
        })
    };

    let (left, right) = line
        .rsplit_once('=')
        .ok_or_else(|| fault(line, format!("`points =` is missing; {SHAPE}")))?;
    let (rest, keyword) = last_word(left);
    if !keyword.eq_ignore_ascii_case("points") {
        return Err(fault(rest, format!("expected the word `points` before `=`; {SHAPE}")));
    }
    let (before_killers, killers) = last_word(rest);
    let (name, stars) = last_word(before_killers);
    if name.trim().is_empty() {
        return Err(fault("", format!("a board and two numbers come before `points`; {SHAPE}")));
    }
    Ok(ScriptLine {
        line: number,
        board: name.trim().trim_matches('"').to_owned(),
        stars: whole(name, stars, "the stars per spawn spot")?,
        killers: whole(before_killers, killers, "the killers per spawn spot")?,
        points: whole(&line[..line.len() - right.trim_start().len()], right.trim(), "the points")?,
    })
}

/// Splits `text` just before its last word.
fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(|c: char| !c.is_whitespace()).len())
}
