//! The champion's way of racing. It works out whom each hunter is after, weighs a catch by what it
//! would really cost from the last checkpoint, and drops its decoy when that saves the most.

use super::odds::{Ahead, CERTAIN, HORIZON, Odds};
use crate::{Command, Dir, KeySet, Match, PlayerId, Pos};

/// Values are in parts of a round.
const ROUND: u64 = CERTAIN as u64;
/// What a catch costs, in rounds, where it puts the bot out.
const RUIN: u32 = 500;
/// What the decoy must save before it is spent.
const WORTH_A_DECOY: u64 = ROUND / 5;
/// What the shield after a catch is worth, in rounds.
const WORTH_OF_A_SHIELD: u32 = 4;

/// The command for the next round of a race to an open X; `None` carries on.
pub(super) fn race(game: &Match, id: PlayerId) -> Option<Command> {
    let heading = game.player(id).heading();
    let mut outlook = Outlook::new(game, id, false);
    // The first of equally good ways wins, and straight on costs no command.
    let ways = heading.into_iter().chain(Dir::ALL).map(Some).chain([None]);
    let (rounds, best) = ways
        .filter_map(|way| Some((outlook.rounds_going(way)?, way)))
        .min_by_key(|&(rounds, _)| rounds)?;

    // Dropping the decoy takes the round's command, so the bot would carry straight on.
    let decoy_pays = || {
        let with_decoy = Outlook::new(game, id, true).rounds_going(heading);
        with_decoy.is_some_and(|with_decoy| with_decoy + WORTH_A_DECOY < rounds)
    };
    if game.has_decoy(id) && outlook.is_hunted && decoy_pays() {
        return Some(Command::Fire);
    }
    (best != heading).then_some(best.map_or(Command::Stop, Command::Go))
}

/// The rounds that a bot can expect to need for the rest of its lap.
struct Outlook<'a> {
    game: &'a Match,
    from: Pos,
    keys: KeySet,
    /// Whether any hunter is near enough to matter.
    is_hunted: bool,
    odds: Odds,
    safe_rounds: usize,
    /// The rest of the lap from the moment of a catch.
    after_a_catch: u64,
    known: Ahead<Option<u64>>,
}

impl<'a> Outlook<'a> {
    fn new(game: &'a Match, id: PlayerId, drops_decoy: bool) -> Self {
        let me = game.player(id);
        let from = me.figure.at;
        let matters = |at: Pos| at.distance(from) <= 2 * HORIZON as u32 && game.can_see(id, at);
        let hunters = game.hunters().iter().filter(|hunter| matters(hunter.figure.at));
        let hunters: Vec<_> = hunters.copied().collect();
        let lures = if hunters.is_empty() { Vec::new() } else { lures(game, id, drops_decoy) };

        let returns = game.mode().rounds_away.filter(|_| game.lives_left(id) != Some(1));
        let wait = returns.map_or(RUIN, |rounds| rounds.saturating_sub(WORTH_OF_A_SHIELD).max(1));
        let way_back = game.board().steps_to_go(game.track.return_cell(id, me), me.keys());
        let safe_rounds = match game.rules().practice {
            true => HORIZON,
            false => game.shield_left(id).unwrap_or(0) as usize,
        };
        Self {
            game,
            from,
            keys: me.keys(),
            is_hunted: !hunters.is_empty(),
            odds: Odds::new(game.board(), from, &hunters, &lures, game.rules().stars_hunt()),
            safe_rounds,
            after_a_catch: ROUND * u64::from(wait + way_back.unwrap_or(0)),
            known: Ahead::around(from),
        }
    }

    /// With `way` as the next move; `None` if that is into a wall.
    fn rounds_going(&mut self, way: Option<Dir>) -> Option<u64> {
        self.after_move(0, self.from, way)
    }

    fn after_move(&mut self, round: usize, from: Pos, way: Option<Dir>) -> Option<u64> {
        let board = self.game.board();
        let to = match way {
            Some(dir) if !board.is_open(from, dir) => return None,
            Some(dir) => board.through(from.step(dir)),
            None => from,
        };
        let steps = board.steps_to_go(to, self.keys)?;
        if steps == 0 {
            return Some(ROUND);
        }
        let is_exposed = round >= self.safe_rounds;
        let risk =
            u64::from(if is_exposed { self.odds.of_a_catch(round, from, way, to) } else { 0 });
        let unhindered = ROUND * u64::from(steps);
        // Past a key the way turns, and the next round's outlook will see to that.
        let is_new_key = board.keys_after(to, self.keys) != self.keys;
        let onward = if is_new_key { None } else { self.best_from(round + 1, to) };
        let onward = onward.unwrap_or(unhindered);
        // Breaks ties: of two equally good plans, the bot takes the one that nears the X sooner.
        let haste = u64::from(steps);
        Some(ROUND + haste + (risk * self.after_a_catch + (ROUND - risk) * onward) / ROUND)
    }

    /// `None` beyond the horizon.
    fn best_from(&mut self, round: usize, at: Pos) -> Option<u64> {
        if let Some(known) = *self.known.get(round, at)? {
            return Some(known);
        }
        let ways = Dir::ALL.map(Some).into_iter().chain([None]);
        let best = ways.filter_map(|way| self.after_move(round, at, way)).min();
        *self.known.get_mut(round, at)? = best;
        best
    }
}

/// What hunters will chase in each coming round, if every player in sight takes a shortest route.
fn lures(game: &Match, id: PlayerId, drops_decoy: bool) -> Vec<Vec<Pos>> {
    let from = game.player(id).figure.at;
    // Anyone farther off is farther than the bot is from every hunter that it heeds.
    let matters = |at: Pos| at.distance(from) <= 4 * HORIZON as u32 && game.can_see(id, at);
    let mut lures = vec![Vec::new(); HORIZON];
    let decoys = game.decoys().iter().map(|decoy| (decoy.owner, decoy.at));
    let own = drops_decoy.then(|| (id, game.player(id).figure.at));
    let decoys: Vec<_> = decoys.chain(own).filter(|&(_, at)| matters(at)).collect();
    for round in &mut lures {
        round.extend(decoys.iter().map(|&(_, at)| at));
    }
    for other in game.ids().filter(|&other| decoys.iter().all(|&(owner, _)| owner != other)) {
        let player = game.player(other);
        if !player.status.is_on_board() || !matters(player.figure.at) {
            continue;
        }
        let onward = |&at: &Pos| game.board().next_step(at, player.keys());
        let route = std::iter::successors(Some(player.figure.at), onward);
        let shielded = game.shield_left(other);
        for (round, at) in lures.iter_mut().zip(route).skip(shielded.unwrap_or(0) as usize) {
            round.push(at);
        }
    }
    lures
}
