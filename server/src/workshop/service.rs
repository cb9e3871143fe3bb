//! The workshop's queues.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use escape_arena::Pilot;
use escape_exercises::Syllabus;
use escape_game::{Board, Fault};
use escape_protocol::{MAX_HAND_IN_BYTES, SeatId, WorkKind};
use escape_store::{Author, WorkFolder, exercises_folder};
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;
use super::pilots::first_round;
use super::queue::Queue;

/// However many cores there are, as each may hold a pilot's memory.
const MAX_WORKERS: usize = 4;
/// Slow runs that go on while others begin.
const MAX_OVERTIME: usize = 2;

pub(crate) struct Workshop {
    /// Without it students can work, but not hand in.
    pub(crate) folder: Option<WorkFolder>,
    exercises: Option<PathBuf>,
    /// For checks, which must not wait behind anyone's run.
    quick: Queue,
    runs: Queue,
    long: Queue,
}

/// How soon a job's answer is wanted.
#[derive(Clone, Copy)]
pub(crate) enum Urgency {
    /// A student who has pressed Run is waiting.
    Run,
    /// It takes seconds, and gives way to runs.
    Long,
}

impl Workshop {
    pub(crate) fn new(data: Option<&Path>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        // Only where a job can give way to the races may it share their core.
        let workers = (cores - usize::from(!cfg!(target_os = "linux"))).clamp(1, MAX_WORKERS);
        Self {
            folder: data.map(WorkFolder::new),
            exercises: data.map(exercises_folder),
            quick: Queue::new(1, 0, 10),
            runs: Queue::new(workers, MAX_OVERTIME, 10),
            long: Queue::new(workers, 0, 19),
        }
    }

    /// What screens call `board`, if it is a hand-in. Its file's name would show the class a
    /// student's id, and a name that no filter has seen.
    pub(crate) fn title_of(&self, board: &Path) -> Option<&'static str> {
        self.folder.as_ref()?.holds(board).then_some("a student's board")
    }

    /// As the teacher's folder is now, so that a new exercise needs no restart.
    pub(crate) async fn syllabus(&self) -> Syllabus {
        let Some(folder) = self.exercises.clone() else { return Syllabus::built_in() };
        let read = tokio::task::spawn_blocking(move || Syllabus::with_folder(&folder));
        read.await.unwrap_or_else(|_| Syllabus::built_in())
    }

    fn queue(&self, urgency: Urgency) -> &Queue {
        if let Urgency::Run = urgency { &self.runs } else { &self.long }
    }

    /// From 1. `None` unless the student has such a job waiting.
    pub(crate) fn place_of(&self, seat: SeatId, urgency: Urgency) -> Option<usize> {
        self.queue(urgency).place_of(seat)
    }

    /// Does something that takes a moment, such as checking a board.
    pub(crate) async fn quickly<T: Send + 'static>(
        &self,
        author: &Author,
        job: impl FnOnce() -> Result<T, WorkshopError> + Send + 'static,
    ) -> Result<T, WorkshopError> {
        self.quick.run(author.seat, |_| job()).await
    }

    /// Does something that takes longer, such as running a pilot. The job's token is cancelled
    /// when its time is up, or when nobody waits for it any more.
    pub(crate) async fn in_turn<T: Send + 'static>(
        &self,
        seat: SeatId,
        urgency: Urgency,
        job: impl FnOnce(CancellationToken) -> Result<T, WorkshopError> + Send + 'static,
    ) -> Result<T, WorkshopError> {
        self.queue(urgency).run(seat, job).await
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
        self.quickly(author, move || check(kind, bytes)).await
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
        let pilot = Arc::new(Pilot::compile("pilot".into(), &bytes)?);
        Ok(Checked { what: "pilot", bytes, crash: first_round(pilot)?.err() })
    } else {
        Board::parse(&bytes)?;
        Ok(Checked { what: "board", bytes, crash: None })
    }
}
