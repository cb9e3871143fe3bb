//! A connection that has not joined: its greeting, its handshake, and the proof of its code.

use std::sync::Arc;

use escape_protocol::{
    Cipher, CodeGroup, GreetingError, HandshakeOffer, SPACE_TO_READ, ServerCodec, ServerKey,
    SessionId, Text, ToClient, ToServer, Verifier, greet,
};
use futures_util::StreamExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::Semaphore;

use super::relay::Frames;
use super::split::Reader;
use crate::class::{Arrival, Class, Peer};
use crate::room::{WriteHalf, Writer};

/// Replaces a code whose proof failed. It matches no code, so it counts as a wrong guess.
const UNPROVED: &str = "?";
/// A client pings every two seconds while it waits.
const MAX_PINGS_IN_A_ROW: usize = 8;

/// Runs the cryptography of handshakes and proofs off the rooms' thread, one newcomer at a time,
/// so that many joining at once take no more than one core.
pub(super) struct Gatekeeper {
    pub(super) class: Arc<Class>,
    turn: Semaphore,
}

impl Gatekeeper {
    pub(super) fn new(class: Arc<Class>) -> Self {
        Self { class, turn: Semaphore::new(1) }
    }

    async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let _turn = self.turn.acquire().await;
        self.class.tasks.aside(work).await
    }
}

pub(super) struct Newcomer {
    pub(super) frames: Frames,
    pub(super) writer: Writer,
    pub(super) peer: Peer,
    /// The group of the code that the client says it has.
    pub(super) claim: Option<CodeGroup>,
    session: SessionId,
}

impl Newcomer {
    /// With a `key`, all that follows the greeting is encrypted.
    pub(super) async fn greet(
        gate: &Gatekeeper,
        (mut reader, mut writer): (Reader, WriteHalf),
        peer: Peer,
        key: Option<Arc<ServerKey>>,
    ) -> Option<Self> {
        let greeted = greet(&mut tokio::io::join(&mut reader, &mut writer)).await;
        if let Err(GreetingError::Version(_)) = greeted {
            gate.class.wrong_clients.add(peer.address);
        }
        greeted.ok()?;

        let mut cipher = Cipher::default();
        if let Some(key) = key {
            let mut offer = HandshakeOffer::default();
            reader.read_exact(&mut offer).await.ok()?;
            let answer;
            (answer, cipher) = gate.compute(move || key.answer(&offer)).await?;
            writer.write_all(&answer).await.ok()?;
        }
        let Cipher { sealer, opener, session, .. } = cipher;
        let frames = Frames::with_capacity(reader, ServerCodec::new(opener), SPACE_TO_READ);
        Some(Self { frames, writer: Writer::new(writer, sealer), peer, claim: None, session })
    }

    /// The next message of an exchange that is under way.
    pub(super) async fn expect(&mut self) -> Option<ToServer> {
        for _ in 0..MAX_PINGS_IN_A_ROW {
            match self.frames.next().await?.ok()? {
                ToServer::Ping { .. } => {}
                message => return Some(message),
            }
        }
        None
    }

    /// Has the client prove the code that it claims, and writes that into `arrival`. Whether the
    /// proof held is told only by the class, which makes a guesser wait.
    pub(super) async fn take_code(
        &mut self,
        gate: &Gatekeeper,
        arrival: &mut Arrival,
    ) -> Option<()> {
        let Some(group) = self.claim else { return Some(()) };
        let codes = gate.class.codes_for(arrival).await;
        let session = self.session;
        let (verifier, challenges) =
            gate.compute(move || Verifier::new(&codes, group, session)).await;
        let count = challenges.len();
        self.writer.say(&ToClient::Challenges(challenges)).await.ok()?;

        let mut proofs = Vec::new();
        while proofs.len() < count {
            let ToServer::Proof(proof) = self.expect().await? else { return None };
            proofs.push(proof);
        }
        let code = gate.compute(move || verifier.proved_code(&proofs)).await;
        arrival.join.code = Some(Text::from(code.as_deref().unwrap_or(UNPROVED)));
        Some(())
    }
}
