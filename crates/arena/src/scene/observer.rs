//! Scenes of a match that is in no room: a replay, or a headless game.

use std::time::Duration;

use escape_game::{Event, Match, PlayerId};
use escape_protocol::{
    Badge, Name, Phase, PlayerKind, Profile, ROUND_LENGTH, Scene, SeatId, Start, Table, TableLine,
};

use super::{Heading, Member, Scenery, through_fog};

/// A player's seat in the scenes of a match that is in no room.
pub fn seat_of(player: PlayerId) -> SeatId {
    SeatId(player.0.into())
}

/// A match with nothing hidden, and with its results once it is over.
pub fn spectate(game: &Match, title: &str, tick: Duration) -> Scene {
    Observer::titled(game, title, tick).everything(game)
}

/// Makes the scenes of one match. It must be shown every round, or made afresh.
pub(crate) struct Observer {
    heading: Heading,
    scenery: Scenery,
    members: Vec<Member>,
}

impl Observer {
    pub(crate) fn new(game: &Match) -> Self {
        Self::titled(game, "", ROUND_LENGTH)
    }

    pub(crate) fn titled(game: &Match, title: &str, tick: Duration) -> Self {
        let heading = Heading { title: title.into(), tick, ..Heading::default() };
        let scenery = Scenery::new(game.plan(), Some(game), heading.clone());
        Self { heading, scenery, members: members(game) }
    }

    /// Takes in the latest round's changes of board and players.
    pub(crate) fn follow(&mut self, game: &Match) {
        if game.events().iter().any(|event| matches!(event, Event::Renew | Event::Join { .. })) {
            *self = Self::titled(game, &self.heading.title, self.heading.tick);
        }
    }

    pub(crate) fn everything(&self, game: &Match) -> Scene {
        let mut scene = self.scenery.showing(|_| true, phase(game), Some(game), &self.members);
        for (id, player) in game.ids().zip(&mut scene.snapshot.players) {
            player.profile.total = game.score(id);
        }
        if game.is_over() && !game.rules().practice {
            scene.details.results = Some(self.results(game).into());
        }
        scene
    }

    /// What a room would send this player.
    pub(crate) fn seen_by(&self, game: &Match, me: PlayerId) -> Scene {
        let common = self.scenery.scene(phase(game), Some(game), &self.members);
        through_fog(&common, game, &self.members, seat_of(me)).unwrap_or(common)
    }

    fn results(&self, game: &Match) -> Table {
        let lines = game.places().into_iter().map(|placing| {
            let Member { seat, profile, .. } = &self.members[placing.player.index()];
            let mut line = TableLine::new(*seat, profile.name.clone(), profile.kind);
            line.place = placing.place as u16;
            line.place_points = placing.place_points.into();
            line.score = placing.score;
            line.races = 1;
            line
        });
        Table::new("Results", lines.collect())
    }
}

fn phase(game: &Match) -> Phase {
    if game.is_over() { Phase::Results(Start::Held) } else { Phase::Race }
}

fn members(game: &Match) -> Vec<Member> {
    let mut badges = Vec::new();
    let member = |id: PlayerId| {
        let name = Name::fitted(&game.player(id).entrant.name);
        let badge = *badges.push_mut(Badge::pick(&name, &badges));
        let kind = PlayerKind::Person;
        let profile =
            Profile { name, kind, badge, team: None, ready: false, connected: true, total: 0 };
        Member::new(seat_of(id), profile, Some(id))
    };
    game.ids().map(member).collect()
}
