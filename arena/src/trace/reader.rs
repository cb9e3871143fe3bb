//! Reads a trace line by line, as far as it goes.

use std::io::{BufRead, Read};

use escape_game::Recording;
use serde::Deserialize;
use serde_json::Value;

use super::{FORMAT, Line};

/// Holds the largest board, or a round of the most hunters.
const MAX_LINE: u64 = 4 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TraceError {
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("there is no game {wanted}: the trace holds {held}")]
    NoSuchGame { wanted: usize, held: usize },
}

pub(super) struct Reader<R> {
    input: R,
    /// The number of the line last read.
    pub(super) number: usize,
    /// Whether the input ended in the middle of a line.
    pub(super) cut_off: bool,
}

impl<R: BufRead> Reader<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, number: 0, cut_off: false }
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>, String> {
        let mut bytes = Vec::new();
        while bytes.trim_ascii().is_empty() {
            bytes.clear();
            let read = (&mut self.input).take(MAX_LINE).read_until(b'\n', &mut bytes);
            if read.as_ref().is_ok_and(|&read| read == 0) {
                return Ok(None);
            }
            self.number += 1;
            if read.map_err(|error| format!("cannot be read: {error}"))? as u64 == MAX_LINE {
                return Err("the line is over the limit of 4 MiB; this is not a trace".into());
            }
        }
        match serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)) {
            Ok(value) => line(&value).map(Some),
            Err(error) if error.is_eof() && self.input.fill_buf().is_ok_and(<[u8]>::is_empty) => {
                self.cut_off = true;
                Ok(None)
            }
            Err(error) => Err(format!("not JSON ({error}); a trace has one object a line")),
        }
    }
}

fn line(value: &Value) -> Result<Line, String> {
    let line = match value["event"].as_str() {
        Some("start") if value["format"] != FORMAT => {
            return Err(format!(
                "the trace has format {}, and this release reads {FORMAT}; install a newer one",
                value["format"]
            ));
        }
        Some("start") => Deserialize::deserialize(value).map(Line::Start),
        Some("round") => Deserialize::deserialize(value).map(Line::Round),
        Some("end") => Deserialize::deserialize(value).map(Line::End),
        _ => Deserialize::deserialize(value).map(Line::Event),
    };
    line.map_err(|error| format!("not a line of a trace: {error}"))
}

/// The `wanted` game of a trace, from 1, as far as it goes.
pub fn read_game(input: impl BufRead, wanted: usize) -> Result<Recording, TraceError> {
    let (mut reader, mut held, mut recording) = (Reader::new(input), 0, None);
    while let Some(line) = reader.next().map_err(|cause| TraceError::Line(reader.number, cause))? {
        match (line, &mut recording) {
            (Line::Start(start), None) => {
                held += 1;
                let found = (held == wanted).then(|| start.recording()).transpose();
                recording = found.map_err(|cause| TraceError::Line(reader.number, cause))?;
            }
            (Line::Round(round), Some(recording)) if round.positions.round.0 > 0 => {
                recording.rounds.push(round.commands);
            }
            (Line::Start(_) | Line::End(_), Some(_)) => break,
            _ => {}
        }
    }
    recording.ok_or(TraceError::NoSuchGame { wanted, held })
}
