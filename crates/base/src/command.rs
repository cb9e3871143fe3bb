//! What a player can ask for.

use serde::{Deserialize, Serialize};

use crate::Dir;

/// What a player asks for in one round. In JSON it is a bot's `move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Word", into = "Word")]
pub enum Command {
    /// Turn that way, and keep going.
    Go(Dir),
    Stop,
    /// Shoot with Blaster, or drop this lap's decoy. The player's heading stays as it is.
    Fire,
    /// With Blaster, jump to a random cell that is no nearer the X.
    Warp,
}

impl Command {
    /// Whether it is a turn or a stop, and so says how the player moves.
    pub fn steers(self) -> bool {
        matches!(self, Self::Go(_) | Self::Stop)
    }
}

/// A command as one word of JSON, or one byte of the wire.
#[derive(Serialize, Deserialize)]
enum Word {
    N,
    E,
    S,
    W,
    #[serde(rename = "stop")]
    Stop,
    #[serde(rename = "fire")]
    Fire,
    #[serde(rename = "warp")]
    Warp,
}

impl From<Word> for Command {
    fn from(word: Word) -> Self {
        match word {
            Word::N => Self::Go(Dir::N),
            Word::E => Self::Go(Dir::E),
            Word::S => Self::Go(Dir::S),
            Word::W => Self::Go(Dir::W),
            Word::Stop => Self::Stop,
            Word::Fire => Self::Fire,
            Word::Warp => Self::Warp,
        }
    }
}

impl From<Command> for Word {
    fn from(command: Command) -> Self {
        match command {
            Command::Go(Dir::N) => Self::N,
            Command::Go(Dir::E) => Self::E,
            Command::Go(Dir::S) => Self::S,
            Command::Go(Dir::W) => Self::W,
            Command::Stop => Self::Stop,
            Command::Fire => Self::Fire,
            Command::Warp => Self::Warp,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_command_is_the_word_that_bots_and_traces_have() {
        let others = [Command::Stop, Command::Fire, Command::Warp];
        let commands = [&Dir::ALL.map(Command::Go)[..], &others].concat();
        let words = r#"["N","E","S","W","stop","fire","warp"]"#;
        assert_eq!(serde_json::to_string(&commands).unwrap(), words);
        assert_eq!(serde_json::from_str::<Vec<Command>>(words).unwrap(), commands);
    }
}
