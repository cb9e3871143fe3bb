//! One round: choose, step, judge. Each is a pass over all figures, so no result depends on who
//! joined first.

use crate::{Catcher, Command, Event, Match, PlayerId, Status};

pub(crate) const SHIELD_ROUNDS: u32 = 10;

/// One pass of a round.
pub(crate) type Pass = fn(&mut Match);

/// What the players carry: nothing, decoys or blasters. Each brings its own passes.
pub(crate) struct Kit {
    pub(crate) passes: &'static [Pass],
    /// Prepares a fresh board.
    pub(crate) furnish: Pass,
    /// Obeys [`Command::Fire`], and says whether it did anything.
    pub(crate) fire: fn(&mut Match, PlayerId) -> bool,
    /// The same for [`Command::Warp`].
    pub(crate) warp: fn(&mut Match, PlayerId) -> bool,
}

pub(crate) const PLAIN_KIT: Kit = Kit {
    passes: &[
        Match::lower_shields,
        Match::find_targets,
        Match::turn_hunters,
        Match::step_figures,
        Match::take_keys,
        Match::judge,
        Match::bring_back,
    ],
    furnish: |_| {},
    fire: |_, _| false,
    warp: |_, _| false,
};

impl Match {
    pub(crate) fn command(&mut self, id: PlayerId, command: Command) {
        let player = &mut self.players[id.index()];
        if !player.status.is_on_board() {
            return;
        }
        let sets_out = match command {
            Command::Stop => {
                player.moving = false;
                false
            }
            Command::Go(dir) => {
                player.figure.dir = dir;
                player.moving = true;
                true
            }
            Command::Fire => (self.rules().kit().fire)(self, id),
            Command::Warp => (self.rules().kit().warp)(self, id),
        };
        if sets_out {
            let player = &mut self.players[id.index()];
            player.has_acted = true;
            player.shield_ends.get_or_insert(self.round.after(player.full_shield()));
        }
    }

    pub(crate) fn lower_shields(&mut self) {
        for player in &mut self.players {
            if player.status == Status::Shielded && player.shield_ends == Some(self.round) {
                player.status = Status::Racing;
            }
        }
    }

    /// The coming rounds in which a shielded player is safe. It starts to run down with their
    /// first move.
    pub fn shield_left(&self, id: PlayerId) -> Option<u32> {
        let player = self.player(id);
        (player.status == Status::Shielded).then(|| match player.shield_ends {
            Some(ends) => ends.0.saturating_sub(self.round.0 + 1),
            None => player.full_shield(),
        })
    }

    pub(crate) fn step_figures(&mut self) {
        let board = &*self.board;
        for player in &mut self.players {
            player.figure.stepped = false;
            if player.moving && !player.gunnery.stunned {
                player.figure.step_through(|at, dir| board.is_open(at, dir), board.portals());
                player.steps += u64::from(player.figure.stepped);
            }
        }
        // Those that are away walk on unseen, which is cheaper than asking each.
        for hunter in &mut self.hunters {
            board.step(&mut hunter.figure);
        }
    }

    /// Whether the X counts at all just now. An encounter's boss seals it while it lives.
    pub fn goal_is_open(&self) -> bool {
        self.mode().goal_counts && self.guardian().is_none()
    }

    pub(crate) fn judge(&mut self) {
        let goal_is_open = self.goal_is_open();
        let threats = if self.rules().practice { 0 } else { self.hunters.len() };
        self.scratch.mark(&self.board, &self.hunters[..threats]);
        for id in self.ids() {
            let player = self.player(id);
            if !player.status.is_on_board() {
                continue;
            }
            let at_goal = player.figure.at.reaches(self.board.goal());
            if at_goal && goal_is_open && self.board.opens_to(player.keys()) {
                self.finish(id);
            } else if self.is_exposed(id) && self.scratch.meets_hunter(&self.board, player.figure) {
                let hunter = self.hunter_met(player.figure);
                self.strike(id, hunter.into());
            }
        }
        self.scratch.unmark(&self.board, &self.hunters[..threats]);
    }

    /// Whether anything can harm the player just now.
    pub(crate) fn is_exposed(&self, id: PlayerId) -> bool {
        let player = self.player(id);
        player.status == Status::Racing && !player.immortal && !self.rules().practice
    }

    fn finish(&mut self, id: PlayerId) {
        let returns = self.mode().has_laps.then(|| self.round.after(1));
        let player = &mut self.players[id.index()];
        player.count_finish(self.round, self.track.lap_length());
        player.leave_board(Status::Finished, returns);
        if returns.is_some() {
            player.begin_lap();
        }
        self.events.push(Event::Finish { player: id, at: player.figure.at });
    }

    /// Something harmful has met an exposed player.
    pub(crate) fn strike(&mut self, id: PlayerId, by: Catcher) {
        (self.rules().combat().strike)(self, id, by);
    }

    pub(crate) fn catch(&mut self, id: PlayerId, by: Catcher) {
        let rounds_away = self.mode().rounds_away;
        let player = &mut self.players[id.index()];
        player.tally.caught += 1;
        player.caught_by = Some(by);
        player.leave_board(Status::Caught, rounds_away.map(|rounds| self.round.after(rounds)));
        self.events.push(Event::Caught { player: id, at: player.figure.at });
        if rounds_away.is_none() || self.lives_left(id) == Some(0) {
            self.put_out(id);
        }
    }

    /// The catches that would put a player out; `None` is unlimited.
    pub fn lives_left(&self, id: PlayerId) -> Option<u32> {
        let player = self.player(id);
        let gained = u32::from(player.entrant.extra_lives) + player.gunnery.repairs;
        Some(self.plan.lives()?.saturating_add(gained).saturating_sub(player.tally.caught))
    }

    pub(crate) fn bring_back(&mut self) {
        for (id, player) in (0..).map(PlayerId).zip(&mut self.players) {
            if player.returns == Some(self.round) {
                player.put_on(self.track.return_cell(id, player));
                self.events.push(Event::Return { player: id });
            }
        }
    }
}
