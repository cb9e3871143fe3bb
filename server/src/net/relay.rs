//! A connection that has joined: its messages on their way to its room. The room does the writing.

use std::time::Duration;

use escape_protocol::{DisconnectReason, FrameError, ServerCodec, ToServer};
use futures_util::StreamExt;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep};
use tokio_util::codec::FramedRead;

use super::drain::drain;
use super::rate::Rate;
use super::split::Reader;
use crate::room::Uplink;

/// Clients speak every few seconds. Counting silent checks, not time, forgives a server that was
/// itself suspended.
const SILENCE_CHECK: Duration = Duration::from_secs(10);
const SILENT_CHECKS: u32 = 3;

pub(super) type Frames = FramedRead<Reader, ServerCodec>;

/// Every player has one for as long as they stay, so what is seldom needed is boxed when it is.
pub(super) struct Relay {
    pub(super) frames: Frames,
    pub(super) uplink: Uplink,
    pub(super) rate: Rate,
    /// One of our own may be busy with a prompt, and cannot vanish without closing.
    pub(super) may_be_silent: bool,
    pub(super) _place: OwnedSemaphorePermit,
}

impl Relay {
    pub(super) async fn run(&mut self) {
        let reason = self.pass_messages().await;
        Box::pin(self.uplink.hang_up(reason)).await;
        Box::pin(drain(self.frames.get_mut())).await;
    }

    /// Until the connection ends; gives the reason if there is one to tell.
    async fn pass_messages(&mut self) -> Option<DisconnectReason> {
        let mut check = std::pin::pin!(sleep(SILENCE_CHECK));
        let mut silences = 0;
        while silences < SILENT_CHECKS {
            let message = tokio::select! {
                biased;
                frame = self.frames.next() => match frame? {
                    Ok(message) => message,
                    Err(FrameError::Io(_)) => return None,
                    Err(_) => return Some(DisconnectReason::Misbehaved),
                },
                () = self.uplink.cut() => return None,
                () = &mut check, if !self.may_be_silent => {
                    check.as_mut().reset(Instant::now() + SILENCE_CHECK);
                    silences += 1;
                    continue;
                }
            };
            silences = 0;
            let now = Instant::now();
            match message {
                _ if self.rate.is_flooded_by_another(now) => {
                    return Some(DisconnectReason::Misbehaved);
                }
                ToServer::Seen(updates) => self.uplink.saw(updates),
                message if self.rate.allows(now) => _ = self.uplink.pass(message, now).await,
                _ => {}
            }
        }
        None
    }
}
