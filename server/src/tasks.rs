//! The server's background tasks, the threads that take slow work off them, and the signal that
//! stops them.

use std::future::pending;
use std::panic::resume_unwind;
use std::pin::pin;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// The longest that a room may keep another waiting.
pub(crate) const MOMENT: Duration = Duration::from_millis(5);

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Tasks {
    pub(crate) stop: CancellationToken,
    /// What a shutdown waits for.
    pub(crate) tracker: TaskTracker,
    runtime: Handle,
    uses_threads: bool,
    spare_cores: Arc<Semaphore>,
    /// For [`Self::aside_in_turn`].
    turns: Arc<Semaphore>,
}

impl Tasks {
    /// On the runtime of the caller.
    pub(crate) fn new(uses_threads: bool) -> Self {
        let other_cores = available_parallelism().map_or(0, |cores| cores.get() - 1);
        Self {
            stop: CancellationToken::new(),
            tracker: TaskTracker::new(),
            runtime: Handle::current(),
            uses_threads,
            // Several turns to a core, so that it has the next to hand.
            spare_cores: Semaphore::new(3 * other_cores).into(),
            turns: Semaphore::new(1 + other_cores).into(),
        }
    }

    /// The same, but what they spawn runs on `runtime`, which must last until the server has stopped.
    pub(crate) fn on(&self, runtime: Handle) -> Self {
        Self { runtime, ..self.clone() }
    }

    /// Runs a task on their runtime, whichever the caller is on. A shutdown waits for it.
    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        // One type, so that tokio's machinery is compiled once for all kinds of task.
        let task: BoxFuture<'static, ()> = Box::pin(task);
        self.spawn_unboxed(task);
    }

    /// As [`Self::spawn`], for a task that is woken so often that its box's cache miss counts.
    pub(crate) fn spawn_unboxed(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tracker.spawn_on(task, &self.runtime);
    }

    /// As [`Self::spawn`], for a task that a shutdown may cut off anywhere.
    pub(crate) fn spawn_until_stopped(&self, task: impl Future<Output = ()> + Send + 'static) {
        let stop = self.stop.clone();
        self.spawn(async move {
            stop.run_until_cancelled(task).await;
        });
    }

    /// A share of a core other than the runtime's own, if one is free.
    pub(crate) fn spare_core(&self) -> Option<OwnedSemaphorePermit> {
        self.spare_cores.clone().try_acquire_owned().ok()
    }

    /// As [`Self::aside`], for work that is nearly always brief. It waits for earlier such work, but
    /// only a [`MOMENT`] for each, so a crowd that joins does not start a thread for every room.
    pub(crate) async fn aside_in_turn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        if !self.uses_threads {
            return work();
        }
        let turn = self.turns.acquire().await;
        let mut done = pin!(self.aside(work));
        if let Ok(value) = timeout(MOMENT, &mut done).await {
            return value;
        }
        drop(turn);
        done.await
    }

    /// Does `work` on a thread that nothing else is using, where the system shares the cores out.
    /// A server without threads does it at once.
    pub(crate) async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        if !self.uses_threads {
            return work();
        }
        match self.runtime.spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
            Ok(value) => value,
            Err(Ok(panic)) => resume_unwind(panic),
            // The runtime is shutting down, and is about to drop the caller.
            Err(Err(_)) => pending().await,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn work_that_turns_out_to_be_long_does_not_keep_the_rest_waiting() {
        let tasks = Tasks::new(true);
        let count = tasks.turns.available_permits() + 2;
        let all_begun = Arc::new(Barrier::new(count));
        let work = |all: Arc<Barrier>| tasks.aside_in_turn(move || all.wait().is_leader());
        let done = join_all(std::iter::repeat_n(all_begun, count).map(work));
        assert_eq!(timeout(Duration::from_secs(60), done).await.unwrap().len(), count);
    }
}
