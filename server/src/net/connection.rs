//! A connection up to its join: the greeting, the questions that need no seat, and admission.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{
    DisconnectReason, GreetingError, ServerCodec, ToClient, ToServer, encode, greet,
};
use futures_util::StreamExt;
use tokio::io::AsyncWriteExt;
use tokio::time::Instant;

use super::drain::drain;
use super::hand_in;
use super::limiter::ConnectionLimiter;
use super::rate::Rate;
use super::relay::{Frames, Relay};
use super::split::Reader;
use crate::class::{Arrival, Class, Peer};
use crate::room::{Link, Writer};

pub(crate) const TIME_TO_JOIN: Duration = Duration::from_secs(10);
/// Enough for `escape doctor`'s pings.
const QUESTIONS_BEFORE_JOINING: usize = 128;

/// A connection that has asked to come in.
struct Introduced {
    frames: Frames,
    writer: Writer,
    arrival: Arrival,
}

pub(super) async fn serve(
    class: Arc<Class>,
    limiter: Arc<ConnectionLimiter>,
    reader: Reader,
    writer: Writer,
    peer: Peer,
) {
    let start = limiter.let_in(TIME_TO_JOIN, introduce(&class, reader, writer, peer));
    let Some(introduced) = class.tasks.stop.run_until_cancelled(start).await.flatten() else {
        return;
    };
    let Introduced { mut frames, writer, arrival } = introduced;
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
    class.tasks.spawn(async move { relay.run().await });
}

/// Reads up to the join, answering the questions that need no seat.
async fn introduce(
    class: &Arc<Class>,
    mut reader: Reader,
    mut writer: Writer,
    peer: Peer,
) -> Option<Introduced> {
    let greeted = greet(&mut tokio::io::join(&mut reader, &mut writer)).await;
    if let Err(GreetingError::Version(_)) = greeted {
        class.wrong_clients.add(peer.address);
    }
    greeted.ok()?;
    let mut frames = Frames::with_capacity(reader, ServerCodec::default(), 128);
    for _ in 0..QUESTIONS_BEFORE_JOINING {
        let Ok(message) = frames.next().await? else { break };
        let is_reconnecting = matches!(message, ToServer::Rejoin(_));
        let answer = match message {
            ToServer::Join(join) | ToServer::Rejoin(join) => {
                let arrival = Arrival { join, peer, is_reconnecting };
                return Some(Introduced { frames, writer, arrival });
            }
            ToServer::HandIn(request) => {
                let _ = Box::pin(hand_in::receive(class, *request, peer, frames, writer)).await;
                return None;
            }
            ToServer::Ping { .. } => ToClient::Pong,
            ToServer::ListRooms => ToClient::Rooms(class.list_rooms()),
            ToServer::Ready
            | ToServer::Command(_)
            | ToServer::Answer { .. }
            | ToServer::Seen(_)
            | ToServer::Leave => break,
        };
        writer.write_all(&encode(&answer)).await.ok()?;
    }
    writer.write_all(&encode(&ToClient::Goodbye(DisconnectReason::Misbehaved))).await.ok();
    None
}
