//! What a room shows: a scene for clients, and a report for the teacher.

use std::sync::Arc;

use escape_game::Match;
use escape_protocol::control::{PlayerReport, RoomReport, Trouble};
use escape_protocol::{Player, Results, Scene, SeatId, Text};
use escape_scene::{Heading, Participant, Scenery, edge_of};
use escape_view::{Scoreboard, ordinal};

use super::card::{Card, Who};
use super::fixture::Contest;
use super::host::{Host, Initiator, Standings};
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

    /// Asks the class what the race under way, or else the next, is worth. A race keeps the grounds
    /// that it had at its first round.
    pub(super) fn review_stakes(&mut self, host: &dyn Host) {
        let initiator =
            |is_teachers| if is_teachers { Initiator::Teacher } else { Initiator::Students };
        let (known, stakes) = if self.phase.wait().is_some() {
            let is_teachers = self.policy.hold
                || self.teachers_cup.is_some()
                    && self.teachers_cup == self.programme.cup(&self.policy);
            let racers: Vec<_> = self.present().map(|seat| seat.id).collect();
            let stakes =
                host.stakes(None, host.grounds(&self.name, initiator(is_teachers)), &racers);
            (&mut self.shown.stakes, stakes)
        } else if let Some(race) = self.phase.running_mut() {
            let grounds = match race.fixture.heat() {
                _ if !race.is_yet_to_begin() => race.stakes.grounds,
                Some(_) => host.grounds(&self.name, Initiator::Tournament),
                None => host.grounds(&self.name, initiator(race.is_teachers)),
            };
            let stakes = host.stakes(Some(race.key), grounds, &race.seats());
            (&mut race.stakes, stakes)
        } else {
            return;
        };
        let before = std::mem::replace(known, stakes);
        if (before.of_next_race(), before.remark()) != (stakes.of_next_race(), stakes.remark()) {
            self.set_scenery();
        }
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

    fn game(&self) -> Option<&Match> {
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

    /// Made from the scene, so that the teacher is told what the students see.
    pub(super) fn report(&self, is_lagging: impl Fn(SeatId) -> bool) -> RoomReport {
        let scene = self.scene();
        let player = |(seat, player): (&Seat, Player)| PlayerReport {
            chosen_name: Some(seat.card.name.clone()).filter(|name| *name != player.name),
            name: player.name,
            kind: player.kind,
            state: player.status,
            ready: player.ready,
            team: player.team,
            total: player.total,
            trouble: is_lagging(seat.id).then_some(Trouble::Lagging).or(self.trouble(seat)),
            extra_shield: seat.card.assist.shield,
            extra_lives: seat.card.assist.lives,
            student: (!seat.is_house()).then_some(seat.id),
            member: None,
            place_points: seat.card.total.place_points,
            needs_newer_client: false,
            filtered_name: seat.card.filtered_name.clone(),
            link: seat.meter.quality(),
        };
        RoomReport {
            name: self.name.clone(),
            phase: scene.phase.name().into(),
            round: scene.round,
            board: scene.info.title.clone(),
            watchers: self.watchers,
            players: self.seats.iter().zip(scene.players).map(player).collect(),
            last_result: scene.last_race.as_deref().map(in_a_line),
            is_students_own: false,
            standings: scene.standings.map(Arc::unwrap_or_clone),
        }
    }

    fn trouble(&self, seat: &Seat) -> Option<Trouble> {
        if !seat.is_connected() {
            return Some(Trouble::Disconnected);
        }
        seat.run.as_ref()?.trouble(self.game()?)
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

/// Such as `Race 2: meadow. 1st Ada, 2nd Bo, 3rd Cy.`
fn in_a_line(race: &Results) -> Text {
    let board = Scoreboard::of_race(race, None);
    let top = board.lines.iter().filter(|line| line.is_on_podium());
    let more = match top.clone().count() {
        all @ 4.. => format!(" and {} more", all - 3),
        _ => String::new(),
    };
    let top: Vec<_> = top
        .take(3)
        .map(|line| format!("{} {}", ordinal(line.place.unwrap_or(0)), line.label()))
        .collect();
    format!(
        "{}. {}.",
        race.heading,
        if top.is_empty() { "No winner".into() } else { top.join(", ") + more.as_str() }
    )
    .into()
}
