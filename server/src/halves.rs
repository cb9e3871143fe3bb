//! A connection, split into the half that its own task reads and the half that its room writes.

use std::pin::Pin;
use std::task::{Context, Poll};

use escape_protocol::Pipe;
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;
use tokio_util::either::Either;

pub(crate) type Reader = Box<dyn AsyncRead + Send + Unpin>;
pub(crate) type Writer = Either<OwnedWriteHalf, Box<dyn AsyncWrite + Send + Unpin>>;

/// A socket's own halves need no lock between them.
pub(crate) fn of_socket(socket: TcpStream) -> (Reader, Writer) {
    let (reader, writer) = socket.into_split();
    (Box::new(reader), Either::Left(writer))
}

pub(crate) fn of_pipe(pipe: impl Pipe) -> (Reader, Writer) {
    let (reader, writer) = tokio::io::split(pipe);
    (Box::new(reader), Either::Right(Box::new(writer)))
}

/// How many bytes were taken at once. A broken socket swallows everything; its reader will hang up.
pub(crate) fn write_some(writer: &mut Writer, cx: &mut Context, bytes: &[u8]) -> usize {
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
