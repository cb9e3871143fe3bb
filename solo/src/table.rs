//! A private room that plays the matches it is given, and the player's screen on it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use escape_client::ui::Canvas;
use escape_client::{Action, App, Hud, Key, Request};
use escape_game::Order;
use escape_protocol::{Connection, Join, News, Snapshot, Text};
use escape_server::{Director, Finished, Fixture, Outcome, Server};
use escape_setup::MatchFlags;
use tokio::sync::oneshot;

use crate::Solo;

const REMARK_ROUNDS: u32 = 10;

/// Why play came back to the caller.
pub(crate) enum Break {
    Over(Arc<Outcome>),
    Key(Action),
    Quit,
}

pub(crate) struct Table {
    server: Server,
    director: Director,
    connection: Connection,
    app: App,
    finished: Option<oneshot::Receiver<Finished>>,
    paused: bool,
    /// A word such as "Saved.", and the round in which it was said.
    remark: Option<(String, u32)>,
    /// As the room last heard them: whether its clock is stopped, and whether it is turn-based.
    told: (bool, bool),
}

impl Table {
    pub(crate) async fn open(solo: &Solo) -> anyhow::Result<Self> {
        let (server, join) =
            (solo.start_server(MatchFlags::default())?, Join::new(solo.name.clone()));
        let director = server.direct(&join.room).context("the game's own room did not open")?;
        let connection = server.join(join).await?;
        let mut app = App::default();
        app.hud = Some(Hud::default());
        let mut table = Self {
            server,
            director,
            connection,
            app,
            finished: None,
            paused: false,
            remark: None,
            told: (false, false),
        };
        while table.app.me().is_none() {
            let news = table.connection.next().await?;
            table.hear(news);
        }
        Ok(table)
    }

    pub(crate) async fn close(self) {
        drop(self.connection);
        self.server.shut_down().await;
    }

    /// A match that is taken up again starts paused, so that the player can get their bearings.
    pub(crate) async fn start(&mut self, mut fixture: Fixture) {
        self.paused = !fixture.played.is_empty() && !fixture.turn_based;
        fixture.countdown = 0;
        self.tell_room(self.paused, self.told.1).await;
        self.told.1 = fixture.turn_based;
        self.finished = Some(self.director.run(fixture).await);
    }

    pub(crate) async fn order(&self, order: Order) {
        self.director.order(order).await;
    }

    /// Stops the clock, until the next [`Self::play`], and gives the match so far.
    pub(crate) async fn hold(&mut self) -> Vec<Vec<Order>> {
        self.tell_room(true, self.told.1).await;
        self.director.recording().await.map(|recording| recording.rounds).unwrap_or_default()
    }

    /// After typing a name the player gets a pause, to find the keys again.
    pub(crate) async fn save(
        &mut self,
        solo: &mut Solo,
        game: &crate::saves::Game,
        how: Action,
    ) -> anyhow::Result<()> {
        let backdrop =
            |canvas: &mut Canvas| self.app.draw(canvas, &escape_client::Preferences::default());
        self.remark = solo.save(game, how, backdrop).await?.map(|words| (words, self.round()));
        self.paused |= how == Action::Save && !self.told.1;
        Ok(())
    }

    fn round(&self) -> u32 {
        self.app.snapshot().map_or(0, |snapshot| snapshot.round)
    }

    pub(crate) fn pause(&mut self) {
        self.paused = true;
    }

    async fn tell_room(&mut self, stopped: bool, turn_based: bool) {
        let (was_stopped, was_turn_based) =
            std::mem::replace(&mut self.told, (stopped, turn_based));
        if stopped != was_stopped {
            self.director.pause(stopped.then(Text::default)).await;
        }
        if turn_based != was_turn_based {
            self.director.set_turn_based(turn_based).await;
        }
    }

    fn hear(&mut self, news: News) {
        self.app.hear(news, &self.connection);
    }

    /// Plays until the match ends or a key needs the caller. Nobody is caught while reading the
    /// sidebar: the clock stops for it.
    pub(crate) async fn play(
        &mut self,
        solo: &mut Solo,
        turn_based: bool,
        hud: impl Fn(&Snapshot) -> Hud,
    ) -> anyhow::Result<Break> {
        let mut finished = self.finished.take().context("no match has been started")?;
        let setting = solo.preferences.current.turn_based;
        let outcome = loop {
            self.tell_room(self.paused || self.app.is_distracted(), turn_based).await;
            self.app.hud = self.app.snapshot().map(&hud);
            let round = self.round();
            self.remark.take_if(|(_, said)| !(*said..*said + REMARK_ROUNDS).contains(&round));
            let pause = self.paused.then(|| {
                format!(
                    "Paused. {} or Enter goes on.",
                    solo.preferences.current.key_for(Action::Pause)
                )
            });
            let words: Vec<_> =
                self.remark.iter().map(|(words, _)| words.clone()).chain(pause).collect();
            let shown = !words.is_empty() && !self.app.is_distracted();
            let banner = |canvas: &mut Canvas| {
                canvas.footer(
                    &format!(" {} ", words.join(" ")),
                    canvas.highlight(escape_client::Ink::Accent),
                )
            };
            self.draw(solo, |canvas| _ = shown.then(|| banner(canvas))).await?;
            let key = tokio::select! {
                biased;
                news = self.connection.next() => { self.hear(news?); None }
                key = solo.tty.key() => key?,
                () = self.app.animate() => None,
                over = &mut finished => return Ok(Break::Over(over?.outcome)),
            };
            match key.and_then(|key| self.app.on_key(key, &mut solo.preferences)) {
                Some(Request::Host(Action::Pause)) => self.paused = !self.paused,
                Some(Request::Send(escape_protocol::ToServer::Ready)) => self.paused = false,
                Some(Request::Send(message)) => self.connection.send(&message),
                Some(Request::Host(action)) => break Break::Key(action),
                Some(Request::Quit) => break Break::Quit,
                None if solo.preferences.current.turn_based != setting => {
                    break Break::Key(Action::Settings);
                }
                None => {}
            }
        };
        self.finished = Some(finished);
        Ok(outcome)
    }

    async fn draw(
        &mut self,
        solo: &mut Solo,
        over: impl FnOnce(&mut Canvas),
    ) -> anyhow::Result<()> {
        let paint = |canvas: &mut Canvas| {
            self.app.draw(canvas, &solo.preferences);
            over(canvas);
        };
        Ok(solo.tty.draw(&solo.preferences.current, paint).await?)
    }

    /// Draws `over` the board for `time`, or without one until Enter. `false` if the player quits.
    pub(crate) async fn show(
        &mut self,
        solo: &mut Solo,
        time: Option<Duration>,
        over: impl Fn(&mut Canvas),
    ) -> anyhow::Result<bool> {
        let mut over_with = std::pin::pin!(tokio::time::sleep(time.unwrap_or(Duration::MAX)));
        loop {
            let attentive = !self.app.is_distracted();
            self.draw(solo, |canvas| _ = attentive.then(|| over(canvas))).await?;
            tokio::select! {
                news = self.connection.next() => self.hear(news?),
                key = solo.tty.key() => match key? {
                    Some(Key::Enter) if attentive && time.is_none() => return Ok(true),
                    Some(key) if self.app.on_key(key, &mut solo.preferences) == Some(Request::Quit) => return Ok(false),
                    _ => {}
                },
                () = self.app.animate() => {}
                () = &mut over_with => return Ok(true),
            }
        }
    }
}
