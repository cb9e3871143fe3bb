//! The handle to a running server, which wires the layers together.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::control::{Op, Reply};
use escape_protocol::{Connection, Connector, DialError, Join, Name, Pipe};
use escape_setup::SetupError;
use futures_util::FutureExt;
use tokio::net::TcpListener;
use tokio::time::timeout;

use super::startup_data::StartupData;
use crate::archive::Unstored;
use crate::class::{Class, Director, Peer};
use crate::config::Config;
use crate::control::Control;
use crate::events::Events;
use crate::net::{Entrance, server_key};
use crate::tournament::Organiser;

/// For clients to be told why the server stops, and for a reader to take the last events.
const TIME_FOR_LAST_WORDS: Duration = Duration::from_secs(3);

/// Cheap to clone. It runs on the tokio runtime that started it.
#[derive(Clone)]
pub struct Server {
    pub(crate) class: Arc<Class>,
    pub(super) entrance: Entrance,
    pub(super) control: Arc<Control>,
    /// Where the key of the game's port is kept.
    data: Option<PathBuf>,
}

impl Server {
    /// Reads the boards, opens the results, and takes up a class that was cut short.
    pub fn start(config: Config) -> Result<Self, SetupError> {
        StartupData::load(config).map(Self::start_on)
    }

    pub(super) fn start_on(StartupData { config, setup, writer, last_class }: StartupData) -> Self {
        let carry_on = config.carry_on;
        let data = config.data.clone();
        let class = Arc::new(Class::new(config, setup, writer));
        match last_class {
            Ok(Some(last)) => class.take_up(last, carry_on),
            Ok(None) => {}
            Err(error) => class.archive.report_failure(&error),
        }

        class.tasks.spawn_until_stopped(class.clone().follow_records());
        let entrance = Entrance::new(class.clone());
        let organiser = Organiser::new(class.clone(), entrance.connector(Peer::OURSELVES));
        let control = Arc::new(Control::new(class.clone(), organiser));
        let waiting = control.clone();
        let mut resumption = Box::pin(async move {
            waiting.class.carried_on().await;
            waiting.organiser.resume();
        });
        // At once if it can be, so that the first operation finds the tournament running.
        if (&mut resumption).now_or_never().is_none() {
            class.tasks.spawn_until_stopped(resumption);
        }
        Self { class, entrance, control, data }
    }

    /// Accepts connections in the background until the server stops.
    pub fn serve(&self, listener: TcpListener) {
        self.entrance.serve(listener, server_key(self.data.as_deref()).into());
    }

    /// Serves one connection from this machine in the background. It is not encrypted.
    pub fn attach(&self, pipe: impl Pipe, from: IpAddr) {
        self.entrance.attach(pipe, Peer::stranger(from));
    }

    /// Joins over an in-memory pipe, past any lock or join code.
    pub async fn join(&self, join: Join) -> Result<Connection, DialError> {
        self.entrance.join(join).await
    }

    /// For a client in this process.
    pub fn connector(&self) -> Connector {
        self.entrance.connector(Peer::OURSELVES)
    }

    /// Takes charge of what `room` plays. `None` if the server has no room to spare.
    pub fn direct(&self, room: &Name) -> Option<Director> {
        Director::new(&self.class, room)
    }

    /// Carries out one of the teacher's operations.
    pub async fn control(&self, op: Op) -> Reply {
        self.control.execute(op).await
    }

    /// Takes in a change to the records at once, and not within the next few seconds.
    pub async fn read_records(&self) {
        self.class.read_records_again().await;
    }

    /// The events of every race from now on. `None` if something reads them already.
    pub async fn events(&self) -> Option<Events> {
        let events = self.class.events.reader()?;
        self.class.refresh_rooms().await;
        Some(events)
    }

    /// Resolves once something has asked the server to stop.
    pub async fn stopping(&self) {
        self.class.tasks.stop.cancelled().await;
    }

    /// Tells every client why, and waits for the last results to be stored. Unless the class was
    /// ended by [`Op::Quit`], a start within the hour can carry it on.
    pub async fn stop(&self) -> Result<(), Unstored> {
        let Class { tasks, archive, events, .. } = &*self.class;
        tasks.stop.cancel();
        tasks.tracker.close();
        let _ = timeout(TIME_FOR_LAST_WORDS, tasks.tracker.wait()).await;
        self.class.interrupt();
        let stored = archive.close().await;
        let _ = timeout(TIME_FOR_LAST_WORDS, events.drained()).await;
        stored
    }
}
