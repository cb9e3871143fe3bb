//! Checks a trace twice over: by playing its commands again, and by auditing what it claims.

use std::collections::VecDeque;
use std::fmt;
use std::io::BufRead;

use escape_game::{Match, Order};
use serde_json::Value;

use super::audit::{Audit, Breach, Verdict};
use super::check::Check;
use super::reader::{LineError, Reader};
use super::{Opening, TraceLine};
use crate::failure::excerpt;

const MAX_FINDINGS: usize = 100;

/// A check that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// From 1.
    pub line: usize,
    pub check: Check,
    /// What is wrong. It may quote the trace.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// What [`verify`] found.
#[derive(Debug, Default)]
pub struct Report {
    /// Games that were read to their end.
    pub games: usize,
    /// Rounds that were checked, in all games.
    pub rounds: u64,
    /// In the first bad game, the first problem of the replay and of the audit, by line.
    pub problems: Vec<Problem>,
    /// Odd but legal, such as a stalled player.
    pub findings: Vec<String>,
    /// The last line of a file that stops before its game does.
    pub cut_off_at: Option<usize>,
    /// The numbers, from 1, of games that were broken off before the next one starts.
    pub unfinished: Vec<usize>,
}

/// Checks every game of a trace, up to the first bad one.
pub fn verify(input: impl BufRead) -> Report {
    let mut reader = Reader::new(input);
    let mut report = Report::default();
    if let Err(error) = check_games(&mut reader, &mut report) {
        let message = error.to_string();
        report.problems.push(Problem { line: reader.number.max(1), check: Check::Form, message });
    }
    report
}

fn check_games(reader: &mut Reader<impl BufRead>, report: &mut Report) -> Result<(), LineError> {
    let mut next = Some(reader.next()?.ok_or(LineError::NoGame)?);
    while let Some(line) = next {
        let TraceLine::Start(opening) = line else { return Err(LineError::NoStart) };
        let number = report.games + report.unfinished.len() + 1;
        let last = check_game(&opening, number, reader, report)?;
        let is_whole = matches!(last, Some(TraceLine::End(_)));
        report.games += usize::from(is_whole);
        if !report.problems.is_empty() {
            return Ok(());
        }
        if last.is_none() {
            report.cut_off_at = Some(reader.number);
            return Ok(());
        }
        report.unfinished.extend((!is_whole).then_some(number));
        next = if is_whole { reader.next()? } else { last };
    }
    report.cut_off_at = reader.cut_off.then_some(reader.number);
    Ok(())
}

/// Gives the line that the game stopped at: its end, the next game's start, or none.
fn check_game(
    opening: &Opening,
    number: usize,
    reader: &mut Reader<impl BufRead>,
    report: &mut Report,
) -> Result<Option<TraceLine>, LineError> {
    let game = opening.recording()?.opening();
    let mut audit = Audit::new(&game);
    let mut replay = Replay::new(game, opening.format);
    let mut audit_holds = true;
    let mut replay_holds = true;
    let last = loop {
        let line = match reader.next()? {
            last @ (None | Some(TraceLine::Start(_))) => break last,
            Some(line) => line,
        };
        let mut holds = |verdict: Verdict| {
            let Err(Breach { check, message }) = verdict else { return true };
            report.problems.push(Problem { line: reader.number, check, message });
            false
        };
        audit_holds = audit_holds && holds(audit.read(&line));
        replay_holds = replay_holds && holds(replay.read(&line));
        if matches!(line, TraceLine::End(_)) {
            break Some(line);
        }
    };
    report.rounds += u64::from(replay.game.round().0);
    let room = MAX_FINDINGS - report.findings.len();
    report
        .findings
        .extend(audit.stalls().take(room).map(|stall| format!("game {number}: {stall}")));
    Ok(last)
}

struct Replay {
    game: Match,
    format: u32,
    expected: VecDeque<TraceLine>,
}

impl Replay {
    fn new(game: Match, format: u32) -> Self {
        let mut replay = Self { game, format, expected: VecDeque::new() };
        replay.expect_round(&[]);
        replay
    }

    fn expect_round(&mut self, orders: &[Order]) {
        let lines = TraceLine::after_round(&self.game, orders).into_iter();
        self.expected = lines.map(|line| line.in_format(self.format)).collect();
    }

    fn read(&mut self, line: &TraceLine) -> Verdict {
        if let TraceLine::Round(frame) = line {
            if self.expected.is_empty() {
                self.game.step(&frame.commands);
                self.expect_round(&frame.commands);
            }
            // Notes are the bots' own, and no rule gives them.
            if let Some(TraceLine::Round(expected)) = self.expected.front_mut() {
                expected.notes.clone_from(&frame.notes);
            }
        }
        let instead = match self.expected.pop_front() {
            Some(expected) if expected == *line => return Ok(()),
            Some(expected) => {
                let json = |line| serde_json::to_value(line).unwrap_or_default();
                difference("", &json(&expected), &json(line))
            }
            None => "the next round here".into(),
        };
        Err(Breach::new(Check::Replay, format!("playing the commands again gives {instead}")))
    }
}

/// Names the first field in which two values differ.
fn difference(path: &str, ours: &Value, theirs: &Value) -> String {
    let inner = match (ours, theirs) {
        (Value::Object(_), _) if ours["event"] != theirs["event"] => {
            Some(difference(".event", &ours["event"], &theirs["event"]))
        }
        (Value::Object(fields), _) => (fields.iter())
            .find(|&(key, value)| *value != theirs[key])
            .map(|(key, value)| difference(&format!("{path}.{key}"), value, &theirs[key])),
        (Value::Array(items), Value::Array(others))
            if items.first().is_some_and(Value::is_object) =>
        {
            (items.iter().zip(others).enumerate())
                .find(|(_, (item, other))| item != other)
                .map(|(nth, (item, other))| difference(&format!("{path}[{nth}]"), item, other))
        }
        _ => None,
    };
    inner.unwrap_or_else(|| {
        let [ours, theirs] = [ours, theirs].map(|value| excerpt(&value.to_string()));
        format!("{} = {ours}, but the trace has {theirs}", path.trim_start_matches('.'))
    })
}
