//! Frames: a LEB128 length, then one bincode message. The only file that knows bincode.

use std::io;
use std::marker::PhantomData;

use bytes::{Buf, Bytes, BytesMut};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio_util::codec::Decoder;

use crate::{ToClient, ToServer};

/// The most bytes in a message to a server.
pub const MAX_CLIENT_FRAME: usize = 512;
/// Holds the largest board with the most hunters.
pub const MAX_SERVER_FRAME: usize = 2 << 20;

/// Reads what clients send.
pub type ServerCodec = Codec<ToServer, MAX_CLIENT_FRAME>;
/// Reads what a server sends.
pub type ClientCodec = Codec<ToClient, MAX_SERVER_FRAME>;

/// Why a frame could not be read.
#[derive(Debug, thiserror::Error)]
pub enum FrameError {
    /// It claims more than this many bytes.
    #[error("a frame is over the limit of {0} bytes")]
    TooLong(usize),
    /// It is no message.
    #[error("a frame holds no known message")]
    Unreadable,
    /// The connection failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A whole frame, ready to be written to any number of sockets.
pub fn encode(message: &impl Serialize) -> Bytes {
    const PREFIX: usize = 4;
    let mut frame = Vec::with_capacity(64);
    frame.resize(PREFIX, 0);
    bincode::serde::encode_into_std_write(message, &mut frame, bincode::config::standard())
        .expect("messages are plain data, and a Vec takes any number of bytes");
    let length = frame.len() - PREFIX;
    let digits = (1..PREFIX).find(|digits| length >> (7 * digits) == 0).unwrap_or(PREFIX);
    for (nth, byte) in frame[PREFIX - digits..PREFIX].iter_mut().enumerate() {
        *byte = (length >> (7 * nth)) as u8 & 0x7f | if nth + 1 < digits { 0x80 } else { 0 };
    }
    let mut frame = Bytes::from(frame);
    frame.advance(PREFIX - digits);
    frame
}

/// Reads messages of type `T` from frames of at most `LIMIT` bytes.
pub struct Codec<T, const LIMIT: usize>(PhantomData<T>);

impl<T, const LIMIT: usize> Default for Codec<T, LIMIT> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: DeserializeOwned, const LIMIT: usize> Decoder for Codec<T, LIMIT> {
    type Item = T;
    type Error = FrameError;

    fn decode(&mut self, buffer: &mut BytesMut) -> Result<Option<T>, FrameError> {
        let mut length = 0;
        let mut digits = 0;
        loop {
            let Some(&byte) = buffer.get(digits) else { return Ok(None) };
            length |= usize::from(byte & 0x7f) << (7 * digits);
            digits += 1;
            if length > LIMIT || (digits == 4 && byte >= 0x80) {
                return Err(FrameError::TooLong(LIMIT));
            } else if byte < 0x80 {
                break;
            }
        }
        let Some(body) = buffer.get(digits..digits + length) else { return Ok(None) };
        // Without a limit, bincode allocates whatever length a string claims.
        let config = bincode::config::standard().with_limit::<LIMIT>();
        match bincode::serde::decode_from_slice(body, config) {
            Ok((message, read)) if read == length => {
                buffer.advance(digits + length);
                Ok(Some(message))
            }
            _ => Err(FrameError::Unreadable),
        }
    }
}
