//! The server's half: one player's commands, each held until its round.

use std::time::{Duration, Instant};

use escape_protocol::{Ack, Command, KeyPress};
use smallvec::{SmallVec, smallvec};

use crate::{MAX_LEAD, MAX_QUEUED, Ms};

/// No client of ours names a round further ahead.
const MAX_AHEAD: u32 = MAX_LEAD + MAX_QUEUED;

/// The round that a match plays next, as of the moment when a command came.
#[derive(Clone, Copy, Debug)]
pub struct NextRound {
    pub round: u32,
    /// How long until it was due, and the length of a round. `None` while rounds do not come by
    /// the clock.
    pub timing: Option<(Ms, Ms)>,
}

impl NextRound {
    /// For a round that is `due`, with more to follow every `tick`, and a command that `came` then.
    pub fn at(round: u32, due: Instant, tick: Duration, came: Instant) -> Self {
        let ms = |time: Duration| time.as_millis() as Ms;
        let due_in =
            ms(due.saturating_duration_since(came)) - ms(came.saturating_duration_since(due));
        Self { round, timing: Some((due_in, ms(tick))) }
    }

    /// For a round that waits for a countdown, the end of a pause, or a key.
    pub fn untimed(round: u32) -> Self {
        Self { round, timing: None }
    }
    /// How long before `round` the command came. Whether it is late goes by the rounds that have
    /// been played, since one is often played a moment after it is due.
    fn spare(self, round: u32) -> Option<Ms> {
        let (due_in, tick) = self.timing?;
        let spare = due_in + (Ms::from(round) - Ms::from(self.round)) * tick;
        Some(if round < self.round { spare.min(-1) } else { spare.max(0) })
    }
}

#[derive(Clone, Copy, Debug)]
struct Held {
    command: Command,
    round: u32,
    ack: Option<Ack>,
}

/// The rules take one command a round. A turn keeps the round that it names, and a shot waits for a
/// round with no turn. A warp goes first, since it leaves the cell that the turn was meant for.
#[derive(Clone, Debug, Default)]
pub struct CommandQueue {
    /// In the order that they came.
    held: SmallVec<[Held; 2]>,
    ack: Option<Ack>,
}

impl CommandQueue {
    /// Holds a key press, unless it is too far ahead. For a turn that was timed, says whether it
    /// was late.
    pub fn press(&mut self, press: KeyPress, next: NextRound) -> Option<bool> {
        let KeyPress { command, round, serial, .. } = press;
        if round.saturating_sub(next.round) >= MAX_AHEAD {
            return None;
        }
        if !command.steers() {
            if self.held.iter().all(|held| held.command != command) {
                self.held.push(Held { command, round, ack: None });
            }
            return None;
        }
        self.held.retain(|held| !held.command.steers() || held.round < round);
        let ack = Ack::new(serial, next.spare(round));
        self.held.push(Held { command, round, ack: Some(ack) });

        // After a long stall, only the latest wishes still mean anything.
        let is_due = |held: &Held| held.command.steers() && held.round <= next.round;
        if self.held.iter().filter(|held| is_due(held)).count() > MAX_QUEUED as usize {
            self.held.remove(self.held.iter().position(is_due)?);
        }
        next.timing.filter(|_| !press.is_hosted).map(|_| ack.was_late())
    }

    /// Makes `command` the next, in place of all that wait.
    pub fn replace(&mut self, command: Command) {
        self.held = smallvec![Held { command, round: 0, ack: None }];
    }

    /// The command to play in `round`.
    pub fn pop(&mut self, round: u32) -> Option<Command> {
        let due = self.held.iter().enumerate().filter(|(_, held)| held.round <= round);
        let rank = |held: &Held| (held.command != Command::Warp, !held.command.steers());
        let (nth, _) = due.min_by_key(|(_, held)| rank(held))?;
        let held = self.held.remove(nth);
        self.ack = held.ack.or(self.ack);
        Some(held.command)
    }

    /// Drops all that wait, for a player who is off the board.
    pub fn clear(&mut self) {
        self.ack = self.held.drain(..).rev().find_map(|held| held.ack).or(self.ack);
    }

    /// What the player is to be told with the round that was just played.
    pub fn take_ack(&mut self) -> Option<Ack> {
        self.ack.take()
    }
}

#[cfg(test)]
mod tests {
    use escape_protocol::Dir::{E, N, S, W};

    use super::*;

    /// Round 10 is due in 40 ms.
    const NEXT: NextRound = NextRound { round: 10, timing: Some((40, 100)) };

    /// What is played in rounds 10 to 14.
    fn played(presses: &[(Command, u32)]) -> [Option<Command>; 5] {
        let mut queue = CommandQueue::default();
        for &(command, round) in presses {
            queue.press(KeyPress::new(command, round), NEXT);
        }
        [10, 11, 12, 13, 14].map(|round| queue.pop(round))
    }

    #[test]
    fn a_command_waits_for_its_round_and_late_ones_take_the_next_in_order() {
        let [n, e, s, w] = [N, E, S, W].map(Command::Go);
        assert_eq!(played(&[(n, 12)]), [None, None, Some(n), None, None]);
        assert_eq!(played(&[(n, 7), (e, 8), (s, 13)]), [Some(n), Some(e), None, Some(s), None]);
        let stalled = [(n, 1), (e, 2), (s, 3), (w, 4)];
        assert_eq!(played(&stalled), [Some(e), Some(s), Some(w), None, None]);
    }

    #[test]
    fn a_turn_replaces_those_after_it_and_a_shot_never_delays_one() {
        let [n, e] = [N, E].map(Command::Go);
        assert_eq!(played(&[(n, 11), (e, 10)]), [Some(e), None, None, None, None]);
        let fire = Command::Fire;
        let presses = [(fire, 10), (fire, 10), (n, 10), (e, 11)];
        assert_eq!(played(&presses), [Some(n), Some(e), Some(fire), None, None]);
        let warp = Command::Warp;
        assert_eq!(played(&[(n, 10), (warp, 10)]), [Some(warp), Some(n), None, None, None]);
    }

    #[test]
    fn no_stream_of_commands_makes_it_hold_more_than_a_few() {
        let mut queue = CommandQueue::default();
        for round in (0..1000).chain([u32::MAX]) {
            for command in [Command::Stop, Command::Fire, Command::Warp] {
                queue.press(KeyPress::new(command, round), NEXT);
            }
        }
        assert_eq!(queue.held.len(), 13);
        assert_eq!(queue.held.last().unwrap().round, 18);
    }

    #[test]
    fn the_ack_comes_with_the_round_that_plays_or_drops_a_turn() {
        let mut queue = CommandQueue::default();
        let stop = |serial, round| KeyPress { serial, ..KeyPress::new(Command::Stop, round) };
        assert_eq!(queue.press(stop(1, 9), NEXT), Some(true));
        assert_eq!(queue.press(stop(2, 12), NEXT), Some(false));
        assert_eq!(queue.take_ack(), None);
        queue.pop(10);
        assert_eq!(queue.take_ack(), Some(Ack::new(1, Some(-60))));
        queue.clear();
        assert_eq!(queue.take_ack(), Some(Ack::new(2, Some(240))));
    }
}
