//! The server's background tasks, and the signal that stops them.

use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Tasks {
    pub(crate) stop: CancellationToken,
    /// What a shutdown waits for.
    pub(crate) tracker: TaskTracker,
    runtime: Handle,
}

impl Tasks {
    /// On the runtime of the caller.
    pub(crate) fn new() -> Self {
        Self {
            stop: CancellationToken::new(),
            tracker: TaskTracker::new(),
            runtime: Handle::current(),
        }
    }

    /// Runs a task on the server's own runtime. A shutdown waits for it.
    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tracker.spawn_on(task, &self.runtime);
    }

    /// As [`Self::spawn`], for a task that a shutdown may cut off anywhere.
    pub(crate) fn spawn_until_stopped(&self, task: impl Future<Output = ()> + Send + 'static) {
        let stop = self.stop.clone();
        self.spawn(async move {
            stop.run_until_cancelled(task).await;
        });
    }
}
