//! What a bot is told. All of it is read from a [`Scene`](escape_protocol::Scene), in headless
//! matches too, so a bot hears the same wherever it plays and nothing that a person could not see.

mod briefing;
mod lineup;

use serde::Serialize;

pub(crate) use self::briefing::Briefing;
pub(crate) use self::lineup::Lineup;
use crate::trace::{Frame, Results};

/// The JSON lines of `docs/bots.md`.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Message<'a> {
    Start(&'a Briefing),
    Round(&'a Frame),
    End(&'a Results),
}
