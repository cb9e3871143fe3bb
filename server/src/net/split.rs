//! A connection, split into the half that its own task reads and the half that its room writes.

use escape_protocol::Pipe;
use tokio::io::AsyncRead;
use tokio::net::TcpStream;

use crate::room::WriteHalf;

pub(super) type Reader = Box<dyn AsyncRead + Send + Unpin>;

/// A socket's own halves need no lock between them.
pub(super) fn socket(socket: TcpStream) -> (Reader, WriteHalf) {
    let (reader, writer) = socket.into_split();
    (Box::new(reader), WriteHalf::Left(writer))
}

pub(super) fn pipe(pipe: impl Pipe) -> (Reader, WriteHalf) {
    let (reader, writer) = tokio::io::split(pipe);
    (Box::new(reader), WriteHalf::Right(Box::new(writer)))
}
