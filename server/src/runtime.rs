//! The runtime of a thread that serves many connections.

use std::io;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::runtime::{Builder, Runtime};

/// As fine as tokio's timers are.
const GATHERING: Duration = Duration::from_millis(1);

/// A runtime for one thread, which waits for input at most once a millisecond. Being woken costs
/// more than reading a key, so a busy thread lets keys gather. That holds its timers and other
/// threads' calls back as long. A quiet thread is woken at once.
pub fn runtime() -> io::Result<Runtime> {
    let next_wait = Mutex::new(Instant::now());
    let gather = move || {
        let mut next_wait = next_wait.lock();
        std::thread::sleep(next_wait.saturating_duration_since(Instant::now()));
        *next_wait = Instant::now() + GATHERING;
    };
    Builder::new_current_thread().enable_all().on_thread_park(gather).build()
}
