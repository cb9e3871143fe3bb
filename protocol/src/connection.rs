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

use crate::{
    ClientCodec, ECHO_EVERY, Farewell, FrameError, GreetingError, RoomInfo, Seat, Snapshot,
    ToClient, ToServer, encode, greet,
};

const PULSE: Duration = Duration::from_secs(2);
/// Counted in pulses and not by the clock, so that waking from a suspension is not a time-out.
const SILENT_PULSES: u32 = 4;
const MAX_UNSENT: usize = 16 << 10;

/// Any two-way byte stream: a socket, or an in-memory pipe.
pub trait Pipe: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin + 'static> Pipe for T {}

#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// [`Connection::snapshot`] has changed.
    Snapshot,
    Seat(Seat),
    Pong,
    Rooms(Vec<RoomInfo>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error(transparent)]
    Goodbye(Farewell),
    #[error("The connection was lost. Check the network, and that the server still runs.")]
    Lost,
    #[error("The server sent something unreadable. Check that both run the same release.")]
    Garbled,
}

pub struct Connection {
    frames: FramedRead<Box<dyn Pipe>, ClientCodec>,
    unsent: BytesMut,
    snapshot: Option<Snapshot>,
    updates: u32,
    pulse: Interval,
    spoke: bool,
    silent_pulses: u32,
}

impl Connection {
    /// Exchanges preambles.
    pub async fn open(mut pipe: impl Pipe) -> Result<Self, GreetingError> {
        greet(&mut pipe).await?;
        let mut pulse = interval_at(Instant::now() + PULSE, PULSE);
        pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Ok(Self {
            frames: FramedRead::with_capacity(Box::new(pipe), ClientCodec::default(), 1024),
            unsent: BytesMut::new(),
            snapshot: None,
            updates: 0,
            pulse,
            spoke: false,
            silent_pulses: 0,
        })
    }

    /// The room as last heard.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.snapshot.as_ref()
    }

    /// Queues a message for [`Self::next`] or [`Self::flush`] to write. It never waits; if the
    /// server has stopped reading, the message is dropped.
    pub fn send(&mut self, message: &ToServer) {
        if self.unsent.len() < MAX_UNSENT {
            self.unsent.extend_from_slice(&encode(message));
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
        match message {
            ToClient::Delta(delta) => {
                let snapshot = self.snapshot.as_mut().ok_or(LinkError::Garbled)?;
                if snapshot.apply(delta).is_err() {
                    self.snapshot = None;
                    return Err(LinkError::Garbled);
                }
            }
            ToClient::Full(snapshot) if snapshot.is_within_limits() => {
                self.snapshot = Some(snapshot);
            }
            ToClient::FullWithExtras(snapshot, extras) => {
                return self.receive(ToClient::Full(Snapshot { extras: Some(extras), ..snapshot }));
            }
            ToClient::Full(_) => return Err(LinkError::Garbled),
            ToClient::Seat(seat) => return Ok(News::Seat(seat)),
            ToClient::Pong => return Ok(News::Pong),
            ToClient::Rooms(rooms) => return Ok(News::Rooms(rooms)),
            ToClient::Goodbye(farewell) => return Err(LinkError::Goodbye(farewell)),
        }
        self.updates = self.updates.wrapping_add(1);
        if self.updates.is_multiple_of(ECHO_EVERY) {
            self.send(&ToServer::Seen(self.updates));
        }
        Ok(News::Snapshot)
    }
}
