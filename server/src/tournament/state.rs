//! All that a tournament needs to go on after a crash, and how it is shown.

use std::cmp::Reverse;
use std::sync::Arc;

use escape_game::{Course, Heat, HeatResult, Tournament};
use escape_protocol::control::{HeatState, HeatStatus, TournamentStatus};
use escape_protocol::{Name, PlayerKind, Text, Token};
use serde::{Deserialize, Serialize};

use crate::Fixture;
use crate::hub::Hub;
use crate::results::HeatNote;
use crate::room::Seat;

const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) name: Name,
    pub(super) kind: PlayerKind,
    pub(super) token: Token,
    /// A pilot's script.
    pub(super) pilot: Option<String>,
}

impl Entry {
    pub(super) fn of(seat: &Seat) -> Option<Self> {
        let member = seat.membership.as_ref()?.member();
        Some(Self { name: member.name, kind: seat.profile.kind, token: member.token, pilot: None })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    format: u32,
    course: Arc<Course>,
    seed: u64,
    pub(super) entries: Vec<Entry>,
    pub(super) draw: Tournament,
}

impl State {
    pub(super) fn new(
        course: Arc<Course>,
        seed: u64,
        entries: Vec<Entry>,
        draw: Tournament,
    ) -> Self {
        Self { format: FORMAT, course, seed, entries, draw }
    }

    pub(super) fn parse(saved: &str) -> Option<Self> {
        let state: Self = serde_json::from_str(saved).ok()?;
        let mut players = state.draw.heats().iter().flat_map(|heat| &heat.players);
        (state.format == FORMAT && players.all(|&n| n < state.entries.len())).then_some(state)
    }

    /// What to store after a change to `heat`.
    pub(super) fn note(&self, heat: Option<usize>) -> HeatNote {
        let state = serde_json::to_string(self).ok().filter(|_| !self.draw.is_over());
        HeatNote { heat: heat.map(|heat| format!("{}/{}", self.seed, heat + 1)), state }
    }

    pub(super) fn is_final(&self, heat: usize) -> bool {
        heat + 1 == self.draw.heats().len()
    }

    fn stage_name(&self, stage: usize) -> String {
        let qualifiers = self.draw.schedule().qualifiers;
        if stage == qualifiers {
            "Final".into()
        } else {
            format!("Qualifier {}/{qualifiers}", stage + 1)
        }
    }

    /// Every heat of a stage has the same board and seed.
    pub(super) fn fixture(&self, heat: usize) -> Fixture {
        let stage = self.draw.heats()[heat].stage;
        let level = self.course.level(stage);
        let plan =
            level.plan(self.seed + stage as u64).limited_to(self.draw.schedule().rounds_per_race);
        Fixture::new(plan, level.name(), &self.stage_name(stage))
    }

    pub(super) fn status(&self, hub: &Hub) -> TournamentStatus {
        let aliases = hub.policy().aliases;
        let name = |entrant: usize| {
            let entry = &self.entries[entrant];
            match (hub.roster.lock().holder(entry.token), aliases) {
                (Some(member), true) => member.alias.clone(),
                (Some(member), false) => member.name.clone(),
                (None, true) => Name::fitted("(left)"),
                (None, false) => entry.name.clone(),
            }
        };
        let heat = |(index, heat): (usize, &Heat)| {
            let (state, scores) = match &heat.result {
                HeatResult::Pending => (HeatState::Pending, &[][..]),
                HeatResult::Finished(scores) => (HeatState::Finished, &scores[..]),
                HeatResult::Void => (HeatState::Void, &[][..]),
            };
            let player = |(nth, &entrant)| (name(entrant), scores.get(nth).copied());
            let mut players: Vec<(Name, Option<i64>)> =
                heat.players.iter().enumerate().map(player).collect();
            players.sort_by_key(|&(_, score)| Reverse(score));
            HeatStatus {
                heat: index + 1,
                stage: self.stage_name(heat.stage).into(),
                state,
                players,
            }
        };
        let over = self.draw.is_over();
        let podium = if over { self.draw.podium() } else { Vec::new() };
        TournamentStatus {
            heats: self.draw.heats().iter().enumerate().map(heat).collect(),
            podium: podium.into_iter().map(|(place, entrant)| (place, name(entrant))).collect(),
            most_improved: self.draw.most_improved().filter(|_| over).map(name),
            over,
        }
    }

    /// The podium, for the lobby.
    pub(super) fn honours(&self, hub: &Hub) -> Vec<Text> {
        let TournamentStatus { podium, most_improved, .. } = self.status(hub);
        let title = if podium.is_empty() {
            "The tournament ends level."
        } else {
            "Tournament podium (the qualifiers break ties)"
        };
        let places = podium.iter().take(8).map(|(place, name)| format!("  {place}. {name}"));
        let improved = most_improved.map(|name| format!("  Most improved: {name}"));
        std::iter::once(title.to_owned()).chain(places).chain(improved).map(Text::from).collect()
    }
}
