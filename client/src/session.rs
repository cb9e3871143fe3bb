//! Playing on a server: pumps keys and snapshots, and gets the seat back when the line drops.

use std::time::Duration;

use escape_protocol::{Connection, DialError, Join, LinkError, News, ToServer, Token};
use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep};

use crate::ui::{self, Canvas, Prompt};
use crate::{App, Preferences, Request, Tty};

const RETRY_EVERY: Duration = Duration::from_secs(1);
/// As long as a crashed server's tournament can be resumed.
const RETRY_FOR: Duration = Duration::from_secs(60 * 60);

/// Opens a fresh connection to the same server.
pub type Connector =
    Box<dyn Fn() -> BoxFuture<'static, Result<Connection, DialError>> + Send + Sync>;

/// Hears the seat's token, or `None` once the seat is given up. Gives a line for the lobby.
type Keeper = Box<dyn FnMut(Option<Token>) -> String + Send>;

pub struct Session {
    app: App,
    connect: Connector,
    join: Join,
    connection: Connection,
    /// Heard before there was a screen to show it on.
    first: Option<Result<News, LinkError>>,
    keeper: Keeper,
    /// Told whether to stop the clock, where the room is the player's own.
    pauser: Option<Box<dyn FnMut(bool) + Send>>,
}

impl Session {
    /// Joins and waits for the answer, so that a refusal is known before the terminal is touched.
    pub async fn open(connect: Connector, join: Join) -> anyhow::Result<Self> {
        let mut connection = connect().await?;
        connection.send(&ToServer::Join(join.clone()));
        match connection.next().await {
            Err(error) if !wants_code(&error) => Err(error.into()),
            first => {
                let (app, keeper) = (App::default(), Box::new(|_| String::new()));
                Ok(Self {
                    app,
                    connect,
                    join,
                    connection,
                    first: Some(first),
                    keeper,
                    pauser: None,
                })
            }
        }
    }

    /// Has `keeper` told the seat's token, and `None` once the seat is given up. What it returns
    /// is shown in the lobby.
    pub fn keep_token(&mut self, keeper: impl FnMut(Option<Token>) -> String + Send + 'static) {
        self.keeper = Box::new(keeper);
    }

    /// Makes the pause key work.
    pub fn allow_pausing(&mut self, pauser: impl FnMut(bool) + Send + 'static) {
        self.pauser = Some(Box::new(pauser));
    }

    /// Says ready, for a player who asked for a race and need not be asked again.
    pub fn say_ready(&mut self) {
        self.connection.send(&ToServer::Ready);
    }

    /// The player's running total.
    pub fn total(&self) -> i64 {
        self.app.me().map_or(0, |me| me.profile.total)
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
                Some(Err(error)) if !self.recover(error.clone(), tty, preferences).await? => {
                    return Ok(());
                }
                _ => {}
            }
            tty.draw(&preferences.current, |canvas| self.app.draw(canvas, preferences)).await?;
            tokio::select! {
                biased;
                key = tty.key() => match key?.and_then(|key| self.app.on_key(key, preferences)) {
                    Some(Request::Send(message)) => {
                        self.connection.send(&message);
                        self.connection.flush().await;
                    }
                    Some(Request::Quit) => break,
                    Some(Request::Host(crate::Action::Pause)) => {
                        let running = self.app.snapshot().is_some_and(|room| room.notice.is_none());
                        self.pauser.iter_mut().for_each(|pauser| pauser(running));
                    }
                    Some(Request::Host(_)) | None => {}
                },
                () = self.app.animate() => {}
                news = self.connection.next() => heard = Some(news),
            }
        }
        (self.keeper)(None);
        self.connection.send(&ToServer::Leave);
        self.connection.flush().await;
        Ok(())
    }

    fn hear(&mut self, news: News) {
        if let News::Seat(seat) = &news {
            self.join.token = Some(seat.token);
            let aside = (self.keeper)(Some(seat.token));
            if !aside.is_empty() {
                self.app.aside = aside;
            }
        }
        self.app.hear(news, &self.connection);
    }

    /// `false` if the player would rather stop.
    async fn recover(
        &mut self,
        error: LinkError,
        tty: &mut Tty,
        preferences: &mut Preferences,
    ) -> anyhow::Result<bool> {
        let asking = wants_code(&error);
        if asking {
            let prompt = Prompt::new(error.to_string(), "");
            let typed =
                ui::ask(tty, &preferences.current, prompt, |_| (), |code| Ok(code.into())).await?;
            let Some(code) = typed else { return Ok(false) };
            self.join.code = Some(code);
        } else if error != LinkError::Lost {
            return Err(error.into());
        }

        let (began, connect) = (Instant::now(), &self.connect);
        let mut redial = std::pin::pin!(async {
            loop {
                sleep(if asking { Duration::ZERO } else { RETRY_EVERY }).await;
                match connect().await {
                    Err(error)
                        if asking
                            || began.elapsed() > RETRY_FOR
                            || matches!(error, DialError::Version(..)) =>
                    {
                        return Err(error);
                    }
                    Err(_) => {}
                    connected => return connected,
                }
            }
        });
        self.connection = loop {
            let paint = |canvas: &mut Canvas| {
                self.app.draw(canvas, preferences);
                if !asking {
                    let text =
                        "Reconnecting... The server holds your seat and totals for five minutes.";
                    canvas.dialog("Connection lost", text, "Ctrl-C quits");
                }
            };
            tty.draw(&preferences.current, paint).await?;
            tokio::select! {
                connected = &mut redial => break connected?,
                key = tty.key() => if key?.and_then(|key| self.app.on_key(key, preferences)) == Some(Request::Quit) {
                    return Ok(false);
                },
            }
        };
        self.connection.send(&ToServer::Join(self.join.clone()));
        Ok(true)
    }
}

fn wants_code(error: &LinkError) -> bool {
    matches!(error, LinkError::Goodbye(farewell) if farewell.wants_code())
}
