//! Threads that take finished races off the tick path.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use escape_protocol::Text;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::ledger::Ledger;
use crate::Finished;

/// Enough for every room to finish at once.
const QUEUE: usize = 1024;

/// A tournament's part in a write.
pub(crate) struct HeatNote {
    /// Names the heat. Its earlier runs are marked void.
    pub(crate) heat: Option<String>,
    /// `None` once there is nothing to resume.
    pub(crate) state: Option<String>,
}

type Job<T> = Box<dyn FnOnce(&mut T) + Send>;

/// A thread that owns something slow.
struct Worker<T>(Option<SyncSender<Job<T>>>);

impl<T: Send + 'static> Worker<T> {
    fn start(owned: Option<T>) -> Self {
        Self(owned.map(|mut owned| {
            let (queue, jobs) = sync_channel::<Job<T>>(QUEUE);
            std::thread::spawn(move || jobs.iter().for_each(|job| job(&mut owned)));
            queue
        }))
    }

    /// `false` if the queue is full.
    fn give(&self, job: impl FnOnce(&mut T) + Send + 'static) -> bool {
        self.0.as_ref().is_none_or(|queue| queue.try_send(Box::new(job)).is_ok())
    }

    async fn settle(&self) {
        let (done, wait) = oneshot::channel::<()>();
        self.give(move |_| drop(done));
        let _ = wait.await;
    }
}

#[derive(Clone, Default)]
struct Warning(Arc<Mutex<Option<Text>>>);

impl Warning {
    fn raise(&self, what: &str, cause: impl std::fmt::Display) {
        let warning = format!("{what} not stored; play goes on. {cause}");
        tracing::warn!("{warning}");
        *self.0.lock() = Some(warning.into());
    }
}

pub(crate) struct Archive {
    ledger: Worker<Ledger>,
    traces: Worker<BufWriter<File>>,
    warning: Warning,
    /// Held by the first server on a data folder, which alone may resume its tournament.
    _lock: Option<File>,
}

impl Archive {
    /// Also gives the saved state of a tournament to resume.
    pub(crate) fn open(data: Option<PathBuf>, trace: Option<File>) -> (Self, Option<String>) {
        let (mut ledger, warning) = (data.as_deref().map(Ledger::new), Warning::default());
        let unfinished = ledger.as_mut().map(Ledger::unfinished_tournament).transpose();
        let unfinished = unfinished.inspect_err(|error| warning.raise("Results are", error));
        let lock = data.and_then(|data| File::create(data.join("server.lock")).ok());
        let lock = lock.filter(|file| file.try_lock().is_ok());
        let unfinished = unfinished.ok().flatten().flatten().filter(|_| lock.is_some());
        if let Some((ledger, (class, _))) = ledger.as_mut().zip(unfinished.as_ref()) {
            ledger.continue_class(*class);
        }
        let (ledger, traces) = (Worker::start(ledger), Worker::start(trace.map(BufWriter::new)));
        (Self { ledger, traces, warning, _lock: lock }, unfinished.map(|(_, state)| state))
    }

    /// The room shows the results once they are committed.
    pub(crate) fn store(&self, finished: Finished, note: Option<HeatNote>) {
        let (outcome, warning) = (finished.outcome.clone(), self.warning.clone());
        let queued = self.traces.give(move |file| {
            let written =
                outcome.recording.iter().try_for_each(|r| escape_arena::trace::write(r, file));
            written
                .and_then(|()| file.flush())
                .unwrap_or_else(|error| warning.raise("A trace was", error));
        });
        if !queued {
            self.warning.raise("A trace was", "The disk is too slow.");
        }
        let ranked = !finished.outcome.game.settings().practice;
        if ranked || note.is_some() {
            self.write(ranked.then_some(finished), note);
        }
    }

    pub(crate) fn write(&self, finished: Option<Finished>, note: Option<HeatNote>) {
        let warning = self.warning.clone();
        let queued = self.ledger.give(move |ledger| {
            let written =
                ledger.write(finished.as_ref().map(|finished| &*finished.outcome), note.as_ref());
            written.unwrap_or_else(|error| warning.raise("Results were", error));
        });
        if !queued {
            self.warning.raise("Results were", "The disk is too slow.");
        }
    }

    pub(crate) fn begin_class(&self) {
        self.ledger.give(Ledger::begin_class);
    }

    /// The latest failure. It stays, because what was lost stays lost.
    pub(crate) fn warning(&self) -> Option<Text> {
        self.warning.0.lock().clone()
    }

    /// Waits for everything queued so far.
    pub(crate) async fn settle(&self) {
        self.ledger.settle().await;
        self.traces.settle().await;
    }
}
