//! The workshop's queues.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use escape_arena::Pilot;
use escape_exercises::Syllabus;
use escape_game::{Board, Fault};
use escape_pages::exercises::Task;
use escape_protocol::{MAX_HAND_IN_BYTES, WorkKind};
use escape_store::{Author, WorkFolder, exercises_folder};
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;
use super::pilots::first_round;
use super::queue::{JobId, JobKind, Queue, TIME_LIMIT};

/// However many cores there are, as each may hold a pilot's memory.
const MAX_WORKERS: usize = 4;
/// Of a run. Thirty of them take under five seconds on two cores.
pub(super) const SLICE: Duration = Duration::from_millis(300);

pub(crate) struct Workshop {
    /// Without it students can work, but not hand in.
    pub(crate) folder: Option<WorkFolder>,
    exercises: Option<PathBuf>,
    /// For checks, which must not wait behind anyone's run.
    quick: Queue,
    runs: Queue,
    /// For estimates, ratings, and runs that were too slow for their slice.
    long: Queue,
}

impl Workshop {
    pub(crate) fn new(data: Option<&Path>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        // Only where a job can give way to the races may it share their core.
        let workers = (cores - usize::from(!cfg!(target_os = "linux"))).clamp(1, MAX_WORKERS);
        Self {
            folder: data.map(WorkFolder::new),
            exercises: data.map(exercises_folder),
            quick: Queue::new(1, 2 * TIME_LIMIT, 10),
            runs: Queue::new(workers, SLICE, 10),
            long: Queue::new(workers, 2 * TIME_LIMIT, 19),
        }
    }

    /// What screens call `board`, if it is a hand-in. Its file's name would show the class a
    /// student's id, and a name that no filter has seen.
    pub(crate) fn title_of(&self, board: &Path) -> Option<&'static str> {
        self.folder.as_ref()?.holds(board).then_some("a student's board")
    }

    /// As the teacher's folder is now, so that a new exercise needs no restart.
    pub(crate) async fn syllabus(&self) -> Result<(Syllabus, Vec<Task>), WorkshopError> {
        let folder = self.exercises.clone();
        let read = tokio::task::spawn_blocking(move || {
            let syllabus = folder.map_or_else(Syllabus::built_in, |it| Syllabus::with_folder(&it));
            let tasks = syllabus.exercises.iter().map(|exercise| exercise.task()).collect();
            (syllabus, tasks)
        });
        Ok(read.await.map_err(std::io::Error::other)?)
    }

    /// From 1. `None` unless the job is waiting.
    pub(crate) fn place_of(&self, id: JobId) -> Option<usize> {
        self.runs.place_of(id).or_else(|| self.long.place_of(id))
    }

    /// Does something that takes a moment, such as checking a board.
    pub(crate) async fn quickly<T: Send + 'static>(
        &self,
        author: &Author,
        job: impl FnOnce() -> Result<T, WorkshopError> + Send + 'static,
    ) -> Result<T, WorkshopError> {
        let id = (author.seat, JobKind::Check);
        // A page does not retry, so this waits. Each socket has at most one request waiting.
        self.quick.wait_for_space(id).await;
        self.quick.run(id, |_| job()).await
    }

    /// Does something that takes longer, such as running a pilot. The job's token is cancelled
    /// when its time is up, when nobody waits for it any more, or to begin it again behind the
    /// quicker ones.
    pub(crate) async fn in_turn<T: Send + 'static>(
        &self,
        id: JobId,
        job: impl Fn(CancellationToken) -> Result<T, WorkshopError> + Clone + Send + 'static,
    ) -> Result<T, WorkshopError> {
        if let (_, JobKind::Run | JobKind::Check) = id {
            match self.runs.run(id, job.clone()).await {
                Err(WorkshopError::GaveWay) => {}
                outcome => return outcome,
            }
        }
        self.long.run(id, job).await
    }

    /// Gives back a piece of work that can be handed in.
    pub(crate) async fn check(
        &self,
        author: &Author,
        kind: WorkKind,
        bytes: Vec<u8>,
    ) -> Result<Checked, WorkshopError> {
        if bytes.len() > MAX_HAND_IN_BYTES {
            return Err(WorkshopError::TooLarge);
        }
        self.in_turn((author.seat, JobKind::Check), move |_| check(kind, bytes.clone())).await
    }
}

pub(crate) struct Checked {
    /// The word for its kind.
    pub(crate) what: &'static str,
    pub(crate) bytes: Vec<u8>,
    /// Why a pilot fails in its first round.
    pub(crate) crash: Option<Fault>,
}

fn check(kind: WorkKind, bytes: Vec<u8>) -> Result<Checked, WorkshopError> {
    if kind == WorkKind::Pilot {
        let pilot = Arc::new(Pilot::compile("pilot".into(), &bytes)??);
        Ok(Checked { what: "pilot", bytes, crash: first_round(pilot)?.err() })
    } else {
        Board::parse(&bytes)?;
        Ok(Checked { what: "board", bytes, crash: None })
    }
}
