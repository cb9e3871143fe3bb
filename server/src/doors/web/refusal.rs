//! What can keep a page from its WebSocket, in words for whoever runs the server.

use std::time::Duration;

use axum::http::{HeaderMap, header};
use escape_pages::public_url::PublicUrl;
use escape_protocol::{Address, Text};
use parking_lot::Mutex;
use tokio::time::Instant;

/// Every page tries again each second, and the log must stay readable.
const REPEAT_AFTER: Duration = Duration::from_secs(60);
const UPGRADE_CURE: &str = "must use HTTP/1.1 and pass on the Upgrade and Connection headers, as \
                            docs/nginx.conf does";

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum SocketRefusal {
    #[error(
        "The server does not know {0} as its own address, so it refuses this page. If that is the \
         address of its proxy, the server needs --public-url {0}, and the proxy {UPGRADE_CURE}."
    )]
    UnknownOrigin(PublicUrl),
    #[error(
        "The server does not know {0} as its own name, so it refuses this page. Open the address \
         that the teacher shows, or start the server with --public-host {0}."
    )]
    UnknownHost(Text),
    #[error("The server refuses this page, which was opened at {origin}. Open {ours} instead.")]
    NotThePublicUrl { origin: PublicUrl, ours: PublicUrl },
    #[error("Only this server's own pages may connect.")]
    NoOrigin,
    #[error(
        "The server answers, but something on the way does not let WebSockets through. A proxy in \
         front of the server {UPGRADE_CURE}."
    )]
    NoUpgrade,
}

/// Browsers always name the page's origin; a program that is no browser has none to abuse. That
/// the origin is the host proves nothing alone, since any site can make its name lead here.
pub(super) fn check_origin(
    headers: &HeaderMap,
    ours: Option<&PublicUrl>,
    is_own_host: impl Fn(&str) -> bool,
) -> Result<(), SocketRefusal> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().map_err(|_| SocketRefusal::NoOrigin)?;
    let called = origin.split_once("://").map(|(_, host)| host).filter(|origin| {
        headers
            .get(header::HOST)
            .is_some_and(|host| host.as_bytes().eq_ignore_ascii_case(origin.as_bytes()))
    });
    let called = called.and_then(|host| host.parse::<Address>().ok()).map(|address| address.host);
    if called.as_deref().is_some_and(is_own_host) {
        return Ok(());
    }
    let origin: PublicUrl = origin.parse().map_err(|_| SocketRefusal::NoOrigin)?;
    match ours {
        Some(ours) if *ours == origin => Ok(()),
        Some(ours) => Err(SocketRefusal::NotThePublicUrl { origin, ours: ours.clone() }),
        None => Err(match called.filter(|_| !origin.is_https()) {
            Some(host) => SocketRefusal::UnknownHost(host.into()),
            None => SocketRefusal::UnknownOrigin(origin),
        }),
    }
}

/// One kind of warning in the log, which is not repeated for a while.
#[derive(Default)]
pub(super) struct ThrottledWarning(Mutex<Option<Instant>>);

impl ThrottledWarning {
    pub(super) fn log(&self, words: std::fmt::Arguments) {
        let mut last = self.0.lock();
        if last.is_none_or(|last| last.elapsed() >= REPEAT_AFTER) {
            *last = Some(Instant::now());
            tracing::warn!("{words}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(origin: &str, host: &str, ours: Option<&str>) -> Result<(), SocketRefusal> {
        let headers = [(header::ORIGIN, origin), (header::HOST, host)];
        let headers = headers.map(|(name, value)| (name, value.parse().unwrap()));
        let ours = ours.map(|url| url.parse().unwrap());
        check_origin(&headers.into_iter().collect(), ours.as_ref(), |host| host == "lab")
    }

    #[test]
    fn a_page_must_come_from_the_host_that_it_calls_or_from_the_public_url() {
        let ours = Some("https://play.example");
        assert_eq!(check("http://lab:7080", "LAB:7080", None), Ok(()));
        assert_eq!(check("http://lab:7080", "lab:7080", ours), Ok(()));
        assert_eq!(check("https://play.example", "127.0.0.1:7080", ours), Ok(()));
        for origin in ["http://play.example", "https://play.example:8443", "https://a.play.example"]
        {
            let refusal = check(origin, "127.0.0.1:7080", ours).unwrap_err().to_string();
            assert!(refusal.ends_with("Open https://play.example instead."), "{refusal}");
        }
        assert_eq!(check("null", "lab:7080", ours), Err(SocketRefusal::NoOrigin));
    }

    #[test]
    fn another_sites_name_that_leads_here_is_refused() {
        let from_elsewhere = |ours| check("http://other.example:7080", "other.example:7080", ours);
        assert_eq!(from_elsewhere(None), Err(SocketRefusal::UnknownHost("other.example".into())));
        assert!(from_elsewhere(Some("http://play.example")).is_err());
    }
}
