//! Score attack: Blaster against ever larger waves. Every hit scores, and more in later waves.

use super::{ModeRules, race, survival};
use crate::blaster::{ARCADE, Combat};
use crate::{Event, GameMode, HunterKind, MAX_HUNTERS, Match};

const LIVES: u32 = 3;
/// The next wave comes after this long even if some of this one are left, so that hiding fails.
const LONGEST_WAVE: u32 = 200;
/// What each wave has more than the last.
const REINFORCEMENTS: [HunterKind; 3] = [HunterKind::Star, HunterKind::Star, HunterKind::Killer];
/// The shield that players get as a wave arrives, since it may arrive on top of them.
const GRACE_ROUNDS: u32 = 6;
const POINTS_PER_WAVE: u32 = 10;

pub(super) const RULES: ModeRules = ModeRules {
    aim: "Shoot all that moves, wave after wave",
    goal_counts: false,
    needs_spawn_spot: true,
    combat: Some(&WAVES),
    opening_shield: survival::RULES.opening_shield,
    lives: |asked| asked.or(Some(LIVES)),
    limit: survival::RULES.limit,
    score: |_, player| i64::from(player.gunnery.points),
    ..race::RULES
};

const WAVES: Combat = Combat {
    replenish,
    points: |game, usual| usual.max(1) * POINTS_PER_WAVE * game.blaster.wave,
    is_the_aim: true,
    ..ARCADE
};

fn replenish(game: &mut Match) {
    game.sprinkle_pickups();
    game.send_gunner();
    let cleared = game.hunters.iter().all(|hunter| hunter.away);
    if cleared || game.round >= game.blaster.wave_began.after(LONGEST_WAVE) {
        send_wave(game);
    }
}

fn send_wave(game: &mut Match) {
    game.blaster.wave += 1;
    game.blaster.wave_began = game.round;
    game.revive_hunters(|_| true);
    for kind in REINFORCEMENTS.into_iter().take(MAX_HUNTERS - game.hunters.len()) {
        let spot = game.dice.pick(game.board.spawns());
        game.spawn(kind, spot);
    }
    game.send_rocks();
    for player in game.players.iter_mut().filter(|player| player.status.is_on_board()) {
        player.shield_until(game.round.after(GRACE_ROUNDS));
    }
    game.events.push(Event::Wave { wave: game.blaster.wave });
}

impl Match {
    /// The wave of a score attack, from 1.
    pub fn wave(&self) -> Option<u32> {
        (self.rules().mode == GameMode::ScoreAttack).then_some(self.blaster.wave)
    }
}
