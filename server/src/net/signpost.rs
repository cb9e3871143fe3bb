//! Sends a browser that came to the game's port, or to SSH's, on to the pages.

use std::time::Duration;

use escape_protocol::signpost::HEADER;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::drain::drain;
use crate::directions::{Directions, Ways};

/// A browser gives up on an answer that begins with our greeting, so the greeting waits for the
/// visitor's first byte. Every released client sends that at once; one that waits to be greeted
/// loses this long.
const TIME_TO_SPEAK_FIRST: Duration = Duration::from_millis(400);
/// Of `GET` and `HEAD`. A greeting begins with `ESCAPE` or `SSH`.
const FIRST_BYTES_OF_HTTP: &[u8] = b"GH";
/// Browsers send a host's cookies to all of its ports.
const MAX_REQUEST_BYTES: u64 = 32 << 10;
const MAX_HEADERS: usize = 100;

/// Answers a browser, and gives anyone else's socket back with nothing read.
pub(super) async fn unless_a_browser(
    socket: TcpStream,
    directions: &Directions,
) -> Option<TcpStream> {
    let mut first = [0];
    let _ = timeout(TIME_TO_SPEAK_FIRST, socket.peek(&mut first)).await;
    if !FIRST_BYTES_OF_HTTP.contains(&first[0]) {
        return Some(socket);
    }
    Box::pin(show_the_way(socket, directions)).await;
    None
}

async fn show_the_way(socket: TcpStream, directions: &Directions) -> Option<()> {
    let mut socket = socket.take(MAX_REQUEST_BYTES);
    let mut request = Vec::new();
    while !request.ends_with(b"\r\n\r\n") && !request.ends_with(b"\n\n") {
        socket.read_buf(&mut request).await.ok().filter(|&read| read > 0)?;
    }
    socket.get_mut().write_all(answer(&request, directions)?.as_bytes()).await.ok()?;
    socket.get_mut().shutdown().await.ok()?;
    drain(socket).await;
    Some(())
}

/// `None` if it is not HTTP after all.
fn answer(request: &[u8], directions: &Directions) -> Option<String> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    parsed.parse(request).ok()?;
    let host = parsed.headers.iter().find(|header| header.name.eq_ignore_ascii_case("host"));
    let Ways { game, page, .. } =
        directions.for_visitor(host.and_then(|host| str::from_utf8(host.value).ok()));

    let (status, words) = match page {
        Some(page) => {
            let path = parsed.path.filter(|path| path.starts_with('/')).unwrap_or("/");
            let status = format!("307 Temporary Redirect\r\nLocation: {page}{path}");
            (status, format!("To play Escape! in a browser, open {page}\n"))
        }
        None => {
            let words = format!(
                "This is an Escape! server, but it was started without its web pages.\n\n\
                 To play, type this in a terminal:\n\n    escape-client {game}\n\n\
                 To let browsers in, the teacher starts it with `escape host`, or gives \
                 escape-server a --web-port.\n"
            );
            ("404 Not Found".into(), words)
        }
    };
    Some(format!(
        "HTTP/1.1 {status}\r\n{HEADER}: {game}\r\nContent-Type: text/plain; charset=utf-8\r\n\
         Content-Length: {}\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n{}",
        words.len(),
        if parsed.method == Some("HEAD") { "" } else { &words },
    ))
}
