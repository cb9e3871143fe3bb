//! Where hunters will probably be over the next few rounds, and the cheapest way between them.

use crate::{Board, Dir, Figure, HunterKind, KeySet, Match, PlayerId, Pos, Status, ThingKind};

/// Costs are in hundredths of a round, and risks in per cent.
pub(super) const ROUND: u32 = 100;
/// The rounds away that a bot reckons with where a catch puts it out.
const FOR_GOOD: u32 = 14;
const IMPOSSIBLE: u32 = u32::MAX / 2;

/// One cell in one coming round.
#[derive(Clone, Copy, Default)]
struct Moment {
    risk: u32,
    /// The directions in which hunters leave the cell during the round.
    departures: u8,
    /// The cost from here on, once worked out.
    onward: Option<u32>,
}

pub(super) struct Forecast<'a> {
    board: &'a Board,
    from: Pos,
    keys: KeySet,
    rounds: usize,
    /// Empty when no hunter is near.
    moments: Vec<Moment>,
    /// Coming rounds that the shield covers.
    safe_rounds: usize,
    /// Rounds that a catch would cost.
    stake: u32,
    seeks_goal: bool,
    /// A boss to line up with.
    quarry: Option<Pos>,
}

/// The rounds that a catch would cost: the time away, and the way back to here.
pub(super) fn stake(game: &Match, id: PlayerId) -> u32 {
    let me = game.player(id);
    let to_go = |from| game.board().steps_to_go(from, me.keys()).unwrap_or(0);
    let way_back = to_go(game.track.return_cell(id, me)).max(1).saturating_sub(to_go(me.figure.at));
    game.mode().rounds_away.unwrap_or(FOR_GOOD) + way_back
}

impl<'a> Forecast<'a> {
    pub(super) fn new(game: &'a Match, id: PlayerId, rounds: usize) -> Self {
        let me = game.player(id);
        let from = me.figure.at;
        let safe_rounds = match (me.status, me.shield_ends) {
            (Status::Shielded, Some(ends)) => ends.0.saturating_sub(game.round().0 + 1) as usize,
            (Status::Shielded, None) => rounds,
            (
                Status::Waiting | Status::Racing | Status::Caught | Status::Finished | Status::Out,
                _,
            ) => 0,
        };
        let mut forecast = Self {
            board: game.board(),
            from,
            keys: me.keys(),
            rounds,
            moments: Vec::new(),
            safe_rounds,
            stake: stake(game, id),
            seeks_goal: game.goal_is_open(),
            quarry: game.guardian().map(|boss| boss.figure.at),
        };
        if !game.rules().practice && safe_rounds < rounds {
            let noticed = |at: Pos, speed: u32| {
                at.distance(from) <= (1 + speed) * rounds as u32 && game.can_see(id, at)
            };
            for hunter in
                game.hunters().iter().filter(|hunter| !hunter.away && noticed(hunter.figure.at, 1))
            {
                forecast.expect(hunter.kind, hunter.figure);
            }
            for thing in game.things().iter().filter(|thing| noticed(thing.figure.at, 2)) {
                if thing.kind == ThingKind::Shell {
                    forecast.expect_shell(thing.figure);
                } else if thing.kind.is_foe() {
                    forecast.expect_foe(thing.figure);
                }
            }
        }
        forecast
    }

    pub(super) fn is_calm(&self) -> bool {
        self.moments.is_empty()
    }

    /// A hunter most likely goes straight on, and may be anywhere beside that line.
    fn expect(&mut self, kind: HunterKind, mut hunter: Figure) {
        let (keeps_course, swerves) = match kind {
            HunterKind::Star => (90, 10),
            HunterKind::Killer => (65, 45),
        };
        let board = self.board;
        let mut likelihood = 100;
        for round in 1..=self.rounds {
            let before = hunter.at;
            board.step(&mut hunter);
            for beside in board.neighbours(before).filter(|&at| at != hunter.at) {
                self.fear(round, beside, likelihood * swerves / 200);
            }
            likelihood = likelihood * keeps_course / 100;
            self.fear(round, hunter.at, likelihood);
            if let Some(moment) = self.moment(round, before) {
                let may_swerve = kind == HunterKind::Killer && round == 1;
                moment.departures |= if may_swerve { 0b1111 } else { hunter.dir.bit() };
            }
        }
    }

    /// Rocks, gunners and bosses are slow, and mostly still where they are.
    fn expect_foe(&mut self, foe: Figure) {
        for round in 1..=self.rounds {
            self.fear(round, foe.at, 90);
            for beside in self.board.neighbours(foe.at) {
                self.fear(round, beside, 45);
            }
        }
    }

    /// A shell flies two cells before anyone steps, so it hits those who stood there a round ago.
    fn expect_shell(&mut self, Figure { mut at, dir, .. }: Figure) {
        for cells in 1..=2 * self.rounds + 2 {
            if !self.board.is_open(at, dir) {
                return;
            }
            at = at.step(dir);
            let round = cells.div_ceil(2);
            let rests_here = cells % 2 == 0;
            let rounds = [Some(round - 1), rests_here.then_some(round)];
            for round in rounds.into_iter().flatten().filter(|&round| round > 0) {
                self.fear(round, at, 100);
            }
        }
    }

    fn fear(&mut self, round: usize, at: Pos, risk: u32) {
        self.moments.resize((2 * self.rounds + 1).pow(2) * self.rounds, Moment::default());
        if let Some(moment) = self.moment(round, at) {
            moment.risk += risk;
        }
    }

    fn moment(&mut self, round: usize, at: Pos) -> Option<&mut Moment> {
        let reach = self.rounds as i16;
        let side = 2 * self.rounds + 1;
        let row = (at.row - self.from.row + reach) as usize;
        let col = (at.col - self.from.col + reach) as usize;
        let index = (row < side && col < side).then(|| ((round - 1) * side + row) * side + col)?;
        self.moments.get_mut(index)
    }

    /// The cost of going `way` now (`None` is standing still) and playing well afterwards.
    pub(super) fn cost_of(&mut self, way: Option<Dir>) -> u32 {
        self.cost(1, self.from, way)
    }

    fn cost(&mut self, round: usize, from: Pos, way: Option<Dir>) -> u32 {
        if way.is_some_and(|dir| !self.board.is_open(from, dir)) {
            return IMPOSSIBLE;
        }
        let at = way.map_or(from, |dir| self.board.through(from.step(dir)));
        let steps_left = if self.seeks_goal { self.board.steps_to_go(at, self.keys) } else { None };
        if steps_left == Some(0) {
            return 0;
        }
        // Every round's distance counts a little, so that a bot never puts off setting out.
        let off_line = |boss: Pos| {
            let aside = u32::from(boss.row.abs_diff(at.row).min(boss.col.abs_diff(at.col)));
            aside
                + at.distance(boss).abs_diff(7) / 2
                + 3 * u32::from(!self.board.is_in_sight(at, boss))
        };
        let stranded = self.seeks_goal.then_some(1000);
        let distance = steps_left.or(self.quarry.map(off_line)).or(stranded).unwrap_or(0);
        let hemmed_in = if self.seeks_goal { 0 } else { 4 - self.board.neighbours(at).count() };
        let at_the_end = distance * ROUND + hemmed_in as u32 * ROUND / 10;
        let Some(&mut moment) = self.moment(round, at) else { return at_the_end };

        let head_on = way.is_some_and(|dir| moment.departures & dir.reverse().bit() != 0);
        let risk = (moment.risk + if head_on { 70 } else { 0 }).min(100);
        let danger = if round > self.safe_rounds { risk * self.stake / round as u32 } else { 0 };
        let onward = match moment.onward {
            Some(known) => known,
            None if round == self.rounds => at_the_end,
            None => {
                let ways = Dir::ALL.map(Some).into_iter().chain([None]);
                ways.map(|way| self.cost(round + 1, at, way)).min().unwrap_or(IMPOSSIBLE)
            }
        };
        if let Some(moment) = self.moment(round, at) {
            moment.onward = Some(onward);
        }
        danger + distance + onward
    }
}
