//! The handle by which the console and the page reach their server.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::Context;
use escape_protocol::control::{ClassReport, Op, Reply};
use escape_protocol::{Connection, Join};
use escape_server::Server;
use escape_server::launch::{BoundServer, ServerFlags, Warnings};
use escape_view::lesson::Question;
use parking_lot::Mutex;
use tokio::sync::{RwLock, mpsc, oneshot, watch};

use crate::ports;
use crate::supervisor::{Order, Stage, Supervisor};

const STOPPED: &str = "the server has stopped";

/// Cheap to clone.
#[derive(Clone)]
pub struct HostedServer {
    /// As it is running, with every port.
    pub(crate) flags: Arc<ServerFlags>,
    stage: watch::Receiver<Stage>,
    orders: mpsc::Sender<Order>,
    warnings: Arc<Warnings>,
    /// A marking holds this for reading, so that quitting can warn of it.
    pub(crate) markings: Arc<RwLock<()>>,
    thread: Arc<Mutex<Option<JoinHandle<anyhow::Result<()>>>>>,
}

impl HostedServer {
    /// With what a teacher gets without asking: both doors.
    pub fn start(mut flags: ServerFlags) -> anyhow::Result<Self> {
        let warnings = Warnings::gather();
        ports::choose(&mut flags);
        let bound = BoundServer::new(flags.clone())?;
        [flags.port, flags.ssh_port, flags.web_port] = bound.ports();

        let (stage, seen) =
            watch::channel(bound.unfinished_class().map_or(Stage::Starting, Stage::Asking));
        let (sender, orders) = mpsc::channel(2);
        // Restored records may have neither the roster nor the lesson.
        let mut later = flags.clone();
        (later.roster, later.carry_on) = (None, Some(false));
        let thread = std::thread::spawn(move || Supervisor { stage, orders }.run(bound, &later));
        let thread = Arc::new(Mutex::new(Some(thread)));
        Ok(Self {
            flags: flags.into(),
            stage: seen,
            orders: sender,
            warnings,
            markings: Arc::default(),
            thread,
        })
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.flags.data_dir()
    }

    /// What must be answered before it serves. The safe answer is to carry on.
    pub fn question(&self) -> Option<Question> {
        let Stage::Asking(summary) = &*self.stage.borrow() else { return None };
        let text = format!(
            "{summary}\n\nA new lesson ends that one: its seats, totals and lock are dropped. Its \
             finished races stay in the results."
        );
        Some(Question::new("Carry on the last lesson?", text, "Carry on", "Begin a new lesson"))
    }

    pub async fn carry_on(&self, goes_on: bool) {
        let _ = self.orders.send(Order::CarryOn(goes_on)).await;
    }

    /// `None` while it is starting or asking.
    pub(crate) fn serving(&self) -> Option<Server> {
        if let Stage::Serving(server) = &*self.stage.borrow() { Some(server.clone()) } else { None }
    }

    /// Waits until it serves.
    pub async fn server(&self) -> anyhow::Result<Server> {
        let mut stage = self.stage.clone();
        match &*stage.wait_for(|it| matches!(it, Stage::Serving(_) | Stage::Stopped)).await? {
            Stage::Serving(server) => Ok(server.clone()),
            _ => anyhow::bail!(STOPPED),
        }
    }

    /// A report also has the warnings that another server would log.
    pub async fn call(&self, op: Op) -> anyhow::Result<Reply> {
        let mut reply = self.server().await?.control(op).await;
        if let Reply::Status(report) | Reply::Report(report) = &mut reply {
            report.warning = report.warning.take().or_else(|| self.warnings.current());
            report.is_marking = self.markings.try_write().is_err();
        }
        Ok(reply)
    }

    pub async fn report(&self) -> anyhow::Result<ClassReport> {
        match self.call(Op::Report).await? {
            Reply::Report(report) => Ok(*report),
            other => anyhow::bail!("the server gave no report: {other:?}"),
        }
    }

    /// Past any lock or join code.
    pub async fn join(&self, join: Join) -> anyhow::Result<Connection> {
        Ok(self.server().await?.join(join).await?)
    }

    /// Stops the server until what this gives is dropped.
    pub(crate) async fn pause(&self) -> anyhow::Result<oneshot::Sender<()>> {
        self.server().await?;
        let (paused, pause) = oneshot::channel();
        self.orders.send(Order::Pause(paused)).await.ok().context(STOPPED)?;
        pause.await.context(STOPPED)
    }

    /// Resolves once it has stopped for good, as it does after [`Op::Quit`].
    pub async fn stopped(&self) {
        let _ = self.stage.clone().wait_for(|stage| matches!(stage, Stage::Stopped)).await;
    }

    /// Unless the lesson has been ended, a start within the hour can carry it on.
    pub async fn stop(&self) -> anyhow::Result<()> {
        let _ = self.orders.send(Order::Stop).await;
        self.stopped().await;
        let thread = self.thread.lock().take();
        thread.map_or(Ok(()), |thread| thread.join().ok().context("the server failed")?)
    }
}
