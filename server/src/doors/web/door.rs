//! What the pages' connections share, and all that they ask of the class.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::control::ClassReport;
use escape_protocol::{Connection, DialError, Farewell, Join};
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::messages::{Ask, Notices};
use super::projector::key::ProjectorKey;
use crate::class::Peer;
use crate::net::Entrance;

const REPORT_LASTS: Duration = Duration::from_millis(400);

pub(crate) struct Door {
    pub(super) entrance: Entrance,
    /// Of the play page, with no slash at the end.
    pub(super) url: String,
    pub(super) projector_key: ProjectorKey,
    latest_report: Mutex<Option<(Instant, Arc<ClassReport>)>>,
}

impl Door {
    pub(crate) fn new(entrance: Entrance, url: String, data: &std::path::Path) -> Self {
        let projector_key = ProjectorKey::load_or_make(data);
        Self { entrance, url, projector_key, latest_report: Mutex::default() }
    }

    /// For the teacher's eyes.
    pub(crate) fn projector_url(&self) -> String {
        format!("{}/{}/projector", self.url, self.projector_key)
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
    ) -> Result<(), Farewell> {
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
