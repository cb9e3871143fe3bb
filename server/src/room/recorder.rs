//! Records a race while it runs, in an eighth of the space of a [`Recording`].

use escape_game::{Command, Order, PlayerId, Recording};

pub(super) struct Recorder {
    /// With no rounds.
    start: Recording,
    entries: Vec<Entry>,
    /// One for each [`Entry::Other`].
    others: Vec<Order>,
    rounds_left: usize,
}

/// Nearly every order is a command, which needs four bytes where a join needs thirty-two.
#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Command(PlayerId, Command),
    Other,
    EndOfRound,
}

impl Recorder {
    /// Goes on from `so_far`, up to `max_rounds` in all.
    pub(super) fn new(mut so_far: Recording, max_rounds: usize) -> Self {
        let rounds = std::mem::take(&mut so_far.rounds);
        let mut recorder = Self {
            start: so_far,
            entries: Vec::new(),
            others: Vec::new(),
            rounds_left: max_rounds,
        };
        for orders in rounds {
            recorder.add(orders);
        }
        recorder
    }

    pub(super) fn add(&mut self, orders: Vec<Order>) {
        let Some(rounds_left) = self.rounds_left.checked_sub(1) else { return };
        self.rounds_left = rounds_left;
        for order in orders {
            if let Order::Command(player, command) = order {
                self.entries.push(Entry::Command(player, command));
            } else {
                self.entries.push(Entry::Other);
                self.others.push(order);
            }
        }
        self.entries.push(Entry::EndOfRound);
    }

    pub(super) fn recording(&self) -> Recording {
        let mut others = self.others.iter().cloned();
        let mut order = |entry: &Entry| match *entry {
            Entry::Command(player, command) => Some(Order::Command(player, command)),
            Entry::Other => others.next(),
            Entry::EndOfRound => None,
        };
        let rounds = self.entries.split_inclusive(|&entry| entry == Entry::EndOfRound);
        let rounds = rounds.map(|round| round.iter().filter_map(&mut order).collect()).collect();
        Recording { rounds, ..self.start.clone() }
    }
}
