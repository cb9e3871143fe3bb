//! The play page's end of an ordinary connection.

use escape_protocol::{Command, DEFAULT_ROOM, Dir, Join, LinkError, Name, News, Seat, ToServer};

use super::frame::Framer;
use super::socket::{Hello, Socket, ToPage};
use crate::Server;
use crate::connection::Peer;

/// After its hello, a page sends single words.
fn message(word: &str) -> Option<ToServer> {
    Some(ToServer::Command(match word {
        "ready" => return Some(ToServer::Ready),
        "leave" => return Some(ToServer::Leave),
        "stop" => Command::Stop,
        "fire" => Command::Fire,
        "warp" => Command::Warp,
        _ => Command::Go(serde_json::from_value::<Dir>(word.into()).ok()?),
    }))
}

pub(super) async fn serve(server: &Server, peer: Peer, socket: &mut Socket) -> Option<()> {
    let Hello { name, room, code, token } = socket.hello().await?;
    let join = match name.parse() {
        Ok(name) => Join {
            room: Name::fitted(room.as_deref().unwrap_or(DEFAULT_ROOM)),
            code,
            token,
            ..Join::new(name)
        },
        Err(why) => {
            return socket
                .send(&ToPage::Refused { message: why.to_string(), ask: Some("name") })
                .await;
        }
    };
    let (mut connection, mut framer) = (server.connect(peer).await.ok()?, Framer::default());
    connection.send(&ToServer::Join(join));
    loop {
        tokio::select! {
            word = socket.receive() => {
                connection.send(&message(&word?)?);
                connection.flush().await;
            }
            news = connection.next() => match news {
                Ok(News::Snapshot) => framer.show(connection.snapshot()?, socket).await?,
                Ok(News::Seat(Seat { id, token, extra_lives })) => socket.send(&ToPage::Seat { id: id.0, token, extra_lives }).await?,
                Ok(_) => socket.send(&ToPage::Pulse).await?,
                Err(LinkError::Goodbye(farewell)) => return socket.send(&farewell.into()).await,
                Err(_) => return None,
            },
        }
    }
}
