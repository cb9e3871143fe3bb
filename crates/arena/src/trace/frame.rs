//! Where everything is after a round, in the shape that traces and bots share.

use std::ops::Not;

use escape_game::{
    Dir, HunterKind, KeySet, MAX_KEYS, Match, Order, PlayerId, Pos, Round, Status, ThingState,
};
use escape_protocol::{Decoy, Text, Thing};
use serde::{Deserialize, Serialize};

/// Where everything is after a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The round that has just been played; 0 before the first.
    pub round: Round,
    /// In the order of their ids.
    pub players: Vec<PlayerState>,
    /// They keep their order from round to round.
    pub stars: Vec<HunterView>,
    /// So do these.
    pub killers: Vec<HunterView>,
    /// What Blaster has put on the board.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<Thing>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decoys: Vec<Decoy<PlayerId>>,
    /// The wave of a score attack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wave: Option<u32>,
    /// In a trace, what was applied in this round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Order>,
    /// In a trace, what bots sent with their answers to this round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<NoteView>,
}

/// One player in a [`Frame`]. The fields from `lives` on are for bots, as a trace's events say the
/// same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerState {
    /// Their place in the list.
    pub id: PlayerId,
    /// Their cell, or the last that they were on.
    pub at: Pos,
    pub dir: Dir,
    pub state: Status,
    /// From 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    /// Whether a rival's bolt has stopped them for now.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub stunned: bool,
    /// In a trace of Blaster, the lives left if they are limited; in an encounter, health.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub health: Option<u32>,
    /// For a bot in fog: `at` is just the start.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub hidden: bool,
    /// The keys that they hold, numbered from 0 in the board's reading order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keys: Option<Vec<u8>>,
    /// The catches that would put them out, if lives are limited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lives: Option<u32>,
    /// The coming rounds in which they are safe.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shield: Option<u32>,
    /// Their finishes so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub laps: Option<u32>,
    /// How many checkpoints they have passed in this lap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checkpoints: Option<u8>,
    /// Whether they still have this lap's decoy to drop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub has_decoy: Option<bool>,
}

/// A star or a killer in a [`Frame`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HunterView {
    pub at: Pos,
    pub dir: Dir,
    /// Shot. A trace keeps its place in the list; bots are not told of it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub away: bool,
}

/// What a bot sent with a move, for the replay to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoteView {
    pub player: PlayerId,
    /// It may be empty.
    pub note: Text,
    /// Cells to highlight.
    pub marks: Vec<Pos>,
}

impl Frame {
    /// The latest round of `game`, with nothing hidden.
    pub fn of(game: &Match) -> Self {
        let hunters = |kind| {
            let of_kind = game.hunters().iter().filter(move |hunter| hunter.kind == kind);
            of_kind.map(|hunter| HunterView {
                at: hunter.figure.at,
                dir: hunter.figure.dir,
                away: hunter.away,
            })
        };
        Self {
            round: game.round(),
            players: game.ids().map(|id| PlayerState::of(game, id)).collect(),
            stars: hunters(HunterKind::Star).collect(),
            killers: hunters(HunterKind::Killer).collect(),
            things: game.things().iter().map(ThingState::thing).collect(),
            decoys: game.decoys().to_vec(),
            wave: game.wave(),
            commands: Vec::new(),
            notes: Vec::new(),
        }
    }
}

impl PlayerState {
    fn of(game: &Match, id: PlayerId) -> Self {
        let player = game.player(id);
        let health = game.health(id).map(u32::from).or(game.lives_left(id));
        Self {
            id,
            at: player.figure.at,
            dir: player.figure.dir,
            state: player.status,
            team: player.entrant.team,
            stunned: player.gunnery.stunned,
            health: health.filter(|_| game.rules().has_blaster()),
            hidden: false,
            keys: (game.keys_needed() > 0).then(|| key_numbers(player.keys())),
            lives: None,
            shield: None,
            laps: None,
            checkpoints: None,
            has_decoy: None,
        }
    }

    pub(crate) fn key_set(&self) -> KeySet {
        let bits = self.keys.iter().flatten().filter_map(|&key| 1u8.checked_shl(key.into()));
        KeySet::from_bits(bits.fold(0, |set, bit| set | bit))
    }
}

pub(crate) fn key_numbers(held: KeySet) -> Vec<u8> {
    (0..MAX_KEYS as u8).filter(|&key| held.holds(key.into())).collect()
}
