//! One match in a room, and who is who in it.

use std::collections::BTreeMap;

use escape_game::{Event, Match, Order, Performance, Placing, PlayerId, Recording, Round};
use escape_protocol::{MatchInfo, Name, PlayerKind, Results, SeatId};
use escape_scene::{Finisher, Honours, Story, results};
use escape_store::{RaceKey, Score, new_key};

use super::card::{Card, Who};
use super::fixture::Fixture;
use super::narrator::{Ending, Narrator};
use super::recorder::Recorder;
use super::seat::Seat;
use super::stakes::Stakes;

/// An hour at the usual tick. A longer match of a class is recorded that far.
const MAX_RECORDED_ROUNDS: usize = 24_000;
/// Leavers of an endless match whose lines are kept after others have taken their places.
const MAX_DISPLACED: usize = 4096;
/// About a second: how much of an endless match a crash can take.
const ROUNDS_BETWEEN_SAVES: u32 = 7;

/// Someone who is in a race, or was.
#[derive(Clone)]
struct Racer {
    who: Who,
    shown_name: Name,
}

impl Racer {
    fn of(seat: &Seat) -> Self {
        Self { who: seat.who(), shown_name: seat.card.shown_name.clone() }
    }
}

/// What someone did as one of the match's players. Whoever leaves an endless match and comes back
/// has several.
#[derive(Clone)]
struct Stint {
    racer: Racer,
    performance: Performance,
    /// With no placing yet.
    score: Score,
}

impl Stint {
    fn add(&mut self, other: &Self) {
        self.performance.add(other.performance);
        self.score.finishes += other.score.finishes;
        self.score.caught += other.score.caught;
        self.score.best_time = self.score.best_time.into_iter().chain(other.score.best_time).min();
    }
}

pub(super) struct Race {
    pub(super) key: RaceKey,
    pub(super) fixture: Fixture,
    pub(super) game: Match,
    /// For the next round, besides the players' commands.
    pub(super) orders: Vec<Order>,
    /// Who has told of its start, and so must tell the rest.
    pub(super) narrator: Option<&'static dyn Narrator>,
    /// The teacher started it, so it goes on even with nobody there.
    pub(super) commissioned: bool,
    /// The teacher started it, or the cup that it is part of.
    pub(super) is_teachers: bool,
    pub(super) stakes: Stakes,
    /// One for each of the match's players.
    racers: Vec<Racer>,
    displaced: Vec<Stint>,
    /// Whether anyone has finished since an endless match was last stored.
    has_news: bool,
    recorder: Option<Recorder>,
}

/// How much of a match is recorded.
#[derive(Clone, Copy)]
pub(super) enum Record {
    /// Nothing, if it has no end in sight.
    IfItEnds,
    FirstHour,
    /// A save of the game must hold every round.
    Whole,
}

impl Race {
    /// Gives each of `seats` a part.
    pub(super) fn new<'a>(
        fixture: Fixture,
        seats: impl Iterator<Item = &'a mut Seat>,
        record: Record,
    ) -> Self {
        let seed = fixture.plan.seed();
        let enter = |(id, seat): (u16, &mut Seat)| {
            (seat.enter(PlayerId(id), seed, Round(0)), Racer::of(seat))
        };
        let (entrants, racers) = (0..).zip(seats).take(escape_game::MAX_PLAYERS).map(enter).unzip();
        let mut recording = Recording::new(fixture.plan.clone(), entrants);
        recording.rounds.clone_from(&fixture.played);
        let game = recording.replay(|_| ());
        let max_recorded_rounds = match record {
            Record::IfItEnds if game.round_limit().is_none() => 0,
            Record::IfItEnds | Record::FirstHour => MAX_RECORDED_ROUNDS,
            Record::Whole => usize::MAX,
        };
        Self {
            key: RaceKey(new_key()),
            fixture,
            game,
            orders: Vec::new(),
            narrator: None,
            commissioned: false,
            is_teachers: false,
            stakes: Stakes::default(),
            racers,
            displaced: Vec::new(),
            has_news: false,
            recorder: (max_recorded_rounds > 0)
                .then(|| Recorder::new(recording, max_recorded_rounds)),
        }
    }

    pub(super) fn is_yet_to_begin(&self) -> bool {
        self.game.round() == Round(0)
    }

    pub(super) fn is_endless(&self) -> bool {
        self.game.round_limit().is_none()
    }

    fn students(&self) -> impl Iterator<Item = PlayerId> {
        self.game.ids().filter(|id| self.racers[id.index()].who.kind != PlayerKind::House)
    }

    /// Of all who have taken part, but for house bots.
    pub(super) fn seats(&self) -> Vec<SeatId> {
        let racers = self.racers.iter().chain(self.displaced.iter().map(|stint| &stint.racer));
        racers.filter(|it| it.who.kind != PlayerKind::House).map(|it| it.who.seat).collect()
    }

    pub(super) fn has_a_student_finished(&self) -> bool {
        self.students().any(|id| self.game.player(id).tally.finishes > 0)
    }

    pub(super) fn has_a_student_played(&self) -> bool {
        self.students().any(|id| self.game.player(id).has_played())
    }

    /// Lets `seat` into an endless match, in the place `id`, with the next round.
    pub(super) fn admit(&mut self, seat: &mut Seat, id: PlayerId) -> Order {
        seat.team = None;
        let racer = Racer::of(seat);
        if id.index() < self.racers.len() {
            let mut leaver = self.stint(id);
            leaver.score.player = None;
            self.racers[id.index()] = racer;
            if self.displaced.len() < MAX_DISPLACED && self.game.player(id).has_played() {
                self.displaced.push(leaver);
            }
        } else {
            self.racers.push(racer);
        }
        Order::Join(seat.enter(id, self.game.plan().seed(), self.game.round()))
    }

    pub(super) fn step(&mut self, orders: Vec<Order>) {
        self.game.step(&orders);
        let finishes = |event: &Event| matches!(event, Event::Finish { .. });
        self.has_news |= self.is_endless() && self.game.events().iter().any(finishes);
        if let Some(recorder) = &mut self.recorder {
            recorder.add(orders);
        }
    }

    pub(super) fn recording(&self) -> Option<Recording> {
        self.recorder.as_ref().map(Recorder::recording)
    }

    /// An endless match has no end at which to be stored, so it is stored as it goes.
    pub(super) fn is_due_to_be_saved(&mut self) -> bool {
        self.game.round().0.is_multiple_of(ROUNDS_BETWEEN_SAVES)
            && std::mem::take(&mut self.has_news)
    }

    /// Takes in renames, of leavers too.
    pub(super) fn update_names(&mut self, card_of: impl Fn(&Who) -> Option<Card>) {
        let displaced = self.displaced.iter_mut().map(|stint| &mut stint.racer);
        for racer in self.racers.iter_mut().chain(displaced) {
            if let Some(card) = card_of(&racer.who) {
                racer.who.name = card.name;
                racer.shown_name = card.shown_name;
            }
        }
    }

    fn stint(&self, id: PlayerId) -> Stint {
        let player = self.game.player(id);
        let score = Score {
            player: Some(id.0),
            team: player.entrant.team,
            placing: Placing::default(),
            finishes: player.tally.finishes,
            best_time: player.tally.best_time,
            caught: player.tally.caught,
            efficiency: player.tally.efficiency,
        };
        Stint {
            racer: self.racers[id.index()].clone(),
            performance: self.game.performance(id),
            score,
        }
    }

    /// Everyone who has taken part, best first. The table, the `end` event and the stored scores
    /// are all made from this.
    fn results(&self) -> Vec<(Racer, Score)> {
        let stints = one_each(
            self.game.ids().map(|id| self.stint(id)).chain(self.displaced.iter().cloned()),
        );
        let field: Vec<_> = stints.iter().map(|stint| stint.performance).collect();
        let placed = |(stint, placing): (Stint, _)| (stint.racer, Score { placing, ..stint.score });
        let mut results: Vec<_> =
            stints.into_iter().zip(self.game.rank(&field)).map(placed).collect();
        results.sort_by_key(|(_, score)| score.placing.place);
        results
    }

    pub(super) fn scores(&self) -> Vec<(Who, Score)> {
        self.results().into_iter().map(|(racer, score)| (racer.who, score)).collect()
    }

    pub(super) fn ending(&self) -> Ending<'_> {
        Ending {
            key: self.key,
            counts: self.fixture.is_recorded() && self.stakes.verdict.counts(),
            game: &self.game,
            scores: self.scores(),
        }
    }

    /// `None` in practice. It plays the race again, so it is asked once.
    pub(super) fn review(&self, info: &MatchInfo, honours: &mut Honours) -> Option<Results> {
        let finisher = |(racer, score): (Racer, Score)| Finisher {
            seat: racer.who.seat,
            name: racer.shown_name,
            kind: racer.who.kind,
            placing: score.placing,
            player: score.player.map(PlayerId),
        };
        let field: Vec<_> = self.results().into_iter().map(finisher).collect();
        let story = self.recording().and_then(|recording| Story::of(&self.game, &recording));
        results(&self.game, info, &field, story.as_ref().map(|story| (story, honours)))
    }
}

/// Adds up each seat's stints, into the first of them.
fn one_each(stints: impl Iterator<Item = Stint>) -> Vec<Stint> {
    let mut merged: Vec<Stint> = Vec::new();
    let mut index_of = BTreeMap::new();
    for stint in stints {
        let index = *index_of.entry(stint.racer.who.seat).or_insert(merged.len());
        match merged.get_mut(index) {
            Some(first) => first.add(&stint),
            None => merged.push(stint),
        }
    }
    merged
}
