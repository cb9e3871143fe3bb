//! Scenes of a match that is in no room: a replay, or a headless game.

use std::time::Duration;

use escape_game::{Event, Match, PlayerId};
use escape_protocol::{Badge, Name, Phase, Player, ROUND_LENGTH, Scene, SeatId, Start};

use crate::{Finisher, Heading, Participant, Scenery, figures, results, through_fog};

/// A player's seat in the scenes of a match that is in no room.
pub fn seat_of(player: PlayerId) -> SeatId {
    SeatId(player.0.into())
}

/// A match with nothing hidden, and with its results once it is over.
pub fn spectate(game: &Match, title: &str, tick: Duration) -> Scene {
    Observer::titled(game, title, tick).everything(game)
}

/// Makes the scenes of one match. It must be shown every round, or made afresh.
pub struct Observer {
    heading: Heading,
    scenery: Scenery,
    participants: Vec<Participant>,
}

impl Observer {
    /// For bots, who are told no title and no tick.
    pub fn new(game: &Match) -> Self {
        Self::titled(game, "", ROUND_LENGTH)
    }

    /// For a screen.
    pub fn titled(game: &Match, title: &str, tick: Duration) -> Self {
        let heading = Heading { title: title.into(), tick, ..Heading::default() };
        let scenery = Scenery::new(game.plan(), Some(game), heading.clone());
        Self { heading, scenery, participants: participants(game) }
    }

    /// Takes in the latest round's changes of board and players.
    pub fn follow(&mut self, game: &Match) {
        if game.events().iter().any(|event| matches!(event, Event::Renew | Event::Join { .. })) {
            *self = Self::titled(game, &self.heading.title, self.heading.tick);
        }
    }

    /// The match with nothing hidden.
    pub fn everything(&self, game: &Match) -> Scene {
        let mut scene = self.watched(game);
        figures::show(&mut scene, game, &self.participants, |_| true);
        for (id, player) in game.ids().zip(&mut scene.players) {
            player.total = game.score(id);
        }
        scene
    }

    /// What a room would send this player.
    pub fn seen_by(&self, game: &Match, me: PlayerId) -> Scene {
        let common = self.watched(game);
        through_fog(&common, game, &self.participants, seat_of(me)).unwrap_or(common)
    }

    fn watched(&self, game: &Match) -> Scene {
        if !game.is_over() {
            return self.scenery.scene(Phase::Race, Some(game), &self.participants);
        }
        let scene = self.scenery.scene(Phase::Results(Start::Held), Some(game), &self.participants);
        let last_race = results(game, &scene.info, &Finisher::all(game, &scene.players), None);
        Scene { last_race: last_race.map(Into::into), ..scene }
    }
}

fn participants(game: &Match) -> Vec<Participant> {
    let mut badges = Vec::new();
    let participant = |id: PlayerId| {
        let name = Name::fitted(&game.player(id).entrant.name);
        let badge = *badges.push_mut(Badge::pick(&name, &badges));
        let player = Player { id: seat_of(id), name, badge, connected: true, ..Player::default() };
        Participant { player, id: Some(id) }
    };
    game.ids().map(participant).collect()
}
