//! The half of a connection that its room writes to.

use std::pin::Pin;
use std::task::{Context, Poll};

use socket2::SockRef;
use tokio::io::AsyncWrite;
use tokio::net::tcp::OwnedWriteHalf;
use tokio_util::either::Either;

/// A socket's half, or any other pipe's.
pub(crate) type Writer = Either<OwnedWriteHalf, Box<dyn AsyncWrite + Send + Unpin>>;

/// Brings a socket into the cache. Done for a whole room at once, the misses overlap, whereas each
/// write would wait for its own.
pub(super) fn warm_up(writer: &Writer) {
    if let Either::Left(socket) = writer {
        std::hint::black_box(SockRef::from(socket.as_ref()));
    }
}

/// How many bytes were taken at once. A broken socket swallows everything; its reader will hang up.
pub(super) fn write_some(writer: &mut Writer, cx: &mut Context, bytes: &[u8]) -> usize {
    // A socket nearly always has room, and asking tokio first costs a cache miss for each player.
    if let Either::Left(socket) = writer
        && let Ok(written) = SockRef::from(socket.as_ref()).send(bytes)
    {
        return written;
    }
    match Pin::new(writer).poll_write(cx, bytes) {
        Poll::Ready(written) => written.unwrap_or(bytes.len()),
        Poll::Pending => 0,
    }
}
