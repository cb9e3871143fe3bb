//! An exercise, and the folder that it is written in.

use std::path::Path;
use std::sync::OnceLock;

use escape_arena::Helper;
use escape_game::{Board, Fault, Plan, decode_text};
use escape_pages::exercises::Block;
use escape_pages::room::Changes;
use escape_setup::{Note, read_file};
use serde::Deserialize;

use crate::cases::Cases;
use crate::goal::Goal;
use crate::text::blocks;

const FORMAT: u32 = 1;
pub(crate) const START: &str = "start.rhai";
const MAX_NAME: usize = 40;
const MAX_TITLE: usize = 40;
/// Of each file, since every student's page is sent the text and the start.
const MAX_BYTES: usize = 16 << 10;
const MAX_CELLS: usize = 100 * 160;

/// It holds no solution, so nothing that it is given to can pass one on.
pub struct Exercise {
    /// Its folder's, under which students' progress is stored.
    pub name: String,
    pub title: String,
    /// From 1.
    pub lesson: u8,
    pub text: Vec<Block>,
    pub hints: Vec<Vec<Block>>,
    /// A pilot that runs, and fails.
    pub start: String,
    /// The exercise whose answer is a good start for this one.
    pub builds_on: Option<String>,
    pub lacks: Vec<Helper>,
    pub(crate) cases: Cases,
    pub(crate) goal: Goal,
    /// Its first case, drawn when a page first asks for it.
    pub(crate) example: OnceLock<Vec<Changes>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    title: String,
    lesson: u8,
    text: String,
    #[serde(default)]
    hints: Vec<String>,
    builds_on: Option<String>,
    #[serde(default)]
    without: Vec<Helper>,
    cases: Cases,
    #[serde(default)]
    goal: Goal,
}

/// Read first, since a later format may have other fields.
#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

impl Exercise {
    /// The file that makes a folder an exercise.
    pub const FILE: &str = "exercise.toml";

    /// Its cases can all be drawn.
    pub fn read(folder: &Path) -> Result<Self, Note> {
        let whole = std::fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        if name.len() > MAX_NAME
            || !name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
        {
            let cure = format!(
                "name the folder with up to {MAX_NAME} small letters, digits and hyphens, \
                 such as two-doors"
            );
            return Err(Note::about(folder.display(), cure));
        }
        let file = folder.join(Self::FILE);
        // Text that is copied from a web page has no-break spaces.
        let text = read_text(&file)?.replace('\u{a0}', " ");
        let in_file = |fault| Note::at(file.display(), fault);
        let mut exercise =
            Self::parse(&name, &text, read_text(&folder.join(START))?).map_err(in_file)?;
        let boards = exercise.cases.boards.iter().map(|board| read_board(&folder.join(board)));
        exercise.cases.drawn = boards.collect::<Result<_, _>>()?;
        exercise.plans().map_err(|message| in_file(at_key(&text, "[cases]", message)))?;
        Ok(exercise)
    }

    pub(crate) fn parse(name: &str, text: &str, start: String) -> Result<Self, Fault> {
        let unreadable = |error: toml::de::Error| {
            let offset = error.span().map_or(0, |span| span.start);
            let is_curly = text.get(offset..).is_some_and(|rest| rest.starts_with(['“', '”']));
            at_offset(
                text,
                offset,
                if is_curly {
                    "that quote is a curly one; type straight ones"
                } else {
                    error.message()
                },
            )
        };
        match toml::from_str::<Version>(text).map_err(unreadable)?.format {
            Some(FORMAT) => {}
            Some(other) => {
                return Err(at_key(
                    text,
                    "format",
                    format!(
                        "this release reads format {FORMAT}, and not {other}; install a newer one"
                    ),
                ));
            }
            None => {
                return Err(Fault::new(1, 1, format!("begin the file with `format = {FORMAT}`")));
            }
        }
        let File { title, lesson, text: words, hints, builds_on, without, mut cases, goal, .. } =
            toml::from_str(text).map_err(unreadable)?;
        if !(1..=MAX_TITLE).contains(&title.trim().chars().count()) {
            return Err(at_key(
                text,
                "title",
                format!("give a title of 1 to {MAX_TITLE} characters"),
            ));
        } else if lesson == 0 {
            return Err(at_key(text, "lesson", "lessons are numbered from 1"));
        }
        cases
            .validate()
            .and_then(|()| goal.validate(cases.count))
            .map_err(|(key, message)| at_key(text, key, message))?;
        cases.has_returns = goal.may_be_caught;
        let hints = hints.iter().map(|hint| blocks(hint)).collect();
        Ok(Self {
            name: name.into(),
            title,
            lesson,
            text: blocks(&words),
            hints,
            start,
            builds_on,
            lacks: without,
            cases,
            goal,
            example: OnceLock::new(),
        })
    }

    /// What it takes to pass, as a sentence.
    pub fn goal_in_words(&self) -> String {
        self.goal.words(self.cases.count, self.cases.has_hunters(), self.cases.rival)
    }

    pub(crate) fn plan(&self, nth: u8) -> Result<Plan, String> {
        self.cases.plan(nth, |board| self.goal.round_limit(board))
    }

    /// The smallest board first.
    pub(crate) fn plans(&self) -> Result<Vec<Plan>, String> {
        let mut plans =
            (0..self.cases.count).map(|nth| self.plan(nth)).collect::<Result<Vec<_>, _>>()?;
        plans.sort_by_key(|plan| plan.board().rows() * plan.board().cols());
        Ok(plans)
    }
}

pub(crate) fn read_text(path: &Path) -> Result<String, Note> {
    let text = decode_text(&read_file(path)?).map_err(|fault| Note::at(path.display(), fault))?;
    if text.len() > MAX_BYTES {
        return Err(Note::about(
            path.display(),
            format!("it is over the limit of {} KiB; make it shorter", MAX_BYTES >> 10),
        ));
    }
    Ok(text)
}

fn read_board(path: &Path) -> Result<Board, Note> {
    let (board, _) =
        Board::parse(&read_file(path)?).map_err(|fault| Note::at(path.display(), fault))?;
    if board.rows() * board.cols() > MAX_CELLS {
        return Err(Note::about(
            path.display(),
            format!("it is over the limit of {MAX_CELLS} cells; make it smaller"),
        ));
    }
    Ok(board)
}

fn at_offset(text: &str, offset: usize, message: &str) -> Fault {
    let before = text.get(..offset).unwrap_or_default();
    let line = before.rsplit('\n').next().unwrap_or_default();
    Fault::new(1 + before.matches('\n').count(), 1 + line.chars().count(), message)
}

/// On the line that sets `key`, or else the first.
fn at_key(text: &str, key: &str, message: impl Into<String>) -> Fault {
    let sets_it = |line: &str| line.split('=').next().is_some_and(|name| name.trim() == key);
    Fault::new(1 + text.lines().position(sets_it).unwrap_or(0), 1, message)
}
