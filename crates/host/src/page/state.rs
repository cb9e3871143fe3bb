//! What the page's requests share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use escape_store::{DamageCheck, Store};
use escape_teaching::{Listener, Records};
use parking_lot::Mutex;

use super::downloads::Downloads;
use super::guard::Guard;
use super::marking::MarkingJob;
use super::uploads::Uploads;
use crate::hosted::HostedServer;

pub(super) struct State {
    pub(super) server: HostedServer,
    pub(super) guard: Guard,
    pub(super) uploads: Uploads,
    pub(super) downloads: Downloads,
    pub(super) marking: MarkingJob,
    pub(super) damage_check: DamageCheck,
    /// Whether the computer should be kept awake, and could not be.
    pub(super) may_doze: AtomicBool,
    /// Held for a change to the records, which a second tab could otherwise cut across.
    pub(super) turn: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Notes(Mutex<Vec<String>>);

impl Listener for Notes {
    fn note(&self, words: String) {
        self.0.lock().push(words);
    }
}

impl State {
    pub(super) fn new(server: HostedServer, guard: Guard) -> Self {
        let uploads = Uploads::new(&server.data(), server.flags.port.unwrap_or_default());
        Self {
            server,
            guard,
            uploads,
            downloads: Downloads::default(),
            marking: MarkingJob::default(),
            damage_check: DamageCheck::default(),
            may_doze: AtomicBool::default(),
            turn: tokio::sync::Mutex::default(),
        }
    }

    /// Does `work` on a thread that may wait for the disk. Also gives what it noted.
    pub(super) async fn with_records<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Records) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<(T, Vec<String>)> {
        let notes = Arc::<Notes>::default();
        let mut records = Records::new(&self.server.data(), notes.clone());
        records.store = Store::sharing(&records.data, self.damage_check.clone());
        let value = tokio::task::spawn_blocking(move || work(&mut records)).await??;
        Ok((value, std::mem::take(&mut notes.0.lock())))
    }
}
