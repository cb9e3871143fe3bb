//! The SSH door: no account, no password, and nothing on offer but the game.

mod keyboard;
mod visit;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use escape_protocol::Name;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::server::{Auth, ChannelOpenHandle, Config, Handler, Msg, Session, start_stream};
use russh::{Channel, ChannelId, Pty};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::Visitor;
use crate::Server;
use crate::connection::{LINGER, Peer};
use crate::roster::secret;

/// Long enough to read, and answer, ssh's question about the host key.
const TIME_TO_LOG_IN: Duration = Duration::from_secs(120);

pub(super) struct Door {
    server: Server,
    config: Arc<Config>,
}

impl Door {
    pub(super) fn new(server: Server, data: &Path) -> anyhow::Result<Self> {
        let config = Config {
            keys: vec![host_key(data)?],
            window_size: 64 << 10,
            event_buffer_size: 4,
            channel_buffer_size: 32,
            keepalive_interval: Some(Duration::from_secs(10)),
            keepalive_max: 3,
            inactivity_timeout: Some(TIME_TO_LOG_IN),
            ..Config::default()
        };
        Ok(Self { server, config: Arc::new(config) })
    }

    pub(super) async fn serve(self: Arc<Self>, Visitor { socket, from, place: _place }: Visitor) {
        let (hub, (opened, channel)) = (&self.server.hub, oneshot::channel());
        let doorman = Doorman { name: None, opened: Some(opened) };
        let log_in = async {
            let mut transport =
                Box::pin(start_stream(self.config.clone(), socket, doorman).await.ok()?.1);
            let (name, channel) = tokio::select! {
                _ = &mut transport => return None,
                opened = channel => opened.ok()?,
            };
            Some((transport, name, channel))
        };
        let logged_in =
            hub.stop.run_until_cancelled(hub.porch.let_in(TIME_TO_LOG_IN, log_in)).await;
        let Some((mut transport, name, channel)) = logged_in.flatten() else { return };
        tokio::select! {
            _ = &mut transport => {}
            () = visit::host(&self.server, Peer { address: from, trusted: false }, name, channel) => {
                let _ = timeout(LINGER, transport).await;
            }
        }
    }
}

/// Made once and kept, so that students are not warned of a changed key every lesson.
fn host_key(data: &Path) -> anyhow::Result<PrivateKey> {
    let path = data.join("ssh_host_ed25519_key");
    let make = || {
        std::fs::create_dir_all(data)?;
        // A temporary file is its owner's alone from the moment that it is made.
        let mut file = tempfile::NamedTempFile::new_in(data)?;
        file.write_all(
            PrivateKey::from(Ed25519Keypair::from_seed(&secret()))
                .to_openssh(LineEnding::LF)?
                .as_bytes(),
        )?;
        anyhow::Ok(file.persist_noclobber(&path)?)
    };
    if !path.exists() {
        make().with_context(|| {
            format!(
                "cannot keep the SSH host key in {}; choose another --data folder",
                data.display()
            )
        })?;
    }
    let read = || anyhow::Ok(PrivateKey::from_openssh(std::fs::read(&path)?)?);
    read().with_context(|| {
        format!("cannot read {}; move it aside to have a new key made", path.display())
    })
}

/// Lets anyone open one session. Whatever is not answered here, forwarding included, is refused.
struct Doorman {
    name: Option<Name>,
    opened: Option<oneshot::Sender<(Name, Channel<Msg>)>>,
}

type Handled = Result<(), russh::Error>;

impl Handler for Doorman {
    type Error = russh::Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, russh::Error> {
        self.name = Some(Name::fitted(user));
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Handled {
        if let Some((name, opened)) = self.name.take().zip(self.opened.take()) {
            reply.accept().await;
            let _ = opened.send((name, channel));
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Handled {
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Handled {
        session.channel_success(id)
    }

    /// Accepted only so that the visitor sees the explanation. Nothing is run.
    async fn exec_request(&mut self, id: ChannelId, _: &[u8], session: &mut Session) -> Handled {
        session.channel_success(id)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Handled {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Handled {
        session.channel_failure(id)
    }
}
