//! Encrypts a connection, with the Noise protocol's NX handshake. The only file that knows snow.
//!
//! A client has no way to check the server's key, so this alone stops only those who listen.
//! [`crate::proof`] keeps a code from a false server.

use std::sync::Arc;

use bytes::BytesMut;
use snow::{Builder, HandshakeState, StatelessTransportState};

const PATTERN: &str = "Noise_NX_25519_ChaChaPoly_SHA256";
/// What encrypting adds to a record.
pub(crate) const TAG_BYTES: usize = 16;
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
    fn after(handshake: HandshakeState) -> Option<Self> {
        let session = SessionId(handshake.get_handshake_hash().try_into().ok()?);
        let server =
            handshake.get_remote_static().and_then(|key| key.try_into().ok()).map(ServerId);
        let keys = Arc::new(handshake.into_stateless_transport_mode().ok()?);
        let way = || Way { keys: keys.clone(), records: 0 };
        Some(Self { sealer: Sealer(Some(way())), opener: Some(Opener(way())), session, server })
    }
}

/// One direction. A server's room writes while another task reads, so each counts for itself.
struct Way {
    keys: Arc<StatelessTransportState>,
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
        out.resize(start + plain.len() + TAG_BYTES, 0);
        let nonce = way.next_nonce();
        way.keys.write_message(nonce, plain, &mut out[start..]).expect("the record fits");
    }
}

/// Decrypts what the other end sent.
pub struct Opener(Way);

impl Opener {
    /// Adds the next record's bytes to `plain`. `None` if it is empty, or not what was sent next.
    pub(crate) fn open(&mut self, record: &[u8], plain: &mut BytesMut) -> Option<()> {
        let start = plain.len();
        plain.resize(start + record.len().checked_sub(TAG_BYTES).filter(|&bytes| bytes > 0)?, 0);
        let nonce = self.0.next_nonce();
        self.0.keys.read_message(nonce, record, &mut plain[start..]).ok().map(drop)
    }
}
