//! A student's race on their own board. It is in no room, so it counts for nothing and nobody
//! else sees it.

use escape_game::{Entrant, Level, Match, Order, PlayerId};
use escape_pages::room::{Changes, PageKind, RoomFeed, Tone, Words};
use escape_protocol::{KeyPress, Name, ROUND_LENGTH, Scene, SeatId};
use escape_scene::spectate;
use escape_setup::random_seed;
use escape_steering::{CommandQueue, NextRound};
use tokio::time::{Instant, sleep_until};

const PLAYER: PlayerId = PlayerId(0);

pub(super) struct TryOut {
    game: Match,
    feed: RoomFeed,
    queue: CommandQueue,
    /// When the next round is; `None` before the first key, and after the end.
    due: Option<Instant>,
    is_shown: bool,
}

impl TryOut {
    pub(super) fn new(level: &Level, name: &Name) -> Self {
        let game = Match::new(level.plan(random_seed()), [Entrant::named(name.to_string())]);
        let feed = RoomFeed::following(SeatId(PLAYER.0.into()), PageKind::Player);
        Self { game, feed, queue: CommandQueue::default(), due: None, is_shown: false }
    }

    pub(super) fn press(&mut self, press: KeyPress) {
        let now = Instant::now();
        let round = self.game.round().after(1).0;
        let timed =
            |due: Instant| NextRound::at(round, due.into_std(), ROUND_LENGTH, now.into_std());
        self.queue.press(press, self.due.map_or(NextRound::untimed(round), timed));
        if !self.game.is_over() {
            self.due.get_or_insert(now);
        }
    }

    /// `None` while there is nothing to play. Safe to cancel.
    pub(super) async fn next_round(&mut self) -> Option<Changes> {
        if !self.is_shown {
            self.is_shown = true;
            return Some(self.changes(Some("Steer to begin.".into())));
        }
        let due = self.due?;
        sleep_until(due).await;
        let command = self.queue.pop(self.game.round().after(1).0);
        self.game.step(command.map(|command| Order::Command(PLAYER, command)).as_slice());
        self.due = (!self.game.is_over()).then(|| (due + ROUND_LENGTH).max(Instant::now()));

        let status = match self.game.player(PLAYER).tally.first_finish {
            Some(round) => Some(format!("You escaped in round {}.", round.0)),
            None if self.game.is_over() => Some("The time ran out.".into()),
            None => (self.game.round().0 == 1).then(String::new),
        };
        Some(self.changes(status))
    }

    /// `status` stands in for a room's talk of starting, and of the next race.
    fn changes(&mut self, status: Option<String>) -> Changes {
        let scene = Scene { ticking: self.due.is_some(), ..spectate(&self.game, "", ROUND_LENGTH) };
        let mut changes = self.feed.see_with(&scene, self.queue.take_ack());
        changes.status = status.map(|text| Words(text, Tone::Notable)).or(changes.status);
        changes
    }
}
