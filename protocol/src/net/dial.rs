//! Reaching a server over TCP, with a different message for each way that it can fail.

use std::io::ErrorKind;
use std::time::Duration;

use futures_util::future::select_ok;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::{sleep, timeout};

use super::address::WEB_SCHEMES;
use super::signpost::{self, Signpost};
use crate::cipher::Handshake;
use crate::{
    Address, Cipher, Connection, DEFAULT_PORT, GreetingError, HandshakeAnswer, Pipe, Text, VERSION,
    greet,
};

/// What a server announces itself as over mDNS.
pub const SERVICE_TYPE: &str = "_escape._tcp.local.";

const TIMEOUT: Duration = Duration::from_secs(5);
/// For each question that is asked only to give a better error.
const SIGNPOST_TIMEOUT: Duration = Duration::from_secs(2);
/// A name's next address is tried this long after the one before, without giving that one up.
const HEAD_START: Duration = Duration::from_millis(100);

/// Why a server could not be reached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// The server is of another release.
    #[error(
        "{address} runs another release of Escape!, with protocol version {version} where this \
         program has version {VERSION}. {}",
        where_to_get_a_client(.page)
    )]
    Version {
        address: Address,
        /// What it greeted with.
        version: u16,
        /// Its web page, if it has one.
        page: Option<Text>,
    },
    /// The first address is for browsers or SSH, and its server has the game at the second.
    #[error("{0} is not the game's own address. Use {1} instead.")]
    Elsewhere(Address, Address),
    /// It is on a port of the web, and nothing there says where the game is.
    #[error(
        "{0} is a web address, which is for a browser. This program needs the game's own address, \
         such as {usual}. The projector and the teacher's console show it.",
        usual = .0.on_usual_port()
    )]
    ForBrowsers(Address),
}

fn where_to_get_a_client(page: &Option<Text>) -> String {
    match page {
        Some(page) => format!("Download its client from {page}, or play there in a browser."),
        None => "Ask the teacher for the programs of that release.".into(),
    }
}

/// Connects to a server, greets it, and encrypts all that follows.
pub async fn dial(address: &Address) -> Result<Connection, DialError> {
    dial_through(address, |socket| socket).await
}

/// As [`dial`], for a caller that looks at the socket or wraps it.
pub async fn dial_through<P: Pipe>(
    address: &Address,
    wrap: impl FnOnce(TcpStream) -> P,
) -> Result<Connection, DialError> {
    let error = match address.connect().await.map(wrap) {
        Ok(mut pipe) => match timeout(TIMEOUT, shake_hands(&mut pipe)).await {
            Ok(Ok(cipher)) => return Ok(Connection::over(Box::new(pipe), cipher)),
            Ok(Err(GreetingError::Version(version))) => {
                let page = Box::pin(ask_the_way(address)).await.page;
                return Err(DialError::Version { address: address.clone(), version, page });
            }
            Ok(Err(GreetingError::NotEscape | GreetingError::Io(_))) | Err(_) => {
                DialError::NotEscape(address.clone())
            }
        },
        Err(error) => error,
    };
    Err(Box::pin(look_for_the_game(address, error)).await)
}

async fn shake_hands(pipe: &mut impl Pipe) -> Result<Cipher, GreetingError> {
    greet(pipe).await?;
    let (handshake, offer) = Handshake::begin().ok_or(GreetingError::NotEscape)?;
    pipe.write_all(&offer).await?;
    let mut answer: HandshakeAnswer = [0; _];
    pipe.read_exact(&mut answer).await?;
    handshake.finish(&answer).ok_or(GreetingError::NotEscape)
}

async fn ask_the_way(address: &Address) -> Signpost {
    let asking = async { signpost::read(address.connect().await.ok()?, address).await };
    timeout(SIGNPOST_TIMEOUT, asking).await.ok().flatten().unwrap_or_default()
}

/// Where `error` comes of dialling a server's other ports, says where its game is.
async fn look_for_the_game(address: &Address, error: DialError) -> DialError {
    if matches!(error, DialError::NotEscape(_))
        && let Some(game) = ask_the_way(address).await.game
        && game != *address
    {
        return DialError::Elsewhere(address.clone(), game);
    }
    let is_for_browsers = WEB_SCHEMES.iter().any(|&(_, port)| port == address.port);
    if !is_for_browsers || !matches!(error, DialError::NotEscape(_) | DialError::Refused(_)) {
        return error;
    }
    // A proxy that encrypts cannot be asked, but the game is most often on the same machine.
    let usual = address.on_usual_port();
    let greeting = async { greet(&mut usual.connect().await.ok()?).await.ok() };
    match timeout(SIGNPOST_TIMEOUT, greeting).await {
        Ok(Some(())) => DialError::Elsewhere(address.clone(), usual),
        Ok(None) | Err(_) => DialError::ForBrowsers(address.clone()),
    }
}

impl Address {
    fn on_usual_port(&self) -> Self {
        Self { host: self.host.clone(), port: DEFAULT_PORT }
    }

    /// Opens a socket, and says nothing on it.
    pub async fn connect(&self) -> Result<TcpStream, DialError> {
        let found = timeout(TIMEOUT, lookup_host((self.host.as_str(), self.port))).await;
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
        let connected = timeout(TIMEOUT, select_ok(attempts)).await;
        let socket = connected.unwrap_or_else(|_| Err(ErrorKind::TimedOut.into()));
        let socket = socket.and_then(|(socket, _)| socket.set_nodelay(true).map(|()| socket));
        socket.map_err(|error| match error.kind() {
            ErrorKind::ConnectionRefused => DialError::Refused(self.clone()),
            ErrorKind::TimedOut => DialError::TimedOut(self.clone()),
            _ => DialError::Unreachable(self.clone(), error.to_string()),
        })
    }
}
