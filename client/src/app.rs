//! The client's core: snapshots and keys in; requests and a drawn frame out.

use std::time::Duration;

use escape_protocol::{
    Command, Connection, Dir, News, Phase, Player, Pos, Seat, SeatId, Snapshot, Status, ToServer,
};
use tokio::time::{Instant, sleep_until};

use crate::feed::Feed;
use crate::screens::{self, Terrain};
use crate::settings::Steering;
use crate::sidebar::Sidebar;
use crate::ui::Canvas;
use crate::{Action, Ink, Key, Preferences, Tab};

const ANIMATION_FRAME: Duration = Duration::from_millis(90);
/// Rounds for which a turn is shown before the server has confirmed it.
const WISH_ROUNDS: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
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
    pub left: String,
    pub right: String,
    pub keys: String,
    /// Drawn on the floor, under every figure.
    pub marks: Vec<(Pos, Mark)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub char, pub Ink);

#[derive(Default)]
pub struct App {
    pub hud: Option<Hud>,
    /// Whom the camera follows while there is no figure of one's own; `None` is the leader.
    pub following: Option<SeatId>,
    /// A line that the lobby shows. A short one, such as a rejoin code, is on every screen.
    pub aside: String,
    pub(crate) seat: Option<Seat>,
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) terrain: Terrain,
    pub(crate) feed: Feed,
    /// The top left cell on screen.
    pub(crate) camera: Option<Pos>,
    /// Lines scrolled in a list too long for the screen.
    pub(crate) scroll: usize,
    pub(crate) results_view: usize,
    /// The latest turn asked for, and when.
    wish: Option<(Command, u32)>,
    sidebar: Option<Sidebar>,
    confirming_quit: bool,
    next_frame: Option<Instant>,
}

impl App {
    pub fn hear(&mut self, news: News, connection: &Connection) {
        match (news, connection.snapshot()) {
            (News::Seat(seat), _) => self.on_seat(seat),
            (News::Snapshot, Some(snapshot)) => self.on_snapshot(snapshot),
            _ => {}
        }
    }

    pub fn on_seat(&mut self, seat: Seat) {
        self.seat = Some(seat);
    }

    pub fn on_snapshot(&mut self, new: &Snapshot) {
        let old = self.snapshot.as_ref();
        if !old.is_some_and(|old| old.board == new.board && old.portals() == new.portals()) {
            (self.terrain, self.camera) = (Terrain::new(new), None);
        }
        self.terrain.remember(new);
        if let Some(old) = old.filter(|old| old.stage.room == new.stage.room) {
            self.feed.compare(old, new);
        }
        if old.is_none_or(|old| old.phase.name() != new.phase.name()) {
            self.scroll = 0;
        }
        self.snapshot = Some(new.clone());
        let on_board = self.me().is_some_and(|me| me.status.is_on_board());
        self.wish = self.wish.filter(|&(_, round)| {
            on_board && (round..round.saturating_add(WISH_ROUNDS)).contains(&new.round)
        });
        let figure = self.me().and_then(|me| me.figure).filter(|figure| figure.stepped);
        self.wish
            .take_if(|&mut (wish, _)| figure.is_some_and(|figure| wish == Command::Go(figure.dir)));
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.snapshot.as_ref()
    }

    pub fn me(&self) -> Option<&Player> {
        self.snapshot.as_ref()?.player(self.seat.as_ref()?.id)
    }

    /// Whether the sidebar or a question has the player's attention.
    pub fn is_distracted(&self) -> bool {
        self.sidebar.is_some() || self.confirming_quit
    }

    /// Where the player is going, counting a turn that the server has yet to confirm. `None` is
    /// stopped.
    pub(crate) fn heading(&self) -> Option<Dir> {
        match self.wish {
            Some((Command::Go(dir), _)) => Some(dir),
            Some((Command::Stop, _)) => None,
            _ => self.me()?.figure.filter(|figure| figure.stepped).map(|figure| figure.dir),
        }
    }

    pub(crate) fn facing(&self) -> Option<Dir> {
        self.heading().or(Some(self.me()?.figure?.dir))
    }

    fn shows_board(&self) -> bool {
        let phase = self.snapshot.as_ref().map(|snapshot| snapshot.phase);
        self.hud.is_some() || matches!(phase, Some(Phase::Countdown(_) | Phase::Race))
    }

    pub fn on_key(&mut self, key: Key, preferences: &mut Preferences) -> Option<Request> {
        if let Some(sidebar) = &mut self.sidebar {
            let taken = sidebar.on_key(key, preferences);
            self.sidebar.take_if(|sidebar| sidebar.is_closed());
            if taken {
                return None;
            }
        }
        let action = preferences.current.action(key);
        let confirming = std::mem::take(&mut self.confirming_quit);
        if key == Key::Enter && !confirming {
            return Some(Request::Send(ToServer::Ready));
        }
        match action? {
            Action::Quit if confirming => return Some(Request::Quit),
            Action::Quit => self.confirming_quit = true,
            Action::Help => self.sidebar = Some(Sidebar::new(Tab::Help)),
            Action::Settings => self.sidebar = Some(Sidebar::new(Tab::Configure)),
            Action::Follow if self.shows_board() => self.follow_next(),
            Action::Follow => self.results_view += 1,
            Action::Up if !self.shows_board() => self.scroll = self.scroll.saturating_sub(1),
            Action::Down if !self.shows_board() => self.scroll += 1,
            action => return self.steer(action, preferences.current.steering),
        }
        None
    }

    fn steer(&mut self, action: Action, steering: Steering) -> Option<Request> {
        let ahead =
            if steering == Steering::Retro { self.facing().unwrap_or(Dir::N) } else { Dir::N };
        let command = match action {
            Action::Up => Command::Go(ahead),
            Action::Right => Command::Go(ahead.turned(1)),
            Action::Down => Command::Go(ahead.turned(2)),
            Action::Left => Command::Go(ahead.turned(3)),
            Action::Stop => Command::Stop,
            Action::Fire => Command::Fire,
            Action::Warp => Command::Warp,
            other => return Some(Request::Host(other)),
        };
        let snapshot = self.snapshot.as_ref().filter(|snapshot| snapshot.notice.is_none())?;
        self.me().filter(|me| me.status.is_on_board() && self.shows_board())?;
        match command {
            Command::Fire | Command::Warp if !snapshot.is_blaster() => return None,
            Command::Fire | Command::Warp => {}
            _ => self.wish = Some((command, snapshot.round)),
        }
        Some(Request::Send(ToServer::Command(command)))
    }

    fn follow_next(&mut self) {
        let players = self.snapshot.iter().flat_map(|snapshot| &snapshot.players);
        let racers: Vec<_> =
            players.filter(|p| p.status != Status::Waiting).map(|p| p.id).collect();
        let current = racers.iter().position(|&id| Some(id) == self.following);
        self.following = racers.get(current.map_or(0, |nth| nth + 1)).copied();
    }

    /// Resolves when an effect has moved on and wants drawing; never while there is none. Safe to
    /// cancel.
    pub async fn animate(&mut self) {
        if self.feed.bursts.is_empty() {
            return std::future::pending().await;
        }
        sleep_until(*self.next_frame.get_or_insert_with(|| Instant::now() + ANIMATION_FRAME)).await;
        self.next_frame = None;
        self.feed.age_bursts();
    }

    pub fn draw(&mut self, canvas: &mut Canvas, preferences: &Preferences) {
        match self.snapshot.as_ref().map(|snapshot| snapshot.phase) {
            None => canvas.dialog("Escape!", "Joining...", "Ctrl-C quits"),
            Some(_) if self.shows_board() => screens::race(self, canvas),
            Some(Phase::Results(_)) => screens::results(self, canvas),
            Some(_) => screens::lobby(self, canvas),
        }
        canvas.corner(&self.aside, Ink::Goal);
        let notice = self.snapshot.as_ref().and_then(|snapshot| snapshot.notice.as_ref());
        if let Some(notice) = notice.filter(|notice| !notice.is_empty()) {
            canvas.dialog("Paused", notice, "");
        }
        if let Some(sidebar) = &self.sidebar {
            sidebar.draw(canvas, preferences);
        }
        if self.confirming_quit {
            let question = format!(
                "Quit? {} again confirms; any other key stays. ",
                canvas.preset.key_for(Action::Quit)
            );
            canvas.footer(&question, canvas.highlight(Ink::Accent));
        }
    }
}
