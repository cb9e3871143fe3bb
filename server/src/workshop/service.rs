//! The workshop's queues.

use std::num::NonZero;
use std::path::Path;

use escape_arena::Pilot;
use escape_game::Board;
use escape_protocol::{MAX_HAND_IN_BYTES, WorkKind};
use escape_store::{Author, WorkFolder};
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;
use super::queue::Queue;

/// However many cores there are, as each may hold a pilot's memory.
const MAX_WORKERS: usize = 4;

pub(crate) struct Workshop {
    /// Without it students can work, but not hand in.
    pub(crate) folder: Option<WorkFolder>,
    /// For checks, which must not wait behind anyone's run.
    quick: Queue,
    slow: Queue,
}

impl Workshop {
    pub(crate) fn new(data: Option<&Path>) -> Self {
        let spare_cores = std::thread::available_parallelism().map_or(1, NonZero::get) - 1;
        Self {
            folder: data.map(WorkFolder::new),
            quick: Queue::new(1),
            slow: Queue::new(spare_cores.clamp(1, MAX_WORKERS)),
        }
    }

    /// What screens call `board`, if it is a hand-in. Its file's name would show the class a
    /// student's id, and a name that no filter has seen.
    pub(crate) fn title_of(&self, board: &Path) -> Option<&'static str> {
        self.folder.as_ref()?.holds(board).then_some("a student's board")
    }

    /// How many slow jobs would go before a new one.
    pub(crate) fn backlog(&self) -> usize {
        self.slow.length()
    }

    /// Does something that takes a moment, such as checking a board.
    pub(crate) async fn quickly<T: Send + 'static>(
        &self,
        author: &Author,
        job: impl FnOnce() -> Result<T, WorkshopError> + Send + 'static,
    ) -> Result<T, WorkshopError> {
        self.quick.run(author, |_| job()).await
    }

    /// Does something that takes seconds, such as running a pilot. The job's token is cancelled
    /// when its time is up, or when nobody waits for it any more.
    pub(crate) async fn in_turn<T: Send + 'static>(
        &self,
        author: &Author,
        job: impl FnOnce(CancellationToken) -> Result<T, WorkshopError> + Send + 'static,
    ) -> Result<T, WorkshopError> {
        self.slow.run(author, job).await
    }

    /// Gives the word for a piece of work that has no fault, and the work back.
    pub(crate) async fn check(
        &self,
        author: &Author,
        kind: WorkKind,
        bytes: Vec<u8>,
    ) -> Result<(&'static str, Vec<u8>), WorkshopError> {
        if bytes.len() > MAX_HAND_IN_BYTES {
            return Err(WorkshopError::TooLarge);
        }
        self.quickly(author, move || Ok((check(kind, &bytes)?, bytes))).await
    }
}

fn check(kind: WorkKind, bytes: &[u8]) -> Result<&'static str, WorkshopError> {
    if kind == WorkKind::Pilot {
        Pilot::compile("pilot".into(), bytes)?;
        Ok("pilot")
    } else {
        Board::parse(bytes)?;
        Ok("board")
    }
}
