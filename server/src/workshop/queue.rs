//! Shares the CPU between students: one job of a kind each, first come first served.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::SeatId;
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;

const MAX_WAITING: usize = 128;
/// How long one job may run.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(20);

/// What a job is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    Check,
    Run,
    Estimate,
    Rating,
}

pub(crate) type JobId = (SeatId, JobKind);

pub(super) struct Queue {
    workers: Arc<Semaphore>,
    /// How long a job may keep a worker that another is waiting for.
    slice: Duration,
    /// How far its jobs give way to other work, from 0 to 19.
    niceness: i32,
    line: watch::Sender<Line>,
}

#[derive(Default)]
struct Line {
    /// Oldest first.
    waiting: Vec<JobId>,
    running: Vec<JobId>,
}

impl Line {
    fn check_space(&self, id: JobId) -> Result<(), WorkshopError> {
        if self.waiting.contains(&id) || self.running.contains(&id) {
            Err(WorkshopError::AlreadyWaiting)
        } else if self.waiting.len() >= MAX_WAITING {
            Err(WorkshopError::Crowded)
        } else {
            Ok(())
        }
    }
}

/// A job's place in the queue, given up when it is dropped.
struct Place {
    id: JobId,
    line: watch::Sender<Line>,
}

impl Drop for Place {
    fn drop(&mut self) {
        self.line.send_modify(|line| {
            line.waiting.retain(|&id| id != self.id);
            line.running.retain(|&id| id != self.id);
        });
    }
}

impl Queue {
    pub(super) fn new(workers: usize, slice: Duration, niceness: i32) -> Self {
        let line = watch::Sender::default();
        Self { workers: Arc::new(Semaphore::new(workers)), slice, niceness, line }
    }

    /// From 1. `None` unless the job is waiting.
    pub(super) fn place_of(&self, id: JobId) -> Option<usize> {
        Some(1 + self.line.borrow().waiting.iter().position(|&it| it == id)?)
    }

    /// Until a job with this id would be taken.
    pub(super) async fn wait_for_space(&self, id: JobId) {
        _ = self.line.subscribe().wait_for(|line| line.check_space(id).is_ok()).await;
    }

    /// A job that has begun keeps its worker and its place even if nobody waits for it any more.
    /// One that is stopped at the end of its slice gives [`WorkshopError::GaveWay`].
    pub(super) async fn run<T: Send + 'static>(
        &self,
        id: JobId,
        job: impl FnOnce(CancellationToken) -> Result<T, WorkshopError> + Send + 'static,
    ) -> Result<T, WorkshopError> {
        let place = self.take_place(id)?;
        let worker = self.workers.clone().acquire_owned().await.map_err(io::Error::other)?;
        place.begin();
        let (done, mut outcome) = oneshot::channel();
        let stop = CancellationToken::new();
        let stops_the_job = stop.clone().drop_guard();
        let niceness = self.niceness;
        std::thread::Builder::new().name("workshop".into()).spawn(move || {
            give_way(niceness);
            let outcome = job(stop);
            drop((worker, place));
            let _ = done.send(outcome);
        })?;

        tokio::select! {
            biased;
            in_time = &mut outcome => return in_time.map_err(io::Error::other)?,
            () = sleep(TIME_LIMIT) => drop(stops_the_job),
            () = self.is_in_the_way() => return Err(WorkshopError::GaveWay),
        }
        outcome.await.map_err(io::Error::other)?
    }

    async fn is_in_the_way(&self) {
        sleep(self.slice).await;
        // Each on its own beat, or one newcomer would stop every slow job at once.
        while self.line.borrow().waiting.is_empty() {
            sleep(self.slice).await;
        }
    }

    fn take_place(&self, id: JobId) -> Result<Place, WorkshopError> {
        let mut taken = Ok(());
        self.line.send_modify(|line| taken = line.check_space(id).map(|()| line.waiting.push(id)));
        taken.map(|()| Place { id, line: self.line.clone() })
    }
}

impl Place {
    fn begin(&self) {
        self.line.send_modify(|line| {
            line.waiting.retain(|&id| id != self.id);
            line.running.push(self.id);
        });
    }
}

/// On Linux a priority belongs to one thread and what it starts. Elsewhere it would be the whole
/// server's, so there the spare core is all that the races have.
fn give_way(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}
