//! The lines of a trace.

use std::sync::Arc;

use escape_game::{
    Board, Dir, Entrant, Event, HunterKind, Match, Order, Plan, PlayerId, Pos, Recording, Round,
    Settings, State,
};
use serde::{Deserialize, Serialize};

use super::FORMAT;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Line {
    Start(Start),
    Round(RoundLine),
    End(Ending),
    #[serde(untagged)]
    Event(EventLine),
}

impl Line {
    /// The start, and round 0.
    pub fn opening(game: &Match) -> Vec<Self> {
        let start = Start {
            format: FORMAT,
            seed: game.plan().seed(),
            board: game.board().lines().to_vec(),
            settings: game.settings().clone(),
            players: game.players().iter().map(|player| player.entrant.clone()).collect(),
        };
        std::iter::once(Self::Start(start)).chain(Self::after_round(game, &[])).collect()
    }

    /// The round that `orders` led to, its events, and the end if it was the last.
    pub fn after_round(game: &Match, orders: &[Order]) -> Vec<Self> {
        let round = RoundLine { positions: Positions::of(game), commands: orders.to_vec() };
        let events = game.events().iter().map(|&event| {
            let board = (event == Event::Renew).then(|| game.board().lines().to_vec());
            Self::Event(EventLine { event, round: game.round(), board })
        });
        let end = game.is_over().then(|| Self::End(Ending::of(game)));
        std::iter::once(Self::Round(round)).chain(events).chain(end).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub format: u32,
    pub seed: u64,
    pub board: Vec<String>,
    pub settings: Settings,
    pub players: Vec<Entrant>,
}

impl Start {
    pub(super) fn recording(&self) -> Result<Recording, String> {
        let board =
            Board::from_lines(&self.board).map_err(|fault| format!("in the board, {fault}"))?;
        let plan = Plan::new(Arc::new(board), self.settings.clone(), self.seed);
        Ok(Recording::new(plan.map_err(|error| error.to_string())?, self.players.clone()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundLine {
    #[serde(flatten)]
    pub positions: Positions,
    /// What was applied in this round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Order>,
}

/// Where everyone is after a round. Bots are sent the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Positions {
    pub round: Round,
    pub players: Vec<PlayerView>,
    pub stars: Vec<HunterView>,
    pub killers: Vec<HunterView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerView {
    pub id: PlayerId,
    pub at: Pos,
    pub dir: Dir,
    pub state: State,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HunterView {
    pub at: Pos,
    pub dir: Dir,
}

impl Positions {
    pub fn of(game: &Match) -> Self {
        let player = |id| {
            let player = game.player(id);
            let (at, dir) = (player.figure.at, player.figure.dir);
            PlayerView { id, at, dir, state: player.state, team: player.entrant.team }
        };
        let hunters = |kind| {
            let of_kind = game.hunters().iter().filter(|hunter| hunter.kind == kind);
            of_kind
                .map(|hunter| HunterView { at: hunter.figure.at, dir: hunter.figure.dir })
                .collect()
        };
        Self {
            round: game.round(),
            players: game.ids().map(player).collect(),
            stars: hunters(HunterKind::Star),
            killers: hunters(HunterKind::Killer),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventLine {
    #[serde(flatten)]
    pub event: Event,
    pub round: Round,
    /// With `renew`, the new board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub rounds: Round,
    pub players: Vec<PlayerResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerResult {
    pub name: String,
    /// The round of the first finish.
    pub finished: Option<Round>,
    pub score: i64,
    pub deaths: u32,
    /// `None` in practice.
    pub place: Option<usize>,
    pub finishes: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
}

impl Ending {
    pub fn of(game: &Match) -> Self {
        let result = |id| {
            let (player, standing) = (game.player(id), game.standing(id));
            PlayerResult {
                name: player.entrant.name.clone(),
                finished: player.tally.first_finish,
                score: standing.score,
                deaths: player.tally.caught,
                place: (!game.settings().practice).then_some(standing.place),
                finishes: player.tally.finishes,
                team: player.entrant.team,
            }
        };
        Self {
            rounds: game.round(),
            players: game.ids().map(result).collect(),
            teams: game.team_scores(),
        }
    }
}
