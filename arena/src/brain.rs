//! One face for outside bots and pilots, in headless matches and live rooms alike.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use escape_game::Command;

use crate::Pilot;
use crate::briefing::{Briefing, Message};
use crate::outside::OutsideBot;
use crate::pilot::Flight;
use crate::trace::{Ending, Positions};
use crate::voice::Voice;

/// A student's entry.
#[derive(Clone)]
pub enum Contender {
    /// A command line, run by the shell.
    Outside(String),
    Pilot(Arc<Pilot>),
    /// The name of an entry that could not be loaded. It is dropped in the first round.
    Broken(String),
}

impl Contender {
    /// A pilot's file, or the first file in a command: `bot.py` for `python3 bots/bot.py --fast`.
    pub fn name(&self) -> String {
        let command = match self {
            Self::Pilot(pilot) => return pilot.name().to_owned(),
            Self::Broken(name) => return name.clone(),
            Self::Outside(command) => command,
        };
        let words =
            || command.split_whitespace().map(|word| Path::new(word.trim_matches(['"', '\''])));
        let is_file = |path: &&Path| {
            let ending = path.extension().and_then(|ending| ending.to_str());
            ending.is_some_and(|ending| ending.chars().all(|c| c.is_ascii_alphabetic()))
        };
        let file = words().find(is_file).or(words().next()).and_then(Path::file_name);
        file.map_or("bot".into(), |name| name.to_string_lossy().into_owned())
    }
}

/// How long an outside bot is waited for. `None` is for ever, which suits a debugger.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// For its first answer.
    pub start: Option<Duration>,
    pub round: Option<Duration>,
}

impl Default for Patience {
    fn default() -> Self {
        Self { start: Some(Duration::from_secs(10)), round: Some(Duration::from_secs(1)) }
    }
}

/// A contender that will give no more commands in this match.
pub(crate) struct Dropped;

/// A contender in one match.
pub(crate) enum Brain {
    Outside(Box<OutsideBot>),
    Pilot(Box<Flight>),
    Gone,
}

impl Brain {
    /// Does not wait, so that bots start in parallel.
    pub(crate) fn start(contender: &Contender, voice: Arc<Voice>, patience: Patience) -> Self {
        match contender {
            Contender::Pilot(pilot) => Self::Pilot(Box::new(Flight::new(pilot.clone(), voice))),
            Contender::Broken(_) => Self::Gone,
            Contender::Outside(command) => OutsideBot::spawn(command, voice, patience)
                .map_or(Self::Gone, |bot| Self::Outside(Box::new(bot))),
        }
    }

    pub(crate) fn brief(&mut self, briefing: &Briefing) {
        if let Self::Outside(bot) = self {
            bot.tell(&briefing.message());
        }
    }

    pub(crate) async fn ask(
        &mut self,
        briefing: &Briefing,
        positions: &Arc<Positions>,
    ) -> Result<Option<Command>, Dropped> {
        let answer = match self {
            Self::Outside(bot) => bot.ask(positions).await,
            Self::Pilot(flight) => flight.ask(briefing, positions).await,
            Self::Gone => Err(Dropped),
        };
        if answer.is_err() {
            *self = Self::Gone;
        }
        answer
    }

    pub(crate) async fn end(self, last: &Positions, ending: &Ending) {
        if let Self::Outside(mut bot) = self {
            bot.tell(&Message::Round(last));
            bot.tell(&Message::End(ending));
            bot.wind_down().await;
        }
    }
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
