//! The web door: pages that are embedded in the binary, and a WebSocket for each.

mod frame;
mod play;
mod projector;
mod socket;

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::sync::OwnedSemaphorePermit;

use self::projector::Billboard;
use self::socket::Socket;
use super::Visitor;
use crate::Server;
use crate::connection::{Peer, TIME_TO_JOIN};

const MAX_MESSAGE: usize = 1024;
const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

macro_rules! page {
    ($path:literal, $kind:literal, $file:literal) => {
        (
            $path,
            concat!("text/", $kind, "; charset=utf-8"),
            include_str!(concat!("../../../web/", $file)),
        )
    };
}

const PAGES: &[(&str, &str, &str)] = &[
    page!("/", "html", "play.html"),
    page!("/play", "html", "play.html"),
    page!("/projector", "html", "projector.html"),
    page!("/style.css", "css", "style.css"),
    page!("/link.js", "javascript", "link.js"),
    page!("/field.js", "javascript", "field.js"),
    page!("/lists.js", "javascript", "lists.js"),
    page!("/play.js", "javascript", "play.js"),
    page!("/projector.js", "javascript", "projector.js"),
];

pub(super) struct Door {
    server: Server,
    billboard: Billboard,
}

/// Who is asking. Their place at the door is held for as long as any clone of this lives.
#[derive(Clone)]
struct Caller {
    from: IpAddr,
    _place: Arc<OwnedSemaphorePermit>,
}

impl Door {
    pub(super) fn new(server: Server, url: String) -> Self {
        Self { server, billboard: Billboard::new(url) }
    }

    /// One request, which may turn into a WebSocket that outlives it.
    pub(super) async fn serve(self: Arc<Self>, Visitor { socket, from, place }: Visitor) {
        let router = Router::new()
            .route("/ws/play", get(upgrade))
            .route("/ws/projector", get(upgrade))
            .fallback(get(page))
            .layer(Extension(Caller { from, _place: Arc::new(place) }))
            .with_state(self.clone());
        let mut http = hyper::server::conn::http1::Builder::new();
        let request = http.keep_alive(false).max_buf_size(32 << 10);
        let request = request
            .serve_connection(TokioIo::new(socket), TowerToHyperService::new(router))
            .with_upgrades();
        let hub = &self.server.hub;
        hub.stop
            .run_until_cancelled(hub.porch.let_in(TIME_TO_JOIN, async { request.await.ok() }))
            .await;
    }
}

async fn page(uri: Uri) -> Response {
    let Some(&(_, kind, text)) = PAGES.iter().find(|(path, ..)| *path == uri.path()) else {
        return (StatusCode::NOT_FOUND, "Nothing is here. Play at / and project at /projector.")
            .into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, text).into_response()
}

/// Browsers always name the page's origin; a program that is no browser has none to abuse.
fn is_from_our_page(headers: &HeaderMap) -> bool {
    headers.get(header::ORIGIN).is_none_or(|origin| {
        let origin = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        origin.zip(headers.get(header::HOST)).is_some_and(|((_, origin), host)| {
            host.as_bytes().eq_ignore_ascii_case(origin.as_bytes())
        })
    })
}

async fn upgrade(
    State(door): State<Arc<Door>>,
    Extension(caller): Extension<Caller>,
    (uri, headers): (Uri, HeaderMap),
    request: WebSocketUpgrade,
) -> Response {
    if !is_from_our_page(&headers) {
        return (StatusCode::FORBIDDEN, "Only this server's own pages may connect.")
            .into_response();
    }
    let request = request
        .max_message_size(MAX_MESSAGE)
        .max_frame_size(MAX_MESSAGE)
        .read_buffer_size(MAX_MESSAGE);
    let tasks = door.server.hub.tasks.clone();
    request.on_upgrade(move |socket| {
        tasks.track_future(async move {
            let (mut socket, peer) =
                (Socket::new(socket), Peer { address: caller.from, trusted: false });
            match uri.path() {
                "/ws/play" => play::serve(&door.server, peer, &mut socket).await,
                _ => projector::serve(&door, peer, &mut socket).await,
            };
            drop(caller);
        })
    })
}
