//! A connection, split into the half that its own task reads and the half that its room writes.

use escape_protocol::Pipe;
use tokio::io::AsyncRead;
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio_util::either::Either;

use crate::room::WriteHalf;

/// A socket's half, or any other pipe's.
pub(super) type Reader = Either<OwnedReadHalf, Box<dyn AsyncRead + Send + Unpin>>;

/// A socket's own halves need no lock between them.
pub(super) fn socket(socket: TcpStream) -> (Reader, WriteHalf) {
    let (reader, writer) = socket.into_split();
    (Reader::Left(reader), WriteHalf::Left(writer))
}

pub(super) fn pipe(pipe: impl Pipe) -> (Reader, WriteHalf) {
    let (reader, writer) = tokio::io::split(pipe);
    (Reader::Right(Box::new(reader)), WriteHalf::Right(Box::new(writer)))
}
