//! Shares the CPU between students: one job each, first come first served.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::SeatId;
use escape_store::Author;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;

const MAX_WAITING: usize = 128;
/// How long one student may keep a worker from the others.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(20);

pub(super) struct Queue {
    workers: Arc<Semaphore>,
    /// The seats of those whose job is waiting or running.
    authors: Arc<Mutex<HashSet<SeatId>>>,
}

/// An author's place in the queue, given up when it is dropped.
struct Place {
    id: SeatId,
    authors: Arc<Mutex<HashSet<SeatId>>>,
}

impl Drop for Place {
    fn drop(&mut self) {
        self.authors.lock().remove(&self.id);
    }
}

impl Queue {
    pub(super) fn new(workers: usize) -> Self {
        Self { workers: Arc::new(Semaphore::new(workers)), authors: Arc::default() }
    }

    /// How many jobs are waiting or running.
    pub(super) fn length(&self) -> usize {
        self.authors.lock().len()
    }

    /// A job that has begun keeps its worker and its place even if nobody waits for it any more.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        author: &Author,
        job: impl FnOnce(CancellationToken) -> Result<T, WorkshopError> + Send + 'static,
    ) -> Result<T, WorkshopError> {
        let place = self.take_place(author)?;
        let worker = self.workers.clone().acquire_owned().await.map_err(io::Error::other)?;
        let (done, mut outcome) = oneshot::channel();
        let stop = CancellationToken::new();
        let stops_the_job = stop.clone().drop_guard();
        std::thread::Builder::new().name("workshop".into()).spawn(move || {
            give_way_to_races();
            let outcome = job(stop);
            drop((worker, place));
            let _ = done.send(outcome);
        })?;
        if let Ok(in_time) = timeout(TIME_LIMIT, &mut outcome).await {
            return in_time.map_err(io::Error::other)?;
        }
        drop(stops_the_job);
        outcome.await.map_err(io::Error::other)?
    }

    fn take_place(&self, author: &Author) -> Result<Place, WorkshopError> {
        let mut authors = self.authors.lock();
        if authors.len() >= MAX_WAITING {
            Err(WorkshopError::Crowded)
        } else if authors.insert(author.seat) {
            Ok(Place { id: author.seat, authors: self.authors.clone() })
        } else {
            Err(WorkshopError::AlreadyWaiting)
        }
    }
}

/// On Linux a priority belongs to one thread and what it starts. Elsewhere it would be the whole
/// server's, so there the spare core is all that the races have.
fn give_way_to_races() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
