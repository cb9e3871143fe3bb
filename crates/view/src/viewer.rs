//! One person's, page's or bot's knowledge of a room.

use std::sync::OnceLock;

use escape_protocol::{Ack, DEFAULT_ROOM, Phase, Player, Scene, Seat, SeatId, Status, counted};

use crate::events::Headline;
use crate::routes::Routes;
use crate::{Event, EventKind, Standing};

/// Follows one room from one seat, or from none for a watcher.
#[derive(Clone, Debug, Default)]
pub struct Viewer {
    pub(crate) scene: Scene,
    pub(crate) seat: Option<Seat>,
    /// Among the scene's players. A frame asks for the viewer's own dozens of times.
    own_index: Option<usize>,
    pub(crate) routes: Routes,
    /// Worked out when first asked for, since a page reads them only once a second.
    pub(crate) standings: OnceLock<Vec<Standing>>,
    /// Who last had the lead to themselves, and the round in which that was announced.
    pub(crate) leader: Option<(SeatId, u32)>,
    /// The latest lap or key that the viewer reached, and in which round.
    pub(crate) milestone: Option<(EventKind, u32)>,
    /// The round in which a turn of the viewer's was last played late.
    pub(crate) late_turn: Option<u32>,
    pub(crate) has_poor_link: bool,
    pub(crate) headline: Option<Headline>,
    /// Whether the viewer was in another room, and has yet to race in this one.
    has_moved: bool,
    has_seen: bool,
}

impl Viewer {
    /// Sees the room from `seat` from now on.
    pub fn sit(&mut self, seat: Seat) {
        self.seat = Some(seat);
        self.has_poor_link = false;
        self.refresh_caches();
    }

    fn refresh_caches(&mut self) {
        self.own_index = self.scene.players.iter().position(|player| self.is_me(player.id));
        self.standings.take();
    }

    /// Takes in the room as it now is, and says what has happened since it was last seen.
    pub fn see(&mut self, scene: &Scene) -> Vec<Event> {
        let old = std::mem::replace(&mut self.scene, scene.clone());
        let had_seen = std::mem::replace(&mut self.has_seen, true);
        if !had_seen || !Routes::hold(&old, scene) {
            self.routes = Routes::new(scene);
        }
        self.refresh_caches();
        let same_room = had_seen && old.info.room == scene.info.room;
        if !same_room || scene.round < old.round {
            self.leader = None;
            self.milestone = None;
            self.late_turn = None;
            self.headline = None;
        }
        let events = if same_room { self.events_since(&old) } else { Vec::new() };
        self.choose_headline(&events, old.round);
        let is_racing = scene.phase == Phase::Race && self.me().is_some_and(|me| me.has_played);
        self.has_moved = !is_racing && (self.has_moved || had_seen && !same_room);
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
        self.scene.players.get(self.own_index?)
    }

    /// What is being played, such as `Level 2/9: Harbour`, and where unless in the usual room.
    pub fn heading(&self) -> String {
        let info = &self.scene.info;
        match &*info.room {
            "" | DEFAULT_ROOM => info.heading(),
            room => format!("{} in room {room}", info.heading()),
        }
    }

    /// For someone who has been moved here, until they set off in a race.
    pub fn arrival(&self) -> Option<String> {
        self.has_moved.then(|| format!("You are now in room {}.", self.scene.info.room))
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

    /// The one new thing that this level teaches, or else what is unusual about the match.
    pub fn lesson(&self) -> Option<String> {
        let info = &self.scene.info;
        if self.is_foggy_for_watcher() {
            return Some("Fog! Walls and hunters are hidden here until the race ends.".into());
        } else if !info.lesson.is_empty() {
            return Some(info.lesson.to_string());
        }
        let features = [
            info.fog.map(|cells| format!("Fog: you see {}.", counted(cells, "cell"))),
            (info.keys_needed > 0)
                .then(|| format!("The X needs {}.", counted(info.keys_needed, "key"))),
            info.has_blaster.then(|| "You can fire and warp.".into()),
            info.has_decoys.then(|| "You have a decoy each lap.".into()),
        ];
        Some(Vec::from_iter(features.into_iter().flatten()).join(" ")).filter(|it| !it.is_empty())
    }

    /// Whom a camera should follow: the viewer while they are in the match, else the player that
    /// they have `chosen`, else the leader of those on the board.
    pub fn focus(&self, chosen: Option<SeatId>) -> Option<&Player> {
        let scene = &self.scene;
        let leader = || {
            let mut ranked = self.standings().iter().filter_map(|line| scene.player(line.seat));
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
        self.scene.lit.is_some() && self.me().is_some_and(|me| self.is_still_in(me))
    }

    fn is_foggy_for_watcher(&self) -> bool {
        self.scene.lit.is_some() && !self.is_foggy()
    }

    /// Whether a finisher goes round again.
    pub fn counts_laps(&self) -> bool {
        self.scene.info.has_laps
    }
}
