//! The log's warnings, for a server whose terminal shows the teacher's console and not the log.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use escape_protocol::Text;
use parking_lot::Mutex;
use tokio::time::Instant;
use tracing::Level;
use tracing_subscriber::fmt::writer::MakeWriterExt;

use crate::config::REPORTED;

const SHOWN_FOR: Duration = Duration::from_secs(30);
/// Later ones are dropped, since the first is likeliest to be their cause.
const MAX_WAITING: usize = 8;

/// What this process has warned of, to be shown one at a time.
#[derive(Default)]
pub struct Warnings(Mutex<Unread>);

#[derive(Default)]
struct Unread {
    waiting: VecDeque<Text>,
    first_shown: Option<Instant>,
}

impl Warnings {
    /// Starts to gather them in place of a log, and forgets those from before.
    pub fn gather() -> Arc<Self> {
        static GATHERED: LazyLock<Arc<Warnings>> = LazyLock::new(|| {
            let warnings = Arc::<Warnings>::default();
            let _ = tracing_subscriber::fmt()
                .with_writer(warnings.clone().with_filter(|event| event.target() != REPORTED))
                .with_max_level(Level::WARN)
                .with_level(false)
                .with_target(false)
                .without_time()
                .try_init();
            warnings
        });
        *GATHERED.0.lock() = Unread::default();
        GATHERED.clone()
    }

    /// The one whose turn it is. Its time runs from when it is first asked for.
    pub fn current(&self) -> Option<Text> {
        let mut unread = self.0.lock();
        if unread.first_shown.take_if(|shown| shown.elapsed() >= SHOWN_FOR).is_some() {
            unread.waiting.pop_front();
        }
        let warning = unread.waiting.front()?.clone();
        unread.first_shown.get_or_insert_with(Instant::now);
        Some(warning)
    }
}

/// The log writes each event at one go.
impl Write for &Warnings {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let warning = Text::from(String::from_utf8_lossy(event).trim());
        let waiting = &mut self.0.lock().waiting;
        if waiting.len() < MAX_WAITING && !waiting.contains(&warning) {
            waiting.push_back(warning);
        }
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn each_warning_gets_its_time_once() {
        let warnings = Warnings::default();
        for event in ["first\n", "first\n", "second\n"] {
            (&warnings).write_all(event.as_bytes()).unwrap();
        }
        tokio::time::advance(SHOWN_FOR * 2).await;

        let mut shown = Vec::new();
        while let Some(warning) = warnings.current() {
            shown.push(warning.to_string());
            tokio::time::advance(SHOWN_FOR / 2).await;
        }
        assert_eq!(shown, ["first", "first", "second", "second"]);
    }
}
