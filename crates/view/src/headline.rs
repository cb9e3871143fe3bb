//! One line of news for a screen that a whole class watches.

use escape_protocol::Phase;

use crate::events::Headline;
use crate::{Event, EventKind, Standing, Tone, Viewer, places_are_due};

/// About three seconds, in which only greater news takes its place.
const ROUNDS_TO_READ: u32 = 20;
const ROUNDS_UNTIL_STALE: u32 = 40;

/// `None` for what is no news.
fn weight(kind: EventKind) -> Option<u8> {
    use EventKind::*;
    match kind {
        Lead => Some(3),
        Finished | Lap => Some(2),
        Out => Some(1),
        Caught => Some(0),
        Joined | Left | Dropped | Returned | Key | Decoy => None,
    }
}

impl Viewer {
    pub(crate) fn choose_headline(&mut self, events: &[Event], last_round: u32) {
        let round = self.scene.round;
        let has_lost_lead = |shown: &Headline| {
            let leads = |line: &Standing| line.seat == shown.seat && line.place == Some(1);
            shown.kind == EventKind::Lead && !self.standings().iter().any(leads)
        };
        if places_are_due(last_round, round) && self.headline.as_ref().is_some_and(has_lost_lead) {
            self.headline = None;
        }
        let weighed = events.iter().filter_map(|event| Some((weight(event.kind)?, event)));
        let Some((_, event)) = weighed.rev().max_by_key(|&(weight, _)| weight) else { return };
        let is_read = |shown: &Headline| round >= shown.round.saturating_add(ROUNDS_TO_READ);
        let is_a_lead =
            |shown: &Headline| event.kind == EventKind::Lead && shown.kind != event.kind;
        if self.headline.as_ref().is_none_or(|shown| is_read(shown) || is_a_lead(shown)) {
            let Event { seat, kind, tone, .. } = *event;
            self.headline = Some(Headline { seat, what: event.what.clone(), tone, kind, round });
        }
    }

    /// What has lately happened in the race, at a pace that can be read.
    pub fn headline(&self) -> Option<(String, Tone)> {
        let scene = &self.scene;
        let Headline { seat, what, tone, round, .. } = self.headline.as_ref()?;
        let is_fresh =
            scene.phase == Phase::Race && scene.round < round.saturating_add(ROUNDS_UNTIL_STALE);
        Some((format!("{} {what}", scene.player(*seat).filter(|_| is_fresh)?.name), *tone))
    }
}
