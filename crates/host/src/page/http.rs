//! Answers the page's HTTP requests.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use escape_pages::files;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::answers::answer;
use super::state::State;
use super::{downloads, uploads};

const MAX_CONNECTIONS: usize = 64;
const MAX_REQUEST_BYTES: usize = 256 << 10;
/// Another account's idle connections must not keep the teacher out for long.
const TIME_TO_ASK: Duration = Duration::from_secs(5);
const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'";

/// Never ends.
pub(super) async fn serve(listener: TcpListener, state: Arc<State>) {
    let router = Router::new().fallback(move |request| respond(state.clone(), request));
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((socket, _)) = listener.accept().await else {
            // The process may be out of descriptors for a moment.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let connection = hyper::server::conn::http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(TIME_TO_ASK)
            .keep_alive(false)
            .serve_connection(TokioIo::new(socket), TowerToHyperService::new(router.clone()));
        tokio::spawn(async move { (connection.await, place) });
    }
}

async fn respond(state: Arc<State>, request: Request) -> Response {
    let mut response = route(state, request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn route(state: Arc<State>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let path = head.uri.path();
    if !state.guard.is_direct(&head.headers) {
        let cure = "This page opens only in a browser on the teacher's computer, by the link that \
                    the console gives.";
        return (StatusCode::FORBIDDEN, cure).into_response();
    } else if head.method == Method::GET {
        return get(&state, path).unwrap_or_else(|| StatusCode::NOT_FOUND.into_response());
    } else if !state.guard.has_key(&head.headers) {
        return StatusCode::UNAUTHORIZED.into_response();
    }
    let answered = match path.strip_prefix(uploads::PATH) {
        Some(number) => state.uploads.receive(number, body).await.map(|()| "null".into()),
        None if path == "/api" => ask(state, body).await,
        None => return StatusCode::NOT_FOUND.into_response(),
    };
    match answered {
        Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")).into_response(),
    }
}

/// A download's own address is its key, since a frame or a link can send no header.
fn get(state: &State, path: &str) -> Option<Response> {
    let Some(secret) = path.strip_prefix(downloads::PATH) else {
        let file = files::for_teacher(path)?;
        return Some(([(header::CONTENT_TYPE, file.content_type)], file.text).into_response());
    };
    let (form, bytes) = state.downloads.get(secret)?;
    Some((form.headers(), bytes).into_response())
}

async fn ask(state: Arc<State>, body: Body) -> anyhow::Result<String> {
    let request = serde_json::from_slice(&to_bytes(body, MAX_REQUEST_BYTES).await?);
    let request = request.map_err(|error| {
        // Its place in the JSON means nothing to a teacher.
        let words = error.to_string();
        anyhow::anyhow!("{}", words.split(" at line ").next().unwrap_or_default())
    })?;
    // In a task, so that closing the tab cannot leave an operation half done.
    tokio::spawn(async move { answer(&state, request).await }).await?
}
