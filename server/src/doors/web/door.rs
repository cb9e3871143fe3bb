//! What the pages' connections share, and all that they ask of the class.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use escape_pages::messages::{Ask, Notices};
use escape_protocol::control::ClassReport;
use escape_protocol::{Connection, DialError, DisconnectReason, Join};
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::clients::{self, Client};
use super::download::Downloads;
use super::proxy::{FORWARDED_FOR, TrustedProxies};
use super::refusal::{SocketRefusal, ThrottledWarning, check_origin};
use crate::class::Peer;
use crate::directions::Directions;
use crate::net::Entrance;

const REPORT_LASTS: Duration = Duration::from_millis(400);

pub(crate) struct Door {
    pub(super) entrance: Entrance,
    pub(super) directions: Arc<Directions>,
    pub(super) clients: Vec<Client>,
    pub(super) downloads: Downloads,
    proxies: TrustedProxies,
    of_origins: ThrottledWarning,
    of_upgrades: ThrottledWarning,
    of_proxies: ThrottledWarning,
    latest_report: Mutex<Option<(Instant, Arc<ClassReport>)>>,
}

impl Door {
    pub(crate) fn new(
        entrance: Entrance,
        directions: Arc<Directions>,
        proxies: TrustedProxies,
    ) -> Self {
        Self {
            entrance,
            directions,
            clients: clients::beside_the_server(),
            downloads: Downloads::new(),
            proxies,
            of_origins: ThrottledWarning::default(),
            of_upgrades: ThrottledWarning::default(),
            of_proxies: ThrottledWarning::default(),
            latest_report: Mutex::default(),
        }
    }

    pub(super) fn is_projector_key(&self, key: &str) -> bool {
        self.directions.pages().is_some_and(|pages| pages.projector_key.is(key))
    }

    pub(super) fn check_origin(&self, headers: &HeaderMap) -> Result<(), SocketRefusal> {
        check_origin(headers, self.directions.pages().and_then(|pages| pages.public_url.as_ref()))
    }

    pub(super) fn complain_of(&self, refusal: &SocketRefusal) {
        let warning = match refusal {
            SocketRefusal::UnknownOrigin(_)
            | SocketRefusal::NotThePublicUrl { .. }
            | SocketRefusal::NoOrigin => &self.of_origins,
            SocketRefusal::NoUpgrade => &self.of_upgrades,
        };
        warning.log(format_args!("A page could not connect. {refusal}"));
    }

    /// Who sent the request with these headers, on a socket from `from`.
    pub(super) fn peer(&self, from: IpAddr, headers: &HeaderMap) -> Peer {
        if headers.contains_key(FORWARDED_FOR) && !self.proxies.include(from) {
            self.of_proxies.log(format_args!(
                "{from} says that it is a proxy, and is not believed, so wrong codes from anyone \
                 behind it slow them all. If it is yours, give --trusted-proxy {from}."
            ));
        }
        Peer::stranger(self.proxies.visitor(from, headers))
    }

    pub(super) fn notices(&self) -> Notices {
        let ask = if self.entrance.class.has_roster() {
            Ask::PersonalCode
        } else if self.entrance.class.read(|state| state.settings().code.is_some()) {
            Ask::JoinCode
        } else {
            Ask::Name
        };
        Notices { ask, workshop: self.entrance.class.workshop_is_open() }
    }

    /// Asks the rooms no more often for many projectors than for one.
    pub(super) async fn report(&self) -> Arc<ClassReport> {
        let mut latest = self.latest_report.lock().await;
        if let Some((_, report)) = latest.as_ref().filter(|(at, _)| at.elapsed() < REPORT_LASTS) {
            return report.clone();
        }
        let report = Arc::new(self.entrance.class.report().await);
        latest.insert((Instant::now(), report)).1.clone()
    }

    pub(super) async fn connect(&self, peer: Peer) -> Result<Connection, DialError> {
        self.entrance.connect(peer).await
    }

    pub(super) async fn admit_watcher(
        &self,
        code: Option<&str>,
        peer: Peer,
    ) -> Result<(), DisconnectReason> {
        self.entrance.class.check_door(code, peer.address).await
    }

    /// For a watcher who has been admitted.
    pub(super) async fn watch(&self, join: Join) -> Result<Connection, DialError> {
        self.entrance.join(join).await
    }

    pub(super) async fn stopping(&self) {
        self.entrance.class.tasks.stop.cancelled().await;
    }
}
