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
            portals: game.board().portal_marks(),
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
    /// The digits that mark portals.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub portals: String,
    pub settings: Settings,
    pub players: Vec<Entrant>,
}

impl Start {
    pub(super) fn recording(&self) -> Result<Recording, String> {
        let board = Board::with_portals(&self.board, &self.portals)
            .map_err(|fault| format!("in the board, {fault}"))?;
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<ThingView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThingView {
    pub kind: escape_game::ThingKind,
    pub at: Pos,
    pub dir: Dir,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerView {
    pub id: PlayerId,
    pub at: Pos,
    pub dir: Dir,
    pub state: State,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub stunned: bool,
    /// In Blaster, the lives left if they are limited; in an encounter, health.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub health: Option<u32>,
    /// For a bot in fog: `at` is just the start.
    #[serde(default, skip_serializing_if = "is_false")]
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HunterView {
    pub at: Pos,
    pub dir: Dir,
    /// Shot. A trace keeps its place in the list; bots are not told of it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub away: bool,
}

impl Positions {
    pub fn of(game: &Match) -> Self {
        let player = |id| {
            let player = game.player(id);
            let (at, dir) = (player.figure.at, player.figure.dir);
            let (state, team, stunned) =
                (player.state, player.entrant.team, player.gunnery.stunned);
            let health = game
                .health(id)
                .map(u32::from)
                .or(game.lives_left(id))
                .filter(|_| game.settings().blaster);
            PlayerView { id, at, dir, state, team, stunned, health, hidden: false }
        };
        let hunters = |kind| {
            let of_kind = game.hunters().iter().filter(|hunter| hunter.kind == kind);
            of_kind
                .map(|hunter| HunterView {
                    at: hunter.figure.at,
                    dir: hunter.figure.dir,
                    away: hunter.away,
                })
                .collect()
        };
        Self {
            round: game.round(),
            players: game.ids().map(player).collect(),
            stars: hunters(HunterKind::Star),
            killers: hunters(HunterKind::Killer),
            things: game
                .things()
                .iter()
                .map(|thing| ThingView {
                    kind: thing.kind,
                    at: thing.figure.at,
                    dir: thing.figure.dir,
                })
                .collect(),
        }
    }

    /// What a bot is told: nothing that fog hides, and nothing of anyone's lives.
    pub(crate) fn seen_by(game: &Match, id: PlayerId) -> Self {
        let (mut seen, shown) = (Self::of(game), |at| game.can_see(id, at));
        [&mut seen.stars, &mut seen.killers]
            .into_iter()
            .for_each(|list| list.retain(|hunter| !hunter.away && shown(hunter.at)));
        seen.things.retain(|thing| shown(thing.at));
        for player in &mut seen.players {
            player.health = None;
            if !shown(player.at) {
                (player.at, player.dir, player.hidden) = (game.board().start(), Dir::N, true);
            }
        }
        seen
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blaster: Option<Marksmanship>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marksmanship {
    pub shots: u32,
    pub hits: u32,
    pub pickups: u32,
    pub points: u32,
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
                blaster: game.settings().blaster.then(|| {
                    let escape_game::Gunnery { shots, hits, pickups, points, .. } = player.gunnery;
                    Marksmanship { shots, hits, pickups, points }
                }),
            }
        };
        Self {
            rounds: game.round(),
            players: game.ids().map(result).collect(),
            teams: game.team_scores(),
        }
    }
}
