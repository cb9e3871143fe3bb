//! A client's end of a connection. It keeps the scene up to date, echoes and pings, so that
//! players, bots, doors and load tests all behave alike.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::{Buf, BytesMut};
use futures_util::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};
use tokio_util::codec::FramedRead;

use crate::{
    Ack, Challenge, Cipher, ClientCodec, CodeGroup, DisconnectReason, ECHO_EVERY, FrameError,
    GreetingError, MAX_CHALLENGES, Receipt, RoomInfo, Scene, Sealer, Seat, ServerId, SessionId,
    Text, ToClient, ToServer, encode, greet,
};

const PULSE: Duration = Duration::from_secs(2);
/// Counted in pulses and not by the clock, so that waking from a suspension is not a time-out.
const SILENT_PULSES: u32 = 4;
const MAX_UNSENT: usize = 16 << 10;
const MAX_PERSONAL_LINES: usize = 8;

/// Any two-way byte stream: a socket, or an in-memory pipe.
pub trait Pipe: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin + 'static> Pipe for T {}

/// What a server has just said.
#[derive(Debug, PartialEq, Eq)]
pub enum Incoming {
    /// [`Connection::scene`] has changed.
    Scene,
    /// The player has this seat.
    Seat(Seat),
    /// A ping was answered.
    Pong,
    /// The rooms that are open.
    Rooms(Vec<RoomInfo>),
    /// Lines for this player alone, in place of the last ones.
    Personal(Vec<Text>),
    /// Whether the server now finds this player's link poor.
    PoorLink(bool),
    /// What became of a hand-in.
    Receipt(Receipt),
}

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// The server ended it, and said why.
    #[error(transparent)]
    Goodbye(DisconnectReason),
    /// It closed or fell silent.
    #[error("The connection was lost. Check the network, and that the server still runs.")]
    Lost,
    /// A message made no sense.
    #[error("The server sent something unreadable. Check that both run the same release.")]
    Garbled,
}

impl LinkError {
    /// Whether the seat is still held, so that the cure is to [`redial`](crate::redial) and rejoin.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::Lost | Self::Goodbye(DisconnectReason::Interrupted))
    }
}

/// A client's end of a connection.
pub struct Connection {
    frames: FramedRead<Box<dyn Pipe>, ClientCodec>,
    sealer: Sealer,
    session: SessionId,
    server: Option<ServerId>,
    /// From a request to come in, until it has been proved.
    code: Option<Text>,
    /// Sealed.
    unsent: BytesMut,
    scene: Option<Scene>,
    ack: Option<Ack>,
    /// Heard ahead of its scene.
    next_ack: Option<Ack>,
    updates: u32,
    pulse: Interval,
    spoke: bool,
    silent_pulses: u32,
}

impl Connection {
    /// Greets the server, on a pipe that never leaves this machine and so is not encrypted.
    pub async fn open(mut pipe: impl Pipe) -> Result<Self, GreetingError> {
        greet(&mut pipe).await?;
        Ok(Self::over(Box::new(pipe), Cipher::default()))
    }

    /// For a pipe that has been greeted.
    pub(super) fn over(pipe: Box<dyn Pipe>, cipher: Cipher) -> Self {
        let Cipher { sealer, opener, session, server } = cipher;
        let mut pulse = interval_at(Instant::now() + PULSE, PULSE);
        pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self {
            frames: FramedRead::with_capacity(pipe, ClientCodec::new(opener), 1024),
            sealer,
            session,
            server,
            code: None,
            unsent: BytesMut::new(),
            scene: None,
            ack: None,
            next_ack: None,
            updates: 0,
            pulse,
            spoke: false,
            silent_pulses: 0,
        }
    }

    /// Whether both have reached a server with the same key. A seat's token is for no other.
    pub fn has_same_server_as(&self, other: &Self) -> bool {
        self.server == other.server
    }

    /// The room as last heard.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// What came with the latest scene about the player's turns.
    pub fn ack(&self) -> Option<Ack> {
        self.ack
    }

    /// Queues a message for [`Self::next`] or [`Self::flush`] to write. It never waits; if the
    /// server has stopped reading, the message is dropped.
    pub fn send(&mut self, message: &ToServer) {
        if let Some(code) = message.code() {
            self.code = Some(code.clone());
            self.queue(&ToServer::Claim(CodeGroup::of(code)));
        }
        if self.unsent.len() < MAX_UNSENT {
            self.queue(message);
        }
    }

    /// However much is waiting, so the caller must keep to a bound of its own.
    pub(super) fn queue(&mut self, message: &ToServer) {
        self.unsent.extend_from_slice(&self.sealer.seal(&encode(message)));
        self.spoke = true;
    }

    /// Only once, so that a false server gets no more tries at the code.
    fn prove_code(&mut self, challenges: &[Challenge]) -> Option<()> {
        let code = self.code.take().filter(|_| challenges.len() <= MAX_CHALLENGES)?;
        for challenge in challenges {
            self.queue(&ToServer::Proof(challenge.answer(&code, self.session)?));
        }
        Some(())
    }

    /// Writes what is queued, if that takes no more than a moment.
    pub async fn flush(&mut self) {
        let _ = timeout(Duration::from_millis(300), poll_fn(|cx| self.poll_flush(cx))).await;
    }

    /// Waits for the server to say something. Safe to cancel.
    pub async fn next(&mut self) -> Result<Incoming, LinkError> {
        poll_fn(|cx| self.poll_next(cx)).await
    }

    /// A failed write is left for the reader to report, as a goodbye may still be waiting there.
    fn poll_flush(&mut self, cx: &mut Context) -> Poll<()> {
        while !self.unsent.is_empty() {
            match ready!(Pin::new(self.frames.get_mut()).poll_write(cx, &self.unsent)) {
                Ok(written @ 1..) => self.unsent.advance(written),
                _ => self.unsent.clear(),
            }
        }
        Poll::Ready(())
    }

    fn poll_next(&mut self, cx: &mut Context) -> Poll<Result<Incoming, LinkError>> {
        loop {
            let _ = self.poll_flush(cx);
            if let Poll::Ready(frame) = self.frames.poll_next_unpin(cx) {
                self.silent_pulses = 0;
                let heard = match frame {
                    Some(Ok(message)) => self.receive(message),
                    Some(Err(FrameError::Io(_))) | None => Err(LinkError::Lost),
                    Some(Err(_)) => Err(LinkError::Garbled),
                };
                match heard.transpose() {
                    Some(heard) => return Poll::Ready(heard),
                    None => continue,
                }
            }
            ready!(self.pulse.poll_tick(cx));
            self.silent_pulses += 1;
            if self.silent_pulses > SILENT_PULSES {
                return Poll::Ready(Err(LinkError::Lost));
            } else if !self.spoke || self.silent_pulses > 1 {
                self.send(&ToServer::Ping { delay_ms: None });
            }
            self.spoke = false;
        }
    }

    /// `None` if there is nothing to tell until the next message.
    fn receive(&mut self, message: ToClient) -> Result<Option<Incoming>, LinkError> {
        let scene = match message {
            // A scene that a delta did not fit is of no use, so it is taken and not put back.
            ToClient::Delta(delta) => {
                self.scene.take().and_then(|mut scene| delta.apply(&mut scene).ok().map(|()| scene))
            }
            ToClient::Scene(scene) => scene.is_within_limits().then_some(*scene),
            ToClient::Ack(ack) => {
                self.next_ack = Some(ack);
                return Ok(None);
            }
            ToClient::Seat(seat) => return Ok(Some(Incoming::Seat(seat))),
            ToClient::Pong => return Ok(Some(Incoming::Pong)),
            ToClient::Rooms(rooms) => return Ok(Some(Incoming::Rooms(rooms))),
            ToClient::PoorLink(is_poor) => return Ok(Some(Incoming::PoorLink(is_poor))),
            ToClient::Personal(mut lines) => {
                lines.truncate(MAX_PERSONAL_LINES);
                return Ok(Some(Incoming::Personal(lines)));
            }
            ToClient::Goodbye(reason) => return Err(LinkError::Goodbye(reason)),
            ToClient::Receipt(receipt) => return Ok(Some(Incoming::Receipt(receipt))),
            ToClient::Challenges(challenges) => {
                return self.prove_code(&challenges).map(|()| None).ok_or(LinkError::Garbled);
            }
        };
        self.scene = Some(scene.ok_or(LinkError::Garbled)?);
        self.ack = self.next_ack.take();
        self.updates = self.updates.wrapping_add(1);
        if self.updates.is_multiple_of(ECHO_EVERY) {
            self.send(&ToServer::Seen(self.updates));
        }
        Ok(Some(Incoming::Scene))
    }
}
