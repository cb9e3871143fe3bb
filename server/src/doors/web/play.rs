//! The play page's end of an ordinary connection.

use escape_pages::messages::ToPage;
use escape_pages::room::{PageKind, RoomFeed};
use escape_pages::steer::from_player;
use escape_protocol::{Incoming, LinkError, Role, ToServer};

use super::door::Door;
use super::login::log_in;
use super::socket::{Gone, Socket};
use crate::class::Peer;

pub(super) async fn serve(door: &Door, peer: Peer, socket: &mut Socket) -> Result<(), Gone> {
    let hello = socket.hello().await?;
    let (login, join) = log_in(door, &hello, Role::Player, peer, socket).await?;
    let mut connection = door.connect(peer).await.map_err(|_| Gone)?;
    connection.send(&ToServer::Rejoin(join));

    let mut feed = RoomFeed::new(PageKind::Player);
    let mut notices = None;
    loop {
        // The room first, since it wakes this most often and a quiet socket is dear to ask.
        let news = tokio::select! {
            biased;
            news = connection.next() => news,
            text = socket.receive() => {
                let message = from_player(&text?).ok_or(Gone)?;
                if message == ToServer::Leave {
                    door.entrance.class.log_out(login.token);
                }
                connection.send(&message);
                connection.flush().await;
                continue;
            }
        };
        let message = match news {
            Ok(Incoming::Scene) => {
                feed.see_with(connection.scene().ok_or(Gone)?, connection.ack()).into()
            }
            Ok(Incoming::Seat(seat)) => {
                feed.sit(seat);
                ToPage::Seat
            }
            Ok(Incoming::Personal(lines)) => {
                ToPage::Personal { lines: lines.iter().map(ToString::to_string).collect() }
            }
            Ok(Incoming::PoorLink(is_poor)) => {
                feed.note_link(is_poor);
                continue;
            }
            Ok(Incoming::Pong | Incoming::Rooms(_) | Incoming::Receipt(_)) => ToPage::Pong,
            Err(LinkError::Goodbye(reason)) => return socket.refuse(reason).await,
            Err(LinkError::Lost | LinkError::Garbled) => return Err(Gone),
        };
        socket.send(message).await?;

        let now = door.notices();
        if notices.replace(now) != Some(now) {
            socket.send(ToPage::Notices(now)).await?;
        }
    }
}
