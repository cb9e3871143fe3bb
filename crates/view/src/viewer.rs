//! One person's, page's or bot's knowledge of a room.

use escape_protocol::{Ack, Phase, Player, Scene, Seat, SeatId, Status};

use crate::routes::Routes;
use crate::{Event, EventKind, Standing};

/// Follows one room from one seat, or from none for a watcher.
#[derive(Clone, Debug, Default)]
pub struct Viewer {
    pub(crate) scene: Scene,
    pub(crate) seat: Option<Seat>,
    pub(crate) routes: Routes,
    pub(crate) standings: Vec<Standing>,
    /// Who last had the lead to themselves, and the round in which that was announced.
    pub(crate) leader: Option<(SeatId, u32)>,
    /// The latest lap or key that the viewer reached, and in which round.
    pub(crate) milestone: Option<(EventKind, u32)>,
    /// The round in which a turn of the viewer's was last played late.
    pub(crate) late_turn: Option<u32>,
    pub(crate) has_poor_link: bool,
    has_seen: bool,
}

impl Viewer {
    /// Sees the room from `seat` from now on.
    pub fn sit(&mut self, seat: Seat) {
        self.seat = Some(seat);
        self.has_poor_link = false;
        self.standings = self.rank();
    }

    /// Takes in the room as it now is, and says what has happened since it was last seen.
    pub fn see(&mut self, scene: &Scene) -> Vec<Event> {
        let old = std::mem::replace(&mut self.scene, scene.clone());
        let had_seen = std::mem::replace(&mut self.has_seen, true);
        if !had_seen || !Routes::hold(&old, scene) {
            self.routes = Routes::new(scene);
        }
        self.standings = self.rank();
        let same_room = had_seen && old.info.room == scene.info.room;
        if !same_room || scene.round < old.round {
            self.leader = None;
            self.milestone = None;
            self.late_turn = None;
        }
        let events = if same_room { self.events_since(&old) } else { Vec::new() };
        let is_milestone =
            |event: &&Event| event.is_you && matches!(event.kind, EventKind::Lap | EventKind::Key);
        if let Some(event) = events.iter().find(is_milestone) {
            self.milestone = Some((event.kind, event.round));
        }
        events
    }

    /// Takes in what came with the scene that was just seen.
    pub fn note_ack(&mut self, ack: Option<Ack>) {
        if ack.is_some_and(Ack::was_late) {
            self.note_late_turn();
        }
    }

    /// A client knows this before the server does, when a round comes without the turn for it.
    pub fn note_late_turn(&mut self) {
        self.late_turn = Some(self.scene.round);
    }

    /// Takes in what the server says of the viewer's link.
    pub fn note_link(&mut self, is_poor: bool) {
        self.has_poor_link = is_poor;
    }

    /// The room as last seen; `None` until it has been.
    pub fn scene(&self) -> Option<&Scene> {
        self.has_seen.then_some(&self.scene)
    }

    /// The viewer's seat; `None` for a watcher.
    pub fn seat(&self) -> Option<&Seat> {
        self.seat.as_ref()
    }

    /// The viewer's own player; `None` for a watcher.
    pub fn me(&self) -> Option<&Player> {
        self.scene.player(self.seat.as_ref()?.id)
    }

    /// What is being played, such as `Level 2/9: Harbour`.
    pub fn heading(&self) -> String {
        let info = &self.scene.info;
        match &*info.caption {
            "" => info.title.to_string(),
            caption => format!("{caption}: {}", info.title),
        }
    }

    /// What to try to do, as a sentence, with the viewer's team if they have one.
    pub fn aim(&self) -> String {
        let info = &self.scene.info;
        let aim = &info.aim;
        let practice = if info.ranked { "" } else { " (practice)" };
        match self.my_team() {
            Some(team) => format!("{aim}{practice}. You are on team {team}."),
            None => format!("{aim}{practice}."),
        }
    }

    /// The one new thing that this level teaches.
    pub fn lesson(&self) -> Option<&str> {
        Some(&*self.scene.info.lesson).filter(|lesson| !lesson.is_empty())
    }

    /// Whom a camera should follow: the viewer while they are in the match, else the player that
    /// they have `chosen`, else the leader of those on the board.
    pub fn focus(&self, chosen: Option<SeatId>) -> Option<&Player> {
        let scene = &self.scene;
        let leader = || {
            let mut ranked = self.standings.iter().filter_map(|line| scene.player(line.seat));
            ranked.find(|player| player.status.is_on_board())
        };
        let me = self.me().filter(|me| self.is_still_in(me));
        me.or_else(|| scene.player(chosen?)).or_else(leader)
    }

    pub(crate) fn is_me(&self, seat: SeatId) -> bool {
        self.seat.as_ref().is_some_and(|mine| mine.id == seat)
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.scene.phase, Phase::Results(_))
    }

    /// On the board, or about to return to it.
    pub(crate) fn is_still_in(&self, player: &Player) -> bool {
        match player.status {
            Status::Shielded | Status::Racing | Status::Caught => true,
            Status::Finished => self.counts_laps(),
            Status::Waiting | Status::Out => false,
        }
    }

    /// Whether fog hides some of the race from this viewer.
    pub(crate) fn is_foggy(&self) -> bool {
        self.scene.lit.is_some()
    }

    /// Whether a finisher goes round again.
    pub fn counts_laps(&self) -> bool {
        self.scene.info.has_laps
    }
}
