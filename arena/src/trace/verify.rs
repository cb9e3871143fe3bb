//! Checks a trace twice over: by playing its commands again, and by auditing what it claims.

use std::collections::VecDeque;
use std::fmt;
use std::io::BufRead;

use escape_game::Match;
use serde_json::Value;

use super::audit::Audit;
use super::reader::Reader;
use super::{Line, Start};
use crate::voice::excerpt;

const MAX_FINDINGS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    Form,
    Replay,
    InsideWall,
    Jump,
    ActedWhileCaught,
    Results,
    HitWithoutShot,
    RecoveryWithoutCause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: usize,
    pub check: Check,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// Games that were read to their end.
    pub games: usize,
    pub rounds: u64,
    /// In the first bad game, the first problem of the replay and of the audit, by line.
    pub problems: Vec<Problem>,
    /// Odd but legal, such as a stalled player.
    pub findings: Vec<String>,
    /// The last line of a file that stops before its game does.
    pub cut_off_at: Option<usize>,
}

pub fn verify(input: impl BufRead) -> Report {
    let (mut reader, mut report) = (Reader::new(input), Report::default());
    if let Err(message) = read_games(&mut reader, &mut report) {
        report.problems.push(Problem { line: reader.number.max(1), check: Check::Form, message });
    }
    report
}

fn read_games(reader: &mut Reader<impl BufRead>, report: &mut Report) -> Result<(), String> {
    while report.problems.is_empty()
        && let Some(line) = reader.next()?
    {
        let Line::Start(start) = line else { return Err("a game must begin with `start`".into()) };
        if !check_game(&start, reader, report)? {
            report.cut_off_at = Some(reader.number);
            return Ok(());
        }
        report.games += 1;
    }
    if report.games == 0 {
        return Err("there is no game here; write one with `escape run --trace FILE`".into());
    }
    report.cut_off_at = reader.cut_off.then_some(reader.number);
    Ok(())
}

/// Whether the game was read to its end.
fn check_game(
    start: &Start,
    reader: &mut Reader<impl BufRead>,
    report: &mut Report,
) -> Result<bool, String> {
    let game = start.recording()?.opening();
    let mut audit = Audit::new(&game);
    let mut replay = Replay { expected: Line::after_round(&game, &[]).into(), game };
    let (mut audit_holds, mut replay_holds, mut ended) = (true, true, false);
    while !ended && let Some(line) = reader.next()? {
        let mut fail = |holds: &mut bool, check, message| {
            *holds = false;
            report.problems.push(Problem { line: reader.number, check, message });
        };
        if audit_holds && let Err((check, message)) = audit.read(&line) {
            fail(&mut audit_holds, check, message);
        }
        if replay_holds && let Err(message) = replay.read(&line) {
            fail(&mut replay_holds, Check::Replay, message);
        }
        ended = matches!(line, Line::End(_) | Line::Start(_));
    }
    report.rounds += u64::from(replay.game.round().0);
    let findings = audit.stalls().map(|stall| format!("game {}: {stall}", report.games + 1));
    let findings: Vec<_> = findings.take(MAX_FINDINGS - report.findings.len()).collect();
    report.findings.extend(findings);
    Ok(ended)
}

struct Replay {
    game: Match,
    expected: VecDeque<Line>,
}

impl Replay {
    fn read(&mut self, line: &Line) -> Result<(), String> {
        if let (Line::Round(round), true) = (line, self.expected.is_empty()) {
            self.game.step(&round.commands);
            self.expected = Line::after_round(&self.game, &round.commands).into();
        }
        let Some(expected) = self.expected.pop_front() else {
            return Err("playing the commands again gives the next round here".into());
        };
        if expected == *line {
            return Ok(());
        }
        let [ours, theirs] =
            [&expected, line].map(|line| serde_json::to_value(line).unwrap_or_default());
        Err(format!("playing the commands again gives {}", difference("", &ours, &theirs)))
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
