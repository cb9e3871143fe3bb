//! A connection as its room holds it. The room writes straight to the socket, which saves waking
//! a task per player per round, and never waits for it.

use std::future::poll_fn;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use escape_protocol::{
    Ack, Command, DisconnectReason, KeyPress, Scene, SeatId, ToClient, ToServer, encode,
};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, OptionFuture};
use futures_util::task::AtomicWaker;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::sync::mpsc::error::TrySendError;
use tokio::time::Instant;

use super::host::Ticket;
use super::writer::Writer;
use crate::tasks::Tasks;

/// How long a connection that is closing gets for its last words.
pub(crate) const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LinkId(u64);

/// What a connection's reader has for its room.
pub(super) enum RoomMessage {
    /// With when it came, since the room reads it only when a round is due.
    Press(LinkId, KeyPress, Instant),
    /// A bot's answer to that round.
    Answer(LinkId, u32, Command),
    /// Boxed, since a queue keeps space for dozens of messages.
    Message(LinkId, Box<ToServer>),
    HungUp(LinkId, Option<DisconnectReason>),
}

/// Waits for space in a room's queue. Boxed, since nearly no message has to.
type Posting = OptionFuture<BoxFuture<'static, ()>>;

/// Where a room takes messages.
#[derive(Clone)]
pub(crate) struct Mailbox {
    pub(super) messages: mpsc::Sender<RoomMessage>,
    /// Commands have a queue of their own, which a ticking room reads only when a round is due.
    /// Waking it for each one would cost as much as the round does.
    pub(super) commands: mpsc::Sender<RoomMessage>,
}

/// What a connection's reader and its room both see.
#[derive(Default)]
struct Shared {
    /// Changes when the player is moved.
    route: Mutex<Option<Mailbox>>,
    /// The client's latest echo. The room looks when it next writes, so an echo wakes nobody.
    seen: AtomicU32,
    /// Whether either end has let go.
    is_cut: AtomicBool,
    reader: AtomicWaker,
}

impl Shared {
    fn cut(&self) {
        self.is_cut.store(true, Ordering::Release);
        self.reader.wake();
    }

    fn is_cut(&self) -> bool {
        self.is_cut.load(Ordering::Acquire)
    }
}

/// The reader's or the room's hold on it. Dropping either cuts the connection.
#[derive(Default)]
struct End(Arc<Shared>);

impl Deref for End {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.cut();
    }
}

/// The way from a connection's reader to its room.
pub(crate) struct Uplink {
    id: LinkId,
    shared: End,
}

impl Uplink {
    /// Unless a room has already claimed the connection.
    pub(crate) fn route_first(&self, mailbox: Mailbox) {
        self.shared.route.lock().get_or_insert(mailbox);
    }

    pub(crate) fn saw(&self, updates: u32) {
        self.shared.seen.store(updates, Ordering::Relaxed);
    }

    /// Done at once, unless the room's queue is full.
    pub(crate) fn pass(&self, message: ToServer, came: Instant) -> Posting {
        let message = match message {
            ToServer::Command(press) => RoomMessage::Press(self.id, press, came),
            ToServer::Answer { round, command } => RoomMessage::Answer(self.id, round, command),
            other => RoomMessage::Message(self.id, Box::new(other)),
        };
        self.post(message)
    }

    /// Resolves when the room has let go of the connection.
    pub(crate) async fn cut(&self) {
        poll_fn(|cx| {
            self.shared.reader.register(cx.waker());
            if self.shared.is_cut() { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }

    pub(crate) async fn hang_up(&self, reason: Option<DisconnectReason>) {
        self.shared.cut();
        self.post(RoomMessage::HungUp(self.id, reason)).await;
    }

    fn post(&self, message: RoomMessage) -> Posting {
        let route = self.shared.route.lock();
        let Some(mailbox) = &*route else { return None.into() };
        let queue = match message {
            RoomMessage::Press(..) | RoomMessage::Answer(..) => &mailbox.commands,
            RoomMessage::Message(..) | RoomMessage::HungUp(..) => &mailbox.messages,
        };
        let Err(TrySendError::Full(message)) = queue.try_send(message) else { return None.into() };
        let queue = queue.clone();
        Some(async move { _ = queue.send(message).await }.boxed()).into()
    }
}

/// It keeps a copy of the last echo that it saw, since following the pointer misses the cache.
pub(crate) struct Link {
    pub(super) id: LinkId,
    /// `None` for a watcher.
    pub(super) seat: Option<SeatId>,
    /// For a watcher who was let in by the class's door, and stays only while it would let them in.
    pub(super) ticket: Option<Box<Ticket>>,
    /// Deltas would not fit what the client has, so it is owed a full scene.
    pub(super) stale: bool,
    /// In fog, what this player was last shown in place of the room's common scene.
    pub(super) own_view: Option<Box<Scene>>,
    /// Whether the client is showing personal lines, and so must be told when there are none.
    pub(super) has_personal: bool,
    /// To go with the next update.
    pub(super) ack: Option<Ack>,
    /// As the client was last told.
    pub(super) is_poor: bool,
    writer: Writer,
    /// What the socket would not take yet.
    unsent: Vec<u8>,
    updates: u32,
    seen: u32,
    shared: End,
}

impl Link {
    pub(crate) fn new(writer: Writer) -> (Self, Uplink) {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let id = LinkId(SERIAL.fetch_add(1, Ordering::Relaxed));
        let uplink = Uplink { id, shared: End::default() };
        let link = Self {
            id,
            seat: None,
            ticket: None,
            stale: true,
            own_view: None,
            has_personal: false,
            ack: None,
            is_poor: false,
            writer,
            unsent: Vec::new(),
            updates: 0,
            seen: 0,
            shared: End(uplink.shared.0.clone()),
        };
        (link, uplink)
    }

    /// Has the connection's messages sent to `mailbox`. `false` if it has already hung up.
    pub(super) fn route_to(&mut self, mailbox: &Mailbox) -> bool {
        *self.shared.route.lock() = Some(mailbox.clone());
        self.stale = true;
        self.own_view = None;
        self.ack = None;
        self.is_poor = false;
        !self.shared.is_cut()
    }

    /// Scenes and deltas that the client has not echoed.
    pub(super) fn unseen(&self) -> u32 {
        self.updates.wrapping_sub(self.shared.seen.load(Ordering::Relaxed))
    }

    /// Looks at the latest echo only when the one before it is too old.
    pub(super) fn is_behind(&mut self, window: u32) -> bool {
        if self.updates.wrapping_sub(self.seen) > window {
            self.seen = self.shared.seen.load(Ordering::Relaxed);
        }
        self.updates.wrapping_sub(self.seen) > window
    }

    pub(super) fn is_backed_up(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub(super) fn warm_up(&self) {
        self.writer.warm_up();
    }

    pub(super) fn send_update(&mut self, frame: &[u8]) {
        self.updates = self.updates.wrapping_add(1);
        match self.ack.take() {
            // In one write, since a write is most of what a player costs.
            Some(ack) => {
                let mut frames = encode(&ToClient::Ack(ack));
                frames.extend_from_slice(frame);
                self.send(&frames);
            }
            None => self.send(frame),
        }
    }

    pub(super) fn send(&mut self, frame: &[u8]) {
        let mut sealed = &*self.writer.seal(frame);
        if self.unsent.is_empty() {
            // The driver polls with a real waker if anything is left over.
            let cx = &mut Context::from_waker(Waker::noop());
            sealed = &sealed[self.writer.write_some(cx, sealed)..];
        }
        self.unsent.extend_from_slice(sealed);
    }

    /// Writes on at the backlog; `true` once it has gone.
    pub(super) fn flush(&mut self, cx: &mut Context) -> bool {
        let mut unsent = std::mem::take(&mut self.unsent);
        while !unsent.is_empty()
            && let written @ 1.. = self.writer.write_some(cx, &unsent)
        {
            unsent.drain(..written);
        }
        // A backlog's buffer is given back, as most connections never need another.
        unsent.shrink_to_fit();
        self.unsent = unsent;
        self.unsent.is_empty()
    }

    /// Says why, in the background, and closes.
    pub(crate) fn close(self, tasks: &Tasks, reason: DisconnectReason) {
        let Self { writer, unsent, .. } = self;
        tasks.spawn(async move {
            let goodbye = ToClient::Goodbye(reason);
            let _ = tokio::time::timeout(LINGER, writer.finish(&unsent, &goodbye)).await;
        });
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;
    use tokio::net::{TcpListener, TcpStream};
    use tokio_util::either::Either;

    use super::*;

    #[tokio::test]
    async fn a_full_socket_holds_nobody_up_and_loses_nothing() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (_reader, writer) = listener.accept().await.unwrap().0.into_split();
        let (mut link, _uplink) = Link::new(Writer::new(Either::Left(writer), Default::default()));

        let frame: Vec<u8> = (0..=250).collect();
        let mut sent = Vec::new();
        while link.unsent.len() < 1 << 16 {
            link.send(&frame);
            sent.extend_from_slice(&frame);
        }

        let mut heard = vec![0; sent.len()];
        let flushed = poll_fn(|cx| if link.flush(cx) { Poll::Ready(()) } else { Poll::Pending });
        tokio::join!(flushed, client.read_exact(&mut heard)).1.unwrap();
        assert!(heard == sent);
    }

    #[test]
    fn each_end_learns_when_the_other_has_let_go() {
        let connect = || {
            let sink = Either::Right(Box::new(tokio::io::sink()) as _);
            Link::new(Writer::new(sink, Default::default()))
        };
        let (messages, _inbox) = mpsc::channel(1);
        let mailbox = Mailbox { commands: messages.clone(), messages };

        let (mut link, uplink) = connect();
        assert!(link.route_to(&mailbox));
        assert_eq!(uplink.cut().now_or_never(), None);
        drop(link);
        assert_eq!(uplink.cut().now_or_never(), Some(()));

        let (mut link, uplink) = connect();
        uplink.hang_up(None).now_or_never().unwrap();
        assert!(!link.route_to(&mailbox));
        let (mut link, _) = connect();
        assert!(!link.route_to(&mailbox));
    }
}
