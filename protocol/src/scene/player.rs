//! A player, as every screen and bot is told of them.

use serde::{Deserialize, Serialize};

use crate::{Catcher, Figure, MatchInfo, Name, Status};

/// Someone with a seat in the room. A new field needs a line in `delta/patch.rs`, and nothing else
/// of this crate. Places are in [`Scene::last_race`](crate::Scene::last_race).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: SeatId,
    pub name: Name,
    /// Who or what steers.
    pub kind: PlayerKind,
    /// How they are drawn.
    pub badge: Badge,
    /// Their index in [`TEAMS`](crate::TEAMS).
    pub team: Option<u8>,
    /// Whether they have said that they are ready for the next race.
    pub ready: bool,
    /// False while their seat is being held for them.
    pub connected: bool,
    /// The sum of their scores in the class's races that count.
    pub total: i64,

    /// How they stand in this match.
    pub status: Status,
    /// `None` when there is nothing to show.
    pub figure: Option<Figure>,
    /// Whether they have moved or fired in this match.
    pub has_played: bool,
    /// On the mode's own scale. It is 0 while it would change every round.
    pub score: i64,
    /// How often they have reached the X.
    pub finishes: u32,
    /// The round of their first finish.
    pub first_finish: Option<u32>,
    /// In rounds.
    pub best_time: Option<u32>,
    /// The shortest route as a percentage of the steps taken.
    pub efficiency: Option<u8>,
    /// How often they have been caught.
    pub caught: u32,
    /// What caught them last.
    pub caught_by: Option<Catcher>,
    /// The catches that would put them out; `None` is unlimited.
    pub lives_left: Option<u32>,
    /// The coming rounds in which they are safe. A new shield runs down from the first move.
    pub shield_left: u32,
    /// Whether they have a shield to help them catch up.
    pub is_catching_up: bool,
    /// Bit `n` is set if they hold key `n` of [`MatchInfo::keys`].
    pub keys: u8,
    /// How many checkpoints they have passed in this lap.
    pub checkpoints_passed: u8,
    /// While they wait to return, the steps to a finish from where they will, which is how the
    /// rules rank them. `None` if that is as far as from the board's start.
    pub steps_on_return: Option<u32>,
    /// Whether they still have this lap's decoy to drop.
    pub has_decoy: bool,

    /// With Blaster, the bolts that they have fired.
    pub shots: u32,
    /// Bolts that hit something.
    pub hits: u32,
    /// What the hits have earned.
    pub bonus: u32,
    /// Pickups taken.
    pub pickups: u32,
    /// Whether a rival's bolt has stopped them for now.
    pub stunned: bool,
    /// Whether they have rapid fire.
    pub rapid: bool,
    /// While they cannot warp, the round from which they can again.
    pub warps_from: Option<u32>,
    /// In an encounter, the hero's health.
    pub health: Option<u16>,
}

impl Player {
    /// Whether they hold the key at this index in [`MatchInfo::keys`].
    pub fn holds(&self, key: usize) -> bool {
        key < MatchInfo::MAX_KEYS && self.keys >> key & 1 == 1
    }

    /// With Blaster, whether a warp would be obeyed.
    pub fn can_warp(&self) -> bool {
        !self.stunned && self.warps_from.is_none()
    }

    /// Hits as a percentage of shots.
    pub fn accuracy(&self) -> Option<u64> {
        (u64::from(self.hits) * 100).checked_div(self.shots.into())
    }
}

/// Unique on a server.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct SeatId(pub u32);

/// Who or what steers a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayerKind {
    /// Someone at a keyboard.
    #[default]
    Person,
    /// A student's program or pilot.
    Bot,
    /// A bot of the server's own.
    House,
}

/// How rivals tell a player apart: a glyph, and a colour when glyphs run out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Badge(pub u8);

impl Badge {
    /// Nothing that reads as `P`, `K`, `X`, `Y`, `Z`, a wall, a star or an arrow.
    const GLYPHS: &[u8; 43] = b"abcdefghijmnorstuwzABDEFGJLMNRSTUW23456789l";

    /// The first free badge, preferring one that shows a letter of `name`.
    pub fn pick(name: &Name, taken: &[Self]) -> Self {
        let small = name.bytes().map(|letter| letter.to_ascii_lowercase());
        let letters = small.flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
        let own = letters.filter_map(|letter| Self::GLYPHS.iter().position(|&g| g == letter));
        let mut badges = own.map(|index| index as u8).chain(0..=u8::MAX).map(Self);
        badges.find(|badge| !taken.contains(badge)).unwrap_or(Self(0))
    }

    /// The character that stands for the player on the board.
    pub fn glyph(self) -> char {
        char::from(Self::GLYPHS[usize::from(self.0) % Self::GLYPHS.len()])
    }
}
