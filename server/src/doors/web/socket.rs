//! JSON over a WebSocket, with a pulse that tells each end when the other has gone.

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use escape_protocol::{Farewell, Text, Token};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, timeout};

use super::frame::{Frame, Ground};
use crate::connection::TIME_TO_JOIN;

const SILENCE: Duration = Duration::from_secs(30);
const MESSAGES_PER_SECOND: u32 = 200;

/// A page's first message.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Hello {
    pub(super) name: String,
    pub(super) room: Option<String>,
    pub(super) code: Option<Text>,
    pub(super) token: Option<Token>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum ToPage<'a> {
    Seat {
        id: u32,
        token: Token,
        extra_lives: u16,
    },
    Board(Ground<'a>),
    Room(Frame<'a>),
    Class(&'a super::projector::Class),
    Pulse,
    /// `ask` is what the page should ask for before trying again: `code`, `name` or nothing.
    Refused {
        message: String,
        ask: Option<&'static str>,
    },
}

impl From<Farewell> for ToPage<'_> {
    fn from(farewell: Farewell) -> Self {
        let message = match farewell {
            Farewell::RoomFull => "The room is full. Ask the teacher for another.".into(),
            other => other.to_string(),
        };
        Self::Refused { message, ask: farewell.wants_code().then_some("code") }
    }
}

/// Every method gives `None` once the page is gone, stalled or flooding.
pub(super) struct Socket {
    inner: WebSocket,
    heard: Instant,
    pinged: Instant,
    /// A second, and the messages in it.
    rate: (Instant, u32),
}

impl Socket {
    pub(super) fn new(inner: WebSocket) -> Self {
        let now = Instant::now();
        Self { inner, heard: now, pinged: now, rate: (now, 0) }
    }

    pub(super) async fn hello(&mut self) -> Option<Hello> {
        serde_json::from_str(&timeout(TIME_TO_JOIN, self.receive()).await.ok()??).ok()
    }

    /// Safe to cancel.
    pub(super) async fn receive(&mut self) -> Option<String> {
        loop {
            let message = self.inner.recv().await?.ok()?;
            self.heard = Instant::now();
            let (second, count) = self.rate;
            self.rate = if self.heard - second > Duration::from_secs(1) {
                (self.heard, 1)
            } else {
                (second, count + 1)
            };
            match message {
                _ if self.rate.1 > MESSAGES_PER_SECOND => return None,
                Message::Text(text) => return Some(text.to_string()),
                _ => {}
            }
        }
    }

    pub(super) async fn send(&mut self, message: &ToPage<'_>) -> Option<()> {
        // A browser answers pings even from a tab whose timers it has put to sleep.
        if self.pinged.elapsed() > SILENCE / 6 {
            self.pinged = Instant::now();
            self.write(Message::Ping(Default::default())).await?;
        }
        self.write(Message::text(serde_json::to_string(message).ok()?)).await
    }

    async fn write(&mut self, message: Message) -> Option<()> {
        timeout(SILENCE.checked_sub(self.heard.elapsed())?, self.inner.send(message))
            .await
            .ok()?
            .ok()
    }
}
