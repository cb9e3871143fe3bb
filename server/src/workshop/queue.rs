//! Shares the CPU between students: one job of a kind each, first come first served.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::SeatId;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;

const MAX_WAITING: usize = 128;
const GLANCE: Duration = Duration::from_millis(20);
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
    line: Arc<Mutex<Line>>,
}

#[derive(Default)]
struct Line {
    /// Oldest first.
    waiting: Vec<JobId>,
    running: Vec<JobId>,
}

impl Line {
    fn has(&self, id: JobId) -> bool {
        self.waiting.contains(&id) || self.running.contains(&id)
    }
}

/// A job's place in the queue, given up when it is dropped.
struct Place {
    id: JobId,
    line: Arc<Mutex<Line>>,
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut line = self.line.lock();
        line.waiting.retain(|&id| id != self.id);
        line.running.retain(|&id| id != self.id);
    }
}

impl Queue {
    pub(super) fn new(workers: usize, slice: Duration, niceness: i32) -> Self {
        Self { workers: Arc::new(Semaphore::new(workers)), slice, niceness, line: Arc::default() }
    }

    /// From 1. `None` unless the job is waiting.
    pub(super) fn place_of(&self, id: JobId) -> Option<usize> {
        Some(1 + self.line.lock().waiting.iter().position(|&it| it == id)?)
    }

    /// Until no job with this id is waiting or running.
    pub(super) async fn wait_for(&self, id: JobId) {
        while self.line.lock().has(id) {
            sleep(GLANCE).await;
        }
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
        while self.line.lock().waiting.is_empty() {
            sleep(self.slice).await;
        }
    }

    fn take_place(&self, id: JobId) -> Result<Place, WorkshopError> {
        let mut line = self.line.lock();
        if line.has(id) {
            return Err(WorkshopError::AlreadyWaiting);
        } else if line.waiting.len() >= MAX_WAITING {
            return Err(WorkshopError::Crowded);
        }
        line.waiting.push(id);
        Ok(Place { id, line: self.line.clone() })
    }
}

impl Place {
    fn begin(&self) {
        let mut line = self.line.lock();
        line.waiting.retain(|&id| id != self.id);
        line.running.push(self.id);
    }
}

/// On Linux a priority belongs to one thread and what it starts. Elsewhere it would be the whole
/// server's, so there the spare core is all that the races have.
fn give_way(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}
