//! The handle to a running server.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use escape_client::Connector;
use escape_protocol::control::{Op, Reply};
use escape_protocol::{Address, Connection, DEFAULT_PORT, DialError, Join, Name, Pipe, ToServer};
use escape_setup::SetupError;
use tokio::net::TcpListener;

use crate::connection::{self, Peer};
use crate::halves;
use crate::hub::Hub;
use crate::{Config, Director, control, listen, tournament};

/// Cheap to clone. It runs on the tokio runtime that started it.
#[derive(Clone)]
pub struct Server {
    pub(crate) hub: Arc<Hub>,
}

impl Server {
    /// Reads the boards, opens the results, and resumes a tournament that a crash cut short.
    pub fn start(config: Config) -> Result<Self, SetupError> {
        let (hub, unfinished) = Hub::new(config)?;
        if let Some(saved) = unfinished {
            tournament::resume(&hub, &saved);
        }
        Ok(Self { hub })
    }

    /// Accepts connections in the background until the server stops.
    pub fn serve(&self, listener: TcpListener) {
        let hub = self.hub.clone();
        listen::accept_all(&self.hub, listener, move |socket, address| {
            connection::spawn(&hub, halves::of_socket(socket), Peer { address, trusted: false });
        });
    }

    /// Serves one connection in the background.
    pub fn attach(&self, pipe: impl Pipe, from: IpAddr) {
        connection::spawn(&self.hub, halves::of_pipe(pipe), Peer { address: from, trusted: false });
    }

    /// Joins over an in-memory pipe, past any lock or join code.
    pub async fn join(&self, join: Join) -> Result<Connection, DialError> {
        let mut connection = self.connect(Peer::OURSELVES).await?;
        connection.send(&ToServer::Join(join));
        Ok(connection)
    }

    /// For a client in this process.
    pub fn connector(&self) -> Connector {
        self.connector_for(Peer::OURSELVES)
    }

    pub(crate) fn connector_for(&self, peer: Peer) -> Connector {
        let server = self.clone();
        Box::new(move || {
            let server = server.clone();
            Box::pin(async move { server.connect(peer).await })
        })
    }

    pub(crate) async fn connect(&self, peer: Peer) -> Result<Connection, DialError> {
        let (ours, theirs) = tokio::io::duplex(16 << 10);
        connection::spawn(&self.hub, halves::of_pipe(theirs), peer);
        let address = Address { host: "localhost".into(), port: DEFAULT_PORT };
        Connection::open_newest(ours).await.map_err(|_| DialError::Refused(address))
    }

    /// Takes charge of what `room` plays. `None` if the server has no room to spare.
    pub fn direct(&self, room: &Name) -> Option<Director> {
        Director::new(&self.hub, room)
    }

    /// Carries out one of the teacher's operations.
    pub async fn control(&self, op: Op) -> Reply {
        control::execute(&self.hub, op).await
    }

    /// Resolves once something has asked the server to stop.
    pub async fn stopping(&self) {
        self.hub.stop.cancelled().await;
    }

    /// Tells every client why, and waits a moment for that and the last results to be written.
    pub async fn shut_down(&self) {
        self.hub.stop.cancel();
        self.hub.tasks.close();
        let done = async {
            self.hub.tasks.wait().await;
            self.hub.archive.settle().await;
        };
        let _ = tokio::time::timeout(Duration::from_secs(3), done).await;
    }
}
