//! What a page says during a race.

use escape_protocol::{Command, KeyPress, ToServer};
use serde::Deserialize;

/// What a page that steers says. The fields are those of [`KeyPress`].
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Steer {
    Key {
        #[cfg_attr(test, ts(type = "Command"))]
        command: Command,
        round: u32,
        serial: u8,
        delay_ms: Option<u16>,
    },
    Ping {
        delay_ms: Option<u16>,
    },
}

impl From<Steer> for ToServer {
    fn from(steer: Steer) -> Self {
        match steer {
            Steer::Key { command, round, serial, delay_ms } => {
                Self::Command(KeyPress { serial, delay_ms, ..KeyPress::new(command, round) })
            }
            Steer::Ping { delay_ms } => Self::Ping { delay_ms },
        }
    }
}

/// What the play page means by `text`.
pub fn from_player(text: &str) -> Option<ToServer> {
    match text {
        "ready" => Some(ToServer::Ready),
        "leave" => Some(ToServer::Leave),
        _ => serde_json::from_str::<Steer>(text).ok().map(Into::into),
    }
}
