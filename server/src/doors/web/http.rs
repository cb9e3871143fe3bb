//! Answers a visitor's request with a file or a WebSocket.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use escape_pages::files;
use escape_pages::workshop::MAX_REQUEST_BYTES;
use escape_protocol::signpost;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::sync::OwnedSemaphorePermit;

use super::door::Door;
use super::download::DownloadProgress;
use super::refusal::SocketRefusal;
use super::socket::Socket;
use super::{play, projector, workshop};
use crate::class::Peer;
use crate::directions::Ways;
use crate::doors::visitor::Visitor;
use crate::net::TIME_TO_JOIN;

const MAX_MESSAGE: usize = 1024;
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
    from: IpAddr,
    /// The address of ours that they reached.
    to: IpAddr,
    download: DownloadProgress,
    _place: Arc<OwnedSemaphorePermit>,
}

/// One request, which may turn into a WebSocket that outlives it.
pub(crate) async fn serve(door: Arc<Door>, Visitor { socket, from, place }: Visitor) {
    let download = DownloadProgress::default();
    let Ok(to) = socket.local_addr().map(|address| address.ip().to_canonical()) else { return };
    let caller = Caller { from, to, download: download.clone(), _place: Arc::new(place) };
    let router = match door.detour(from) {
        Some(url) => {
            Router::new().fallback((StatusCode::FORBIDDEN, format!("Open {url} instead.")))
        }
        None => routes().layer(Extension(caller)).with_state(door.clone()),
    };
    let mut request = hyper::server::conn::http1::Builder::new()
        .keep_alive(false)
        .max_buf_size(32 << 10)
        .serve_connection(TokioIo::new(socket), TowerToHyperService::new(router))
        .with_upgrades();
    let until_a_download = async {
        tokio::select! {
            _ = &mut request => None,
            () = download.next() => Some(()),
        }
    };
    // A download on a crowded network takes longer than a newcomer is given.
    if door.entrance.let_in(TIME_TO_JOIN, until_a_download).await.is_some() {
        tokio::select! {
            _ = request => {}
            () = download.overdue() => {}
            () = door.stopping() => {}
        }
    }
}

fn routes() -> Router<Arc<Door>> {
    Router::new()
        .route("/ws/play", get(upgrade).layer(Extension(Page::Play)))
        .route("/ws/projector", get(upgrade).layer(Extension(Page::Projector)))
        .route("/ws/workshop", get(upgrade).layer(Extension(Page::Workshop)))
        .route("/why", post(why_not))
        .route("/notices", get(notices))
        .route("/clients", get(offers))
        .route("/clients/{*file}", get(client))
        .route(signpost::PATH, get(show_the_way))
        .fallback(get(file))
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

async fn offers(State(door): State<Arc<Door>>) -> Response {
    let Ways { game, page, .. } = door.directions.shown();
    let page = page.unwrap_or_default();
    let offers: Vec<_> = door.clients.iter().map(|client| client.offer(&page, &game)).collect();
    content("application/json", serde_json::to_string(&offers).expect("offers are plain data"))
}

async fn client(
    State(door): State<Arc<Door>>,
    Extension(caller): Extension<Caller>,
    uri: Uri,
) -> Response {
    match door.clients.iter().find(|client| client.path() == uri.path()) {
        Some(client) => door.downloads.send(client.file.clone(), caller.download).await,
        None => (StatusCode::NOT_FOUND, "This server has no such client.").into_response(),
    }
}

/// Tells a client where the game is, and sends a browser to the play page.
async fn show_the_way(State(door): State<Arc<Door>>, headers: HeaderMap) -> Response {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let Ways { game, page, .. } = door.directions.for_visitor(host);
    let headers = [("location", page.unwrap_or_default()), (signpost::HEADER, game.to_string())];
    (StatusCode::TEMPORARY_REDIRECT, headers).into_response()
}

/// For a page whose WebSocket would not open, since a browser does not tell it why. A POST names
/// its origin as a WebSocket does, so if this one is let in, the fault is on the way here.
async fn why_not(
    State(door): State<Arc<Door>>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
) -> Response {
    let refusal = door.check_origin(&headers, caller.to).err().unwrap_or(SocketRefusal::NoUpgrade);
    content("text/plain; charset=utf-8", refusal.to_string())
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

async fn upgrade(
    State(door): State<Arc<Door>>,
    Extension(page): Extension<Page>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    request: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let refuse = |status: StatusCode, refusal: SocketRefusal| {
        door.complain_of(&refusal);
        (status, refusal.to_string()).into_response()
    };
    let request = match (door.check_origin(&headers, caller.to), request) {
        (Ok(()), Ok(request)) => request,
        (Ok(()), Err(rejection)) => return refuse(rejection.status(), SocketRefusal::NoUpgrade),
        (Err(refusal), _) => return refuse(StatusCode::FORBIDDEN, refusal),
    };
    let peer = door.peer(caller.from, &headers);
    let takes_files = page == Page::Workshop && door.notices().workshop;
    let limit = if takes_files { MAX_REQUEST_BYTES } else { MAX_MESSAGE };
    let request = request.max_message_size(limit).max_frame_size(limit);
    let tasks = door.entrance.class.tasks.tracker.clone();
    request.read_buffer_size(MAX_MESSAGE).on_upgrade(move |socket| {
        tasks.track_future(converse(door, page, peer, caller, Socket::new(socket)))
    })
}

/// Each is boxed, so that a player's task is no larger for what the workshop needs.
async fn converse(door: Arc<Door>, page: Page, peer: Peer, _caller: Caller, mut socket: Socket) {
    let _ = match page {
        Page::Play => Box::pin(play::serve(&door, peer, &mut socket)).await,
        Page::Projector => Box::pin(projector::serve(&door, peer, &mut socket)).await,
        Page::Workshop => Box::pin(workshop::session::serve(&door, peer, &mut socket)).await,
    };
}
