//! A modelled person: one who knows the way, sees the board late, and fumbles keys.
//!
//! The model is set so that a class does as badly on the classic script as a real one is expected
//! to. Tune the rules and the boards against it, and leave it alone.

use std::collections::VecDeque;

use escape_game::{
    Board, Command, Dice, Dir, Figure, HunterKind, KeySet, Match, PlayerId, Pos, Status,
};

/// How near a killer comes before a person thinks of their decoy.
const DECOY_RANGE: u32 = 7;

#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// Rounds between something happening and a key that answers it.
    delay: usize,
    /// Per cent of keys that come a round late.
    late: u32,
    /// Per cent of keys that are the wrong one.
    wrong: u32,
}

/// Weakest first.
pub(super) const SKILLS: [Skill; 3] = [
    Skill { delay: 3, late: 25, wrong: 6 },
    Skill { delay: 2, late: 15, wrong: 3 },
    Skill { delay: 1, late: 5, wrong: 1 },
];

/// What a screen shows a person in one round.
#[derive(Clone)]
pub(super) struct Sight {
    pub(super) status: Status,
    pub(super) at: Pos,
    pub(super) heading: Option<Dir>,
    pub(super) keys: KeySet,
    pub(super) hunters: Vec<Figure>,
    /// Whether they have a decoy, and a killer is near enough to think of it.
    calls_for_decoy: bool,
}

impl Sight {
    pub(super) fn of(game: &Match, id: PlayerId) -> Self {
        let me = game.player(id);
        let hunters = game.hunters().iter();
        let seen =
            hunters.clone().filter(|hunter| !hunter.away && game.can_see(id, hunter.figure.at));
        let mut killers = hunters.filter(|hunter| hunter.kind == HunterKind::Killer);
        Self {
            status: me.status,
            at: me.figure.at,
            heading: me.heading(),
            keys: me.keys(),
            hunters: seen.map(|hunter| hunter.figure).collect(),
            calls_for_decoy: game.has_decoy(id)
                && me.status == Status::Racing
                && killers.any(|killer| killer.figure.at.distance(me.figure.at) <= DECOY_RANGE),
        }
    }
}

/// What a person saw in one round, and what they meant to do next.
struct Memory {
    sight: Sight,
    meant: Option<Command>,
}

pub(super) struct Person {
    pub(super) id: PlayerId,
    skill: Skill,
    uses_decoy: bool,
    dice: Dice,
    /// Oldest first. A person acts on the oldest.
    memories: VecDeque<Memory>,
    /// Keys on their way to the game, which takes one a round.
    pressed: VecDeque<Option<Command>>,
}

/// Where a figure is after one more round, if it does not turn.
fn ahead(board: &Board, at: Pos, dir: Dir) -> (Pos, Dir) {
    let mut ways = [dir, dir.reverse()].into_iter().map(|dir| (at.step(dir), dir));
    ways.find(|&(next, _)| !board.is_wall(next)).unwrap_or((at, dir))
}

impl Person {
    pub(super) fn new(id: PlayerId, skill: Skill, uses_decoy: bool, seed: u64) -> Self {
        let dice = Dice::new(seed << 8 | u64::from(id.0));
        Self { id, skill, uses_decoy, dice, memories: VecDeque::new(), pressed: VecDeque::new() }
    }

    pub(super) fn decide(&mut self, game: &Match) -> Option<Command> {
        self.react(game.board(), Sight::of(game, self.id))
    }

    /// The key that they press while this round is on their screen.
    pub(super) fn react(&mut self, board: &Board, sight: Sight) -> Option<Command> {
        if !sight.status.is_on_board() {
            self.memories.clear();
            self.pressed.clear();
            return None;
        }
        let decoy = (self.uses_decoy && sight.calls_for_decoy).then_some(Command::Fire);
        let is_exposed = sight.status == Status::Racing;
        self.memories.push_back(Memory { sight, meant: None });
        if self.memories.len() > self.skill.delay {
            let meant = self.steer(board, is_exposed).or(decoy);
            self.memories.back_mut()?.meant = meant;
            self.memories.pop_front();
            if let Some(command) = meant {
                self.press(command);
            }
        }
        self.pressed.pop_front().flatten()
    }

    fn press(&mut self, mut command: Command) {
        if self.dice.below(100) < self.skill.wrong {
            command = Command::Go(self.dice.pick(&Dir::ALL));
        }
        if self.dice.below(100) < self.skill.late && self.pressed.is_empty() {
            self.pressed.push_back(None);
        }
        self.pressed.push_back(Some(command));
    }

    /// Works out where everything is now from what was seen a moment ago, trusting that their own
    /// keys went as they meant and that no hunter has turned. Then takes the shortest way that no
    /// hunter is about to step into, straight on if that is as good as any.
    fn steer(&mut self, board: &Board, is_exposed: bool) -> Option<Command> {
        let seen = &self.memories.front()?.sight;
        let Sight { mut at, mut heading, mut keys, .. } = *seen;
        let mut hunters: Vec<_> =
            seen.hunters.iter().map(|hunter| (hunter.at, hunter.dir)).collect();
        for memory in self.memories.iter().take(self.skill.delay) {
            if let Some(Command::Go(dir)) = memory.meant {
                heading = Some(dir);
            }
            if let Some((next, dir)) = heading.map(|dir| ahead(board, at, dir)) {
                at = board.through(next);
                heading = Some(dir);
                keys = board.keys_after(at, keys);
            }
            for hunter in hunters.iter_mut() {
                *hunter = ahead(board, hunter.0, hunter.1);
            }
        }

        let is_threatened = |cell: Pos| {
            let meets = |&(hunter, dir): &(Pos, Dir)| {
                let (next, _) = ahead(board, hunter, dir);
                next == cell || (hunter == cell && next == at)
            };
            is_exposed && hunters.iter().any(meets)
        };
        let first = self.dice.below(4) as usize;
        let ways = (0..4).map(|turns| Dir::ALL[(first + turns) % 4]);
        let best = ways.filter(|&dir| !board.is_wall(at.step(dir))).min_by_key(|&dir| {
            let cell = board.through(at.step(dir));
            (is_threatened(cell), board.steps_to_go(cell, keys), Some(dir) != heading)
        })?;
        (Some(best) != heading).then_some(Command::Go(best))
    }
}
