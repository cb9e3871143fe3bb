//! The scene that a room shows its clients.

use std::sync::Arc;

use escape_game::Match;
use escape_protocol::{Results, Scene, Text};
use escape_scene::{Heading, Participant, Scenery, edge_of};

use super::card::{Card, Who};
use super::fixture::Contest;
use super::host::Standings;
use super::phase::Phase;
use super::seat::Seat;
use super::state::Room;

impl Room {
    /// What the room's standings are over.
    pub(super) fn contest(&self) -> Contest {
        if self.policy.tournament {
            return Contest::Tournament;
        } else if let Some(podium) = &self.podium {
            return podium.of.clone();
        }
        let of_race = self.phase.race().and_then(|race| race.fixture.cup());
        of_race.or_else(|| self.programme.cup(&self.policy)).map_or(Contest::Class, Contest::Cup)
    }

    /// Takes in what the class now says of everyone here.
    pub(super) fn refresh(
        &mut self,
        card_of: impl Fn(&Who) -> Option<Card>,
        mut standings: Option<Standings>,
    ) {
        for seat in &mut self.seats {
            seat.card = card_of(&seat.who()).unwrap_or_else(|| Card::named(seat.card.name.clone()));
        }
        if let Some(race) = self.phase.race_mut() {
            race.update_names(&card_of);
        }
        if let Some(race) = &mut self.shown.last_race {
            rename(race, &card_of);
        }
        // The teacher has taken the tournament off the screens.
        self.podium.take_if(|_| standings.is_none());
        let cup_has_ended = self.podium.as_ref().is_some_and(|it| it.of != Contest::Tournament);
        if let Some(standings) = standings.as_mut().filter(|_| cup_has_ended) {
            Arc::make_mut(&mut standings.table).is_final = true;
        }
        self.shown.standings = standings;
        self.set_scenery();
    }

    pub(super) fn set_scenery(&mut self) {
        let race = self.phase.race();
        let fixture = race.map_or_else(|| self.next_fixture(), |race| race.fixture.clone());
        let recorded = race.filter(|race| race.fixture.is_recorded());
        let remark = recorded.map_or("", |race| race.stakes.remark());
        let heading = Heading {
            room: self.name.to_string().into(),
            title: fixture.title,
            caption: format!("{}{remark}", fixture.caption).into(),
            lesson: fixture.lesson,
            tick: self.policy.tick,
        };
        let scenery = Scenery::new(&fixture.plan, race.map(|race| &race.game), heading);
        self.shown.scenery = scenery.pooled(&self.policy.shown_boards);
        self.shown.bulletin = self.bulletin().into_iter().map(Text::from).collect();
        self.outbox.changed = true;
    }

    /// The lines between races.
    fn bulletin(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.phase.wait().is_none() {
            return lines;
        }
        if let Some(standings) = self.shown.standings.as_ref().filter(|it| it.table.is_final) {
            lines.extend(
                standings.most_improved.iter().map(|name| format!("Most improved: {name}")),
            );
        } else if self.policy.tournament && !self.is_directed() {
            lines.push("A tournament is on.".into());
        }
        if let Phase::Results { race, unstored, .. } = &self.phase {
            if *unstored {
                lines.push("These results are still being stored.".into());
            } else if !race.fixture.is_recorded()
                && !self.is_directed()
                && !race.game.rules().practice
            {
                lines.push("That was a try-out, and does not count.".into());
            }
            if !self.is_directed() {
                let next = self.next_fixture();
                lines.push(format!("Next: {}, {}", next.caption, next.title));
                lines.extend((!next.lesson.is_empty()).then(|| next.lesson.to_string()));
            }
        }
        if !self.is_directed() && !self.policy.tournament && self.next_fixture().is_recorded() {
            lines.extend(self.shown.stakes.of_next_race().map(String::from));
        }
        lines
    }

    pub(super) fn participants(&self) -> Vec<Participant> {
        self.seats.iter().map(Seat::participant).collect()
    }

    pub(super) fn game(&self) -> Option<&Match> {
        self.phase.race().map(|race| &race.game)
    }

    pub(super) fn foggy_game(&self) -> Option<&Match> {
        self.game().filter(|game| game.is_foggy())
    }

    /// What watchers see, which outside fog is what everyone does.
    pub(super) fn scene(&self) -> Scene {
        Scene {
            ticking: self.is_ticking(),
            notice: self.notice().cloned(),
            bulletin: self.shown.bulletin.clone(),
            last_race: self.shown.last_race.clone(),
            lit: self.foggy_game().map(edge_of),
            standings: self.shown.standings.as_ref().map(|it| it.table.clone()),
            ..self.shown.scenery.scene(self.phase.on_wire(), self.game(), &self.participants())
        }
    }
}

/// It is copied only if a name has changed.
fn rename(race: &mut Arc<Results>, card_of: impl Fn(&Who) -> Option<Card>) {
    for nth in 0..race.table.lines.len() {
        let line = &race.table.lines[nth];
        let card = card_of(&Who { seat: line.seat, kind: line.kind, name: line.name.clone() });
        if let Some(card) = card.filter(|card| card.shown_name != line.name) {
            Arc::make_mut(race).table.lines[nth].name = card.shown_name;
        }
    }
}
