//! Survival: no returns, hunters keep arriving, and the last player or team left wins.

use super::{ModeRules, race};
use crate::{HunterKind, MAX_HUNTERS, Match, Player, Round};

const ROUNDS_BETWEEN_ARRIVALS: u32 = 10;
/// Every third arrival is a killer.
const ARRIVALS: [HunterKind; 3] = [HunterKind::Killer, HunterKind::Star, HunterKind::Star];
/// Ends a lone game on a board whose hunters can never reach the player.
const LONE_LIMIT: u32 = 10_000;

pub(super) const RULES: ModeRules = ModeRules {
    aim: "Be the last one left",
    goal_counts: false,
    rounds_away: None,
    needs_spawn_spot: true,
    opening_shield: |player| player.shield_ends = Some(Round(player.full_shield())),
    lives: |_| Some(1),
    limit: |plan, players| {
        let lone = players == 1 && !plan.rules().practice;
        Some(if lone { LONE_LIMIT } else { race::usual_limit(plan) })
    },
    afterwards: &[reinforce],
    is_decided,
    score: |game, player| i64::from(player.tally.out_in.map_or(game.round().0, |out| out.0 - 1)),
    team_score: |scores, _| scores.iter().copied().max().unwrap_or(0),
    ..race::RULES
};

fn reinforce(game: &mut Match) {
    if game.round.0.is_multiple_of(ROUNDS_BETWEEN_ARRIVALS) && game.hunters.len() < MAX_HUNTERS {
        let arrival = (game.round.0 / ROUNDS_BETWEEN_ARRIVALS) as usize;
        let spot = game.dice.pick(game.board.spawns());
        game.spawn(ARRIVALS[arrival % ARRIVALS.len()], spot);
    }
}

fn is_decided(game: &Match) -> bool {
    match sides(game.players().iter().filter(|player| player.is_still_in())) {
        0 => true,
        1 => sides(game.players().iter()) > 1,
        _ => false,
    }
}

/// Counts teams, and players who have none.
fn sides<'a>(players: impl Iterator<Item = &'a Player>) -> u32 {
    let mut teams = 0u8;
    let mut loners = 0;
    for player in players {
        match player.entrant.team {
            Some(team) => teams |= 1 << team,
            None => loners += 1,
        }
    }
    teams.count_ones() + loners
}
