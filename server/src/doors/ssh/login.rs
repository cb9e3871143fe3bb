//! What the server answers while a visitor logs in and asks for a terminal.

use escape_protocol::Name;
use russh::keys::Certificate;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Pty};
use tokio::sync::oneshot;

use super::round_trips::{Timer, Timings};

/// A visitor who has logged in and opened a session.
pub(super) struct LoggedIn {
    /// Their user name.
    pub(super) name: Name,
    pub(super) channel: Channel<Msg>,
    pub(super) round_trips: Timings,
}

/// Lets anyone open one session. Whatever is not answered here, forwarding included, is refused.
pub(super) struct Login {
    name: Option<Name>,
    done: Option<oneshot::Sender<LoggedIn>>,
    /// Once there is a session.
    timer: Option<Timer>,
}

type Answer<T = ()> = Result<T, russh::Error>;

impl Login {
    pub(super) fn new(done: oneshot::Sender<LoggedIn>) -> Self {
        Self { name: None, done: Some(done), timer: None }
    }

    /// Most clients first ask to come in with no proof, but some begin with a key or a password.
    /// Any will do, and none is looked at or kept.
    fn accept(&mut self, user: &str) -> Answer<Auth> {
        self.name = Some(Name::fitted(user));
        Ok(Auth::Accept)
    }

    fn ping(&mut self, session: &mut Session) -> Answer {
        self.timer.as_mut().map_or(Ok(()), |timer| timer.ping(session))
    }
}

impl Handler for Login {
    type Error = russh::Error;

    async fn auth_none(&mut self, user: &str) -> Answer<Auth> {
        self.accept(user)
    }

    async fn auth_password(&mut self, user: &str, _: &str) -> Answer<Auth> {
        self.accept(user)
    }

    async fn auth_publickey(&mut self, user: &str, _: VerifiedPublicKey<'_>) -> Answer<Auth> {
        self.accept(user)
    }

    async fn auth_openssh_certificate(&mut self, user: &str, _: &Certificate) -> Answer<Auth> {
        self.accept(user)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Answer<Auth> {
        self.accept(user)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Answer {
        if let Some(name) = self.name.take()
            && let Some(done) = self.done.take()
        {
            reply.accept().await;
            let (timer, round_trips) = Timer::new();
            self.timer = Some(timer);
            let _ = done.send(LoggedIn { name, channel, round_trips });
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
    ) -> Answer {
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Answer {
        session.channel_success(id)?;
        self.ping(session)
    }

    /// The keys themselves reach the visit through its channel.
    async fn data(&mut self, _: ChannelId, _: &[u8], session: &mut Session) -> Answer {
        self.ping(session)
    }

    /// Accepted only so that the visitor sees the explanation. Nothing is run.
    async fn exec_request(&mut self, id: ChannelId, _: &[u8], session: &mut Session) -> Answer {
        session.channel_success(id)
    }

    async fn subsystem_request(&mut self, id: ChannelId, _: &str, session: &mut Session) -> Answer {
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
    ) -> Answer {
        session.channel_failure(id)
    }
}
