//! A room as the teacher is told of it.

use std::sync::Arc;

use escape_protocol::control::{PlayerReport, RoomReport, Trouble};
use escape_protocol::{Player, Results, SeatId, Text};
use escape_view::{Scoreboard, ordinal};

use super::seat::Seat;
use super::state::Room;

impl Room {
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
