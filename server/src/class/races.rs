//! The races that a class has run, and which of them count.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use escape_protocol::Name;
use escape_store::{Grounds, RaceKey, Rulings, Starter, Verdict};

#[derive(Clone)]
pub(super) struct RaceSummary {
    pub(super) room: Name,
    pub(super) heat: Option<Arc<str>>,
    pub(super) cup: Option<Arc<str>>,
    pub(super) grounds: Grounds,
    /// How many of the class's students were in it.
    pub(super) racers: u32,
    pub(super) verdict: Verdict,
}

impl RaceSummary {
    /// Whether it stands in the cup of those who are in `room`. A cup needs its table even where it
    /// does not count, but nobody brings points to it from a room of their own.
    pub(super) fn is_in_cup(&self, cup: &str, room: &Name) -> bool {
        self.cup.as_deref() == Some(cup)
            && self.verdict != Verdict::Void
            && (self.grounds.starter != Starter::OwnRoom || self.room == *room)
    }
}

/// Without the heats that were voided or run again.
#[derive(Clone, Default)]
pub(super) struct Races(BTreeMap<RaceKey, RaceSummary>);

impl Races {
    pub(super) fn get(&self, key: RaceKey) -> Option<&RaceSummary> {
        self.0.get(&key)
    }

    /// Gives whether it was known already.
    pub(super) fn insert(&mut self, key: RaceKey, race: RaceSummary) -> bool {
        self.0.insert(key, race).is_some()
    }

    pub(super) fn remove(&mut self, key: RaceKey) {
        self.0.remove(&key);
    }

    pub(super) fn keys(&self) -> BTreeSet<RaceKey> {
        self.0.keys().copied().collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn counted(&self) -> usize {
        self.0.values().filter(|race| race.verdict.counts()).count()
    }

    /// Judges each again. Gives those that have just become void.
    pub(super) fn review(&mut self, attendees: Option<u32>, rulings: &Rulings) -> Vec<RaceKey> {
        let mut voided = Vec::new();
        for (&key, race) in &mut self.0 {
            let verdict = race.grounds.verdict(race.racers, attendees, rulings.on(Some(key)));
            if std::mem::replace(&mut race.verdict, verdict).counts() && verdict == Verdict::Void {
                voided.push(key);
            }
        }
        voided
    }
}
