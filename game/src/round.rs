//! One round: choose, step, judge. Each is a pass over all figures, so no result depends on who
//! joined first.

use crate::{
    Board, Command, Dice, Dir, Event, Figure, Hunter, HunterKind, Match, PlayerId, Pos, StarRule,
    State,
};

const ROUNDS_AWAY: u32 = 14;
pub(crate) const SHIELD_ROUNDS: u32 = 10;
const OCCUPIED: u8 = 1 << 4;

/// One pass of a round.
pub(crate) type Stage = fn(&mut Match);

/// Buffers kept between rounds, so that a round allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    targets: Vec<Pos>,
    nearest: Vec<Pos>,
    /// For each cell, [`OCCUPIED`] by a hunter and a bit for each direction that one arrived in.
    /// It makes judging cost players + hunters, not players × hunters.
    hunted: Vec<u8>,
}

impl Match {
    pub(crate) fn command(&mut self, id: PlayerId, command: Command) {
        let player = &mut self.players[id.index()];
        if !player.state.is_on_board() {
            return;
        }
        let sets_out = match command {
            Command::Stop => return player.moving = false,
            Command::Go(dir) => {
                (player.figure.dir, player.moving) = (dir, true);
                true
            }
            Command::Fire => self.fire(id),
            Command::Warp => self.warp(id),
        };
        if !sets_out {
            return;
        }
        let player = &mut self.players[id.index()];
        let shield = SHIELD_ROUNDS + u32::from(player.entrant.extra_shield);
        player.shield_ends.get_or_insert(self.round.after(shield));
    }

    pub(crate) fn play_round(&mut self) {
        const PLAIN: &[Stage] = &[
            Match::lower_shields,
            Match::turn_hunters,
            Match::step_figures,
            Match::judge,
            Match::bring_back,
        ];
        let stages = if self.settings().blaster { crate::blaster::STAGES } else { PLAIN };
        stages.iter().for_each(|stage| stage(self));
    }

    pub(crate) fn lower_shields(&mut self) {
        for player in &mut self.players {
            if player.state == State::Shielded && player.shield_ends == Some(self.round) {
                player.state = State::Racing;
            }
        }
    }

    pub(crate) fn turn_hunters(&mut self) {
        let star_rule = self.settings().star_rule;
        let (scratch, dice) = (&mut self.scratch, &mut self.dice);
        let racing = self.players.iter().filter(|player| player.state == State::Racing);
        scratch.targets.clear();
        scratch.targets.extend(racing.map(|player| player.figure.at));
        for Hunter { kind, figure, .. } in &mut self.hunters {
            let (chances, hunts) = match kind {
                HunterKind::Star => (10, star_rule == StarRule::Hunt),
                HunterKind::Killer => (2, true),
            };
            if !dice.one_in(chances) {
                continue;
            }
            let target = if hunts { scratch.target(figure.at, dice) } else { None };
            figure.dir = match (*kind, target) {
                (_, None) => either_side(figure.dir, dice),
                (HunterKind::Star, Some(target)) => nearer_side(*figure, target, dice),
                (HunterKind::Killer, Some(target)) => aim(figure.at, target, dice),
            };
        }
    }

    pub(crate) fn step_figures(&mut self) {
        let board = &*self.board;
        for player in &mut self.players {
            player.figure.stepped = false;
            if player.moving && !player.gunnery.stunned {
                player.figure.step(board);
                if player.figure.stepped {
                    player.steps += 1;
                    player.figure.at = board.through(player.figure.at);
                }
            }
        }
        // Those that are away walk on unseen, which is cheaper than asking each.
        self.hunters.iter_mut().for_each(|hunter| hunter.figure.step(board));
    }

    pub(crate) fn judge(&mut self) {
        let (goal_counts, harmless) = (self.goal_is_open(), self.settings().practice);
        let threats = if harmless { 0 } else { self.hunters.len() };
        self.scratch.mark(&self.board, &self.hunters[..threats]);
        for id in self.ids() {
            let player = self.player(id);
            if !player.state.is_on_board() {
                continue;
            }
            let exposed = player.state == State::Racing && !player.immortal && !harmless;
            if goal_counts && player.figure.at.distance(self.board.goal()) <= 1 {
                self.finish(id);
            } else if exposed && self.scratch.meets_hunter(&self.board, player.figure) {
                self.strike(id, 1);
            }
        }
        self.scratch.unmark(&self.board, &self.hunters[..threats]);
    }

    fn finish(&mut self, id: PlayerId) {
        let returns = self.rules().finishers_return.then(|| self.round.after(1));
        let player = &mut self.players[id.index()];
        player.count_finish(self.round, self.board.shortest());
        player.leave_board(State::Finished, returns);
        self.events.push(Event::Finish { player: id, at: player.figure.at });
    }

    pub(crate) fn catch(&mut self, id: PlayerId) {
        let player = &mut self.players[id.index()];
        player.tally.caught += 1;
        player.leave_board(State::Caught, Some(self.round.after(ROUNDS_AWAY)));
        self.events.push(Event::Caught { player: id, at: player.figure.at });
        if !self.rules().caught_return || self.lives_left(id) == Some(0) {
            self.put_out(id);
        }
    }

    /// `None` is unlimited.
    pub fn lives_left(&self, id: PlayerId) -> Option<u32> {
        let player = self.player(id);
        let gained = u32::from(player.entrant.extra_lives) + player.gunnery.repairs;
        Some(self.plan.lives()?.saturating_add(gained).saturating_sub(player.tally.caught))
    }

    pub(crate) fn bring_back(&mut self) {
        for (id, player) in (0..).map(PlayerId).zip(&mut self.players) {
            if player.returns == Some(self.round) {
                player.put_on_start(self.board.start());
                self.events.push(Event::Return { player: id });
            }
        }
    }
}

impl Scratch {
    /// Where the nearest racing player is. Ties are sorted by cell before the dice pick one, so
    /// that the order of the players cannot matter.
    fn target(&mut self, from: Pos, dice: &mut Dice) -> Option<Pos> {
        let mut best = u32::MAX;
        self.nearest.clear();
        for &at in &self.targets {
            let distance = from.distance(at);
            if distance < best {
                best = distance;
                self.nearest.clear();
            }
            if distance == best {
                self.nearest.push(at);
            }
        }
        if self.nearest.len() < 2 {
            return self.nearest.first().copied();
        }
        self.nearest.sort_unstable();
        Some(dice.pick(&self.nearest))
    }

    fn mark(&mut self, board: &Board, hunters: &[Hunter]) {
        self.hunted.resize(board.cells(), 0);
        for Hunter { figure, .. } in hunters.iter().filter(|hunter| !hunter.away) {
            let arrival = if figure.stepped { figure.dir.bit() } else { 0 };
            self.hunted[board.index(figure.at)] |= OCCUPIED | arrival;
        }
    }

    fn unmark(&mut self, board: &Board, hunters: &[Hunter]) {
        hunters.iter().for_each(|hunter| self.hunted[board.index(hunter.figure.at)] = 0);
    }

    fn meets_hunter(&self, board: &Board, player: Figure) -> bool {
        let back = player.dir.reverse();
        let swapped =
            || self.hunted[board.index(board.through(player.at).step(back))] & back.bit() != 0;
        self.hunted[board.index(player.at)] != 0 || (player.stepped && swapped())
    }
}

fn either_side(dir: Dir, dice: &mut Dice) -> Dir {
    if dice.one_in(2) { dir.left() } else { dir.right() }
}

fn nearer_side(star: Figure, target: Pos, dice: &mut Dice) -> Dir {
    let distance = |dir| star.at.step(dir).distance(target);
    match distance(star.dir.left()).cmp(&distance(star.dir.right())) {
        std::cmp::Ordering::Less => star.dir.left(),
        std::cmp::Ordering::Greater => star.dir.right(),
        std::cmp::Ordering::Equal => either_side(star.dir, dice),
    }
}

fn aim(from: Pos, target: Pos, dice: &mut Dice) -> Dir {
    match dice.one_in(2) {
        true if target.row < from.row => Dir::N,
        true => Dir::S,
        false if target.col < from.col => Dir::W,
        false => Dir::E,
    }
}
