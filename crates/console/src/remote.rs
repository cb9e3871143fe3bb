//! The way to a server's control plane.

use std::net::Ipv4Addr;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};
use escape_protocol::control::{ConsoleHello, ConsoleKey, Op, PageKey, Reply};
use escape_protocol::{Connection, Join, ToServer};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::page::Page;

const MAX_REPLY: u64 = 64 << 20;
const TIMEOUT: Duration = Duration::from_secs(15);

/// A server, as the console reaches it.
pub trait Remote {
    /// Has it carry out one operation.
    fn call(&mut self, op: Op) -> impl Future<Output = anyhow::Result<Reply>>;

    /// A connection that has sent `join`, and that no lock or join code keeps out.
    fn watch(&mut self, join: Join) -> impl Future<Output = anyhow::Result<Connection>>;

    /// Whether the class goes on when the teacher leaves the console.
    fn outlives_console(&self) -> bool {
        false
    }
}

/// A server that is running on this machine, under this user.
pub struct Attached {
    key: ConsoleKey,
    socket: BufReader<TcpStream>,
    page: Option<Page>,
}

impl Attached {
    /// Without `port`, finds the one server that keeps its key in `data`.
    pub async fn find(data: &Path, port: Option<u16>) -> anyhow::Result<Self> {
        let mut found = Vec::new();
        let mut failure = None;
        for port in port.map_or_else(|| ConsoleKey::ports_in(data), |port| vec![port]) {
            match Self::open(data, port).await {
                Ok(server) => found.push((port, server)),
                Err(error) => failure = Some(error),
            }
        }
        match (found.pop(), found.first()) {
            (Some((_, server)), None) => Ok(server),
            (Some((one, _)), Some((other, _))) => {
                bail!("servers run on ports {other} and {one}; choose one with --port")
            }
            (None, _) => bail!(
                "no running server was found in {}{}. The console works on the server's machine, as the \
                 server's user, with the same --data.",
                data.display(),
                failure.map_or(String::new(), |error| format!(" ({error:#})"))
            ),
        }
    }

    /// The teacher's page, if the server is `escape host`.
    pub fn page(&self) -> Option<Page> {
        self.page.clone()
    }

    async fn open(data: &Path, port: u16) -> anyhow::Result<Self> {
        let key = std::fs::read(ConsoleKey::path(data, port)).context("its key cannot be read")?;
        let key: ConsoleKey = serde_json::from_slice(&key)?;
        let page = std::fs::read(PageKey::path(data, port)).unwrap_or_default();
        let page = serde_json::from_slice(&page).ok().map(|PageKey { url, .. }| Page::new(url));
        let mut server = Self { socket: BufReader::new(greet(&key, false).await?), key, page };
        match server.call(Op::Status).await? {
            Reply::Error { message } => bail!("{message}"),
            _ => Ok(server),
        }
    }
}

async fn greet(key: &ConsoleKey, watch: bool) -> anyhow::Result<TcpStream> {
    let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, key.port)).await?;
    let hello = serde_json::to_string(&ConsoleHello { key: key.key.clone(), watch })?;
    socket.write_all(format!("{hello}\n").as_bytes()).await?;
    Ok(socket)
}

impl Remote for Attached {
    async fn call(&mut self, op: Op) -> anyhow::Result<Reply> {
        let request = serde_json::to_string(&op)? + "\n";
        let mut line = Vec::new();
        let exchange = async {
            self.socket.write_all(request.as_bytes()).await?;
            (&mut self.socket).take(MAX_REPLY).read_until(b'\n', &mut line).await
        };
        match tokio::time::timeout(TIMEOUT, exchange).await {
            Ok(Ok(1..)) => Ok(serde_json::from_slice(&line)?),
            _ => bail!("the server has stopped answering. If it was restarted, attach again."),
        }
    }

    async fn watch(&mut self, join: Join) -> anyhow::Result<Connection> {
        let mut connection = Connection::open(greet(&self.key, true).await?).await?;
        connection.send(&ToServer::Join(join));
        Ok(connection)
    }

    fn outlives_console(&self) -> bool {
        true
    }
}
