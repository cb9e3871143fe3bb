//! JSON over a WebSocket, with a pulse that tells each end when the other has gone.

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, close_code};
use escape_pages::messages::{Hello, Refusal, ToPage};
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout};

use crate::net::TIME_TO_JOIN;

const SILENCE: Duration = Duration::from_secs(30);
const PING_EVERY: Duration = Duration::from_secs(5);
/// A browser's own code, and that of web/link.js, since a page may not send the first.
const PAGE_CLOSED: [u16; 2] = [close_code::AWAY, 4001];
const MESSAGES_PER_SECOND: u32 = 200;
const BYTES_PER_SECOND: usize = 1 << 20;

/// The page has left, stalled, flooded or made no sense, or its room has gone.
pub(super) struct Gone;

pub(super) struct Socket {
    inner: WebSocket,
    heard: Instant,
    pinged: Instant,
    traffic: Traffic,
    page_closing: Option<oneshot::Sender<()>>,
}

/// What a page has sent in one second.
struct Traffic {
    since: Instant,
    messages: u32,
    bytes: usize,
}

impl Traffic {
    fn none() -> Self {
        Self { since: Instant::now(), messages: 0, bytes: 0 }
    }

    fn add(&mut self, bytes: usize) -> Result<(), Gone> {
        if self.since.elapsed() > Duration::from_secs(1) {
            *self = Self::none();
        }
        self.messages += 1;
        self.bytes += bytes;
        let is_flood = self.messages > MESSAGES_PER_SECOND || self.bytes > BYTES_PER_SECOND;
        if is_flood { Err(Gone) } else { Ok(()) }
    }
}

impl Socket {
    pub(super) fn new(inner: WebSocket) -> Self {
        let now = Instant::now();
        Self { inner, heard: now, pinged: now, traffic: Traffic::none(), page_closing: None }
    }

    /// Hears when the browser closes or leaves the page, or when the page is refused, after which a
    /// closing would go unseen. It fails if the socket ends otherwise.
    pub(super) fn page_closing(&mut self) -> oneshot::Receiver<()> {
        let (sender, receiver) = oneshot::channel();
        self.page_closing = Some(sender);
        receiver
    }

    pub(super) async fn hello(&mut self) -> Result<Hello, Gone> {
        let text = timeout(TIME_TO_JOIN, self.receive()).await.map_err(|_| Gone)??;
        serde_json::from_str(&text).map_err(|_| Gone)
    }

    /// Safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<String, Gone> {
        loop {
            let message = self.inner.recv().await.and_then(Result::ok).ok_or(Gone)?;
            self.heard = Instant::now();
            if matches!(&message, Message::Close(Some(frame)) if PAGE_CLOSED.contains(&frame.code))
            {
                self.note_closing();
            }
            let is_text = matches!(message, Message::Text(_));
            let bytes = message.into_data();
            self.traffic.add(bytes.len())?;
            if is_text {
                return String::from_utf8(bytes.into()).map_err(|_| Gone);
            }
        }
    }

    pub(super) async fn send(&mut self, message: impl Into<ToPage>) -> Result<(), Gone> {
        // A browser answers pings even from a tab whose timers it has put to sleep.
        if self.pinged.elapsed() > PING_EVERY {
            self.pinged = Instant::now();
            self.write(Message::Ping(Default::default())).await?;
        }
        let text = serde_json::to_string(&message.into()).expect("messages are plain data");
        self.write(Message::text(text)).await
    }

    pub(super) async fn refuse(&mut self, why: impl Into<Refusal>) -> Result<(), Gone> {
        self.note_closing();
        self.send(ToPage::Refused(why.into())).await
    }

    fn note_closing(&mut self) {
        if let Some(closing) = self.page_closing.take() {
            let _ = closing.send(());
        }
    }

    async fn write(&mut self, message: Message) -> Result<(), Gone> {
        let time_limit = SILENCE.checked_sub(self.heard.elapsed()).ok_or(Gone)?;
        timeout(time_limit, self.inner.send(message)).await.ok().and_then(Result::ok).ok_or(Gone)
    }
}
