//! Where a player's own figure is drawn, and which round each of their keys is for.

use escape_protocol::{Ack, Command, Dir, Figure, KeyPress};

use crate::{Clock, MAX_LEAD, MAX_QUEUED, Ms, Sighting};

/// A turn that has been sent, and that the server has not yet played.
#[derive(Clone, Copy, Debug)]
struct Turn {
    command: Command,
    serial: u8,
    /// The round that it was sent for.
    named: u32,
    /// The round that it is expected in, which is later if it has missed that one.
    round: u32,
    /// Whether it was pressed a cell early, and kept for the opening.
    is_kept: bool,
}

/// One player's figure, a little ahead of what the server has said.
#[derive(Clone, Debug, Default)]
pub struct Steering {
    pub clock: Clock,
    told: Sighting,
    /// The round that the figure is drawn after.
    shown: u32,
    /// In the order of their rounds.
    turns: Vec<Turn>,
}

impl Steering {
    /// Starts again from what the server says, which corrects any wrong guess at once.
    pub fn see(&mut self, sighting: Sighting, ack: Option<Ack>, now: Ms) {
        let Sighting { round, tick_ms, ticking, .. } = sighting;
        self.clock.hear_round(round, tick_ms, ticking, ack, now);
        if sighting.figure.is_none() || round < self.told.round {
            self.turns.clear();
        }
        if let Some(ack) = ack {
            self.turns.retain(|turn| (turn.serial.wrapping_sub(ack.serial) as i8) > 0);
        }
        // A turn that the server never took gets no ack.
        self.turns.retain(|turn| round.saturating_sub(turn.named) < MAX_LEAD);
        let mut last = round;
        for turn in &mut self.turns {
            last = turn.round.max(last.saturating_add(1));
            turn.round = last;
        }
        self.told = sighting;
        self.advance(now);
    }

    /// For a new connection or room, where nothing that was sent will be answered.
    pub fn reset(&mut self) {
        self.clock.reset();
        self.turns.clear();
    }

    /// Moves the figure on to where it belongs now. A key acts where this last left it, so draw
    /// after calling it.
    pub fn advance(&mut self, now: Ms) {
        let round = self.clock.round_at(now);
        // A lead that has just shrunk must not make the figure step back.
        self.shown = if self.clock.is_running() { self.shown.max(round) } else { round };
    }

    /// When to [`Self::advance`] next; `None` if there is no need until more has been heard.
    pub fn next_step(&self) -> Option<Ms> {
        self.told.figure?;
        self.clock.time_of(self.shown.checked_add(1)?)
    }

    /// The round that the figure is drawn after.
    pub fn round(&self) -> u32 {
        self.shown
    }

    /// Whether a turn has missed its round and is still on its way, so that the figure has jumped.
    pub fn is_held_up(&self) -> bool {
        self.turns.iter().any(|turn| turn.named <= self.told.round)
    }

    /// Where to draw the player; `None` while they are off the board.
    pub fn figure(&self) -> Option<Figure> {
        self.figure_after(self.shown)
    }

    /// The way that the player has last asked to go, or is going; `None` is stopped.
    pub fn heading(&self) -> Option<Dir> {
        match self.turns.last().filter(|turn| turn.round > self.shown) {
            Some(Turn { command: Command::Go(dir), .. }) => Some(*dir),
            Some(_) => None,
            None => self.figure()?.heading(),
        }
    }

    fn figure_after(&self, round: u32) -> Option<Figure> {
        let mut figure = self.told.figure?;
        let mut is_moving = figure.stepped;
        for played in self.told.round..round {
            match self.turns.iter().find(|turn| turn.round == played + 1) {
                Some(Turn { command: Command::Go(dir), .. }) => {
                    figure.dir = *dir;
                    is_moving = true;
                }
                Some(_) => is_moving = false,
                None => {}
            }
            figure = self.stepped(figure, is_moving);
        }
        Some(figure)
    }

    fn stepped(&self, mut figure: Figure, is_moving: bool) -> Figure {
        let Sighting { board, stunned, open_goal, .. } = &self.told;
        let is_home = open_goal.is_some_and(|goal| figure.at.reaches(goal));
        figure.stepped = false;
        if is_moving && !stunned && !is_home {
            figure.step_through(|at, dir| board.is_open(at, dir), &board.portals);
        }
        figure
    }

    /// What to send for a key. `None` off the board, and for one that would change nothing, so that
    /// a held key builds no backlog.
    pub fn press(&mut self, command: Command, now: Ms) -> Option<KeyPress> {
        self.told.figure?;
        let seen = self.round_seen(now);
        if !command.steers() {
            // A shot moves nobody, and only the server knows where a warp leads.
            return Some(self.clock.stamp(command, seen.saturating_add(1), now));
        }
        let (named, is_kept) = if self.told.ticking {
            self.round_for(command, seen)?
        } else {
            (seen.saturating_add(1), false)
        };
        let press = self.clock.stamp(command, named, now);
        // As on the server, a turn replaces any that wait for its round or a later one.
        self.turns.retain(|turn| turn.round < named);
        let round = named.max(self.told.round.saturating_add(1));
        self.turns.push(Turn { command, serial: press.serial, named, round, is_kept });
        Some(press)
    }

    /// The round that was on the screen when a key that has just come was pressed.
    fn round_seen(&self, now: Ms) -> u32 {
        match self.clock.screen.usual() {
            Some(delay) => self.clock.round_at(now - delay).min(self.shown),
            None => self.shown,
        }
    }

    /// The round for a turn, and whether that is because it came a cell early.
    fn round_for(&self, command: Command, seen: u32) -> Option<(u32, bool)> {
        let next = seen.checked_add(1)?;
        let furthest = seen.checked_add(MAX_QUEUED)?;
        let round = match self.turns.last().filter(|turn| turn.round > seen) {
            Some(last) if last.command == command => return None,
            // The player has changed their mind before the opening.
            Some(last) if last.is_kept && last.round > next => last.round - 1,
            // When the queue is full, the latest wish counts for more than the one before.
            Some(last) => last.round.saturating_add(1).min(furthest),
            None if !self.told.stunned && command == doing(self.figure_after(seen)?) => {
                return None;
            }
            None => next,
        };
        let is_kept = round < furthest && self.is_early(command, self.figure_after(round - 1)?);
        Some((round + u32::from(is_kept), is_kept))
    }

    /// Whether `command` points into a wall, and the next cell has the opening.
    fn is_early(&self, command: Command, figure: Figure) -> bool {
        let Command::Go(dir) = command else { return false };
        let board = &self.told.board;
        !board.is_open(figure.at, dir)
            && board.is_open(self.stepped(figure, figure.stepped).at, dir)
    }
}

/// The command that would change nothing.
fn doing(figure: Figure) -> Command {
    figure.heading().map_or(Command::Stop, Command::Go)
}
