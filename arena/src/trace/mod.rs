//! Traces: versioned JSON lines that hold whole matches. `docs/formats.md` describes them.

mod audit;
mod causes;
mod lines;
mod reader;
mod verify;

use std::io::{self, Write};

use escape_game::Recording;
use serde::Serialize;

pub use self::lines::{
    Ending, EventLine, HunterView, Line, Marksmanship, PlayerResult, PlayerView, Positions,
    RoundLine, Start, ThingView,
};
pub use self::reader::{TraceError, read_game};
pub use self::verify::{Check, Problem, Report, verify};

pub const FORMAT: u32 = 1;

/// Writes one game, by playing it again.
pub fn write(recording: &Recording, out: &mut impl Write) -> io::Result<()> {
    let mut game = recording.opening();
    let mut emit =
        |lines: Vec<Line>| lines.iter().try_for_each(|line| out.write_all(&json_line(line)));
    emit(Line::opening(&game))?;
    for orders in &recording.rounds {
        game.step(orders);
        emit(Line::after_round(&game, orders))?;
    }
    Ok(())
}

/// One line of JSON, with its newline.
pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("lines are plain data with text keys");
    line.push(b'\n');
    line
}
