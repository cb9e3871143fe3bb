//! A connection up to its join: the questions that need no seat, and admission.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{DisconnectReason, HAND_IN_TIMEOUT, HandIn, ServerKey, ToClient, ToServer};
use futures_util::StreamExt;
use tokio::time::Instant;

use super::drain::drain;
use super::hand_in;
use super::limiter::ConnectionLimiter;
use super::newcomer::{Gatekeeper, Newcomer};
use super::rate::Rate;
use super::relay::Relay;
use super::split::Reader;
use crate::class::{Arrival, Peer};
use crate::room::{Link, WriteHalf};
use crate::tasks::Tasks;

pub(crate) const TIME_TO_JOIN: Duration = Duration::from_secs(10);
/// Enough for `escape doctor`'s pings.
const QUESTIONS_BEFORE_JOINING: usize = 128;

/// What a connection has come for.
enum Purpose {
    Join(Arrival),
    HandIn(Box<HandIn>),
}

/// With a `key`, the connection is encrypted.
pub(super) async fn serve(
    gate: Arc<Gatekeeper>,
    limiter: Arc<ConnectionLimiter>,
    readers: Arc<Tasks>,
    halves: (Reader, WriteHalf),
    peer: Peer,
    key: Option<Arc<ServerKey>>,
) {
    let class = &gate.class;
    let start = async { introduce(&gate, Newcomer::greet(&gate, halves, peer, key).await?).await };
    let start = class.tasks.stop.run_until_cancelled(limiter.let_in(TIME_TO_JOIN, start));
    let (Newcomer { mut frames, writer, .. }, arrival) = match start.await.flatten() {
        Some((newcomer, Purpose::Join(arrival))) => (newcomer, arrival),
        Some((newcomer, Purpose::HandIn(request))) => {
            let receiving = Box::pin(hand_in::receive(&gate, *request, newcomer));
            class.tasks.stop.run_until_cancelled(limiter.let_in(HAND_IN_TIMEOUT, receiving)).await;
            return;
        }
        None => return,
    };
    let (link, uplink) = Link::new(writer);
    let Some(place) = limiter.take_place() else {
        link.close(&class.tasks, DisconnectReason::ServerFull);
        return drain(frames.get_mut()).await;
    };
    let Some(mailbox) = class.seat(arrival, link).await else {
        return drain(frames.get_mut()).await;
    };
    uplink.route_first(mailbox);
    let rate = Rate::new(class.tick, Instant::now());
    let mut relay = Relay { frames, uplink, rate, may_be_silent: peer.trusted, _place: place };
    // A task of its own, so that the space for joining is not held for the life of the connection.
    readers.spawn_unboxed(async move { relay.run().await });
}

/// Reads up to the join or the hand-in, answering the questions that need no seat.
async fn introduce(gate: &Gatekeeper, mut newcomer: Newcomer) -> Option<(Newcomer, Purpose)> {
    for _ in 0..QUESTIONS_BEFORE_JOINING {
        let Ok(message) = newcomer.frames.next().await? else { break };
        let is_reconnecting = matches!(message, ToServer::Rejoin(_));
        let answer = match message {
            ToServer::Claim(group) => {
                newcomer.claim = Some(group);
                continue;
            }
            ToServer::Join(join) | ToServer::Rejoin(join) => {
                let mut arrival = Arrival { join, peer: newcomer.peer, is_reconnecting };
                newcomer.take_code(gate, &mut arrival).await?;
                return Some((newcomer, Purpose::Join(arrival)));
            }
            ToServer::HandIn(request) => return Some((newcomer, Purpose::HandIn(request))),
            ToServer::Ping { .. } => ToClient::Pong,
            ToServer::ListRooms => ToClient::Rooms(gate.class.list_rooms()),
            ToServer::Ready
            | ToServer::Command(_)
            | ToServer::Answer { .. }
            | ToServer::Seen(_)
            | ToServer::Leave
            | ToServer::Proof(_)
            | ToServer::Piece(_) => break,
        };
        newcomer.writer.say(&answer).await.ok()?;
    }
    newcomer.writer.say(&ToClient::Goodbye(DisconnectReason::Misbehaved)).await.ok();
    None
}
