//! Follows a room for one page, and remembers what the page has been told.

use std::sync::Arc;

use escape_protocol::{self as wire, Player, Scene, Seat, SeatId, Token};
use escape_view::{EventKind, Viewer, places_are_due};

use super::changes::{Ack, Changes, Words};
use super::figures::{Figures, figures};
use super::{parts, review, tables};

/// A little under a second, so that a clock in seconds is never held back.
const ROUNDS_A_CLOCK_TICK: u32 = 5;

/// Which page it is.
#[derive(Clone, Copy, PartialEq)]
pub enum PageKind {
    Player,
    /// Hears of everyone's catches, laps and progress.
    Projector,
    /// Can stop on any round, so every round's words must be right.
    Replay,
}

impl PageKind {
    /// Whether this is told when it happens to someone else. A class's keys and decoys are so
    /// many that they would drown the rest.
    fn hears_of(self, kind: EventKind) -> bool {
        self == Self::Projector && !matches!(kind, EventKind::Key | EventKind::Decoy)
    }
}

pub struct RoomFeed {
    audience: PageKind,
    viewer: Viewer,
    figures: Figures,
    /// The page's value of each part.
    sent: Changes,
    board: Option<Arc<wire::Board>>,
    has_new_seat: bool,
    round: u32,
    clock_sent_in: u32,
    standing_sent_in: u32,
}

/// Gives `now` if the page does not have it.
fn fresh<Part: Clone + PartialEq>(sent: &mut Option<Part>, now: Part) -> Option<Part> {
    (sent.as_ref() != Some(&now)).then(|| sent.insert(now).clone())
}

/// Whether nothing that [`RoomFeed::add_setting`] reads has changed, as in nearly every round. Those
/// parts are mostly text, and making them only to compare them is much of what a page costs.
fn keeps_setting(old: &Scene, new: &Scene) -> bool {
    let is_plain = |scene: &Scene| {
        scene.phase == wire::Phase::Race && scene.lit.is_none() && scene.annotations.is_empty()
    };
    let is_same = |(old, new): (&Player, &Player)| {
        (old.id, &old.name, old.kind, old.badge, old.team, old.has_played)
            == (new.id, &new.name, new.kind, new.badge, new.team, new.has_played)
    };
    is_plain(old)
        && is_plain(new)
        && (&old.info, &old.board, &old.bulletin) == (&new.info, &new.board, &new.bulletin)
        && (old.hunters.len(), old.players.len()) == (new.hunters.len(), new.players.len())
        && old.players.iter().zip(&new.players).all(is_same)
}

impl RoomFeed {
    pub fn new(audience: PageKind) -> Self {
        Self {
            audience,
            viewer: Viewer::default(),
            figures: Figures::default(),
            sent: Changes::default(),
            board: None,
            has_new_seat: false,
            round: 0,
            clock_sent_in: 0,
            standing_sent_in: 0,
        }
    }

    /// For a race outside any room, where there is no seat to be given.
    pub fn following(id: SeatId, audience: PageKind) -> Self {
        let mut feed = Self::new(audience);
        feed.sit(Seat { id, token: Token([0; 16]) });
        feed
    }

    pub fn sit(&mut self, seat: Seat) {
        self.viewer.sit(seat);
        self.has_new_seat = true;
    }

    /// Takes in what the server says of the player's link, which shows with the next scene.
    pub fn note_link(&mut self, is_poor: bool) {
        self.viewer.note_link(is_poor);
    }

    /// What a page needs to show `scene`.
    pub fn see(&mut self, scene: &Scene) -> Changes {
        self.see_with(scene, None)
    }

    /// As [`Self::see`], with the ack that came with the scene.
    pub fn see_with(&mut self, scene: &Scene, ack: Option<wire::Ack>) -> Changes {
        let has_new_setting = std::mem::take(&mut self.has_new_seat)
            || self.viewer.scene().is_none_or(|old| !keeps_setting(old, scene));
        let events = self.viewer.see(scene).into_iter();
        self.viewer.note_ack(ack);
        let events = events.filter(|event| event.is_you || self.audience.hears_of(event.kind));
        let events: Vec<_> = events.filter_map(parts::event).collect();
        let has_news = self.audience != PageKind::Projector && !events.is_empty();

        let events = (!events.is_empty()).then_some(events);
        let mut changes = Changes { events, ..Changes::default() };
        let is_next_round = self.round.checked_add(1) == Some(scene.round);
        self.add_moves(scene, &mut changes);
        if self.audience == PageKind::Player {
            changes.round = (changes.moves.is_some() && !is_next_round).then_some(scene.round);
            changes.ticking = fresh(&mut self.sent.ticking, scene.ticking);
            changes.heading = fresh(&mut self.sent.heading, parts::heading(&self.viewer));
            changes.ack = ack.map(|ack| Ack(ack.serial, ack.spare_ms()));
        }
        if has_new_setting {
            self.add_setting(scene, &mut changes);
        }
        self.add_state(scene, &mut changes);
        self.add_players(scene, &mut changes);
        self.add_running_words(scene, has_news, &mut changes);
        self.add_tables(&mut changes);
        changes
    }

    fn add_moves(&mut self, scene: &Scene, changes: &mut Changes) {
        let figures = figures(scene, parts::my_seat(&self.viewer));
        if scene.round != self.round || !self.figures.are(&figures) {
            changes.moves = Some(self.figures.moves(figures));
        }
        // Looks are only ever added.
        if self.sent.looks.as_ref().map(Vec::len) != Some(self.figures.looks.len()) {
            changes.looks = fresh(&mut self.sent.looks, self.figures.looks.clone());
        }
        self.round = scene.round;
    }

    fn add_setting(&mut self, scene: &Scene, changes: &mut Changes) {
        let Self { viewer, sent, .. } = self;
        if fresh(&mut self.board, scene.board.clone()).is_some() {
            changes.board = Some(parts::board(&scene.board));
        }
        changes.stage = fresh(&mut sent.stage, parts::stage(viewer, scene));
        changes.legend = fresh(&mut sent.legend, parts::legend(viewer));
        changes.marks = fresh(&mut sent.marks, parts::marks(viewer, scene));
        changes.players = fresh(&mut sent.players, scene.players.iter().map(parts::card).collect());
    }

    fn add_state(&mut self, scene: &Scene, changes: &mut Changes) {
        let Self { viewer, sent, .. } = self;
        changes.phase = fresh(&mut sent.phase, parts::phase(scene));
        changes.countdown = fresh(&mut sent.countdown, parts::countdown(scene));
        changes.notice = fresh(&mut sent.notice, scene.notice.as_deref().map(String::from));
        changes.goal = fresh(&mut sent.goal, parts::goal(viewer));
        changes.spent = fresh(&mut sent.spent, parts::spent(viewer));
        changes.sight = fresh(&mut sent.sight, parts::sight(scene));
        changes.notes = fresh(&mut sent.notes, parts::notes(scene));
    }

    fn add_players(&mut self, scene: &Scene, changes: &mut Changes) {
        let Self { viewer, sent, .. } = self;
        let players = &scene.players;
        let those = |is_one: fn(&Player) -> bool| {
            let chosen = players.iter().filter(|player| is_one(player));
            chosen.map(|player| player.id.0).collect()
        };
        changes.ready = fresh(&mut sent.ready, those(|player| player.ready));
        changes.away = fresh(&mut sent.away, those(|player| !player.connected));
        changes.me = fresh(&mut sent.me, parts::me(viewer));
        changes.actions = fresh(&mut sent.actions, parts::actions(viewer, scene));
        if self.audience == PageKind::Player {
            let may_try = viewer.may_try_the_keys();
            if sent.yard.as_ref().map(Option::is_some) != Some(may_try) {
                changes.yard = fresh(&mut sent.yard, may_try.then(parts::yard));
            }
        } else if self.audience == PageKind::Projector {
            let headline = viewer.headline().map(|(text, tone)| Words(text, tone.into()));
            changes.headline = fresh(&mut sent.headline, headline);
        }
        changes.status = fresh(&mut sent.status, parts::status(viewer));
    }

    fn add_running_words(&mut self, scene: &Scene, has_news: bool, changes: &mut Changes) {
        let Self { viewer, sent, .. } = self;
        let round = scene.round;
        let may_be_last_for_a_while = changes.phase.is_some() || changes.notice.is_some();
        let is_urgent = has_news || may_be_last_for_a_while || self.audience == PageKind::Replay;

        if is_urgent || round.wrapping_sub(self.clock_sent_in) >= ROUNDS_A_CLOCK_TICK {
            changes.clock = fresh(&mut sent.clock, viewer.clock());
        }
        if changes.clock.is_some() {
            self.clock_sent_in = round;
        }
        if is_urgent || places_are_due(self.standing_sent_in, round) {
            self.standing_sent_in = round;
            changes.facts = fresh(&mut sent.facts, parts::facts(viewer));
            changes.rivals = fresh(&mut sent.rivals, parts::rivals(viewer));
            changes.focus = fresh(&mut sent.focus, viewer.focus(None).map(|player| player.id.0));
            changes.teams = fresh(&mut sent.teams, parts::teams(viewer));
            if self.audience == PageKind::Projector {
                changes.strip = fresh(&mut sent.strip, parts::strip(viewer));
            }
        }
    }

    /// During a race only a new name can change what a page shows of them.
    fn add_tables(&mut self, changes: &mut Changes) {
        let Self { viewer, sent, .. } = self;
        if viewer.call().is_none() && changes.phase.is_none() && changes.players.is_none() {
            return;
        }
        changes.verdict = fresh(&mut sent.verdict, viewer.verdict());
        changes.overall = fresh(&mut sent.overall, viewer.my_overall());
        changes.review = fresh(&mut sent.review, review::review(viewer));
        if self.audience == PageKind::Projector {
            changes.map = fresh(&mut sent.map, review::map(viewer));
        }
        changes.results = fresh(&mut sent.results, tables::results(viewer));
        changes.standings = fresh(&mut sent.standings, tables::standings(viewer));
        changes.podium = fresh(&mut sent.podium, tables::steps(viewer.podium()));
    }
}
