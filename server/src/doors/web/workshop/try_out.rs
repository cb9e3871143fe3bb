//! A student's race on their own board. It is in no room, so it counts for nothing and nobody
//! else sees it.

use std::collections::VecDeque;

use escape_game::{Command, Entrant, Level, Match, Order, PlayerId};
use escape_pages::messages;
use escape_pages::room::{Changes, PageKind, RoomFeed, Tone, Words};
use escape_protocol::{Name, ROUND_LENGTH, SeatId};
use escape_scene::spectate;
use escape_setup::random_seed;
use tokio::time::{Interval, MissedTickBehavior, interval};

const PLAYER: PlayerId = PlayerId(0);
const MAX_QUEUED: usize = 2;

pub(super) struct TryOut {
    game: Match,
    feed: RoomFeed,
    commands: VecDeque<Command>,
    rounds: Interval,
    is_shown: bool,
}

impl TryOut {
    pub(super) fn new(level: &Level, name: &Name) -> Self {
        let game = Match::new(level.plan(random_seed()), [Entrant::named(name.to_string())]);
        let feed = RoomFeed::following(SeatId(PLAYER.0.into()), PageKind::Player);
        let mut rounds = interval(ROUND_LENGTH);
        rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { game, feed, commands: VecDeque::new(), rounds, is_shown: false }
    }

    pub(super) fn steer(&mut self, word: &str) {
        let asked = messages::command(word);
        // A key that is held down repeats.
        if self.commands.len() < MAX_QUEUED && self.commands.back() != asked.as_ref() {
            self.commands.extend(asked);
        }
    }

    /// `None` while there is nothing to play: before the first key, and after the end. Safe to
    /// cancel.
    pub(super) async fn next_round(&mut self) -> Option<Changes> {
        if !self.is_shown {
            self.is_shown = true;
            return Some(self.changes(Some("Steer to begin.".into())));
        }
        let is_waiting = self.game.round().0 == 0 && self.commands.is_empty();
        if is_waiting || self.game.is_over() {
            return None;
        }
        self.rounds.tick().await;
        let order = self.commands.pop_front().map(|command| Order::Command(PLAYER, command));
        self.game.step(order.as_slice());

        let status = match self.game.player(PLAYER).tally.first_finish {
            Some(round) => Some(format!("You escaped in round {}.", round.0)),
            None if self.game.is_over() => Some("The time ran out.".into()),
            None => (self.game.round().0 == 1).then(String::new),
        };
        Some(self.changes(status))
    }

    /// `status` stands in for a room's talk of starting, and of the next race.
    fn changes(&mut self, status: Option<String>) -> Changes {
        let mut changes = self.feed.see(&spectate(&self.game, "", ROUND_LENGTH));
        changes.status = status.map(|text| Words(text, Tone::Notable)).or(changes.status);
        changes
    }
}
