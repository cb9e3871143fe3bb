//! The SSH door: no account, no password, and nothing on offer but the game.

mod host_key;
mod keyboard;
mod login;
mod round_trips;
mod visit;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use russh::server::{Config, start_stream};
use socket2::{SockRef, TcpKeepalive};
use tokio::io::BufReader;
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use self::host_key::host_key;
use self::login::Login;
use super::visitor::Visitor;
use crate::class::Peer;
use crate::net::Entrance;
use crate::room::LINGER;

/// Long enough to read, and answer, the questions about the host key and the user name.
const TIME_TO_LOG_IN: Duration = Duration::from_secs(120);
const PROBE_INTERVAL: Duration = Duration::from_secs(10);
const PROBES: u32 = 3;
/// For a few keys. russh reads a packet in pieces, each of which would be a system call.
const READ_BYTES: usize = 256;

pub(super) struct Door {
    entrance: Entrance,
    config: Arc<Config>,
}

impl Door {
    pub(super) fn new(entrance: Entrance, data: &Path) -> Self {
        let config = Config {
            keys: vec![host_key(data)],
            window_size: 64 << 10,
            event_buffer_size: 4,
            channel_buffer_size: 32,
            // A quiet lobby sends nothing either way, for as long as the teacher talks.
            inactivity_timeout: None,
            ..Config::default()
        };
        Self { entrance, config: Arc::new(config) }
    }

    pub(super) async fn serve(self: Arc<Self>, Visitor { socket, from, place: _place }: Visitor) {
        let Some(socket) = self.entrance.unless_a_browser(socket).await else { return };
        let log_in = async {
            // An old Windows lacks some of these options, which is no reason to turn anyone away.
            let _ = notice_a_lost_machine(&socket);
            let socket = BufReader::with_capacity(READ_BYTES, socket);
            let (done, logged_in) = oneshot::channel();
            let (_, transport) =
                start_stream(self.config.clone(), socket, Login::new(done)).await.ok()?;
            // A task of its own, so that waking either it or the game does not poll both.
            let mut transport = AbortOnDropHandle::new(tokio::spawn(transport.map(drop).boxed()));
            let logged_in = tokio::select! {
                _ = &mut transport => return None,
                logged_in = logged_in => logged_in.ok()?,
            };
            Some((transport, logged_in))
        };
        let outcome = self.entrance.let_in(TIME_TO_LOG_IN, log_in).await;
        let Some((mut transport, logged_in)) = outcome else { return };

        let peer = Peer::stranger(from);
        tokio::select! {
            _ = &mut transport => {}
            () = visit::host(&self.entrance, peer, logged_in) => {
                let _ = timeout(LINGER, transport).await;
            }
        }
    }
}

/// Has TCP close the socket when the visitor's machine has not answered for 40 seconds.
///
/// SSH has keepalives of its own, but russh starts them before the login. PuTTY hangs up on one that
/// early, and no client answers one while it is asking its user about the host key.
fn notice_a_lost_machine(socket: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(socket);
    // A socket with unanswered data is not probed, and Linux would resend it for a quarter of an hour.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(PROBE_INTERVAL * (PROBES + 1)))?;
    let probes = TcpKeepalive::new().with_time(PROBE_INTERVAL).with_interval(PROBE_INTERVAL);
    socket.set_tcp_keepalive(&probes.with_retries(PROBES))
}
