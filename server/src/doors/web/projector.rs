//! One projector's connection: a watcher in every room where something is going on.

use std::time::Duration;

use escape_pages::messages::{Hello, Refusal, ToPage};
use escape_pages::projector::Class;
use escape_pages::room::{PageKind, RoomFeed};
use escape_protocol::{Connection, DisconnectReason, Incoming, Join, LinkError, Name, Role};
use futures_util::future::select_all;
use tokio::time::{Instant, MissedTickBehavior, interval};

use crate::class::Peer;
use crate::doors::web::door::Door;
use crate::doors::web::socket::{Gone, Socket};

const REFRESH: Duration = Duration::from_millis(500);
/// How long races stay up, when there are too many to show at once.
const TURN_SECONDS: u64 = 15;

/// A room that the projector shows.
struct Watch {
    room: String,
    connection: Connection,
    feed: RoomFeed,
}

/// A projector passes the lock and the codes once, and may then go from room to room.
pub(crate) async fn serve(door: &Door, peer: Peer, socket: &mut Socket) -> Result<(), Gone> {
    let hello = socket.hello().await?;
    if let Err(reason) = admit(door, &hello, peer).await {
        let mut refusal = Refusal::from(reason);
        refusal.message += " Or use the projector's own link, which the console shows.";
        return socket.refuse(refusal).await;
    }
    let chosen = hello.room.as_deref().map(Name::fitted);
    let began = Instant::now();
    let mut shown = None;
    let mut watches = Vec::new();
    let mut refresh = interval(REFRESH);
    refresh.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            word = socket.receive() => drop(word?),
            () = door.stopping() => return Ok(()),
            (index, news) = next_news(&mut watches) => match news {
                Ok(Incoming::Scene) => socket.send(watches[index].changes()?).await?,
                Ok(_) => {}
                Err(_) => drop(watches.remove(index)),
            },
            _ = refresh.tick() => {
                let turn = (began.elapsed().as_secs() / TURN_SECONDS) as usize;
                let report = door.report().await;
                let ways = door.directions.shown();
                let page = ways.page.as_deref().unwrap_or_default();
                let class = Class::new(&report, page, ways.commands(), chosen.as_ref(), turn);
                follow(door, &class.rooms, &mut watches).await?;
                let is_news = shown.replace(class.clone()).as_ref() != Some(&class);
                socket.send(if is_news { ToPage::Class(class.into()) } else { ToPage::Pulse }).await?;
            }
        }
    }
}

async fn admit(door: &Door, hello: &Hello, peer: Peer) -> Result<(), DisconnectReason> {
    if hello.key.as_deref().is_some_and(|key| door.is_projector_key(key)) {
        return Ok(());
    }
    door.admit_watcher(hello.code.as_deref(), peer).await
}

/// Watches `rooms`, and no others.
async fn follow(door: &Door, rooms: &[String], watches: &mut Vec<Watch>) -> Result<(), Gone> {
    watches.retain(|watch| rooms.contains(&watch.room));
    for room in rooms {
        if watches.iter().all(|watch| watch.room != *room) {
            let mut join = Join::new(Name::fitted("projector"));
            join.room = Name::fitted(room);
            join.role = Role::Watcher;
            let connection = door.watch(join).await.map_err(|_| Gone)?;
            let feed = RoomFeed::new(PageKind::Projector);
            watches.push(Watch { room: room.clone(), connection, feed });
        }
    }
    Ok(())
}

/// The first to hear something. Safe to cancel.
async fn next_news(watches: &mut [Watch]) -> (usize, Result<Incoming, LinkError>) {
    if watches.is_empty() {
        return std::future::pending().await;
    }
    let listening = watches.iter_mut().map(|watch| Box::pin(watch.connection.next()));
    let (news, index, _) = select_all(listening).await;
    (index, news)
}

impl Watch {
    fn changes(&mut self) -> Result<ToPage, Gone> {
        let changes = self.feed.see(self.connection.scene().ok_or(Gone)?);
        Ok(ToPage::Watched { room: self.room.clone(), changes: changes.into() })
    }
}
