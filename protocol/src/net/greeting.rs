//! The fixed preamble that comes before any bincode. Each end sends its version, and goes on only
//! if the other has the same.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

/// Goes up with every release that changes a message.
pub const VERSION: u16 = 3;

/// `0` stands for a digit of the version. The line ending makes a web server answer at once.
const SHAPE: &[u8; 12] = b"ESCAPE 000\r\n";

/// Why two ends could not begin.
#[derive(Debug, thiserror::Error)]
pub enum GreetingError {
    /// Its first bytes were not a preamble.
    #[error("the other end does not speak the Escape protocol")]
    NotEscape,
    /// It speaks this other version.
    #[error("the other end speaks version {0}, and this end version {VERSION}")]
    Version(u16),
    /// The connection failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What each end says first.
pub fn greeting() -> String {
    format!("ESCAPE {VERSION:03}\r\n")
}

/// Sends our preamble and checks theirs, giving up at the first wrong byte.
pub async fn greet(pipe: &mut (impl AsyncRead + AsyncWrite + Unpin)) -> Result<(), GreetingError> {
    pipe.write_all(greeting().as_bytes()).await?;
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
    match digits.fold(0, |number, digit| number * 10 + u16::from(digit - b'0')) {
        VERSION => Ok(()),
        other => Err(GreetingError::Version(other)),
    }
}
