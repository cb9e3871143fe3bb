//! A room of one's own that plays the matches it is given, and the player's screen on it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use escape_client::ui::{Canvas, key_bar};
use escape_client::{Action, App, Hud, Ink, Key, Preferences, Preset, Request};
use escape_game::{Order, PlayerId};
use escape_protocol::{Connection, Join, Text, ToServer};
use escape_server::{Director, Finished, Fixture, Outcome, Server};
use escape_setup::MatchOptions;
use tokio::sync::oneshot;

use crate::Solo;
use crate::saved::Game;

/// The one player of the room's matches.
pub(crate) const ME: PlayerId = PlayerId(0);
const REMARK_ROUNDS: u32 = 10;

/// Why play came back to the caller.
pub(crate) enum Break {
    Over(Arc<Outcome>),
    Key(Action),
    Quit,
}

/// How the room's clock runs.
#[derive(Clone, Copy, Default)]
struct Pace {
    is_stopped: bool,
    is_turn_based: bool,
}

pub(crate) struct PrivateRoom {
    server: Server,
    director: Director,
    connection: Connection,
    app: App,
    finished: Option<oneshot::Receiver<Finished>>,
    paused: bool,
    /// A word such as "Saved.", and the round in which it was said.
    remark: Option<(String, u32)>,
    /// As the room last heard it.
    pace: Pace,
}

/// The key bar of a game alone, with `more` keys of the game's own.
pub(crate) fn keys(preset: &Preset, is_turn_based: bool, more: &[(Action, &str)]) -> String {
    let stop = [(Action::Stop, if is_turn_based { "wait" } else { "stop" })];
    let always = [(Action::Help, "help"), (Action::Quit, "quit")];
    let actions = stop.iter().chain(more).chain(&always);
    let mut hints = vec![preset.steering_hint("steer")];
    hints.extend(actions.map(|&(action, label)| preset.hint(action, label)));
    key_bar(&hints)
}

/// For [`keys`], in a game with Blaster that can be saved.
pub(crate) const BLASTER_KEYS: [(Action, &str); 3] =
    [(Action::Fire, "fire"), (Action::Warp, "warp"), (Action::QuickSave, "save")];

impl PrivateRoom {
    pub(crate) async fn open(solo: &Solo) -> anyhow::Result<Self> {
        let server = solo.start_server(MatchOptions::default())?;
        let join = Join::new(solo.name.clone());
        let director = server.direct(&join.room).context("the game's own room did not open")?;
        let mut connection = server.join(join).await?;
        let mut app = App::default();
        app.hud = Some(Hud::default());
        while app.me().is_none() {
            app.hear(connection.next().await?, &mut connection);
        }
        Ok(Self {
            server,
            director,
            connection,
            app,
            finished: None,
            paused: false,
            remark: None,
            pace: Pace::default(),
        })
    }

    pub(crate) async fn close(self) {
        drop(self.connection);
        // It stores nothing, so it cannot fail to.
        let _ = self.server.stop().await;
    }

    /// A match that is taken up again starts paused, so that the player can get their bearings.
    pub(crate) async fn start(&mut self, mut fixture: Fixture) {
        self.paused = !fixture.played.is_empty() && !fixture.turn_based;
        fixture.countdown = 0;
        self.set_pace(Pace { is_stopped: self.paused, ..self.pace }).await;
        self.pace.is_turn_based = fixture.turn_based;
        self.finished = Some(self.director.run(fixture).await);
    }

    pub(crate) async fn order(&self, order: Order) {
        self.director.order(order).await;
    }

    /// Stops the clock, until the next [`Self::play`], and gives the match so far.
    pub(crate) async fn hold(&mut self) -> anyhow::Result<Vec<Vec<Order>>> {
        self.set_pace(Pace { is_stopped: true, ..self.pace }).await;
        Ok(self.director.recording().await.context("the match has no recording to save")?.rounds)
    }

    /// After typing a name the player gets a pause, to find the keys again.
    pub(crate) async fn save(
        &mut self,
        solo: &mut Solo,
        game: &Game,
        how: Action,
    ) -> anyhow::Result<()> {
        let backdrop = |canvas: &mut Canvas| self.app.draw(canvas, &Preferences::default());
        self.remark = solo.save(game, how, backdrop).await?.map(|words| (words, self.round()));
        self.paused |= how == Action::Save && !self.pace.is_turn_based;
        Ok(())
    }

    fn round(&self) -> u32 {
        self.app.scene().map_or(0, |scene| scene.round)
    }

    pub(crate) fn pause(&mut self) {
        self.paused = true;
    }

    async fn set_pace(&mut self, pace: Pace) {
        let was = std::mem::replace(&mut self.pace, pace);
        if pace.is_stopped != was.is_stopped {
            self.director.pause(pace.is_stopped.then(Text::default)).await;
        }
        if pace.is_turn_based != was.is_turn_based {
            self.director.set_turn_based(pace.is_turn_based).await;
        }
    }

    /// Plays until the match ends or a key needs the caller. Nobody is caught while reading the
    /// sidebar: the clock stops for it.
    pub(crate) async fn play(
        &mut self,
        solo: &mut Solo,
        is_turn_based: bool,
        hud: impl Fn(&App) -> Option<Hud>,
    ) -> anyhow::Result<Break> {
        let mut finished = self.finished.take().context("no match has been started")?;
        let setting = solo.preferences.current.turn_based;
        let outcome = loop {
            let is_stopped = self.paused || self.app.is_distracted();
            self.set_pace(Pace { is_stopped, is_turn_based }).await;
            self.app.hud = hud(&self.app);
            let banner = self.banner(&solo.preferences.current);
            self.draw(solo, |canvas| {
                if let Some(words) = banner {
                    canvas.footer(&words, canvas.highlight(Ink::Accent));
                }
            })
            .await?;
            let key = tokio::select! {
                biased;
                news = self.connection.next() => {
                    self.app.hear(news?, &mut self.connection);
                    None
                }
                key = solo.tty.key() => key?,
                () = self.app.animate() => None,
                over = &mut finished => return Ok(Break::Over(over?.outcome)),
            };
            match key.and_then(|key| self.app.on_key(key, &mut solo.preferences)) {
                Some(Request::Host(Action::Pause)) => self.paused = !self.paused,
                Some(Request::Send(ToServer::Ready)) => self.paused = false,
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

    /// A recent remark, and that the game is paused.
    fn banner(&mut self, preset: &Preset) -> Option<String> {
        let round = self.round();
        self.remark.take_if(|(_, said)| !(*said..*said + REMARK_ROUNDS).contains(&round));
        let pause = format!("Paused. {} or Enter goes on.", preset.key_for(Action::Pause));
        let remark = self.remark.iter().map(|(words, _)| &**words);
        let words: Vec<_> = remark.chain(self.paused.then_some(&*pause)).collect();
        (!words.is_empty()).then(|| format!(" {} ", words.join(" ")))
    }

    /// Draws `over` the board, unless the sidebar or a question is there.
    async fn draw(
        &mut self,
        solo: &mut Solo,
        over: impl FnOnce(&mut Canvas),
    ) -> anyhow::Result<()> {
        let paint = |canvas: &mut Canvas| {
            self.app.draw(canvas, &solo.preferences);
            if !self.app.is_distracted() {
                over(canvas);
            }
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
        let mut time_is_up = std::pin::pin!(tokio::time::sleep(time.unwrap_or(Duration::MAX)));
        loop {
            self.draw(solo, &over).await?;
            tokio::select! {
                news = self.connection.next() => self.app.hear(news?, &mut self.connection),
                key = solo.tty.key() => {
                    let Some(key) = key? else { continue };
                    if key == Key::Enter && !self.app.is_distracted() && time.is_none() {
                        return Ok(true);
                    }
                    if self.app.on_key(key, &mut solo.preferences) == Some(Request::Quit) {
                        return Ok(false);
                    }
                }
                () = self.app.animate() => {}
                () = &mut time_is_up => return Ok(true),
            }
        }
    }

    /// Shows a message over the board until Enter. `false` if the player quits.
    pub(crate) async fn tell(
        &mut self,
        solo: &mut Solo,
        title: &str,
        text: &str,
    ) -> anyhow::Result<bool> {
        self.show(solo, None, |canvas| canvas.dialog(title, text, "Enter goes on")).await
    }
}

#[cfg(test)]
mod tests {
    use escape_client::{Depth, Tty};
    use escape_game::GameMode;
    use escape_protocol::Name;
    use escape_setup::MatchOptions;

    use super::*;

    #[tokio::test]
    async fn a_save_holds_every_round_of_a_very_long_attempt() {
        let data = tempfile::tempdir().unwrap();
        let tty =
            Tty::new(tokio::io::sink(), futures_util::stream::pending(), (80, 24), Depth::None);
        let solo =
            Solo::new(tty, Preferences::default(), Name::fitted("ada"), data.path()).await.unwrap();
        let options = MatchOptions {
            mode: Some(GameMode::Solo),
            stars: Some(0),
            killers: Some(0),
            ..Default::default()
        };
        let mut fixture = Fixture::new(options.load().unwrap().course.level(0).plan(1), "", "");
        fixture.played = vec![Vec::new(); 30_000];

        let mut room = PrivateRoom::open(&solo).await.unwrap();
        room.start(fixture).await;
        assert_eq!(room.hold().await.unwrap().len(), 30_000);
    }
}
