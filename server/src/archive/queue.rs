//! The queue between a class and its database. Whatever piles up during one write goes into the
//! next, and a write that fails is tried again, so a slow or busy disk delays results and loses none.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use escape_game::Recording;
use escape_protocol::{Text, counted};
use escape_sqlite::DatabaseError;
use escape_store::{Batch, ResultsWriter};
use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::traces::TraceFile;
use super::warning::Warning;

/// Several for every room. Past this the oldest race is given up, and the teacher told.
const MAX_WAITING_RACES: usize = 4096;
/// A trace is far larger than its scores, so only the newest of the waiting races keep theirs.
const MAX_WAITING_TRACES: usize = 1024;
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// How often a quiet class is marked as still going on.
const HEARTBEAT: Duration = Duration::from_secs(60);
/// How long a server that is stopping waits for another program to let go of the database.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(30);

/// Results that a server stopped without storing.
#[derive(Debug, thiserror::Error)]
#[error("the results of {} could not be stored. {cause}", counted(.races, "race"))]
pub struct Unstored {
    pub races: usize,
    cause: Text,
}

pub(crate) struct Archive {
    /// `None` where nothing is stored.
    worker: Option<(Arc<Worker>, AbortOnDropHandle<()>)>,
    traces: Option<TraceFile>,
    warning: Arc<Warning>,
}

struct Worker {
    /// Locked for the length of a write, and `None` once the archive has closed.
    writer: Arc<tokio::sync::Mutex<Option<ResultsWriter>>>,
    waiting: Mutex<Waiting>,
    has_work: Notify,
    warning: Arc<Warning>,
}

#[derive(Default)]
struct Waiting {
    /// One for each class, oldest first.
    batches: Vec<Batch>,
    /// Told whether the next write succeeded.
    listeners: Vec<oneshot::Sender<bool>>,
    given_up: usize,
}

impl Archive {
    pub(crate) fn start(writer: Option<ResultsWriter>, trace: Option<File>) -> Self {
        let warning = Arc::<Warning>::default();
        let worker = writer.map(|writer| {
            let worker = Arc::new(Worker {
                writer: Arc::new(Some(writer).into()),
                waiting: Mutex::default(),
                has_work: Notify::new(),
                warning: warning.clone(),
            });
            (worker.clone(), AbortOnDropHandle::new(tokio::spawn(worker.run())))
        });
        let traces = trace.map(|file| TraceFile::start(file, warning.clone()));
        Self { worker, traces, warning }
    }

    pub(crate) fn is_storing(&self) -> bool {
        self.worker.is_some()
    }

    pub(crate) fn is_tracing(&self) -> bool {
        self.traces.is_some()
    }

    /// Never waits.
    pub(crate) fn store(&self, batch: Batch) {
        if let Some((worker, _)) = self.worker.as_ref().filter(|_| !batch.is_empty()) {
            worker.waiting.lock().push(batch, &self.warning);
            worker.has_work.notify_one();
        }
    }

    pub(crate) fn trace(&self, recording: &Recording) {
        if let Some(file) = &self.traces {
            file.append(recording.clone());
        }
    }

    /// Whether all that has been stored so far reaches the disk at the next try.
    pub(crate) fn committed(&self) -> impl Future<Output = bool> + Send + use<> {
        let answer = self.worker.as_ref().map(|(worker, _)| {
            let (listener, answer) = oneshot::channel();
            worker.waiting.lock().listeners.push(listener);
            worker.has_work.notify_one();
            answer
        });
        async move {
            match answer {
                Some(answer) => answer.await.unwrap_or(false),
                None => true,
            }
        }
    }

    /// Reads from the database, off this thread. `None` where nothing is stored.
    pub(crate) async fn look<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<Option<T>, DatabaseError> {
        self.use_writer(|writer| writer.look(query)).await
    }

    /// Writes a student's work at once, off this thread. The caller tells them if that fails.
    /// `None` where nothing is stored.
    pub(crate) async fn change<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<Option<T>, DatabaseError> {
        let written = self.use_writer(|writer| writer.change(change)).await;
        match &written {
            Ok(_) => self.warning.wrote(),
            Err(error) => self.warning.refused(error),
        }
        written
    }

    async fn use_writer<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut ResultsWriter) -> Result<T, DatabaseError> + Send + 'static,
    ) -> Result<Option<T>, DatabaseError> {
        let Some((worker, _)) = &self.worker else { return Ok(None) };
        let mut writer = worker.writer.clone().lock_owned().await;
        // The lock goes with the work, so the caller may stop waiting.
        let work = move || writer.as_mut().map(work).transpose();
        tokio::task::spawn_blocking(work).await.unwrap_or(Ok(None))
    }

    pub(crate) fn report_failure(&self, error: &DatabaseError) {
        self.warning.delayed(error);
    }

    pub(crate) fn warning(&self) -> Option<Text> {
        self.warning.current()
    }

    /// Writes what is left, however slow the disk is, and closes the database.
    pub(crate) async fn close(&self) -> Result<(), Unstored> {
        if let Some(traces) = &self.traces
            && timeout(CLOSING_TIMEOUT, traces.flush()).await.is_err()
        {
            self.warning.lost("The last traces were", "The disk is too slow.");
        }
        let Some((worker, _)) = &self.worker else { return Ok(()) };
        let deadline = Instant::now() + CLOSING_TIMEOUT;
        while matches!(worker.write().await, Err(DatabaseError::Busy(_)))
            && Instant::now() < deadline
        {
            sleep(RETRY_EVERY).await;
        }
        let writer = worker.writer.lock().await.take();
        let _ = tokio::task::spawn_blocking(move || drop(writer)).await;

        let waiting = worker.waiting.lock();
        match waiting.races() + waiting.given_up {
            0 => Ok(()),
            races => Err(Unstored { races, cause: self.warning.cause().unwrap_or_default() }),
        }
    }
}

impl Worker {
    async fn run(self: Arc<Self>) {
        loop {
            if timeout(HEARTBEAT, self.has_work.notified()).await.is_err() {
                let _ =
                    with_writer(&mut *self.writer.lock().await, ResultsWriter::keep_fresh).await;
            }
            while self.write().await.is_err() {
                sleep(RETRY_EVERY).await;
            }
        }
    }

    /// Writes all that is waiting, or puts it back.
    async fn write(&self) -> Result<(), DatabaseError> {
        let mut writer = self.writer.lock().await;
        // Listeners first, so that none is told of a write that lacks what it waits for.
        let listeners = std::mem::take(&mut self.waiting.lock().listeners);
        let batches = Arc::new(std::mem::take(&mut self.waiting.lock().batches));
        let mut written = Ok(());
        let mut stopped = Vec::new();
        if !batches.is_empty() {
            let shared = batches.clone();
            written = with_writer(&mut writer, move |writer| writer.write(&shared)).await;
            match &written {
                Ok(()) => {
                    self.warning.caught_up();
                    stopped
                        .extend(batches.iter().filter(|it| it.stop.is_some()).map(|it| it.class));
                }
                Err(error) => {
                    self.warning.delayed(error);
                    self.put_back(Arc::into_inner(batches).unwrap_or_default());
                }
            }
        }
        for class in stopped {
            if let Err(error) = with_writer(&mut writer, move |it| it.back_up_after(class)).await {
                tracing::warn!("The lesson is stored, but no backup was made of it. {error}");
            }
        }
        for listener in listeners {
            _ = listener.send(written.is_ok());
        }
        written
    }

    fn put_back(&self, batches: Vec<Batch>) {
        let mut waiting = self.waiting.lock();
        for newer in std::mem::replace(&mut waiting.batches, batches) {
            waiting.push(newer, &self.warning);
        }
    }
}

/// Runs `work` on a thread that may block. It does nothing once the archive has closed.
async fn with_writer(
    place: &mut Option<ResultsWriter>,
    work: impl FnOnce(&mut ResultsWriter) -> Result<(), DatabaseError> + Send + 'static,
) -> Result<(), DatabaseError> {
    let Some(mut writer) = place.take() else { return Ok(()) };
    // The writer must outlive a panic, or every later write would pass for one after closing.
    let guarded = move || (catch_unwind(AssertUnwindSafe(|| work(&mut writer))), writer);
    let failed = || DatabaseError::Unusable(escape_store::FILE.into(), "a write failed".into());
    let (outcome, writer) = tokio::task::spawn_blocking(guarded).await.map_err(|_| failed())?;
    *place = Some(writer);
    outcome.map_err(|_| failed())?
}

impl Waiting {
    fn races(&self) -> usize {
        self.batches.iter().map(|batch| batch.races.len()).sum()
    }

    fn push(&mut self, batch: Batch, warning: &Warning) {
        let has_races = !batch.races.is_empty();
        match self.batches.last_mut().filter(|last| last.class == batch.class) {
            Some(last) => last.absorb(batch),
            None => self.batches.push(batch),
        }
        if has_races {
            self.keep_within_bounds(warning);
        }
    }

    fn keep_within_bounds(&mut self, warning: &Warning) {
        let mut excess = self.races().saturating_sub(MAX_WAITING_RACES);
        if excess > 0 {
            self.given_up += excess;
            warning.lost("Some races were", "The disk kept them waiting too long.");
        }
        for batch in &mut self.batches {
            excess -= batch.races.drain(..excess.min(batch.races.len())).count();
        }
        let newest_first = self.batches.iter_mut().flat_map(|batch| &mut batch.races).rev();
        for (_, race) in newest_first.skip(MAX_WAITING_TRACES) {
            race.recording = None;
        }
    }
}
