//! The workshop's queues and hand-ins.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use escape_arena::Pilot;
use escape_game::Board;
use escape_protocol::control::{HandInReport, WorkshopReport};
use escape_protocol::{MAX_HAND_IN_BYTES, WorkKind};
use escape_store::{Author, ClassFolder, HAND_INS};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;
use super::folder::HandInFolder;
use super::queue::Queue;

/// However many cores there are, as each may hold a pilot's memory.
const MAX_WORKERS: usize = 4;

pub(crate) struct Workshop {
    /// Holds a folder for each class. Without it students can work, but not hand in.
    folder: Option<PathBuf>,
    listing: Arc<Mutex<Listing>>,
    /// For checks and hand-ins, which must not wait behind anyone's run. It has one worker, which
    /// is what keeps two hand-ins from writing at once.
    quick: Queue,
    slow: Queue,
}

/// A folder as it was last read, so that a report seldom waits for the disk.
#[derive(Default)]
struct Listing {
    folder: PathBuf,
    hand_ins: Vec<HandInReport>,
}

impl Listing {
    fn of(folder: HandInFolder) -> Self {
        Self { hand_ins: folder.list(), folder: folder.path }
    }
}

impl Workshop {
    pub(crate) fn new(data: Option<&Path>) -> Self {
        // The console, which is given these paths, may run in another folder.
        let data = data.and_then(|data| std::path::absolute(data).ok());
        let spare_cores = std::thread::available_parallelism().map_or(1, NonZero::get) - 1;
        Self {
            folder: data.map(|data| data.join(HAND_INS)),
            listing: Arc::default(),
            quick: Queue::new(1),
            slow: Queue::new(spare_cores.clamp(1, MAX_WORKERS)),
        }
    }

    fn folder(&self, class: &ClassFolder) -> Option<HandInFolder> {
        Some(HandInFolder { path: self.folder.as_ref()?.join(&class.name) })
    }

    /// What is in a folder.
    pub(crate) async fn report(&self, class: &ClassFolder) -> WorkshopReport {
        let mut report = WorkshopReport::default();
        let Some(folder) = self.folder(class) else { return report };
        if self.listing.lock().folder != folder.path {
            let read =
                tokio::task::spawn_blocking(|| Listing::of(folder)).await.unwrap_or_default();
            let mut listing = self.listing.lock();
            // A hand-in meanwhile has left a newer one.
            if listing.folder != read.folder {
                *listing = read;
            }
        }
        report.hand_ins.clone_from(&self.listing.lock().hand_ins);
        let pilot = report.hand_ins.iter().find(|hand_in| hand_in.kind == WorkKind::Pilot);
        report.pilots = pilot.and_then(|pilot| pilot.path.parent()).map(Path::to_owned);
        report
    }

    /// What screens call `board`, if it is a hand-in. Its file's name would show the class a
    /// student's id, and a name that no filter has seen.
    pub(crate) fn title_of(&self, board: &Path) -> Option<&'static str> {
        board.starts_with(self.folder.as_ref()?).then_some("a student's board")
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

    /// Keeps a board that can be played or a pilot that compiles, and gives the receipt's words.
    pub(crate) async fn hand_in(
        &self,
        class: ClassFolder,
        author: &Author,
        kind: WorkKind,
        bytes: Vec<u8>,
    ) -> Result<String, WorkshopError> {
        if bytes.len() > MAX_HAND_IN_BYTES {
            return Err(WorkshopError::TooLarge);
        }
        let (hand_ins, folder) =
            self.folder.clone().zip(self.folder(&class)).ok_or(WorkshopError::NoFolder)?;
        let listing = self.listing.clone();
        let owner = author.clone();
        let keep = move || {
            let what = check(kind, &bytes)?;
            class.create(&hand_ins)?;
            let version = folder.keep(&owner, kind, &bytes)?;
            let read = Listing::of(folder);
            *listing.lock() = read;
            Ok(format!("The teacher has version {version} of the {what} by {}.", owner.name))
        };
        self.quickly(author, keep).await
    }
}

/// Gives the word for a piece of work that has no fault.
fn check(kind: WorkKind, bytes: &[u8]) -> Result<&'static str, WorkshopError> {
    if kind == WorkKind::Pilot {
        Pilot::compile("pilot".into(), bytes)?;
        Ok("pilot")
    } else {
        Board::parse(bytes)?;
        Ok("board")
    }
}
