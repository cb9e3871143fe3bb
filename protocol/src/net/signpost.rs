//! How a server tells someone who came to the wrong port where its game and its pages are.
//!
//! Each of its ports answers an HTTP request for [`PATH`], with the game's address in [`HEADER`].
//! All but the pages' own port also redirect to the pages. It is HTTP so that it passes through a
//! proxy.

use hyper::header::{HOST, LOCATION};
use hyper::{Request, client};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use crate::{Address, Text};

/// What to ask for.
pub const PATH: &str = "/signpost";
/// Holds `HOST:PORT`.
pub const HEADER: &str = "escape-address";

#[derive(Default)]
pub(super) struct Signpost {
    pub(super) game: Option<Address>,
    pub(super) page: Option<Text>,
}

/// Asks over a `socket` to `address`. It waits for as long as that takes.
pub(super) async fn read(socket: TcpStream, address: &Address) -> Option<Signpost> {
    let (mut sender, connection) =
        client::conn::http1::handshake(TokioIo::new(socket)).await.ok()?;
    let request = Request::get(PATH).header(HOST, address.to_string()).body(String::new()).ok()?;
    // The connection ends once the sender and the answer's body are dropped.
    let asking = async move { sender.send_request(request).await.map(|it| it.into_parts().0) };
    let headers = tokio::join!(asking, connection).0.ok()?.headers;
    let header = |name: &str| headers.get(name)?.to_str().ok();
    Some(Signpost {
        game: header(HEADER).and_then(|game| game.parse().ok()),
        page: header(LOCATION.as_str()).and_then(|url| url.strip_suffix(PATH)).map(Text::from),
    })
}
