//! Script files: one level a line, `board.txt STARS KILLERS points = N`. Options may follow, and
//! then a line for the players in quotes. A line that says only `cup` makes the script a cup.

use escape_base::is_invisible;
use unicode_width::UnicodeWidthStr;

use crate::Fault;
use crate::board::Header;
use crate::text::{Decoded, content};

const MAX_LEVELS: usize = 1000;
/// What fits on one line of an 80-column terminal.
const MAX_TEACHING_WIDTH: usize = 76;
/// Word processors turn the plain one into the other two.
const QUOTES: [char; 3] = ['"', '“', '”'];
/// Invisible, but part of Persian and Indic words, and of emoji.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
const SHAPE: &str = "write `board.txt 5 1 points = 1000` (board, stars, killers, points), or start \
                     the line with # to make it a comment";

/// What every level of a script gives, before its board is looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptLine {
    /// Its line in the file, from 1.
    pub line: usize,
    /// The board's file or name.
    pub board: String,
    /// Stars per spawn spot.
    pub stars: u32,
    /// Killers per spawn spot.
    pub killers: u32,
    /// What a finish in a race is worth.
    pub points: u32,
}

/// A level of a script, with whatever follows its points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptEntry {
    /// The board, hunters and points.
    pub level: ScriptLine,
    /// The options as they were typed, such as `mode rally, fog 6`; empty if there are none.
    pub options: String,
    /// The column that the options start in.
    pub options_column: usize,
    /// The line to show the players.
    pub teaching: Option<String>,
}

/// A script file, read but with no board looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptText {
    /// Every level or fault, in order. There is at least one of them.
    pub entries: Vec<Result<ScriptEntry, Fault>>,
    /// Whether the last level is followed by a podium.
    pub is_cup: bool,
}

impl ScriptText {
    /// Reads a script file.
    pub fn parse(bytes: &[u8]) -> Self {
        Self::read(bytes).unwrap_or_else(|fault| Self { entries: vec![Err(fault)], is_cup: false })
    }

    /// Fails when the file as a whole is no script.
    fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let file = Decoded::new(bytes)?;
        let says_cup = |line: &str| {
            line.split('#').next().is_some_and(|word| word.trim().eq_ignore_ascii_case("cup"))
                && !line.contains('=')
        };
        let levels = content(&file.text).filter(|(_, line)| !says_cup(line));
        let lines: Vec<_> = levels.take(MAX_LEVELS + 1).collect();
        if let Some(&(number, _)) = lines.get(MAX_LEVELS) {
            let message =
                format!("the script is over the limit of {MAX_LEVELS} levels; remove some");
            return Err(Fault::new(number, 1, message));
        }
        if let Some(&(number, _)) = lines.iter().find(|(_, line)| Header::parse(line).is_some()) {
            let message = "this is a board's header; give a board with --board";
            return Err(Fault::new(number, 1, message));
        }
        if lines.is_empty() {
            return Err(Fault::new(1, 1, format!("the script has no level; {SHAPE}")));
        }
        Ok(Self {
            entries: lines.into_iter().map(|line| whole_entry(&file, line)).collect(),
            is_cup: content(&file.text).any(|(_, line)| says_cup(line)),
        })
    }
}

/// Only a comment may hold what could not be decoded.
fn whole_entry(file: &Decoded, (number, text): (usize, &str)) -> Result<ScriptEntry, Fault> {
    let entry = Line { number, text }.entry();
    let is_whole = entry.as_ref().is_ok_and(|entry| {
        let mut parts = [&entry.level.board, &entry.options].into_iter().chain(&entry.teaching);
        parts.all(|part| !part.contains(char::REPLACEMENT_CHARACTER))
    });
    if !is_whole {
        file.check_line((number, text))?;
    }
    entry
}

/// A line that should be a level. Places in it are byte offsets.
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn column(&self, offset: usize) -> usize {
        self.text[..offset].chars().count() + 1
    }

    fn fault(&self, offset: usize, message: impl Into<String>) -> Fault {
        Fault::new(self.number, self.column(offset), message)
    }

    /// Where the next word starts, at `offset` or after it.
    fn skip_blanks(&self, offset: usize) -> usize {
        self.text.len() - self.text[offset..].trim_start().len()
    }

    /// Where the next character that `ends` something is, or the end of the line.
    fn find_from(&self, offset: usize, ends: impl Fn(char) -> bool) -> usize {
        self.text[offset..].find(ends).map_or(self.text.len(), |length| offset + length)
    }

    fn entry(&self) -> Result<ScriptEntry, Fault> {
        let equals = self.equals_sign()?;
        let (before_keyword, _) = last_word(&self.text[..equals]);
        let (before_killers, killers) = last_word(before_keyword);
        let (name, stars) = last_word(before_killers);
        if name.trim().is_empty() {
            let message = format!("a board and two numbers come before `points`; {SHAPE}");
            return Err(self.fault(0, message));
        }
        let points_start = self.skip_blanks(equals + 1);
        let points_end = self.find_from(points_start, |c| c.is_whitespace() || c == '#');
        let points = self.text[points_start..points_end].trim_end_matches(',');
        let level = ScriptLine {
            line: self.number,
            board: name.trim().trim_matches('"').to_owned(),
            stars: self.whole(name.len(), stars, "the stars per spawn spot")?,
            killers: self.whole(before_killers.len(), killers, "the killers per spawn spot")?,
            points: self.whole(points_start, points, "the points")?,
        };
        let options_start = self.skip_blanks(points_end);
        let options_end = self.find_from(options_start, |c| c == '#' || QUOTES.contains(&c));
        Ok(ScriptEntry {
            level,
            options: self.text[options_start..options_end].trim_end().to_owned(),
            options_column: self.column(options_start),
            teaching: self.teaching(options_end)?,
        })
    }

    /// The `=` of `points =`. A board's name may hold others, and so may the options.
    fn equals_sign(&self) -> Result<usize, Fault> {
        let mut signs = self.text.match_indices('=').map(|(offset, _)| offset).peekable();
        let Some(&first) = signs.peek() else {
            return Err(self.fault(self.text.len(), format!("`points =` is missing; {SHAPE}")));
        };
        let follows_points = |&offset: &usize| {
            let before = self.text[..offset].trim_end();
            let keyword = before.len().checked_sub("points".len());
            keyword.and_then(|start| before.split_at_checked(start)).is_some_and(|(rest, word)| {
                word.eq_ignore_ascii_case("points")
                    && rest.chars().next_back().is_none_or(char::is_whitespace)
            })
        };
        signs.find(follows_points).ok_or_else(|| {
            let (rest, _) = last_word(&self.text[..first]);
            self.fault(rest.len(), format!("expected the word `points` before `=`; {SHAPE}"))
        })
    }

    fn whole(&self, offset: usize, word: &str, what: &str) -> Result<u32, Fault> {
        word.parse().map_err(|_| {
            let word: String = word.chars().take(20).flat_map(char::escape_debug).collect();
            let message = format!(
                "expected {what} but found `{word}`; write a whole number from 0 to {}, digits only",
                u32::MAX
            );
            self.fault(offset, message)
        })
    }

    /// The quoted text at `offset`, if there is any.
    fn teaching(&self, offset: usize) -> Result<Option<String>, Fault> {
        let Some(quoted) = self.text[offset..].strip_prefix(QUOTES) else { return Ok(None) };
        let refuse = |message: &str| Err(self.fault(offset, message));
        // The text may hold quotes of its own, so the closing one is what ends the line.
        let closes = |&(at, quote): &(usize, &str)| {
            let rest = quoted[at + quote.len()..].trim_start();
            rest.is_empty() || rest.starts_with('#')
        };
        let Some((end, _)) = quoted.match_indices(QUOTES).find(closes) else {
            return refuse(
                "the line for the players comes last, after the options; end it with a closing quote",
            );
        };
        let teaching = &quoted[..end];
        if teaching.contains(|c| is_invisible(c) && !JOINERS.contains(&c)) {
            refuse("the line for the players holds a tab or an invisible character; delete it")
        } else if teaching.width() > MAX_TEACHING_WIDTH {
            refuse(&format!(
                "the line for the players is over the limit of {MAX_TEACHING_WIDTH} columns; \
                 shorten it"
            ))
        } else {
            Ok(Some(teaching.trim().to_owned()).filter(|teaching| !teaching.is_empty()))
        }
    }
}

/// Splits `text` just before its last word.
fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(|c: char| !c.is_whitespace()).len())
}
