//! Shares the CPU between students: one job each, first come first served.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::SeatId;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;

const MAX_WAITING: usize = 128;
/// How long one job may run.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(20);
/// How long it may keep a worker from the others, if there is space for it in overtime.
pub(super) const SLICE: Duration = Duration::from_millis(500);

pub(super) struct Queue {
    workers: Arc<Semaphore>,
    /// For jobs that go on past their slice, beside those that have a worker.
    overtime: Arc<Semaphore>,
    /// How far its jobs give way to other work, from 0 to 19.
    niceness: i32,
    line: Arc<Mutex<Line>>,
}

#[derive(Default)]
struct Line {
    /// Oldest first.
    waiting: Vec<SeatId>,
    running: Vec<SeatId>,
}

/// A student's place in the queue, given up when it is dropped.
struct Place {
    seat: SeatId,
    line: Arc<Mutex<Line>>,
    /// A worker, and later perhaps overtime.
    permit: Mutex<Option<OwnedSemaphorePermit>>,
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut line = self.line.lock();
        line.waiting.retain(|&seat| seat != self.seat);
        line.running.retain(|&seat| seat != self.seat);
    }
}

impl Queue {
    pub(super) fn new(workers: usize, overtime: usize, niceness: i32) -> Self {
        let [workers, overtime] = [workers, overtime].map(|count| Arc::new(Semaphore::new(count)));
        Self { workers, overtime, niceness, line: Arc::default() }
    }

    /// From 1. `None` unless the student's job is waiting.
    pub(super) fn place_of(&self, seat: SeatId) -> Option<usize> {
        Some(1 + self.line.lock().waiting.iter().position(|&it| it == seat)?)
    }

    /// A job that has begun keeps its worker and its place even if nobody waits for it any more.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        seat: SeatId,
        job: impl FnOnce(CancellationToken) -> Result<T, WorkshopError> + Send + 'static,
    ) -> Result<T, WorkshopError> {
        let place = self.wait_for_worker(seat).await?;
        let held = Arc::downgrade(&place);
        let (done, mut outcome) = oneshot::channel();
        let stop = CancellationToken::new();
        let stops_the_job = stop.clone().drop_guard();
        let niceness = self.niceness;
        std::thread::Builder::new().name("workshop".into()).spawn(move || {
            give_way(niceness);
            let outcome = job(stop);
            drop(place);
            let _ = done.send(outcome);
        })?;

        let frees_its_worker = async {
            sleep(SLICE).await;
            let permit = self.overtime.clone().acquire_owned().await.ok();
            if let Some(place) = held.upgrade() {
                *place.permit.lock() = permit;
            }
            std::future::pending::<()>().await;
        };
        tokio::select! {
            in_time = &mut outcome => return in_time.map_err(io::Error::other)?,
            _ = timeout(TIME_LIMIT, frees_its_worker) => drop(stops_the_job),
        }
        outcome.await.map_err(io::Error::other)?
    }

    async fn wait_for_worker(&self, seat: SeatId) -> Result<Arc<Place>, WorkshopError> {
        {
            let mut line = self.line.lock();
            if line.waiting.contains(&seat) || line.running.contains(&seat) {
                return Err(WorkshopError::AlreadyWaiting);
            } else if line.waiting.len() >= MAX_WAITING {
                return Err(WorkshopError::Crowded);
            }
            line.waiting.push(seat);
        }
        let place = Place { seat, line: self.line.clone(), permit: None.into() };
        let worker = self.workers.clone().acquire_owned().await.map_err(io::Error::other)?;
        *place.permit.lock() = Some(worker);
        let mut line = self.line.lock();
        line.waiting.retain(|&it| it != seat);
        line.running.push(seat);
        Ok(Arc::new(place))
    }
}

/// On Linux a priority belongs to one thread and what it starts. Elsewhere it would be the whole
/// server's, so there the spare core is all that the races have.
fn give_way(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}
