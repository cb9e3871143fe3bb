//! Reaching a server over TCP, with a different message for each way that it can fail.

use std::fmt;
use std::io::ErrorKind;
use std::net::{Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;

use futures_util::future::select_ok;
use tokio::net::{TcpStream, lookup_host};
use tokio::time::{sleep, timeout};

use crate::{Connection, GreetingError, Pipe, VERSION};

/// The port of an address that names none.
pub const DEFAULT_PORT: u16 = 7000;
/// What a server announces itself as over mDNS.
pub const SERVICE_TYPE: &str = "_escape._tcp.local.";

const PATIENCE: Duration = Duration::from_secs(5);
/// A name's next address is tried this long after the one before, without giving that one up.
const HEAD_START: Duration = Duration::from_millis(100);

/// `HOST[:PORT]`, where the host is a name, an IPv4 address or an IPv6 address.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    /// Without brackets.
    pub host: String,
    /// The game's TCP port.
    pub port: u16,
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (host, port) = match text.rsplit_once(':') {
            Some(split) if text.parse::<Ipv6Addr>().is_err() && !text.ends_with(']') => split,
            _ => (text, ""),
        };
        let host = host.trim_start_matches('[').trim_end_matches(']');
        let port = if port.is_empty() { Some(DEFAULT_PORT) } else { port.parse().ok() };
        let plain = |c: char| c.is_alphanumeric() || ".-_:%".contains(c);
        match port {
            Some(port @ 1..) if !host.is_empty() && host.chars().all(plain) => {
                Ok(Self { host: host.into(), port })
            }
            _ => Err("write HOST or HOST:PORT, such as 192.168.1.20:7000".into()),
        }
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_canonical().to_string(), port: address.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.contains(':') {
            true => f.pad(&format!("[{}]:{}", self.host, self.port)),
            false => f.pad(&format!("{}:{}", self.host, self.port)),
        }
    }
}

/// Why a server could not be reached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DialError {
    /// The name has no address.
    #[error(
        "No machine called {} was found. Check the spelling of the name, or use the numeric \
         address that the server printed.", .0.host
    )]
    UnknownHost(Address),
    /// Nothing listens on the port.
    #[error(
        "{0} refused the connection: the machine is there, but nothing listens on that port. \
         Check that escape-server is running, and the port that it printed."
    )]
    Refused(Address),
    /// Nothing answered.
    #[error(
        "The connection to {0} timed out. Check the address and that you are on the same network. \
         If so, a firewall on the server or Wi-Fi client isolation is in the way."
    )]
    TimedOut(Address),
    /// The system gave this other reason.
    #[error("{0} cannot be reached: {1}. Check the address and that you are on the same network.")]
    Unreachable(Address, String),
    /// Another kind of server answered.
    #[error(
        "{0} answered, but it is not an Escape server. Check the port that the server printed; on \
         macOS, AirPlay Receiver holds port 7000."
    )]
    NotEscape(Address),
    /// The server greeted with this number.
    #[error(
        "{0} speaks protocol version {1} against this client's version {VERSION}. Install the same \
         release on both."
    )]
    Version(Address, u16),
}

/// Connects on wire 1, for a program that shows nothing but a [`Snapshot`](crate::Snapshot).
pub async fn dial(address: &Address) -> Result<Connection, DialError> {
    Connection::greeted(address.connect().await?, address).await
}

/// Connects on the newest wire that the server speaks.
pub async fn dial_newest(address: &Address) -> Result<Connection, DialError> {
    match Connection::greeted_newest(address.connect().await?, address).await {
        Err(DialError::Version(_, VERSION)) => dial(address).await,
        outcome => outcome,
    }
}

impl Address {
    /// Opens a socket, and says nothing on it.
    pub async fn connect(&self) -> Result<TcpStream, DialError> {
        let found = timeout(PATIENCE, lookup_host((self.host.as_str(), self.port))).await;
        let attempts: Vec<_> = (0..8)
            .zip(found.into_iter().flatten().flatten())
            .map(|(nth, target)| {
                Box::pin(async move {
                    sleep(HEAD_START * nth).await;
                    TcpStream::connect(target).await
                })
            })
            .collect();
        if attempts.is_empty() {
            return Err(DialError::UnknownHost(self.clone()));
        }
        let connected = timeout(PATIENCE, select_ok(attempts)).await;
        let socket = connected.unwrap_or_else(|_| Err(ErrorKind::TimedOut.into()));
        let socket = socket.and_then(|(socket, _)| socket.set_nodelay(true).map(|()| socket));
        socket.map_err(|error| match error.kind() {
            ErrorKind::ConnectionRefused => DialError::Refused(self.clone()),
            ErrorKind::TimedOut => DialError::TimedOut(self.clone()),
            _ => DialError::Unreachable(self.clone(), error.to_string()),
        })
    }
}

impl Connection {
    /// [`Connection::open`] with a time limit, and errors that name `address`.
    pub async fn greeted(pipe: impl Pipe, address: &Address) -> Result<Self, DialError> {
        in_time(Self::open(pipe), address).await
    }

    /// [`Connection::open_newest`] with a time limit, and errors that name `address`.
    pub async fn greeted_newest(pipe: impl Pipe, address: &Address) -> Result<Self, DialError> {
        in_time(Self::open_newest(pipe), address).await
    }
}

async fn in_time(
    opening: impl Future<Output = Result<Connection, GreetingError>>,
    address: &Address,
) -> Result<Connection, DialError> {
    match timeout(PATIENCE, opening).await {
        Ok(Ok(connection)) => Ok(connection),
        Ok(Err(GreetingError::Version(theirs))) => Err(DialError::Version(address.clone(), theirs)),
        Ok(Err(GreetingError::NotEscape | GreetingError::Io(_))) | Err(_) => {
            Err(DialError::NotEscape(address.clone()))
        }
    }
}
