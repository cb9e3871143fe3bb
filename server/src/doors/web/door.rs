//! What the pages' connections share, and all that they ask of the class.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::control::ClassReport;
use escape_protocol::{Connection, DialError, Farewell, Join};
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::messages::{Ask, Notices};
use super::projector::key::ProjectorKey;
use crate::Server;
use crate::admission::check_door;
use crate::connection::Peer;

const REPORT_LASTS: Duration = Duration::from_millis(400);

pub(crate) struct Door {
    pub(super) server: Server,
    /// Of the play page, with no slash at the end.
    pub(super) url: String,
    pub(super) projector_key: ProjectorKey,
    latest_report: Mutex<Option<(Instant, Arc<ClassReport>)>>,
}

impl Door {
    pub(crate) fn new(server: Server, url: String, data: &std::path::Path) -> Self {
        let projector_key = ProjectorKey::load_or_make(data);
        Self { server, url, projector_key, latest_report: Mutex::default() }
    }

    /// For the teacher's eyes.
    pub(crate) fn projector_url(&self) -> String {
        format!("{}/{}/projector", self.url, self.projector_key)
    }

    pub(super) fn notices(&self) -> Notices {
        let ask =
            if self.server.hub.gate.lock().code.is_some() { Ask::JoinCode } else { Ask::Name };
        Notices { ask, workshop: false }
    }

    /// Asks the rooms no more often for many projectors than for one.
    pub(super) async fn report(&self) -> Arc<ClassReport> {
        let mut latest = self.latest_report.lock().await;
        if let Some((_, report)) = latest.as_ref().filter(|(at, _)| at.elapsed() < REPORT_LASTS) {
            return report.clone();
        }
        let report = Arc::new(crate::control::status(&self.server.hub).await.into());
        latest.insert((Instant::now(), report)).1.clone()
    }

    pub(super) async fn connect(&self, peer: Peer) -> Result<Connection, DialError> {
        self.server.connect(peer).await
    }

    pub(super) async fn admit_watcher(
        &self,
        code: Option<&str>,
        peer: Peer,
    ) -> Result<(), Farewell> {
        check_door(&self.server.hub, code, peer.address).await
    }

    /// For a watcher who has been admitted.
    pub(super) async fn watch(&self, join: Join) -> Result<Connection, DialError> {
        self.server.join(join).await
    }

    pub(super) async fn stopping(&self) {
        self.server.stopping().await;
    }
}
