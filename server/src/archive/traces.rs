//! The `--trace` file, written by a thread of its own so that it holds up neither rounds nor results.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use escape_game::Recording;
use tokio::sync::oneshot;

use super::warning::Warning;

/// Enough for every room to finish at once.
const QUEUE: usize = 1024;

enum Job {
    Write(Recording),
    /// Dropped once all before it is written.
    Tell(#[expect(dead_code, reason = "dropping it is the message")] oneshot::Sender<()>),
}

pub(super) struct TraceFile {
    queue: SyncSender<Job>,
    warning: Arc<Warning>,
}

impl TraceFile {
    pub(super) fn start(file: File, warning: Arc<Warning>) -> Self {
        let (queue, jobs) = sync_channel(QUEUE);
        let this = Self { queue, warning: warning.clone() };
        let mut file = BufWriter::new(file);
        std::thread::spawn(move || {
            for job in jobs {
                let Job::Write(recording) = job else { continue };
                let written = escape_arena::trace::write(&recording, &mut file);
                if let Err(error) = written.and_then(|()| file.flush()) {
                    warning.lost("A trace was", error);
                }
            }
        });
        this
    }

    pub(super) fn append(&self, recording: Recording) {
        if self.queue.try_send(Job::Write(recording)).is_err() {
            self.warning.lost("A trace was", "The disk is too slow.");
        }
    }

    /// Waits for everything queued so far.
    pub(super) async fn flush(&self) {
        let queue = self.queue.clone();
        let (done, written) = oneshot::channel();
        let flush = move || queue.send(Job::Tell(done)).map(|()| written.blocking_recv()).is_ok();
        let _ = tokio::task::spawn_blocking(flush).await;
    }
}
