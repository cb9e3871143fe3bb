//! The single words with which a page steers.

use escape_protocol::{Command, Dir};

pub(super) fn command(word: &str) -> Option<Command> {
    Some(match word {
        "N" => Command::Go(Dir::N),
        "E" => Command::Go(Dir::E),
        "S" => Command::Go(Dir::S),
        "W" => Command::Go(Dir::W),
        "stop" => Command::Stop,
        "fire" => Command::Fire,
        "warp" => Command::Warp,
        _ => return None,
    })
}
