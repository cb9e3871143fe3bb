//! Encrypts a connection, with the Noise protocol's NX handshake. The only file that knows snow.
//!
//! A client has no way to check the server's key, so this alone stops only those who listen.
//! [`crate::proof`] keeps a code from a false server.

use snow::{Builder, HandshakeState};

use crate::aead::{self, Key, Tag};

const PATTERN: &str = "Noise_NX_25519_ChaChaPoly_SHA256";
/// What encrypting adds to a record.
pub(crate) const TAG_BYTES: usize = size_of::<Tag>();
/// The most that Noise allows, with the tag.
pub(crate) const MAX_RECORD: usize = u16::MAX as usize;

/// The client's message: a key for this connection alone.
pub type HandshakeOffer = [u8; 32];
/// The server's: the same, and then its lasting key, encrypted.
pub type HandshakeAnswer = [u8; 96];

/// The secret half of a server's lasting key. Any bytes will do.
pub struct ServerKey(pub [u8; 32]);

/// The public half, by which a client knows a server again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ServerId([u8; 32]);

/// The same at both ends of a connection, and on no other. A pipe that is not encrypted has zeros.
#[derive(Clone, Copy, Default)]
pub struct SessionId(pub(crate) [u8; 32]);

/// What a handshake leaves each end with. The default changes nothing, and is for a pipe that
/// never leaves the machine.
#[derive(Default)]
pub struct Cipher {
    pub sealer: Sealer,
    pub opener: Option<Opener>,
    pub session: SessionId,
    /// At the client's end.
    pub server: Option<ServerId>,
}

/// A client's handshake, between its offer and the answer.
pub(crate) struct Handshake(HandshakeState);

fn builder() -> Builder<'static> {
    Builder::new(PATTERN.parse().expect("snow has this pattern"))
}

impl Handshake {
    pub(crate) fn begin() -> Option<(Self, HandshakeOffer)> {
        let mut state = builder().build_initiator().ok()?;
        let offer = write(&mut state)?;
        Some((Self(state), offer))
    }

    /// `None` if the answer is not a server's.
    pub(crate) fn finish(mut self, answer: &HandshakeAnswer) -> Option<Cipher> {
        self.0.read_message(answer, &mut []).ok()?;
        Cipher::after(self.0)
    }
}

impl ServerKey {
    /// `None` if the offer is not a client's.
    pub fn answer(&self, offer: &HandshakeOffer) -> Option<(HandshakeAnswer, Cipher)> {
        let mut state = builder().local_private_key(&self.0).ok()?.build_responder().ok()?;
        state.read_message(offer, &mut []).ok()?;
        Some((write(&mut state)?, Cipher::after(state)?))
    }
}

fn write<const BYTES: usize>(state: &mut HandshakeState) -> Option<[u8; BYTES]> {
    // snow wants space for a tag even where it writes none.
    let mut message = [0; 2 * size_of::<HandshakeAnswer>()];
    let length = state.write_message(&[], &mut message).ok()?;
    message[..length].try_into().ok()
}

impl Cipher {
    fn after(mut handshake: HandshakeState) -> Option<Self> {
        let session = SessionId(handshake.get_handshake_hash().try_into().ok()?);
        let server =
            handshake.get_remote_static().and_then(|key| key.try_into().ok()).map(ServerId);
        if !handshake.is_handshake_finished() {
            return None;
        }
        // Noise's own last step. snow's transport would keep both keys behind three pointers.
        let (clients, servers) = handshake.dangerously_get_raw_split();
        let keys = if handshake.is_initiator() { [clients, servers] } else { [servers, clients] };
        let [sent, heard] = keys.map(|key| Way { key, records: 0 });
        Some(Self { sealer: Sealer(Some(sent)), opener: Some(Opener(heard)), session, server })
    }
}

/// One direction. A server's room writes while another task reads, so each counts for itself.
struct Way {
    key: Key,
    records: u64,
}

impl Way {
    fn next_nonce(&mut self) -> u64 {
        self.records += 1;
        self.records - 1
    }
}

/// Encrypts what one end sends.
#[derive(Default)]
pub struct Sealer(Option<Way>);

impl Sealer {
    pub(crate) fn is_plain(&self) -> bool {
        self.0.is_none()
    }

    /// Adds the next record to `out`. All that is sealed must be sent, and in this order.
    pub(crate) fn seal_record(&mut self, plain: &[u8], out: &mut Vec<u8>) {
        let Some(way) = &mut self.0 else { return };
        let start = out.len();
        out.extend_from_slice(plain);
        let nonce = way.next_nonce();
        let tag = aead::seal(&way.key, nonce, &mut out[start..]);
        out.extend_from_slice(&tag);
    }
}

/// Decrypts what the other end sent.
pub struct Opener(Way);

impl Opener {
    /// Decrypts the next record where it lies. `None` if it is empty, or not what was sent next.
    pub(crate) fn open<'a>(&mut self, record: &'a mut [u8]) -> Option<&'a [u8]> {
        let (bytes, tag) = record.split_last_chunk_mut().filter(|(bytes, _)| !bytes.is_empty())?;
        let nonce = self.0.next_nonce();
        aead::open(&self.0.key, nonce, bytes, tag).map(|()| &*bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_are_those_of_the_noise_protocol() {
        let (Handshake(mut client), offer) = Handshake::begin().unwrap();
        let (answer, Cipher { mut sealer, opener, .. }) =
            ServerKey([1; 32]).answer(&offer).unwrap();
        client.read_message(&answer, &mut []).unwrap();
        let mut client = client.into_transport_mode().unwrap();
        let mut opener = opener.unwrap();
        for words in [b"one", b"two"] {
            let mut record = Vec::new();
            sealer.seal_record(words, &mut record);
            let mut heard = [0; 3];
            client.read_message(&record, &mut heard).unwrap();
            assert_eq!(&heard, words);

            client.write_message(words, &mut record).unwrap();
            assert_eq!(opener.open(&mut record).unwrap(), words);
        }
    }
}
