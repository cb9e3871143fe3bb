//! A student's program or pilot, before it plays.

use std::path::Path;
use std::sync::Arc;

use crate::Pilot;

/// What a student has written.
#[derive(Clone)]
pub enum Contender {
    /// A program's command line, run by the shell.
    Outside(String),
    /// A script that compiles.
    Pilot(Arc<Pilot>),
    /// The name of an entry that could not be loaded. It is dropped in the first round.
    Broken(String),
}

impl Contender {
    /// A pilot's file, or the first file in a command: `bot.py` for `python3 bots/bot.py --fast`.
    pub fn name(&self) -> String {
        match self {
            Self::Outside(command) => file_in(command),
            Self::Pilot(pilot) => pilot.name().to_owned(),
            Self::Broken(name) => name.clone(),
        }
    }
}

fn file_in(command: &str) -> String {
    let words = || command.split_whitespace().map(|word| Path::new(word.trim_matches(['"', '\''])));
    let is_file = |path: &&Path| {
        let ending = path.extension().and_then(|ending| ending.to_str());
        ending.is_some_and(|ending| ending.chars().all(|c| c.is_ascii_alphabetic()))
    };
    let file = words().find(is_file).or(words().next()).and_then(Path::file_name);
    file.map_or("bot".into(), |name| name.to_string_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_named_after_its_file() {
        for (command, name) in [
            ("python3.11 -u 'bots/bot.py' --log out.txt", "bot.py"),
            ("./target/mybot --depth 3", "mybot"),
            ("", "bot"),
        ] {
            assert_eq!(Contender::Outside(command.into()).name(), name);
        }
    }
}
