//! Frames: a LEB128 length, then one bincode message. The only file that knows bincode.
//!
//! On a network they travel inside records: a length again, then encrypted frames and their tag.

use std::borrow::Cow;
use std::io;
use std::marker::PhantomData;
use std::ops::Range;

use bytes::{Buf, BytesMut};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio_util::codec::Decoder;

use crate::cipher::{MAX_RECORD, TAG_BYTES};
use crate::{Opener, Sealer, ToClient, ToServer};

/// Of a length.
const MAX_DIGITS: usize = 4;

/// Holds several of a round's records.
pub const SPACE_TO_READ: usize = 128;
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

/// A whole frame, ready to be sealed for any number of connections.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut frame = Vec::with_capacity(64);
    frame.resize(MAX_DIGITS, 0);
    bincode::serde::encode_into_std_write(message, &mut frame, bincode::config::standard())
        .expect("messages are plain data, and a Vec takes any number of bytes");
    let digits = digits_of(frame.len() - MAX_DIGITS);
    frame.splice(..MAX_DIGITS, digits);
    frame
}

fn digits_of(length: usize) -> impl ExactSizeIterator<Item = u8> {
    let count = (1..MAX_DIGITS).find(|count| length >> (7 * count) == 0).unwrap_or(MAX_DIGITS);
    (0..count).map(move |nth| (length >> (7 * nth)) as u8 & 0x7f | u8::from(nth + 1 < count) << 7)
}

impl Sealer {
    /// What to write for `frames`. All of it must be written, before anything that is sealed later.
    pub fn seal<'a>(&mut self, frames: &'a [u8]) -> Cow<'a, [u8]> {
        if self.is_plain() {
            return frames.into();
        }
        let mut records = Vec::with_capacity(MAX_DIGITS + frames.len() + TAG_BYTES);
        for plain in frames.chunks(MAX_RECORD - TAG_BYTES) {
            records.extend(digits_of(plain.len() + TAG_BYTES));
            self.seal_record(plain, &mut records);
        }
        records.into()
    }
}

/// Reads messages of type `T` from frames of at most `LIMIT` bytes.
pub struct Codec<T, const LIMIT: usize> {
    opener: Option<Opener>,
    /// What has been decrypted, and is not yet a whole frame.
    plain: BytesMut,
    message: PhantomData<T>,
}

impl<T, const LIMIT: usize> Default for Codec<T, LIMIT> {
    fn default() -> Self {
        Self::new(None)
    }
}

impl<T, const LIMIT: usize> Codec<T, LIMIT> {
    /// With an opener, the frames come inside records.
    pub fn new(opener: Option<Opener>) -> Self {
        Self { opener, plain: BytesMut::new(), message: PhantomData }
    }
}

impl<T: DeserializeOwned, const LIMIT: usize> Decoder for Codec<T, LIMIT> {
    type Item = T;
    type Error = FrameError;

    fn decode(&mut self, buffer: &mut BytesMut) -> Result<Option<T>, FrameError> {
        let Some(opener) = &mut self.opener else { return take_message::<T, LIMIT>(buffer) };
        loop {
            if let Some(message) = take_message::<T, LIMIT>(&mut self.plain)? {
                return Ok(Some(message));
            }
            let limit = MAX_RECORD.min(MAX_DIGITS + LIMIT + TAG_BYTES);
            let Some(record) = first_frame(buffer, limit)? else {
                // A record that met the end of the buffer would take two reads.
                let _ = buffer.try_reclaim(SPACE_TO_READ);
                return Ok(None);
            };
            let mut opened =
                opener.open(&mut buffer[record.clone()]).ok_or(FrameError::Unreadable)?;
            // Most records hold one frame, and so are never copied.
            let message =
                if self.plain.is_empty() { take_message::<T, LIMIT>(&mut opened)? } else { None };
            self.plain.extend_from_slice(opened);
            buffer.advance(record.end);
            if message.is_some() {
                return Ok(message);
            }
        }
    }
}

fn take_message<T: DeserializeOwned, const LIMIT: usize>(
    buffer: &mut (impl Buf + AsRef<[u8]>),
) -> Result<Option<T>, FrameError> {
    let Some(body) = first_frame(buffer.as_ref(), LIMIT)? else { return Ok(None) };
    // Without a limit, bincode allocates whatever length a string claims.
    let config = bincode::config::standard().with_limit::<LIMIT>();
    match bincode::serde::decode_from_slice(&buffer.as_ref()[body.clone()], config) {
        Ok((message, read)) if read == body.len() => {
            buffer.advance(body.end);
            Ok(Some(message))
        }
        _ => Err(FrameError::Unreadable),
    }
}

/// Where the body of the first frame or record is, once all of it has come.
fn first_frame(buffer: &[u8], limit: usize) -> Result<Option<Range<usize>>, FrameError> {
    let mut length = 0;
    for (digits, &byte) in (1..).zip(buffer) {
        length |= usize::from(byte & 0x7f) << (7 * (digits - 1));
        if length > limit || (digits == MAX_DIGITS && byte >= 0x80) {
            return Err(FrameError::TooLong(limit));
        } else if byte < 0x80 {
            return Ok(Some(digits..digits + length).filter(|body| body.end <= buffer.len()));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ServerKey;
    use crate::cipher::Handshake;

    fn connect() -> (Sealer, ServerCodec) {
        let (handshake, offer) = Handshake::begin().unwrap();
        let (answer, server) = ServerKey([1; 32]).answer(&offer).unwrap();
        (handshake.finish(&answer).unwrap().sealer, ServerCodec::new(server.opener))
    }

    #[test]
    fn messages_are_read_wherever_records_and_reads_end() {
        let sent = [1, 300, 70_000, 4].map(ToServer::Seen);
        let frames: Vec<u8> = sent.iter().flat_map(encode).collect();
        for (record, read) in (1..=frames.len()).flat_map(|it| [(it, 1), (it, 25), (it, 500)]) {
            let (mut sealer, mut codec) = connect();
            let wire: Vec<u8> =
                frames.chunks(record).flat_map(|it| sealer.seal(it).to_vec()).collect();
            let (mut buffer, mut heard) = (BytesMut::new(), Vec::new());
            for bytes in wire.chunks(read) {
                buffer.extend_from_slice(bytes);
                heard.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
            }
            assert_eq!(heard, sent, "records of {record}, reads of {read}");
        }
    }

    #[test]
    fn the_buffer_always_has_space_for_the_next_record() {
        let (mut sealer, mut codec) = connect();
        let mut buffer = BytesMut::with_capacity(SPACE_TO_READ);
        for updates in 0..20 {
            buffer.extend_from_slice(&sealer.seal(&encode(&ToServer::Seen(updates))));
            while codec.decode(&mut buffer).unwrap().is_some() {}
            assert_eq!(buffer.capacity(), SPACE_TO_READ);
        }
    }
}
