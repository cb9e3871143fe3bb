//! Sends a browser that came to the game's port, or to SSH's, on to the pages.

use std::future::ready;
use std::time::Duration;

use escape_protocol::signpost::HEADER;
use hyper::body::Incoming;
use hyper::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, LOCATION};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode, http};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::directions::{Directions, Ways};

/// A browser gives up on an answer that begins with our greeting, so the greeting waits for the
/// visitor's first byte. Our own client sends that at once; one that waits to be greeted loses
/// this long.
const TIME_TO_SPEAK_FIRST: Duration = Duration::from_millis(400);
/// Of `GET` and `HEAD`. A greeting begins with `ESCAPE` or `SSH`.
const FIRST_BYTES_OF_HTTP: &[u8] = b"GH";
/// Browsers send a host's cookies to all of its ports.
const MAX_REQUEST_BYTES: usize = 32 << 10;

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
    let service = service_fn(|request| ready(answer(&request, directions)));
    let mut http = http1::Builder::new();
    http.keep_alive(false)
        .half_close(true)
        .title_case_headers(true)
        .max_buf_size(MAX_REQUEST_BYTES);
    let _ = Box::pin(http.serve_connection(TokioIo::new(socket), service)).await;
    None
}

fn answer(request: &Request<Incoming>, directions: &Directions) -> http::Result<Response<String>> {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok());
    let Ways { game, page, .. } = directions.for_visitor(host);
    let answer = Response::builder()
        .header(HEADER, game.to_string())
        .header(CONTENT_TYPE, "text/plain; charset=utf-8")
        .header(CACHE_CONTROL, "no-store");
    let Some(page) = page else {
        return answer.status(StatusCode::NOT_FOUND).body(format!(
            "This is an Escape! server, but it was started without its web pages.\n\n\
             To play, type this in a terminal:\n\n    escape-client {game}\n\n\
             To let browsers in, the teacher starts it with `escape host`, or gives \
             escape-server a --web-port.\n"
        ));
    };
    let path = request.uri().path_and_query().map_or("/", |path| path.as_str());
    answer
        .status(StatusCode::TEMPORARY_REDIRECT)
        .header(LOCATION, format!("{page}{path}"))
        .body(format!("To play Escape! in a browser, open {page}\n"))
}
