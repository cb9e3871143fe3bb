//! Reads a trace line by line, as far as it goes.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use escape_game::{Recording, Round};
use serde::Deserialize;
use serde_json::Value;

use super::TraceLine;
use super::format::{FIRST, NEWEST};
use super::lines::OpeningError;
use crate::Annotations;
use crate::failure::excerpt;

/// Holds the largest board, or a round of the most hunters.
const MAX_LINE: u64 = 4 << 20;
/// How every game that we write begins.
const START: &[u8] = br#"{"event":"start","#;

/// Why a game could not be read from a trace.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TraceError {
    /// The line of this number is wrong, for this reason.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// The trace has too few games.
    #[error("there is no game {wanted}: the trace holds {held}")]
    NoSuchGame {
        /// The number that was asked for, from 1.
        wanted: usize,
        /// How many there are.
        held: usize,
    },
}

/// What is wrong with the line last read.
#[derive(Debug, thiserror::Error)]
pub(super) enum LineError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("the line is over the limit of 4 MiB; this is not a trace")]
    TooLong,
    #[error("not JSON ({0}); a trace has one object a line")]
    NotJson(serde_json::Error),
    #[error("not a line of a trace: {0}")]
    Shape(serde_json::Error),
    #[error(
        "the trace has format {0}, and this release reads {FIRST} to {NEWEST}; install a \
         newer one"
    )]
    Format(String),
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error("a game must begin with `start`")]
    NoStart,
    #[error("there is no game here; write one with `escape run --trace FILE`")]
    NoGame,
}

pub(super) struct Reader<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The number of the line last read.
    pub(super) number: usize,
    /// Whether the input ended in the middle of a line.
    pub(super) cut_off: bool,
}

impl<R: BufRead> Reader<R> {
    /// The input is UTF-8, or the UTF-16 that PowerShell's `>` writes.
    pub(super) fn new(input: R) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: BufReader::new(decoded), number: 0, cut_off: false }
    }

    /// A writer that was stopped leaves half a line. That is passed over if the file ends there,
    /// or if a later writer has added a new game.
    pub(super) fn next(&mut self) -> Result<Option<TraceLine>, LineError> {
        let Some(bytes) = self.next_bytes()? else { return Ok(None) };
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        let error = match parse(bytes) {
            Err(LineError::NotJson(error)) => error,
            parsed => return parsed.map(Some),
        };
        if let Some(added @ 1..) = bytes.windows(START.len()).rposition(|part| part == START) {
            return parse(&bytes[added..]).map(Some);
        }
        let torn = self.number;
        if error.is_eof() {
            match self.next_bytes()? {
                Some(next) if next.starts_with(START) => return parse(&next).map(Some),
                Some(_) => self.number = torn,
                None => {
                    self.cut_off = true;
                    return Ok(None);
                }
            }
        }
        Err(LineError::NotJson(error))
    }

    /// The next line that is not blank.
    fn next_bytes(&mut self) -> Result<Option<Vec<u8>>, LineError> {
        loop {
            let mut bytes = Vec::new();
            let read = (&mut self.input).take(MAX_LINE).read_until(b'\n', &mut bytes);
            if read.as_ref().is_ok_and(|&read| read == 0) {
                return Ok(None);
            }
            self.number += 1;
            if read? as u64 == MAX_LINE {
                return Err(LineError::TooLong);
            }
            if !bytes.trim_ascii().is_empty() {
                return Ok(Some(bytes));
            }
        }
    }

    fn blame(&self, cause: impl Display) -> TraceError {
        TraceError::Line(self.number, cause.to_string())
    }
}

fn parse(bytes: &[u8]) -> Result<TraceLine, LineError> {
    let value: Value = serde_json::from_slice(bytes).map_err(LineError::NotJson)?;
    let line = match value["event"].as_str() {
        Some("start") if !(FIRST..=NEWEST).any(|known| value["format"] == known) => {
            return Err(LineError::Format(excerpt(&value["format"].to_string())));
        }
        Some("start") => Deserialize::deserialize(value).map(TraceLine::Start),
        Some("round") => Deserialize::deserialize(value).map(TraceLine::Round),
        Some("end") => Deserialize::deserialize(value).map(TraceLine::End),
        _ => Deserialize::deserialize(value).map(TraceLine::Event),
    };
    line.map_err(LineError::Shape)
}

/// The `wanted` game of a trace, from 1, as far as it goes.
pub fn read_game(input: impl BufRead, wanted: usize) -> Result<Recording, TraceError> {
    read_annotated(input, wanted).map(|(recording, _)| recording)
}

pub(crate) fn read_annotated(
    input: impl BufRead,
    wanted: usize,
) -> Result<(Recording, Annotations), TraceError> {
    let mut reader = Reader::new(input);
    let mut held = 0;
    let mut recording = loop {
        let line = reader.next().map_err(|cause| reader.blame(cause))?;
        if let TraceLine::Start(opening) = line.ok_or(TraceError::NoSuchGame { wanted, held })? {
            held += 1;
            if held == wanted {
                break opening.recording().map_err(|cause| reader.blame(cause))?;
            }
        }
    };
    let mut annotations = Annotations::default();
    loop {
        match reader.next().map_err(|cause| reader.blame(cause))? {
            Some(TraceLine::Round(frame)) => {
                if frame.round > Round(0) {
                    recording.rounds.push(frame.commands);
                }
                for note in frame.notes {
                    annotations.add(frame.round, note);
                }
            }
            Some(TraceLine::Event(_)) => {}
            Some(TraceLine::Start(_) | TraceLine::End(_)) | None => {
                return Ok((recording, annotations));
            }
        }
    }
}
