//! One projector's connection: a watcher in every room where something is going on.

use std::time::Duration;

use escape_pages::messages::{Hello, Refusal, ToPage};
use escape_pages::projector::Class;
use escape_pages::room::{PageKind, RoomFeed};
use escape_protocol::{Connection, DisconnectReason, Incoming, Join, LinkError, Name, Role, Text};
use futures_util::future::select_all;
use tokio::time::{Instant, MissedTickBehavior, interval};

use crate::class::{Arrival, Peer};
use crate::doors::web::door::Door;
use crate::doors::web::login::log_in;
use crate::doors::web::socket::{Gone, Socket};
use crate::room::{Host, Ticket};

const REFRESH: Duration = Duration::from_millis(500);
/// How long races stay up, when there are too many to show at once.
const TURN_SECONDS: u64 = 15;

/// A room that the projector shows.
struct Watch {
    room: String,
    connection: Connection,
    feed: RoomFeed,
}

/// A projector passes the lock once. Unless it has its own link, its code must stay good.
pub(crate) async fn serve(door: &Door, peer: Peer, socket: &mut Socket) -> Result<(), Gone> {
    let hello = socket.hello().await?;
    let ticket = admit(door, &hello, peer, socket).await?;
    let chosen = hello.room.as_deref().map(Name::fitted);
    let began = Instant::now();
    let mut shown = None;
    let mut watches = Vec::new();
    let mut refresh = interval(REFRESH);
    refresh.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let news = tokio::select! {
            word = socket.receive() => {
                if let ("leave", Some(Ticket::Login(token))) = (word?.as_str(), &ticket) {
                    door.entrance.class.log_out(*token);
                }
                None
            }
            () = door.stopping() => return socket.refuse(door.entrance.class.closing_reason()).await,
            (index, news) = next_news(&mut watches) => match news {
                Ok(Incoming::Scene) => Some(watches[index].changes()?),
                Ok(_) => None,
                Err(_) => {
                    watches.remove(index);
                    None
                }
            },
            _ = refresh.tick() => {
                let turn = (began.elapsed().as_secs() / TURN_SECONDS) as usize;
                let report = door.report().await;
                let ways = door.directions.shown();
                let page = ways.page.as_deref().unwrap_or_default();
                let class = Class::new(&report, page, ways.commands(), chosen.as_ref(), turn);
                follow(door, &class.rooms, &mut watches).await?;
                let is_news = shown.replace(class.clone()).as_ref() != Some(&class);
                Some(if is_news { ToPage::Class(class.into()) } else { ToPage::Pulse })
            }
        };
        // After the news was gathered, so that none is of a class that this visitor may not see.
        if let Some(Err(reason)) = ticket.as_ref().map(|it| door.entrance.class.honour(it)) {
            return socket.refuse(refusal(reason)).await;
        } else if let Some(news) = news {
            socket.send(news).await?;
        }
    }
}

/// Gives what to check the visitor by from now on, which is nothing for the projector's own link.
async fn admit(
    door: &Door,
    hello: &Hello,
    peer: Peer,
    socket: &mut Socket,
) -> Result<Option<Ticket>, Gone> {
    let class = &door.entrance.class;
    if hello.key.as_deref().is_some_and(|key| door.is_projector_key(key)) {
        return Ok(None);
    } else if class.has_roster() && (hello.code.is_some() || hello.token.is_some()) {
        let (login, _) = log_in(door, hello, Role::Watcher, peer, socket).await?;
        return Ok(Some(Ticket::Login(login.token)));
    }
    let code = hello.code.as_ref().map(Text::from);
    let join = Join { code: code.clone(), ..watcher() };
    match class.identify(&Arrival { join, peer, is_reconnecting: false }).await {
        Ok(_) => Ok(Some(Ticket::Code(code))),
        Err(reason) => socket.refuse(refusal(reason)).await.and(Err(Gone)),
    }
}

fn refusal(reason: DisconnectReason) -> Refusal {
    let mut refusal = Refusal::from(reason);
    refusal.message += " Or use the projector's own link, which the console shows.";
    refusal
}

fn watcher() -> Join {
    Join { role: Role::Watcher, ..Join::new(Name::fitted("projector")) }
}

/// Watches `rooms`, and no others.
async fn follow(door: &Door, rooms: &[String], watches: &mut Vec<Watch>) -> Result<(), Gone> {
    watches.retain(|watch| rooms.contains(&watch.room));
    for room in rooms {
        if watches.iter().all(|watch| watch.room != *room) {
            let join = Join { room: Name::fitted(room), ..watcher() };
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
