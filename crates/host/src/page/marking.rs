//! The one marking that runs at a time. It goes on when the tab is closed.

use std::sync::Arc;
use std::thread::JoinHandle;

use escape_pages::teacher::{Done, Marking};
use escape_teaching::{Listener, Operation, Records};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::name_mask::NameMask;
use super::uploads::Uploads;
use crate::hosted::HostedServer;

#[derive(Default)]
pub(super) struct MarkingJob(Mutex<Option<Job>>);

struct Job {
    progress: Arc<Progress>,
    cancel: CancellationToken,
    thread: JoinHandle<()>,
}

#[derive(Default)]
struct Progress {
    status: Mutex<Marking>,
    warnings: Mutex<Vec<String>>,
}

impl Listener for Progress {
    fn note(&self, _words: String) {}

    fn warn(&self, words: String) {
        self.warnings.lock().push(words);
    }

    fn progress(&self, done: usize, total: usize, _latest: Option<String>) {
        let mut status = self.status.lock();
        (status.done, status.total) = (done.max(status.done), total);
    }
}

impl MarkingJob {
    pub(super) fn start(&self, op: Operation, server: &HostedServer, uploads: Uploads) {
        let progress = Arc::<Progress>::default();
        if let Operation::Mark { roster, assignment, .. } = &op {
            let (roster, assignment) = (roster.clone(), assignment.trim().into());
            *progress.status.lock() = Marking { roster, assignment, ..Marking::default() };
        }
        let mut records = Records::new(&server.data(), progress.clone());
        let (cancel, shared) = (records.cancel.clone(), progress.clone());
        let at_work = server.markings.clone().try_read_owned();
        let thread = std::thread::spawn(move || {
            let _at_work = at_work;
            // Only on Linux does a priority belong to one thread, and to what it starts.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(10);
            let outcome = NameMask::around(&mut records, op);
            let has_failed = outcome.is_err();
            let mut done = outcome.unwrap_or_else(|error| {
                let words = uploads.without_folder(&format!("{error:#}"));
                let words = match NameMask::new(&records.store) {
                    Ok(mask) => mask.cover(&words),
                    Err(error) => error.to_string(),
                };
                Done { words, ..Done::default() }
            });
            done.details.append(&mut shared.warnings.lock());
            let mut status = shared.status.lock();
            (status.outcome, status.has_failed) = (Some(done), has_failed);
        });
        *self.0.lock() = Some(Job { progress, cancel, thread });
    }

    pub(super) fn is_running(&self) -> bool {
        self.status().is_some_and(|status| status.outcome.is_none())
    }

    pub(super) fn status(&self) -> Option<Marking> {
        let job = self.0.lock();
        let Job { progress, thread, .. } = job.as_ref()?;
        let has_ended = thread.is_finished();
        let mut status = progress.status.lock().clone();
        if has_ended && status.outcome.is_none() {
            let words = "marking broke off, and no marks were written".into();
            (status.outcome, status.has_failed) = (Some(Done { words, ..Done::default() }), true);
        }
        Some(status)
    }

    pub(super) fn stop(&self) {
        if let Some(job) = &*self.0.lock() {
            job.cancel.cancel();
        }
    }

    /// For one that has ended.
    pub(super) fn forget(&self) {
        *self.0.lock() = None;
    }

    /// So that no student's program outlives us, and no folder is left half written.
    pub(super) fn stop_and_wait(&self) {
        self.stop();
        let job = self.0.lock().take();
        let _ = job.map(|job| job.thread.join());
    }
}
