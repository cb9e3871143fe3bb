//! The one way into the class, whether by a socket, a door or a pipe within the process.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{
    Address, Connection, Connector, DEFAULT_PORT, DialError, Join, Pipe, ServerKey, ToServer,
};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;

use super::connection::TIME_TO_JOIN;
use super::limiter::ConnectionLimiter;
use super::newcomer::Gatekeeper;
use super::{connection, signpost, split};
use crate::class::{Class, Peer};
use crate::room::WriteHalf;
use crate::tasks::Tasks;

const PIPE_BYTES: usize = 16 << 10;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Entrance {
    pub(crate) class: Arc<Class>,
    limiter: Arc<ConnectionLimiter>,
    gate: Arc<Gatekeeper>,
    /// Where connections are read once they have joined.
    readers: Arc<Tasks>,
}

impl Entrance {
    pub(crate) fn new(class: Arc<Class>) -> Self {
        let gate = Arc::new(Gatekeeper::new(class.clone()));
        let readers = Arc::new(class.tasks.clone());
        Self { limiter: Arc::new(ConnectionLimiter::new(class.limits)), gate, readers, class }
    }

    /// For clients that run on `runtime`. Their pipes are read there too, so that a key reaches its
    /// room's queue without waking the server's thread.
    pub(crate) fn for_clients_on(&self, runtime: Handle) -> Self {
        Self { readers: Arc::new(self.class.tasks.on(runtime)), ..self.clone() }
    }

    /// Serves the game's wire on `listener`, encrypted, until the server stops.
    pub(crate) fn serve(&self, listener: TcpListener, key: Arc<ServerKey>) {
        let entrance = self.clone();
        self.accept_all(listener, move |socket, from| {
            let arriving = entrance.clone();
            let key = key.clone();
            entrance.class.tasks.spawn(async move {
                if let Some(socket) = arriving.unless_a_browser(socket).await {
                    arriving.spawn(split::socket(socket), Peer::stranger(from), Some(key));
                }
            });
        });
    }

    /// For a port that is not the pages'. A browser is sent on to them, and anyone else's socket is
    /// given back with nothing read.
    pub(crate) async fn unless_a_browser(&self, socket: TcpStream) -> Option<TcpStream> {
        let Some(directions) = self.class.directions.get() else { return Some(socket) };
        self.let_in(TIME_TO_JOIN, signpost::unless_a_browser(socket, directions)).await
    }

    /// Serves one connection from this machine in the background. It is not encrypted.
    pub(crate) fn attach(&self, pipe: impl Pipe, peer: Peer) {
        self.spawn(split::pipe(pipe), peer, None);
    }

    fn spawn(&self, halves: (split::Reader, WriteHalf), peer: Peer, key: Option<Arc<ServerKey>>) {
        let Self { gate, limiter, readers, class } = self.clone();
        class.tasks.spawn(connection::serve(gate, limiter, readers, halves, peer, key));
    }

    /// A client's end of a new connection within the process.
    pub(crate) async fn connect(&self, peer: Peer) -> Result<Connection, DialError> {
        let (ours, theirs) = tokio::io::duplex(PIPE_BYTES);
        self.attach(theirs, peer);
        let address = Address { host: "localhost".into(), port: DEFAULT_PORT };
        Connection::open(ours).await.map_err(|_| DialError::Refused(address))
    }

    pub(crate) fn connector(&self, peer: Peer) -> Connector {
        let entrance = self.clone();
        Box::new(move || {
            let entrance = entrance.clone();
            Box::pin(async move { entrance.connect(peer).await })
        })
    }

    /// Joins past any lock or join code.
    pub(crate) async fn join(&self, join: Join) -> Result<Connection, DialError> {
        let mut connection = self.connect(Peer::OURSELVES).await?;
        connection.send(&ToServer::Join(join));
        Ok(connection)
    }

    /// Runs the start of a connection. `None` if it took too long, had to make way for others, or
    /// the server stopped.
    pub(crate) async fn let_in<T>(
        &self,
        time_limit: Duration,
        start: impl Future<Output = Option<T>>,
    ) -> Option<T> {
        self.class.tasks.stop.run_until_cancelled(self.limiter.let_in(time_limit, start)).await?
    }

    /// Hands every connection to `serve`, in the background, until the server stops.
    pub(crate) fn accept_all(
        &self,
        listener: TcpListener,
        serve: impl Fn(TcpStream, IpAddr) + Send + 'static,
    ) {
        let limiter = self.limiter.clone();
        self.class.tasks.spawn_until_stopped(async move {
            let mut is_failing = false;
            loop {
                let accepted = listener.accept().await;
                let was_failing = std::mem::replace(&mut is_failing, accepted.is_err());
                match accepted {
                    Ok((socket, from)) => {
                        let _ = socket.set_nodelay(true);
                        serve(socket, from.ip().to_canonical());
                    }
                    Err(error) => {
                        if !was_failing {
                            tracing::warn!("cannot accept a connection: {error}");
                        }
                        // Most likely out of file descriptors, which a silent newcomer can give back.
                        limiter.close_oldest();
                        tokio::time::sleep(Duration::from_millis(5)).await;
                    }
                }
            }
        });
    }
}
