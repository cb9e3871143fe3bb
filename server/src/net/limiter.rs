//! Counts connections, and keeps those that have not joined from crowding out those that would.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

use crate::config::Limits;

/// Newcomers let in beyond the limit on connections, to be told that the server is full.
const WAITING_WHEN_FULL: usize = 16;

pub(crate) struct ConnectionLimiter {
    places: Arc<Semaphore>,
    /// Dropping a sender closes its connection.
    waiting: Mutex<BTreeMap<u64, oneshot::Sender<()>>>,
    most_waiting: usize,
    serial: AtomicU64,
}

impl ConnectionLimiter {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            places: Arc::new(Semaphore::new(limits.connections)),
            waiting: Mutex::default(),
            most_waiting: limits.newcomers,
            serial: AtomicU64::new(0),
        }
    }

    /// `None` when the server is full.
    pub(crate) fn take_place(&self) -> Option<OwnedSemaphorePermit> {
        self.places.clone().try_acquire_owned().ok()
    }

    pub(crate) fn close_oldest(&self) {
        self.waiting.lock().pop_first();
    }

    /// Runs the start of a connection. `None` if it took too long or had to make way.
    pub(crate) async fn let_in<T>(
        &self,
        time_limit: Duration,
        start: impl Future<Output = Option<T>>,
    ) -> Option<T> {
        let serial = self.serial.fetch_add(1, Ordering::Relaxed);
        let (keep, closed) = oneshot::channel();
        // Newcomers borrow the descriptors of the places that are free.
        if self.waiting.lock().len()
            >= self.most_waiting.min(self.places.available_permits() + WAITING_WHEN_FULL)
        {
            self.close_oldest();
        }
        self.waiting.lock().insert(serial, keep);
        let outcome = tokio::select! {
            biased;
            outcome = timeout(time_limit, start) => outcome.ok().flatten(),
            _ = closed => None,
        };
        self.waiting.lock().remove(&serial);
        outcome
    }
}
