//! Answers a visitor's request with a file or a WebSocket.

use std::sync::Arc;

use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use escape_protocol::MAX_HAND_IN_BYTES;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::sync::OwnedSemaphorePermit;

use super::door::Door;
use super::socket::Socket;
use super::{files, play, projector, workshop};
use crate::class::Peer;
use crate::doors::visitor::Visitor;
use crate::net::TIME_TO_JOIN;

const MAX_MESSAGE: usize = 1024;
/// A file, with room for JSON's escapes.
const MAX_WORKSHOP_MESSAGE: usize = 4 * MAX_HAND_IN_BYTES;
/// Safari before 15.4 does not count a WebSocket as `'self'`.
const POLICY: &str = "default-src 'self'; connect-src 'self' ws: wss:; img-src data:; \
                      base-uri 'none'; frame-ancestors 'none'";

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Play,
    Projector,
    Workshop,
}

/// Who is asking. Their place at the door is held for as long as any clone of this lives.
#[derive(Clone)]
struct Caller {
    peer: Peer,
    _place: Arc<OwnedSemaphorePermit>,
}

/// One request, which may turn into a WebSocket that outlives it.
pub(crate) async fn serve(door: Arc<Door>, Visitor { socket, from, place }: Visitor) {
    let caller = Caller { peer: Peer { address: from, trusted: false }, _place: Arc::new(place) };
    let router = Router::new()
        .route("/ws/play", get(upgrade).layer(Extension(Page::Play)))
        .route("/ws/projector", get(upgrade).layer(Extension(Page::Projector)))
        .route("/ws/workshop", get(upgrade).layer(Extension(Page::Workshop)))
        .route("/notices", get(notices))
        .fallback(get(file))
        .layer(Extension(caller))
        .with_state(door.clone());
    let request = hyper::server::conn::http1::Builder::new()
        .keep_alive(false)
        .max_buf_size(32 << 10)
        .serve_connection(TokioIo::new(socket), TowerToHyperService::new(router))
        .with_upgrades();
    door.entrance.let_in(TIME_TO_JOIN, async { request.await.ok() }).await;
}

async fn file(uri: Uri) -> Response {
    match files::at(uri.path()) {
        Some(file) => content(file.content_type, file.text),
        None => {
            let hint = "Nothing is here. Play at / and project at /projector.";
            (StatusCode::NOT_FOUND, hint).into_response()
        }
    }
}

async fn notices(State(door): State<Arc<Door>>) -> Response {
    let json = serde_json::to_string(&door.notices()).expect("notices are plain data");
    content("application/json", json)
}

fn content(content_type: &str, text: String) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, text).into_response()
}

/// Browsers always name the page's origin; a program that is no browser has none to abuse.
fn is_from_our_page(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
    let Some(((_, origin), host)) = origin.zip(headers.get(header::HOST)) else { return false };
    host.as_bytes().eq_ignore_ascii_case(origin.as_bytes())
}

async fn upgrade(
    State(door): State<Arc<Door>>,
    Extension(page): Extension<Page>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    if !is_from_our_page(&headers) {
        let why = "Only this server's own pages may connect.";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let takes_files = page == Page::Workshop && door.notices().workshop;
    let limit = if takes_files { MAX_WORKSHOP_MESSAGE } else { MAX_MESSAGE };
    let request = request.max_message_size(limit).max_frame_size(limit);
    let tasks = door.entrance.class.tasks.tracker.clone();
    request.read_buffer_size(MAX_MESSAGE).on_upgrade(move |socket| {
        tasks.track_future(converse(door, page, caller, Socket::new(socket)))
    })
}

/// Each is boxed, so that a player's task is no larger for what the workshop needs.
async fn converse(door: Arc<Door>, page: Page, caller: Caller, mut socket: Socket) {
    let peer = caller.peer;
    let _ = match page {
        Page::Play => Box::pin(play::serve(&door, peer, &mut socket)).await,
        Page::Projector => Box::pin(projector::session::serve(&door, peer, &mut socket)).await,
        Page::Workshop => Box::pin(workshop::session::serve(&door, peer, &mut socket)).await,
    };
}
