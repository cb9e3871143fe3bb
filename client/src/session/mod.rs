//! Playing on a server: pumps keys and scenes, and gets the seat back when the line drops.

mod code;
mod reconnect;

use escape_protocol::{
    Connection, Connector, DisconnectReason, Incoming, Join, LinkError, Seat, Text, ToServer,
    Token, has_shape_of_personal_code, tidy_code,
};

pub(crate) use self::code::CodeMemory;
use self::code::PersonalCode;
use crate::{Action, App, Preferences, Request, Tty};

const SEAT_LOST: &str = "Your seat was no longer held, so you have joined afresh.";

/// Hears the seat's token, or `None` once it must not be kept. Gives a line for the lobby.
type TokenSink = Box<dyn FnMut(Option<Token>) -> String + Send>;

/// One player's or watcher's stay on one server.
pub struct Session {
    app: App,
    connect: Connector,
    join: Join,
    connection: Connection,
    /// Heard before there was a screen to show it on.
    first: Option<Result<Incoming, LinkError>>,
    token_sink: TokenSink,
    /// Told whether to stop the clock, where the room is the player's own.
    pauser: Option<Box<dyn FnMut(bool) + Send>>,
    personal_code: PersonalCode,
    outlives_server: bool,
}

/// Whether the player goes on after a question.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Stays,
    Quits,
}

impl Session {
    /// Joins and waits for the answer, so that a refusal is known before the terminal is touched.
    pub async fn open(connect: Connector, join: Join) -> anyhow::Result<Self> {
        let connection = connect().await?;
        let mut session = Self {
            app: App::default(),
            connect,
            join,
            connection,
            first: None,
            token_sink: Box::new(|_| String::new()),
            pauser: None,
            personal_code: PersonalCode::default(),
            outlives_server: true,
        };
        // A slip's code says who the student is even to a server that asks for none. Any other is
        // held back until it is asked for, which tells what kind of code it is.
        let is_a_slips = |code: &Text| has_shape_of_personal_code(&tidy_code(code));
        let slip = session.join.code.clone().filter(is_a_slips);
        let is_held_back = session.join.code.is_some() && slip.is_none();
        if slip.is_some() {
            session.note_kind_of_code(DisconnectReason::PersonalCodeNeeded);
        }
        session.connection.send(&ToServer::Join(Join { code: slip, ..session.join.clone() }));
        let mut first = session.connection.next().await;
        if let Some(refusal) = code_refusal(&first).filter(|_| is_held_back) {
            session.note_kind_of_code(refusal);
            session.connection = (session.connect)().await?;
            session.send_join();
            first = session.connection.next().await;
        }
        if code_refusal(&first).is_none() {
            first = Ok(first?);
        }
        session.first = Some(first);
        Ok(session)
    }

    /// Tells `token_sink` the seat's token, and `None` once that must not be kept: a personal code
    /// holds the seat, or the server has stopped. What it returns is shown in the lobby.
    pub fn keep_token(&mut self, token_sink: impl FnMut(Option<Token>) -> String + Send + 'static) {
        self.token_sink = Box::new(token_sink);
    }

    /// Makes the pause key work.
    pub fn allow_pausing(&mut self, pauser: impl FnMut(bool) + Send + 'static) {
        self.pauser = Some(Box::new(pauser));
    }

    /// For a session in the server's own process, which cannot wait for the server to come back.
    pub fn end_with_server(&mut self) {
        self.outlives_server = false;
    }

    /// Says ready, for a player who asked for a race and need not be asked again.
    pub fn say_ready(&mut self) {
        self.connection.send(&ToServer::Ready);
    }

    /// The player's running total.
    pub fn total(&self) -> i64 {
        self.app.me().map_or(0, |me| me.total)
    }

    /// Plays until the player quits. Ctrl-C, unlike quitting, leaves the seat to be taken back.
    pub async fn run(
        &mut self,
        tty: &mut Tty,
        preferences: &mut Preferences,
    ) -> anyhow::Result<()> {
        if let Some(complaint) = preferences.complaint.take() {
            self.app.aside = format!("Settings not loaded: {complaint}");
        }
        let mut heard = self.first.take();
        loop {
            match heard.take() {
                Some(Ok(news)) => self.hear(news),
                Some(Err(error)) => match self.recover(error, tty, preferences).await? {
                    Outcome::Stays => {}
                    Outcome::Quits => return Ok(()),
                },
                None => {}
            }
            tty.draw(&preferences.current, |canvas| self.app.draw(canvas, preferences)).await?;
            let key = tokio::select! {
                biased;
                key = tty.key() => key?,
                () = self.app.animate() => None,
                news = self.connection.next() => {
                    heard = Some(news);
                    None
                }
            };
            self.app.controls.allow_for(&tty.round_trips);
            match key.and_then(|key| self.app.on_key(key, preferences)) {
                Some(Request::Send(message)) => self.say(&message).await,
                Some(Request::Host(Action::Pause)) => self.toggle_pause(),
                Some(Request::Quit) => break,
                Some(Request::Host(_)) | None => {}
            }
        }
        // The token is kept, so that someone who quits and comes back is the same student.
        self.say(&ToServer::Leave).await;
        Ok(())
    }

    async fn say(&mut self, message: &ToServer) {
        self.connection.send(message);
        self.connection.flush().await;
    }

    fn toggle_pause(&mut self) {
        let is_running = self.app.scene().is_some_and(|room| room.notice.is_none());
        if let Some(pauser) = &mut self.pauser {
            pauser(is_running);
        }
    }

    fn hear(&mut self, news: Incoming) {
        if let Incoming::Seat(seat) = &news {
            self.take_seat(seat);
        } else if news == Incoming::Scene {
            self.settle_code();
        }
        self.app.hear(news, &mut self.connection);
    }

    fn take_seat(&mut self, seat: &Seat) {
        let is_personal = self.personal_code.is_needed;
        if !is_personal && self.given_token().is_some_and(|token| token != seat.token) {
            self.app.alert(SEAT_LOST);
        }
        self.join.token = Some(seat.token);
        // The code takes such a seat back. A stored token would hand it to the next student.
        let aside = (self.token_sink)(self.join.token.filter(|_| !is_personal));
        if !aside.is_empty() {
            self.app.aside = aside;
        }
        self.settle_code();
    }

    /// The token that the server gave to this very process, as against one from a file.
    fn given_token(&self) -> Option<Token> {
        self.app.viewer.seat().map(|seat| seat.token)
    }

    fn send_join(&mut self) {
        let join = self.join.clone();
        let is_returning = self.given_token().is_some();
        self.connection.send(&if is_returning {
            ToServer::Rejoin(join)
        } else {
            ToServer::Join(join)
        });
    }

    async fn recover(
        &mut self,
        error: LinkError,
        tty: &mut Tty,
        preferences: &mut Preferences,
    ) -> anyhow::Result<Outcome> {
        let outcome = match error {
            LinkError::Goodbye(refusal) if refusal.wants_code() => {
                self.ask_for_code(refusal, tty, preferences).await?
            }
            LinkError::Goodbye(DisconnectReason::Interrupted) if self.outlives_server => {
                // Whoever starts a client here next may be the next period's student.
                (self.token_sink)(None);
                self.drop_personal_code();
                self.reconnect(reconnect::STOPPED, tty, preferences).await?
            }
            LinkError::Lost => {
                // The code is not sent again, since each handshake gives a fake server a guess.
                self.drop_personal_code();
                self.reconnect(reconnect::LOST, tty, preferences).await?
            }
            LinkError::Goodbye(_) | LinkError::Garbled => return Err(error.into()),
        };
        if outcome == Outcome::Stays {
            self.send_join();
        }
        Ok(outcome)
    }
}

fn code_refusal(heard: &Result<Incoming, LinkError>) -> Option<DisconnectReason> {
    match heard {
        Err(LinkError::Goodbye(reason)) if reason.wants_code() => Some(*reason),
        _ => None,
    }
}
