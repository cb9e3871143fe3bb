//! One connection: the greeting, the join, then its messages on their way to the room. The room
//! does the writing.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{
    Farewell, FrameError, ServerCodec, ToClient, ToServer, Wire, encode, greet_client,
};
use futures_util::StreamExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_util::codec::FramedRead;

use super::hand_in;
use super::limiter::ConnectionLimiter;
use super::split::Reader;
use crate::class::{Arrival, Class, Peer};
use crate::room::{LINGER, Link, Uplink, Writer};

pub(crate) const TIME_TO_JOIN: Duration = Duration::from_secs(10);
const QUESTIONS_BEFORE_JOINING: usize = 32;
/// Clients speak every few seconds. Counting silent checks, not time, forgives a server that was
/// itself suspended.
const SILENCE_CHECK: Duration = Duration::from_secs(10);
const SILENT_CHECKS: u32 = 3;
/// Beyond the two a round that a bot needs.
const MESSAGES_PER_SECOND: u32 = 100;
/// This many times the rate ends the connection.
const FLOOD: u32 = 10;

type Frames = FramedRead<Reader, ServerCodec>;

/// A connection that has asked to come in.
struct Introduced {
    frames: Frames,
    writer: Writer,
    wire: Wire,
    arrival: Arrival,
}

pub(super) async fn serve(
    class: Arc<Class>,
    limiter: Arc<ConnectionLimiter>,
    reader: Reader,
    writer: Writer,
    peer: Peer,
) {
    // Boxed, so that the space for joining is not held for the life of the connection.
    let start = limiter.let_in(TIME_TO_JOIN, introduce(&class, reader, writer, peer));
    let Some(introduced) = Box::pin(class.tasks.stop.run_until_cancelled(start)).await.flatten()
    else {
        return;
    };
    let Introduced { mut frames, writer, wire, arrival } = introduced;
    let place = limiter.take_place();
    let (link, uplink) = Link::new(writer, wire);
    if place.is_none() {
        link.part(&class.tasks, Farewell::ServerFull);
    } else if let Some(mailbox) = Box::pin(class.seat(arrival, link)).await {
        uplink.route_first(mailbox);
        let per_second = 2000 / class.tick.as_millis() as u32 + MESSAGES_PER_SECOND;
        let farewell = relay(&mut frames, &uplink, Rate::new(per_second), peer).await;
        uplink.hang_up(farewell).await;
    }
    // Closing with input unread would reset the connection, and lose the goodbye with it.
    let mut rest = frames.into_inner().take(64 << 10);
    let _ = timeout(LINGER, Box::pin(tokio::io::copy(&mut rest, &mut tokio::io::sink()))).await;
}

/// Reads up to the join, answering the questions that need no seat.
async fn introduce(
    class: &Arc<Class>,
    mut reader: Reader,
    mut writer: Writer,
    peer: Peer,
) -> Option<Introduced> {
    let wire = greet_client(&mut tokio::io::join(&mut reader, &mut writer)).await.ok()?;
    let mut frames = Frames::with_capacity(reader, ServerCodec::default(), 128);
    for _ in 0..QUESTIONS_BEFORE_JOINING {
        let Ok(message) = frames.next().await? else { break };
        let is_reconnecting = matches!(message, ToServer::Rejoin(_));
        let answer = match message {
            ToServer::Join(join) | ToServer::Rejoin(join) => {
                let arrival = Arrival { join, peer, is_reconnecting };
                return Some(Introduced { frames, writer, wire, arrival });
            }
            ToServer::HandIn(request) => {
                let _ = Box::pin(hand_in::receive(class, *request, peer, frames, writer)).await;
                return None;
            }
            ToServer::Ping => ToClient::Pong,
            ToServer::ListRooms => ToClient::Rooms(class.list_rooms()),
            _ => break,
        };
        writer.write_all(&encode(&answer)).await.ok()?;
    }
    writer.write_all(&encode(&ToClient::Goodbye(Farewell::Misbehaved))).await.ok();
    None
}

/// Counts a connection's messages, a second at a time.
struct Rate {
    per_second: u32,
    second_began: Instant,
    count: u32,
}

impl Rate {
    fn new(per_second: u32) -> Self {
        Self { per_second, second_began: Instant::now(), count: 0 }
    }

    fn count_message(&mut self) {
        if self.second_began.elapsed() >= Duration::from_secs(1) {
            self.second_began = Instant::now();
            self.count = 0;
        }
        self.count += 1;
    }
}

/// Passes messages on until the connection ends; gives the reason if there is one to tell.
async fn relay(
    frames: &mut Frames,
    uplink: &Uplink,
    mut rate: Rate,
    peer: Peer,
) -> Option<Farewell> {
    let mut checks = interval_at(Instant::now() + SILENCE_CHECK, SILENCE_CHECK);
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut cut = std::pin::pin!(uplink.cut());
    let mut silences = 0;
    while silences < SILENT_CHECKS {
        let message = tokio::select! {
            biased;
            frame = frames.next() => match frame? {
                Ok(message) => message,
                Err(FrameError::Io(_)) => return None,
                Err(_) => return Some(Farewell::Misbehaved),
            },
            () = &mut cut => return None,
            // One of our own may be busy with a prompt, and cannot vanish without closing.
            _ = checks.tick(), if !peer.trusted => {
                silences += 1;
                continue;
            }
        };
        silences = 0;
        rate.count_message();
        match message {
            _ if rate.count > FLOOD * rate.per_second => return Some(Farewell::Misbehaved),
            ToServer::Seen(updates) => uplink.saw(updates),
            _ if rate.count > rate.per_second => {}
            message => uplink.pass(message).await,
        }
    }
    None
}
