//! One connection: the greeting, the join, then its messages on their way to the room. The room
//! does the writing.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{
    Farewell, FrameError, Join, ServerCodec, ToClient, ToServer, Wire, encode, greet_client,
};
use futures_util::StreamExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_util::codec::FramedRead;

use crate::admission::admit;
use crate::halves::{Reader, Writer};
use crate::hub::Hub;
use crate::room::{Link, Tether};

pub(crate) const TIME_TO_JOIN: Duration = Duration::from_secs(10);
/// Clients speak every few seconds. Three checks in a row without a word end the connection;
/// counting checks, not time, forgives a server that was itself suspended.
const SILENCE_CHECK: Duration = Duration::from_secs(10);
/// Beyond the two a round that a bot needs. Ten times the rate ends the connection.
const MESSAGES_PER_SECOND: u32 = 100;
pub(crate) const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    /// The server's own, or the console's: past the lock and the join code.
    pub(crate) trusted: bool,
}

impl Peer {
    pub(crate) const OURSELVES: Self =
        Self { address: IpAddr::V4(Ipv4Addr::LOCALHOST), trusted: true };
}

type Frames = FramedRead<Reader, ServerCodec>;

pub(crate) fn spawn(hub: &Arc<Hub>, (reader, writer): (Reader, Writer), peer: Peer) {
    hub.spawn(serve(hub.clone(), reader, writer, peer));
}

async fn serve(hub: Arc<Hub>, reader: Reader, writer: Writer, peer: Peer) {
    // Boxed, so that the space for joining is not held for the life of the connection.
    let start = Box::pin(
        hub.stop
            .run_until_cancelled(hub.porch.let_in(TIME_TO_JOIN, introduce(&hub, reader, writer))),
    );
    let Some((mut frames, writer, wire, join)) = start.await.flatten() else { return };
    let place = hub.porch.take_place();
    let (link, tether) = Link::new(writer, wire);
    let admitted = match place {
        Some(_) => Box::pin(admit(&hub, join, peer)).await,
        None => Err(Farewell::ServerFull),
    };
    let entered = match admitted {
        Err(farewell) => Err((link, farewell)),
        Ok((ticket, room)) => hub
            .enter(&room, link, |live, link, now| live.welcome(ticket, link, now))
            .map_err(|link| (link, Farewell::ServerFull)),
    };
    match entered {
        Ok(inbox) => {
            tether.route_first(inbox);
            let per_second = 2000 / hub.policy().tick.as_millis() as u32 + MESSAGES_PER_SECOND;
            let farewell = relay(&mut frames, &tether, per_second, peer).await;
            tether.hang_up(farewell).await;
        }
        Err((link, farewell)) => link.part(&hub, farewell),
    }
    // Closing with input unread would reset the connection, and lose the goodbye with it.
    let mut rest = frames.into_inner().take(64 << 10);
    let _ = timeout(LINGER, Box::pin(tokio::io::copy(&mut rest, &mut tokio::io::sink()))).await;
}

/// Reads up to the join, answering the questions that need no seat.
async fn introduce(
    hub: &Hub,
    mut reader: Reader,
    mut writer: Writer,
) -> Option<(Frames, Writer, Wire, Join)> {
    let wire = greet_client(&mut tokio::io::join(&mut reader, &mut writer)).await.ok()?;
    let mut frames = Frames::with_capacity(reader, ServerCodec::default(), 128);
    for _ in 0..32 {
        let answer = match frames.next().await? {
            Ok(ToServer::Join(join) | ToServer::Rejoin(join)) => {
                return Some((frames, writer, wire, join));
            }
            Ok(ToServer::Ping) => ToClient::Pong,
            Ok(ToServer::ListRooms) => ToClient::Rooms(hub.list_rooms()),
            _ => break,
        };
        writer.write_all(&encode(&answer)).await.ok()?;
    }
    writer.write_all(&encode(&ToClient::Goodbye(Farewell::Misbehaved))).await.ok();
    None
}

/// Passes messages on until the connection ends; gives the reason if there is one to tell.
async fn relay(
    frames: &mut Frames,
    tether: &Tether,
    per_second: u32,
    peer: Peer,
) -> Option<Farewell> {
    let mut checks = interval_at(Instant::now() + SILENCE_CHECK, SILENCE_CHECK);
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut cut = std::pin::pin!(tether.cut());
    let (mut silences, mut second, mut count) = (0, Instant::now(), 0);
    while silences < 3 {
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
        if count >= per_second && second.elapsed() >= Duration::from_secs(1) || count == 0 {
            (second, count) = (Instant::now(), 0);
        }
        (silences, count) = (0, count + 1);
        match message {
            _ if count > 10 * per_second => return Some(Farewell::Misbehaved),
            ToServer::Seen(updates) => tether.saw(updates),
            _ if count > per_second => {}
            message => tether.pass(message).await,
        }
    }
    None
}
