//! The projector page: a watcher that goes where the action is, and what anyone in the classroom
//! may know about the class.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::control::{ClassStatus, HeatState, RoomStatus, TournamentStatus};
use escape_protocol::{Connection, DEFAULT_ROOM, Join, Name, News, PlayerKind, Role, Text};
use qrcode::{Color, QrCode};
use serde::Serialize;
use tokio::sync::Mutex;
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::Door;
use super::frame::{Framer, team_colour};
use super::socket::{Socket, ToPage};
use crate::admission::check_door;
use crate::connection::Peer;
use crate::hub::Hub;

const REFRESH: Duration = Duration::from_secs(1);
/// How long a room's results stay up before a race elsewhere takes over.
const PODIUM: Duration = Duration::from_secs(6);

/// No join code, no real name behind an alias, nobody's assistance and nobody's last place.
#[derive(Serialize)]
pub(super) struct Class {
    url: String,
    /// Rows of `#` and space.
    qr: Vec<String>,
    other_ways: Vec<Text>,
    needs_code: bool,
    locked: bool,
    /// Everyone's name and team colour.
    present: Vec<(Name, Option<String>)>,
    tournament: Option<TournamentStatus>,
    /// Each room's name, whether it is racing, and how many are in it.
    #[serde(skip)]
    rooms: Vec<(Name, bool, usize)>,
}

/// Asks the rooms once a second, however many projectors there are.
pub(super) struct Billboard {
    url: String,
    latest: Mutex<Option<(Instant, Arc<Class>)>>,
}

impl Billboard {
    pub(super) fn new(url: String) -> Self {
        Self { url, latest: Mutex::default() }
    }

    async fn class(&self, hub: &Hub) -> Arc<Class> {
        let mut latest = self.latest.lock().await;
        if let Some((_, class)) = latest.as_ref().filter(|(at, _)| at.elapsed() < REFRESH / 2) {
            return class.clone();
        }
        let class = Class::new(&self.url, crate::control::status(hub).await);
        latest.insert((Instant::now(), Arc::new(class))).1.clone()
    }
}

impl Class {
    fn new(url: &str, mut status: ClassStatus) -> Self {
        for heat in status.tournament.iter_mut().flat_map(|tournament| &mut tournament.heats) {
            if heat.state == HeatState::Finished {
                heat.players.truncate(heat.players.len().saturating_sub(1).min(3));
            }
        }
        status
            .rooms
            .iter_mut()
            .for_each(|room| room.players.retain(|player| player.kind != PlayerKind::House));
        let room = |room: &RoomStatus| {
            (room.name.clone(), matches!(&*room.phase, "countdown" | "race"), room.players.len())
        };
        let players = status.rooms.iter().flat_map(|room| &room.players);
        Self {
            url: url.into(),
            qr: qr_rows(url),
            other_ways: status
                .ways_in
                .iter()
                .take_while(|way| !way.starts_with(url))
                .cloned()
                .collect(),
            needs_code: status.code.is_some(),
            locked: status.locked,
            present: players
                .map(|player| (player.name.clone(), player.team.and_then(team_colour)))
                .collect(),
            rooms: status.rooms.iter().map(room).collect(),
            tournament: status.tournament,
        }
    }

    fn is_racing(&self, name: &Name) -> bool {
        self.rooms.iter().any(|(room, racing, players)| room == name && *racing && *players > 0)
    }

    /// A race if there is one, and else the fullest room.
    fn busiest(&self) -> Name {
        let peopled = self.rooms.iter().rev().filter(|&&(_, _, players)| players > 0);
        let busiest = peopled.max_by_key(|&&(_, racing, players)| (racing, players));
        busiest.map_or_else(|| Name::fitted(DEFAULT_ROOM), |(name, ..)| name.clone())
    }
}

fn qr_rows(url: &str) -> Vec<String> {
    let Ok(code) = QrCode::new(url) else { return Vec::new() };
    let row = |row: &[Color]| {
        row.iter().map(|&module| if module == Color::Dark { '#' } else { ' ' }).collect()
    };
    code.to_colors().chunks(code.width()).map(row).collect()
}

/// A projector passes the lock and the join code once, and may then go from room to room.
pub(super) async fn serve(door: &Door, peer: Peer, socket: &mut Socket) -> Option<()> {
    let (hub, hello) = (&door.server.hub, socket.hello().await?);
    if let Err(farewell) = check_door(hub, hello.code.as_deref(), peer.address).await {
        return socket.send(&farewell.into()).await;
    }
    let (chosen, mut framer) = (hello.room.as_deref().map(Name::fitted), Framer::default());
    let mut watched: Option<(Name, Connection)> = None;
    let (mut refresh, mut last_racing) = (interval(REFRESH), None::<Instant>);
    refresh.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            word = socket.receive() => drop(word?),
            () = hub.stop.cancelled() => return None,
            _ = refresh.tick() => {
                let class = door.billboard.class(hub).await;
                socket.send(&ToPage::Class(&class)).await?;
                let current = watched.as_ref().map(|(room, _)| room.clone());
                if current.as_ref().is_some_and(|room| class.is_racing(room)) {
                    last_racing = Some(Instant::now());
                }
                let stays = current.clone().filter(|_| last_racing.is_some_and(|at| at.elapsed() < PODIUM));
                let room = chosen.clone().or(stays).unwrap_or_else(|| class.busiest());
                if Some(&room) != current.as_ref() {
                    let join = Join { room: room.clone(), role: Role::Watcher, ..Join::new(Name::fitted("projector")) };
                    watched = Some((room, door.server.join(join).await.ok()?));
                }
            }
            Some(news) = async { Some(watched.as_mut()?.1.next().await) } => match news {
                Ok(News::Snapshot) => framer.show(watched.as_ref()?.1.snapshot()?, socket).await?,
                Ok(_) => {}
                Err(_) => watched = None,
            },
        }
    }
}
