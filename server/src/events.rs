//! The control plane's events, queued so that no room ever waits for their reader.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use escape_arena::trace::json_line;
use escape_protocol::control::Reply;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

/// Bytes that may wait for a slow reader. Past that, events are dropped and counted.
const BACKLOG: u32 = 16 << 20;
const LINES_AT_ONCE: usize = 256;

type Queued = (Vec<u8>, OwnedSemaphorePermit);

/// The writing end. It takes nothing until it has a reader.
pub(crate) struct EventQueue {
    queue: OnceLock<mpsc::UnboundedSender<Queued>>,
    /// What bounds the queue: a permit for each byte in it.
    space: Arc<Semaphore>,
    dropped: AtomicUsize,
}

/// Every room's events, as `--control` prints them.
pub struct Events {
    queue: mpsc::UnboundedReceiver<Queued>,
    /// The lines last handed out, which count against the backlog until more are asked for.
    taken: Vec<Queued>,
}

impl EventQueue {
    pub(crate) fn new() -> Self {
        Self {
            queue: OnceLock::new(),
            space: Arc::new(Semaphore::new(BACKLOG as usize)),
            dropped: AtomicUsize::new(0),
        }
    }

    /// `None` if there is a reader already.
    pub(crate) fn reader(&self) -> Option<Events> {
        let (sender, queue) = mpsc::unbounded_channel();
        self.queue.set(sender).ok()?;
        Some(Events { queue, taken: Vec::new() })
    }

    pub(crate) fn has_reader(&self) -> bool {
        self.queue.get().is_some()
    }

    /// Queues one line of JSON.
    pub(crate) fn push(&self, mut line: Vec<u8>) {
        let Some(queue) = self.queue.get() else { return };
        let dropped = self.dropped.load(Ordering::Relaxed);
        if dropped > 0 {
            let message =
                format!("{dropped} events were dropped because they were not read in time");
            line.splice(..0, json_line(&Reply::error(&message)));
        }
        let space = self.space.clone().try_acquire_many_owned(line.len() as u32);
        let queued = space.is_ok_and(|space| queue.send((line, space)).is_ok());
        self.dropped.store(if queued { 0 } else { dropped + 1 }, Ordering::Relaxed);
    }

    /// Resolves once the reader has dealt with all that is queued.
    pub(crate) async fn drained(&self) {
        let _ = self.space.acquire_many(BACKLOG).await;
    }
}

impl Events {
    /// One or more whole lines of JSON; `None` once the server has gone. Safe to cancel.
    pub async fn next(&mut self) -> Option<Vec<u8>> {
        self.taken.clear();
        let count = self.queue.recv_many(&mut self.taken, LINES_AT_ONCE).await;
        (count > 0).then(|| self.taken.iter().flat_map(|(line, _)| line).copied().collect())
    }
}
