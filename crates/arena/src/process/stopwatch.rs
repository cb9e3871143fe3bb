//! Times a bot by what it does, so that a busy machine cannot make a correct bot late.
//!
//! A process is charged for the time that it runs or sleeps, and not for the time that it waits for
//! a core. Only Linux tells these apart; elsewhere all the time is charged.

use std::fs;
use std::time::Duration;

use tokio::time::{Instant, sleep};

/// An answer that comes within one step is not timed at all.
const STEP: Duration = Duration::from_millis(20);
/// However busy the machine, a limit stretches no further than this many times.
const MAX_STRETCH: u32 = 30;
/// A process with more threads, its children's included, is judged by these.
const MAX_THREADS: usize = 256;

/// The limit that a bot went over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overrun {
    Answer(Duration),
    Match(Duration),
}

/// One bot's time in one match.
pub(crate) struct Stopwatch {
    per_match: Option<Duration>,
    spent: Duration,
}

impl Stopwatch {
    pub(crate) fn new(per_match: Option<Duration>) -> Self {
        Self { per_match, spent: Duration::ZERO }
    }

    /// Waits for `answer` until the process `pid` has used up `limit`, or its time for the match.
    pub(crate) async fn time<T>(
        &mut self,
        pid: u32,
        limit: Option<Duration>,
        answer: impl Future<Output = T>,
    ) -> Result<T, Overrun> {
        tokio::select! {
            biased;
            answer = answer => Ok(answer),
            overrun = self.run_out(pid, limit.unwrap_or(Duration::MAX)) => Err(overrun),
        }
    }

    async fn run_out(&mut self, pid: u32, limit: Duration) -> Overrun {
        let asked = Instant::now();
        let spent_before = self.spent;
        sleep(STEP).await;
        let mut before = Activity::of(pid);
        loop {
            let used = STEP + self.spent - spent_before;
            if used >= limit || asked.elapsed() >= limit.saturating_mul(MAX_STRETCH) {
                return Overrun::Answer(limit);
            }
            if let Some(limit) = self.per_match.filter(|&limit| self.spent >= limit) {
                return Overrun::Match(limit);
            }
            sleep(STEP).await;
            let now = Activity::of(pid);
            let worked = now.cpu_time.saturating_sub(before.cpu_time);
            self.spent += if now.wants_to_run { worked.min(STEP) } else { STEP };
            before = now;
        }
    }
}

/// What a process and its descendants are doing, as `/proc` has it.
#[derive(Default)]
struct Activity {
    /// Whether any thread is running, or waiting for a core or the disk.
    wants_to_run: bool,
    cpu_time: Duration,
}

impl Activity {
    fn of(pid: u32) -> Self {
        let mut activity = Self::default();
        let mut threads: Vec<_> = threads_of(&pid.to_string()).collect();
        for _ in 0..MAX_THREADS {
            let Some(thread) = threads.pop() else { break };
            let read = |file| fs::read_to_string(thread.path().join(file)).unwrap_or_default();

            // The state follows the command's name, which is in brackets and may hold anything.
            let stat = read("stat");
            let state = stat.rsplit(") ").next().unwrap_or_default();
            activity.wants_to_run |= state.starts_with(['R', 'D']);

            let nanos = read("schedstat").split(' ').next().and_then(|ran| ran.parse().ok());
            activity.cpu_time += Duration::from_nanos(nanos.unwrap_or(0));
            threads.extend(read("children").split_whitespace().flat_map(threads_of));
        }
        activity
    }
}

fn threads_of(pid: &str) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten()
}
