//! Traces: versioned JSON lines that hold whole matches. `docs/formats.md` describes them.

mod annotations;
mod audit;
mod check;
mod format;
mod frame;
mod lines;
mod reader;
mod results;
mod verify;

use std::io::{self, Write};

use escape_game::Recording;
use serde::Serialize;

pub use self::annotations::Annotations;
pub use self::check::Check;
pub(crate) use self::frame::key_numbers;
pub use self::frame::{Frame, HunterView, NoteView, PlayerState};
pub use self::lines::{EventLine, Opening, TraceLine};
pub(crate) use self::reader::read_annotated;
pub use self::reader::{TraceError, read_game};
pub use self::results::{Marksmanship, PlayerResult, Results};
pub use self::verify::{Problem, Report, verify};

/// Writes one game, by playing it again.
pub fn write(recording: &Recording, out: &mut impl Write) -> io::Result<()> {
    write_annotated(recording, &Annotations::default(), out)
}

pub(crate) fn write_annotated(
    recording: &Recording,
    annotations: &Annotations,
    out: &mut impl Write,
) -> io::Result<()> {
    let format = format::of_recording(recording);
    let mut emit = |lines: Vec<TraceLine>| {
        for mut line in lines {
            if let TraceLine::Round(frame) = &mut line {
                frame.notes = annotations.at(frame.round).to_vec();
            }
            out.write_all(&json_line(&line.in_format(format)))?;
        }
        io::Result::Ok(())
    };
    let mut game = recording.opening();
    emit(TraceLine::opening(&game))?;
    for orders in &recording.rounds {
        game.step(orders);
        emit(TraceLine::after_round(&game, orders))?;
    }
    Ok(())
}

/// One line of JSON, with its newline.
pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("lines are plain data with text keys");
    line.push(b'\n');
    line
}
