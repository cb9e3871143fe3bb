//! What a room shows: a scene for clients, and a report for the teacher.

use std::sync::Arc;

use escape_arena::scene::{Heading, Member, Scenery};
use escape_game::Match;
use escape_protocol::control::{PlayerReport, RoomReport, Trouble};
use escape_protocol::{Player, Scene, SeatId, Text};
use escape_view::Scoreboard;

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
        self.phase.race_mut().into_iter().for_each(|race| race.update_names(&card_of));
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
        let mut heading = Heading::default();
        heading.room = self.name.to_string().into();
        heading.title = fixture.title;
        heading.caption = fixture.caption;
        heading.lesson = fixture.lesson;
        heading.bulletin = self.bulletin().into_iter().map(Text::from).collect();
        heading.tick = self.policy.tick;
        let scenery = Scenery::new(&fixture.plan, race.map(|race| &race.game), heading);
        self.shown.scenery = scenery.pooled(&self.policy.shown_boards);
        self.shown.results = match &self.phase {
            Phase::Results { race, .. } if !race.game.rules().practice => Some(race.table().into()),
            Phase::Lobby(_)
            | Phase::Countdown { .. }
            | Phase::Racing { .. }
            | Phase::Storing { .. }
            | Phase::Results { .. } => None,
        };
        self.outbox.changed = true;
    }

    /// The lines between races. A client of wire 1 has no tables, so they tell it the podium.
    fn bulletin(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.phase.wait().is_none() {
            return lines;
        }
        if let Some(standings) = self.shown.standings.as_ref().filter(|it| it.table.is_final) {
            lines.extend(Scoreboard::new(&standings.table, None).podium_line());
            lines.extend(
                standings.most_improved.iter().map(|name| format!("Most improved: {name}")),
            );
        } else if self.policy.tournament && !self.is_directed() {
            lines.push("A tournament is on.".into());
        }
        if let Phase::Results { race, unstored, .. } = &self.phase {
            if *unstored {
                lines.push("These results are still being stored.".into());
            } else if !race.fixture.counts() && !self.is_directed() && !race.game.rules().practice {
                lines.push("That was a try-out, and does not count.".into());
            }
            if !self.is_directed() {
                let next = self.next_fixture();
                lines.push(format!("Next: {}, {}", next.caption, next.title));
                lines.extend((!next.lesson.is_empty()).then(|| next.lesson.to_string()));
            }
        }
        lines
    }

    pub(super) fn members(&self) -> Vec<Member> {
        self.seats.iter().map(Seat::member).collect()
    }

    fn game(&self) -> Option<&Match> {
        self.phase.race().map(|race| &race.game)
    }

    pub(super) fn foggy_game(&self) -> Option<&Match> {
        self.game().filter(|game| game.is_foggy())
    }

    /// What watchers see, which outside fog is what everyone does.
    pub(super) fn scene(&self) -> Scene {
        let mut scene =
            self.shown.scenery.scene(self.phase.on_wire(), self.game(), &self.members());
        scene.snapshot.notice = self.notice().cloned();
        scene.details.results.clone_from(&self.shown.results);
        scene.details.standings = self.shown.standings.as_ref().map(|it| it.table.clone());
        scene
    }

    /// Made from the scene, so that the teacher is told what the students see.
    pub(super) fn report(&self, is_lagging: impl Fn(SeatId) -> bool) -> RoomReport {
        let Scene { snapshot, details, .. } = self.scene();
        let player = |(seat, player): (&Seat, Player)| {
            let mut report = PlayerReport::new(player.profile.name, player.profile.kind);
            report.chosen_name = Some(seat.card.name.clone()).filter(|name| *name != report.name);
            report.state = player.status;
            report.ready = player.profile.ready;
            report.team = player.profile.team;
            report.total = player.profile.total;
            report.trouble = is_lagging(seat.id).then_some(Trouble::Lagging).or(self.trouble(seat));
            report.extra_shield = seat.card.assist.shield;
            report.extra_lives = seat.card.assist.lives;
            report.student = (!seat.is_house()).then_some(seat.id);
            report.place_points = seat.card.total.place_points;
            report.filtered_name.clone_from(&seat.card.filtered_name);
            report
        };
        let mut report = RoomReport::new(self.name.clone());
        report.phase = snapshot.phase.name().into();
        report.round = snapshot.round;
        report.board = snapshot.stage.title.clone();
        report.watchers = self.watchers;
        report.players = self.seats.iter().zip(snapshot.players).map(player).collect();
        report.standings = details.standings.map(Arc::unwrap_or_clone);
        report
    }

    fn trouble(&self, seat: &Seat) -> Option<Trouble> {
        if !seat.is_connected() {
            return Some(Trouble::Disconnected);
        }
        seat.run.as_ref()?.trouble(self.game()?)
    }
}
