//! The half of a connection that its room writes to.

use std::borrow::Cow;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use escape_protocol::{Sealer, ToClient, encode};
use socket2::SockRef;
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::net::tcp::OwnedWriteHalf;
use tokio_util::either::Either;

/// A socket's half, or any other pipe's.
pub(crate) type WriteHalf = Either<OwnedWriteHalf, Box<dyn AsyncWrite + Send + Unpin>>;

pub(crate) struct Writer {
    half: WriteHalf,
    sealer: Sealer,
}

impl Writer {
    pub(crate) fn new(half: WriteHalf, sealer: Sealer) -> Self {
        Self { half, sealer }
    }

    /// For a connection that no room has yet, and that can be waited for.
    pub(crate) async fn say(&mut self, message: &ToClient) -> io::Result<()> {
        self.half.write_all(&self.sealer.seal(&encode(message))).await
    }

    /// Writes `backlog`, which is sealed, and then `message`, and closes.
    pub(super) async fn finish(mut self, backlog: &[u8], message: &ToClient) -> io::Result<()> {
        self.half.write_all(backlog).await?;
        self.say(message).await?;
        self.half.shutdown().await
    }

    pub(super) fn seal<'a>(&mut self, frames: &'a [u8]) -> Cow<'a, [u8]> {
        self.sealer.seal(frames)
    }

    /// Brings a socket into the cache. Done for a whole room at once, the misses overlap, whereas
    /// each write would wait for its own.
    pub(super) fn warm_up(&self) {
        if let Either::Left(socket) = &self.half {
            std::hint::black_box(SockRef::from(socket.as_ref()));
        }
    }

    /// How many of the sealed bytes were taken at once. A broken socket swallows everything; its
    /// reader will hang up.
    pub(super) fn write_some(&mut self, cx: &mut Context, bytes: &[u8]) -> usize {
        // A socket nearly always has room, and asking tokio first costs a cache miss for each
        // player.
        if let Either::Left(socket) = &self.half
            && let Ok(written) = SockRef::from(socket.as_ref()).send(bytes)
        {
            return written;
        }
        match Pin::new(&mut self.half).poll_write(cx, bytes) {
            Poll::Ready(written) => written.unwrap_or(bytes.len()),
            Poll::Pending => 0,
        }
    }
}
