//! The fixed preamble that comes before any bincode, and how the two ends agree on a wire.
//!
//! A server always greets with 001, as a client of wire 1 refuses any other number. A newer client
//! greets with the newest wire that it speaks, and is told in [`ToClient::Speaks`] which one the
//! connection will use. A server of wire 1 hangs up instead, and the client dials again with 001.

use std::{fmt, io};

use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use crate::{ToClient, encode};

/// The number in a server's preamble, which stays the same however the wire grows.
pub const VERSION: u16 = 1;

/// `0` stands for a digit of the version. The line ending makes a web server answer at once.
const SHAPE: &[u8; 12] = b"ESCAPE 000\r\n";

/// A version of the wire. Each has all the messages of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Wire(u16);

impl Wire {
    /// Snapshots and deltas.
    pub const FIRST: Self = Self(VERSION);
    /// Adds [`Details`](crate::Details) to every snapshot.
    pub const DETAILED: Self = Self(2);
    /// The newest that this release speaks.
    pub const NEWEST: Self = Self::DETAILED;
}

impl fmt::Display for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why two ends could not begin.
#[derive(Debug, thiserror::Error)]
pub enum GreetingError {
    /// Its first bytes were not a preamble.
    #[error("the other end does not speak the Escape protocol")]
    NotEscape,
    /// It speaks this version, and not the one that was asked for.
    #[error("the other end speaks version {0}, and this end version {VERSION}")]
    Version(u16),
    /// The connection failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Sends the preamble of wire 1 and checks theirs, giving up at the first wrong byte.
pub async fn greet(pipe: &mut (impl AsyncRead + AsyncWrite + Unpin)) -> Result<(), GreetingError> {
    ask_for(Wire::FIRST, pipe).await
}

/// A client's half of the greeting.
pub(crate) async fn ask_for(
    wire: Wire,
    pipe: &mut (impl AsyncRead + AsyncWrite + Unpin),
) -> Result<(), GreetingError> {
    match exchange(wire, pipe).await? {
        Wire::FIRST => Ok(()),
        Wire(other) => Err(GreetingError::Version(other)),
    }
}

/// A server's half of the greeting. Gives the newest wire that both ends speak.
pub async fn greet_client(
    pipe: &mut (impl AsyncRead + AsyncWrite + Unpin),
) -> Result<Wire, GreetingError> {
    let asked = exchange(Wire::FIRST, pipe).await?;
    if asked < Wire::FIRST {
        return Err(GreetingError::Version(asked.0));
    }
    let agreed = asked.min(Wire::NEWEST);
    if asked > Wire::FIRST {
        pipe.write_all(&encode(&ToClient::Speaks(agreed))).await?;
    }
    Ok(agreed)
}

/// Sends our preamble, and gives the number in theirs.
async fn exchange(
    ours: Wire,
    pipe: &mut (impl AsyncRead + AsyncWrite + Unpin),
) -> Result<Wire, GreetingError> {
    pipe.write_all(format!("ESCAPE {ours:03}\r\n").as_bytes()).await?;
    let mut theirs = [0; SHAPE.len()];
    let mut filled = 0;
    while filled < SHAPE.len() {
        let read = pipe.read(&mut theirs[filled..]).await?;
        filled += read;
        let fits =
            |(&got, &shape): (&u8, &u8)| got == shape || shape == b'0' && got.is_ascii_digit();
        if read == 0 || !theirs[..filled].iter().zip(SHAPE).all(fits) {
            return Err(GreetingError::NotEscape);
        }
    }
    let digits = theirs[7..10].iter();
    Ok(Wire(digits.fold(0, |number, digit| number * 10 + u16::from(digit - b'0'))))
}
