//! How a match ended, in the shape that traces, bots, control events and `run --json` share.

use escape_game::{Gunnery, Match, Placing, PlayerId, Round};
use serde::{Deserialize, Serialize};

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    /// The last round.
    pub rounds: Round,
    /// In the order of their ids.
    pub players: Vec<PlayerResult>,
    /// A score for each team; empty without teams.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<i64>,
}

/// What a player did in one match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerResult {
    pub name: String,
    /// The round of the first finish.
    pub finished: Option<Round>,
    /// On the mode's own scale.
    pub score: i64,
    /// How often they were caught.
    pub deaths: u32,
    /// `None` in practice.
    pub place: Option<usize>,
    /// How often they reached the X.
    pub finishes: u32,
    /// From 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    /// Their shooting, with Blaster.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blaster: Option<Marksmanship>,
    /// What their place is worth across races. A trace of format 1 leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place_points: Option<u32>,
    /// Why their bot was dropped. No trace has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// A player's shooting in one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marksmanship {
    pub shots: u32,
    /// Bolts that hit something.
    pub hits: u32,
    pub pickups: u32,
    /// What the hits earned.
    pub points: u32,
}

impl Results {
    /// The results as they would be if `game` ended now.
    pub fn of(game: &Match) -> Self {
        let players = game.ids().zip(game.placings());
        Self {
            rounds: game.round(),
            players: players.map(|(id, placing)| PlayerResult::of(game, id, placing)).collect(),
            teams: game.team_placings().iter().map(|team| team.score).collect(),
        }
    }
}

impl PlayerResult {
    fn of(game: &Match, id: PlayerId, placing: Placing) -> Self {
        let player = game.player(id);
        let Gunnery { shots, hits, pickups, points, .. } = player.gunnery;
        let shooting = Marksmanship { shots, hits, pickups, points };
        Self {
            name: player.entrant.name.clone(),
            finished: player.tally.first_finish,
            score: placing.score,
            deaths: player.tally.caught,
            place: (!game.rules().practice).then_some(placing.place),
            finishes: player.tally.finishes,
            team: player.entrant.team,
            blaster: game.rules().has_blaster().then_some(shooting),
            place_points: Some(placing.place_points),
            error: None,
        }
    }
}
