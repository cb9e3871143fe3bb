//! The client's core: scenes and keys in; requests and a drawn frame out.

use escape_protocol::{
    Ack, Connection, Figure, Incoming, Phase, Player, Pos, Scene, Seat, SeatId, Text, ToServer,
};
use escape_view::Viewer;
use futures_util::future::OptionFuture;

use crate::controls::Controls;
use crate::feed::Feed;
use crate::sidebar::Sidebar;
use crate::terrain::Terrain;
use crate::yard::Yard;
use crate::{Action, Ink, Key, Preferences, Tab};

/// What a key asks of whoever hosts the [`App`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// A message for the server.
    Send(ToServer),
    /// Asked for, and confirmed.
    Quit,
    /// A key whose meaning is the host's business, such as pausing a solo game.
    Host(Action),
}

/// For a host with a story of its own to tell, such as the campaign or a replay. With one, the
/// board is shown in every phase.
#[derive(Clone, Debug, Default)]
pub struct Hud {
    /// The start of the top line.
    pub left: String,
    /// The end of the top line.
    pub right: String,
    /// The bottom line.
    pub keys: String,
    /// Drawn on the floor, under every figure.
    pub marks: Vec<(Pos, Mark)>,
}

/// A glyph and its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub char, pub Ink);

/// One person's screen on one room.
#[derive(Default)]
pub struct App {
    /// Takes the place of the usual top and bottom lines.
    pub hud: Option<Hud>,
    /// Whom the camera follows while there is no figure of one's own; `None` is the leader.
    pub following: Option<SeatId>,
    /// A line that the lobby shows. A short one, such as a rejoin code, is on every screen.
    pub aside: String,
    pub(crate) viewer: Viewer,
    /// The server's lines for this player alone.
    pub(crate) personal: Vec<Text>,
    pub(crate) terrain: Terrain,
    pub(crate) feed: Feed,
    pub(crate) controls: Controls,
    /// The top left cell on screen.
    pub(crate) camera: Option<Pos>,
    /// Lines scrolled in a list too long for the screen.
    pub(crate) scroll: usize,
    /// How often the player has turned the page between two races.
    pub(crate) page: usize,
    /// Shown over every screen until the next key.
    pub(crate) alert: Option<String>,
    pub(crate) sidebar: Option<Sidebar>,
    pub(crate) confirming_quit: bool,
    /// While the player tries the keys.
    pub(crate) yard: Option<Yard>,
    /// Whether the player has opened the last race's results again.
    pub(crate) is_looking_back: bool,
    /// Whether the player's own step is all that has happened since the last frame.
    pub(crate) has_only_stepped: bool,
}

impl App {
    /// Takes in whatever `connection` has just said, and keeps the link timed.
    pub fn hear(&mut self, incoming: Incoming, connection: &mut Connection) {
        match (incoming, connection.scene()) {
            (Incoming::Seat(seat), _) => self.on_seat(seat),
            (Incoming::Scene, Some(scene)) => self.on_round(scene, connection.ack()),
            (Incoming::Personal(lines), _) => self.personal = lines,
            (Incoming::Pong, _) => self.controls.pong(),
            (Incoming::PoorLink(is_poor), _) => self.viewer.note_link(is_poor),
            (Incoming::Scene | Incoming::Rooms(_) | Incoming::Receipt(_), _) => {}
        }
        if let Some(ping) = self.viewer.seat().and_then(|_| self.controls.ping()) {
            connection.send(&ping);
        }
    }

    /// Shows the room from this seat.
    pub fn on_seat(&mut self, seat: Seat) {
        self.viewer.sit(seat);
        self.controls.reset();
    }

    /// Shows the room as it now is.
    pub fn on_scene(&mut self, new: &Scene) {
        self.on_round(new, None);
    }

    fn on_round(&mut self, new: &Scene, ack: Option<Ack>) {
        self.has_only_stepped = false;
        if self.scene().is_none_or(|old| old.board != new.board) {
            self.terrain = Terrain::new(new);
            self.camera = None;
        }
        if self.scene().is_none_or(|old| old.phase.name() != new.phase.name()) {
            self.scroll = 0;
            self.page = 0;
            self.is_looking_back &= !matches!(new.phase, Phase::Countdown(_) | Phase::Results(_));
        }
        let is_renamed = |(old, new): (&Player, &Player)| old.id == new.id && old.name != new.name;
        if self.scene().is_some_and(|old| old.players.iter().zip(&new.players).any(is_renamed)) {
            self.feed.log.clear();
        }
        self.terrain.remember(new);
        self.feed.add(self.viewer.see(new), new.players.len());
        self.viewer.note_ack(ack);
        self.yard.take_if(|_| !self.viewer.may_try_the_keys());
        self.controls.see(&self.viewer, ack);
        if self.controls.is_held_up() {
            self.viewer.note_late_turn();
        }
    }

    /// The room as last shown.
    pub fn scene(&self) -> Option<&Scene> {
        self.viewer.scene()
    }

    /// What the room means to this player.
    pub fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    /// The player whose screen this is; `None` for a watcher.
    pub fn me(&self) -> Option<&Player> {
        self.viewer.me()
    }

    /// Whether the sidebar or a question has the player's attention.
    pub fn is_distracted(&self) -> bool {
        self.sidebar.is_some() || self.confirming_quit || self.is_looking_back
    }

    pub(crate) fn alert(&mut self, words: impl Into<String>) {
        self.alert = Some(words.into());
    }

    pub(crate) fn shows_board(&self) -> bool {
        let phase = self.scene().map(|scene| scene.phase);
        self.hud.is_some() || matches!(phase, Some(Phase::Countdown(_) | Phase::Race))
    }

    /// On the lobby's later pages the arrows scroll.
    pub(crate) fn offers_yard(&self) -> bool {
        self.hud.is_none() && self.page == 0 && self.viewer.may_try_the_keys()
    }

    /// Whether there is a last race, whose results are not on the screen.
    pub(crate) fn can_look_back(&self) -> bool {
        self.hud.is_none()
            && self.scene().is_some_and(|it| it.last_race.is_some() && it.results().is_none())
    }

    /// Acts on a key, and says what it asks of the host.
    pub fn on_key(&mut self, key: Key, preferences: &mut Preferences) -> Option<Request> {
        self.has_only_stepped = false;
        self.alert = None;
        if let Some(sidebar) = &mut self.sidebar {
            let taken = sidebar.on_key(key, preferences);
            self.sidebar.take_if(|sidebar| sidebar.is_closed());
            if taken {
                return None;
            }
        }
        let confirming = std::mem::take(&mut self.confirming_quit);
        if key == Key::Enter && !confirming {
            return Some(Request::Send(ToServer::Ready));
        }
        let action = preferences.current.action(key);
        if key == Key::Backspace && action.is_none() {
            self.is_looking_back = !self.is_looking_back && self.can_look_back();
            return None;
        }
        self.is_looking_back = false;
        self.alert = self.controls.advice(key, action).map(String::from);
        match action? {
            Action::Quit if confirming => return Some(Request::Quit),
            Action::Quit => self.confirming_quit = true,
            Action::Help => self.sidebar = Some(Sidebar::new(Tab::Help)),
            Action::Settings => self.sidebar = Some(Sidebar::new(Tab::Configure)),
            Action::Follow if self.yard.is_some() => self.yard = None,
            action @ (Action::Up | Action::Left | Action::Down | Action::Right | Action::Stop)
                if self.offers_yard() =>
            {
                self.yard.get_or_insert_with(Yard::new).steer(action, preferences.current.steering);
            }
            Action::Follow if self.shows_board() => self.follow_next(),
            Action::Follow => {
                self.page += 1;
                self.scroll = 0;
            }
            Action::Up if !self.shows_board() => self.scroll = self.scroll.saturating_sub(1),
            Action::Down if !self.shows_board() => self.scroll += 1,
            action @ (Action::Pause | Action::QuickSave | Action::Save | Action::Immortal) => {
                return Some(Request::Host(action));
            }
            action @ (Action::Up
            | Action::Left
            | Action::Down
            | Action::Right
            | Action::Stop
            | Action::Fire
            | Action::Warp) => return self.steer(action, preferences),
        }
        None
    }

    fn steer(&mut self, action: Action, preferences: &Preferences) -> Option<Request> {
        if !self.shows_board() {
            return None;
        }
        let press = self.controls.press(action, preferences.current.steering, &self.viewer)?;
        Some(Request::Send(ToServer::Command(press)))
    }

    fn follow_next(&mut self) {
        let mut racers: Vec<_> = self.viewer.standings().iter().map(|line| line.seat).collect();
        // The order of the race keeps changing, and would skip some of them.
        racers.sort();
        self.following = racers.into_iter().find(|&seat| Some(seat) > self.following);
    }

    /// Resolves when the player's figure or an effect has moved on, and wants drawing. Safe to
    /// cancel.
    pub async fn animate(&mut self) {
        tokio::select! {
            biased;
            () = self.controls.step() => self.has_only_stepped = true,
            () = self.feed.animate() => {}
            Some(()) = OptionFuture::from(self.yard.as_mut().map(Yard::step)) => {}
        }
    }

    /// Where `player` is drawn: one's own figure ahead of the server, and any other as it last
    /// said.
    pub(crate) fn figure_of(&self, player: &Player) -> Option<Figure> {
        let is_me = self.viewer.seat().is_some_and(|seat| seat.id == player.id);
        is_me.then(|| self.controls.figure()).flatten().or(player.figure)
    }
}
