//! A client's end of a connection. It keeps the snapshot up to date, echoes and pings, so that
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

use crate::greeting::ask_for;
use crate::{
    BadDelta, ClientCodec, ECHO_EVERY, Farewell, FrameError, GreetingError, RoomInfo, Scene, Seat,
    Snapshot, Text, ToClient, ToServer, VERSION, Wire, encode,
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
pub enum News {
    /// [`Connection::scene`] has changed.
    Snapshot,
    /// The player has this seat.
    Seat(Seat),
    /// A ping was answered.
    Pong,
    /// The rooms that are open.
    Rooms(Vec<RoomInfo>),
    /// Lines for this player alone, in place of the last ones.
    Personal(Vec<Text>),
}

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// The server ended it, and said why.
    #[error(transparent)]
    Goodbye(Farewell),
    /// It closed or fell silent.
    #[error("The connection was lost. Check the network, and that the server still runs.")]
    Lost,
    /// A message made no sense.
    #[error("The server sent something unreadable. Check that both run the same release.")]
    Garbled,
}

/// A client's end of a connection.
pub struct Connection {
    frames: FramedRead<Box<dyn Pipe>, ClientCodec>,
    unsent: BytesMut,
    wire: Wire,
    scene: Option<Scene>,
    updates: u32,
    pulse: Interval,
    spoke: bool,
    silent_pulses: u32,
}

impl Connection {
    /// Exchanges preambles for wire 1.
    pub async fn open(pipe: impl Pipe) -> Result<Self, GreetingError> {
        Self::asking_for(Wire::FIRST, pipe).await
    }

    /// Exchanges preambles for the newest wire that both ends speak. A server that has only wire 1
    /// hangs up, which gives [`GreetingError::Version`].
    pub async fn open_newest(pipe: impl Pipe) -> Result<Self, GreetingError> {
        let mut connection = Self::asking_for(Wire::NEWEST, pipe).await?;
        match connection.frames.next().await {
            Some(Ok(ToClient::Speaks(wire))) if wire <= Wire::NEWEST => connection.wire = wire,
            _ => return Err(GreetingError::Version(VERSION)),
        }
        Ok(connection)
    }

    async fn asking_for(wire: Wire, mut pipe: impl Pipe) -> Result<Self, GreetingError> {
        ask_for(wire, &mut pipe).await?;
        let mut pulse = interval_at(Instant::now() + PULSE, PULSE);
        pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Ok(Self {
            frames: FramedRead::with_capacity(Box::new(pipe), ClientCodec::default(), 1024),
            unsent: BytesMut::new(),
            wire,
            scene: None,
            updates: 0,
            pulse,
            spoke: false,
            silent_pulses: 0,
        })
    }

    /// The room as last heard.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.scene.as_ref().map(|scene| &scene.snapshot)
    }

    /// The room as last heard, with its details.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// The wire that the two ends agreed on.
    pub fn wire(&self) -> Wire {
        self.wire
    }

    /// Queues a message for [`Self::next`] or [`Self::flush`] to write. It never waits; if the
    /// server has stopped reading, the message is dropped.
    pub fn send(&mut self, message: &ToServer) {
        if self.unsent.len() < MAX_UNSENT {
            self.unsent.extend_from_slice(&encode(&message.on(self.wire)));
            self.spoke = true;
        }
    }

    /// Writes what is queued, if that takes no more than a moment.
    pub async fn flush(&mut self) {
        let _ = timeout(Duration::from_millis(300), poll_fn(|cx| self.poll_flush(cx))).await;
    }

    /// Waits for the server to say something. Safe to cancel.
    pub async fn next(&mut self) -> Result<News, LinkError> {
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

    fn poll_next(&mut self, cx: &mut Context) -> Poll<Result<News, LinkError>> {
        loop {
            let _ = self.poll_flush(cx);
            if let Poll::Ready(frame) = self.frames.poll_next_unpin(cx) {
                self.silent_pulses = 0;
                return Poll::Ready(match frame {
                    Some(Ok(message)) => self.receive(message),
                    Some(Err(FrameError::Io(_))) | None => Err(LinkError::Lost),
                    Some(Err(_)) => Err(LinkError::Garbled),
                });
            }
            ready!(self.pulse.poll_tick(cx));
            self.silent_pulses += 1;
            if self.silent_pulses > SILENT_PULSES {
                return Poll::Ready(Err(LinkError::Lost));
            } else if !self.spoke || self.silent_pulses > 1 {
                self.send(&ToServer::Ping);
            }
            self.spoke = false;
        }
    }

    fn receive(&mut self, message: ToClient) -> Result<News, LinkError> {
        let scene = match message {
            ToClient::Delta(_) | ToClient::CompactDelta(_) | ToClient::DetailedDelta(..) => {
                self.changed_scene(message)
            }
            ToClient::Full(snapshot) => within_limits(snapshot.into()),
            ToClient::FullWithExtras(snapshot, extras) => {
                within_limits(Snapshot { extras: Some(extras), ..snapshot }.into())
            }
            ToClient::Scene(snapshot, extras, details) => {
                within_limits(Scene::new(Snapshot { extras, ..snapshot }, *details))
            }
            ToClient::Seat(seat) => return Ok(News::Seat(seat)),
            ToClient::Pong => return Ok(News::Pong),
            ToClient::Rooms(rooms) => return Ok(News::Rooms(rooms)),
            ToClient::Personal(mut lines) => {
                lines.truncate(MAX_PERSONAL_LINES);
                return Ok(News::Personal(lines));
            }
            ToClient::Goodbye(farewell) => return Err(LinkError::Goodbye(farewell)),
            ToClient::Speaks(_) => return Err(LinkError::Garbled),
        };
        self.scene = Some(scene.map_err(|BadDelta| LinkError::Garbled)?);
        self.updates = self.updates.wrapping_add(1);
        if self.updates.is_multiple_of(ECHO_EVERY) {
            self.send(&ToServer::Seen(self.updates));
        }
        Ok(News::Snapshot)
    }

    /// Takes the scene, since one that a delta did not fit is of no use.
    fn changed_scene(&mut self, delta: ToClient) -> Result<Scene, BadDelta> {
        let mut scene = self.scene.take().ok_or(BadDelta)?;
        scene.apply(delta)?;
        Ok(scene)
    }
}

fn within_limits(scene: Scene) -> Result<Scene, BadDelta> {
    let fits = scene.snapshot.is_within_limits() && scene.details.is_within_limits();
    fits.then_some(scene).ok_or(BadDelta)
}
