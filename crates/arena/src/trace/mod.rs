//! Traces: versioned JSON lines that hold whole matches. `docs/formats.md` describes them.

mod audit;
mod frame;
mod lines;
mod reader;
mod results;
mod verify;

use std::io::{self, Write};

use escape_game::{GameMode, Plan, Recording};
use serde::Serialize;

pub(crate) use self::frame::key_numbers;
pub use self::frame::{DecoyView, Frame, HunterView, NoteView, PlayerState, ThingView};
pub use self::lines::{EventLine, Opening, TraceLine};
pub use self::reader::{TraceError, read_game, read_played};
pub use self::results::{Marksmanship, PlayerOutcome, PlayerResult, Results};
pub use self::verify::{Check, Problem, Report, verify};
use crate::{Annotations, Played};

/// The format of a game that the first release could play, and so can still verify.
pub const FORMAT: u32 = 1;
/// The format of a game with a newer mode, keys or decoys.
pub(crate) const NEWEST_FORMAT: u32 = 2;

fn format_of(plan: &Plan) -> u32 {
    let rules = plan.rules();
    let is_classic = !matches!(rules.mode, GameMode::Rally | GameMode::ScoreAttack)
        && !rules.decoys
        && plan.board().keys_needed() == 0;
    if is_classic { FORMAT } else { NEWEST_FORMAT }
}

/// Writes one game, by playing it again.
pub fn write(recording: &Recording, out: &mut impl Write) -> io::Result<()> {
    write_annotated(recording, &Annotations::default(), out)
}

/// As [`write()`], with the bots' notes and marks.
pub fn write_played(played: &Played, out: &mut impl Write) -> io::Result<()> {
    write_annotated(&played.recording, &played.annotations, out)
}

fn write_annotated(
    recording: &Recording,
    annotations: &Annotations,
    out: &mut impl Write,
) -> io::Result<()> {
    let format = format_of(&recording.plan);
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
