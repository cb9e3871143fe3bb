//! What the pages' connections share, and all that they ask of the class.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use escape_pages::messages::{Ask, Notices};
use escape_pages::public_url::PublicUrl;
use escape_protocol::control::ClassReport;
use escape_protocol::{Connection, DialError, Join};
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::clients::{self, Client};
use super::download::Downloads;
use super::proxy::{FORWARDED_FOR, TrustedProxies};
use super::refusal::{SocketRefusal, ThrottledWarning, check_origin};
use super::token_users::TokenUsers;
use crate::class::Peer;
use crate::directions::Directions;
use crate::net::Entrance;

const REPORT_LASTS: Duration = Duration::from_millis(400);

pub(crate) struct Door {
    pub(super) entrance: Entrance,
    pub(super) directions: Arc<Directions>,
    pub(super) clients: Vec<Client>,
    pub(super) downloads: Downloads,
    pub(super) token_users: Arc<TokenUsers>,
    proxies: TrustedProxies,
    of_origins: ThrottledWarning,
    of_upgrades: ThrottledWarning,
    of_proxies: ThrottledWarning,
    of_detours: ThrottledWarning,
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
            token_users: Arc::default(),
            proxies,
            of_origins: ThrottledWarning::default(),
            of_upgrades: ThrottledWarning::default(),
            of_proxies: ThrottledWarning::default(),
            of_detours: ThrottledWarning::default(),
            latest_report: Mutex::default(),
        }
    }

    pub(super) fn is_projector_key(&self, key: &str) -> bool {
        self.directions.pages().is_some_and(|pages| pages.projector_key.is(key))
    }

    fn public_url(&self) -> Option<&PublicUrl> {
        self.directions.pages()?.public_url.as_ref()
    }

    /// Of a request that came on a socket to the address `to`.
    pub(super) fn check_origin(
        &self,
        headers: &HeaderMap,
        to: IpAddr,
    ) -> Result<(), SocketRefusal> {
        check_origin(headers, self.public_url(), |host| self.directions.is_own_host(host, to))
    }

    /// Where a visitor from this address must go instead. Once a proxy encrypts the pages, a way
    /// round it would let codes cross the network in clear.
    pub(super) fn detour(&self, from: IpAddr) -> Option<&PublicUrl> {
        let url = self.public_url().filter(|url| url.is_https() && !self.proxies.may_be(from))?;
        self.of_detours.log(format_args!(
            "{from} was refused the web port, which answers only the proxy of {url}. If that is \
             the proxy, give --trusted-proxy {from}."
        ));
        Some(url)
    }

    pub(super) fn complain_of(&self, refusal: &SocketRefusal) {
        let warning = match refusal {
            SocketRefusal::UnknownOrigin(_)
            | SocketRefusal::UnknownHost(_)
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

    /// For a watcher who has been admitted.
    pub(super) async fn watch(&self, join: Join) -> Result<Connection, DialError> {
        self.entrance.join(join).await
    }

    pub(super) async fn stopping(&self) {
        self.entrance.class.tasks.stop.cancelled().await;
    }
}
