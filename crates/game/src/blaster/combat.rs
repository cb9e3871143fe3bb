//! How fighting goes. [`ARCADE`] is plain Blaster; a score attack and an expedition's encounter
//! each say, in their own file, how they differ from it.

use super::ThingState;
use crate::round::Pass;
use crate::{Catcher, Match, Player, PlayerId, Pos, Target};

const ROCK_WAVE_ROUNDS: u32 = 100;

pub(crate) struct Combat {
    /// Adds to a fresh board, after its rocks.
    pub(crate) furnish: Pass,
    /// Sends whatever is due at the end of a round.
    pub(crate) replenish: Pass,
    /// The wounds that a player starts with.
    pub(crate) opening_wounds: fn(&Match) -> u16,
    /// Something harmful has met an exposed player.
    pub(crate) strike: fn(&mut Match, PlayerId, Catcher),
    /// How hard something strikes. Of several foes met at once, only the hardest does.
    pub(crate) force: fn(Catcher) -> u16,
    /// Adds a hit to an enemy's wounds, and says whether that is the end of it.
    pub(crate) wound: fn(&mut Match, Target, u16) -> (u16, bool),
    /// The points for a hit, given the usual ones.
    pub(crate) points: fn(&Match, u32) -> u32,
    /// Whether repairs appear, which they do only where there is something to repair.
    pub(crate) has_repairs: fn(&Match) -> bool,
    pub(crate) repair: fn(&mut Match, PlayerId),
    /// Moves a foe, given the nearest racing player.
    pub(crate) act: fn(&mut Match, &mut ThingState, Option<Pos>),
    /// The foe that seals the X while it lives.
    pub(crate) guardian: fn(&Match) -> Option<&ThingState>,
    /// Whether the fighting is the point, so that house bots turn to aim.
    pub(crate) is_the_aim: bool,
}

pub(crate) const ARCADE: Combat = Combat {
    furnish: |_| {},
    replenish,
    opening_wounds: |_| 0,
    strike: Match::catch,
    force: |_| 1,
    wound: |_, _, wounds| (wounds, true),
    points: |_, usual| usual,
    has_repairs: |game| game.mode().rounds_away.is_some() && game.plan.lives().is_some(),
    repair: |game, id| give_back_a_life(&mut game.players[id.index()]),
    act: Match::act,
    guardian: |_| None,
    is_the_aim: false,
};

fn replenish(game: &mut Match) {
    let round = game.round;
    game.sprinkle_pickups();
    game.revive_hunters(|due| due <= round);
    if round.0.is_multiple_of(ROCK_WAVE_ROUNDS) {
        game.send_rocks();
    }
    game.send_gunner();
}

fn give_back_a_life(player: &mut Player) {
    player.gunnery.repairs = player.tally.caught.min(player.gunnery.repairs + 1);
}
