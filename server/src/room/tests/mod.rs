//! The room's state machine, on a clock that the tests wind by hand.

mod bytes;
mod cup;
mod driver;
mod flow;
mod keys;
mod seats;

use std::sync::Arc;
use std::time::Duration;

use escape_game::{Command, Dir, GameMode, Round};
use escape_protocol::control::Trouble;
use escape_protocol::{KeyPress, Name, Phase, PlayerKind, Scene, SeatId, Start, Status};
use escape_scene::BoardPool;
use escape_setup::MatchOptions;
use tokio::time::Instant;

use super::seat::{Presence, Seat};
use super::seating::SEAT_HELD;
use super::state::Room;
use super::{Card, Policy, Progress, RaceResult};

const TICK: Duration = escape_protocol::ROUND_LENGTH;
const SECOND: Duration = Duration::from_secs(1);

struct Bench {
    room: Room,
    now: Instant,
    joined: u32,
    /// The races that the room has handed over to be stored.
    results: Vec<RaceResult>,
}

/// The first built-in level, whose X is 63 steps east and one north of the start.
fn bench(change: impl FnOnce(&mut MatchOptions)) -> Bench {
    let mut options =
        MatchOptions { seed: Some(1), stars: Some(0), killers: Some(0), ..Default::default() };
    change(&mut options);
    let policy = Policy {
        setup: options.load().unwrap(),
        course_serial: 0,
        seed_serial: 0,
        tick: TICK,
        capacity: 3,
        hold: false,
        tournament: false,
        frozen: None,
        narrator: None,
        trace: false,
        shown_boards: BoardPool::default(),
    };
    let now = Instant::now();
    let room = Room::new(Name::fitted("main"), policy, Progress::default(), now, now);
    Bench { room, now, joined: 0, results: Vec::new() }
}

impl Bench {
    fn join(&mut self, name: &str) -> SeatId {
        self.joined += 1;
        let id = SeatId(self.joined);
        let card = Card::named(Name::fitted(name));
        self.room.add(Seat::for_student(id, PlayerKind::Person, card, self.now));
        self.room.set_presence(id, Presence::Connected, self.now);
        id
    }

    fn disconnect(&mut self, id: SeatId) {
        self.room.set_presence(id, Presence::AwaySince(self.now), self.now);
    }

    fn scene(&self) -> Scene {
        self.room.scene()
    }

    fn phase(&self) -> Phase {
        self.room.phase.on_wire()
    }

    /// Joins, gets ready and sits through the countdown.
    fn race<const N: usize>(&mut self, names: [&str; N]) -> [SeatId; N] {
        let ids = names.map(|name| self.join(name));
        for &id in ids.iter() {
            self.room.ready(id, self.now);
        }
        self.wait(3 * SECOND);
        assert_eq!((self.phase(), self.round()), (Phase::Race, 0));
        ids
    }

    fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(due) = self.room.next_due().filter(|&due| due <= end) {
            self.now = due.max(self.now);
            self.room.advance(self.now);
            self.results.append(&mut self.room.outbox.results);
            if std::mem::take(&mut self.room.outbox.concluded) {
                self.room.show_results(true, self.now);
            }
        }
        self.now = end;
    }

    fn press(&mut self, id: SeatId, dirs: &[Dir]) {
        for (round, &dir) in (self.round() + 1..).zip(dirs) {
            self.room.press(id, KeyPress::new(Command::Go(dir), round), self.now, self.now);
        }
    }

    /// Round the two pillars, in 77 rounds.
    fn run_home(&mut self, id: SeatId) {
        for (dir, rounds) in [
            (Dir::N, 5),
            (Dir::E, 20),
            (Dir::S, 2),
            (Dir::E, 20),
            (Dir::N, 2),
            (Dir::E, 24),
            (Dir::S, 3),
        ] {
            self.press(id, &[dir]);
            self.wait(TICK * rounds);
        }
    }

    fn change_policy(&mut self, change: impl FnOnce(&mut Policy)) {
        let mut policy = self.room.policy.clone();
        change(&mut policy);
        self.room.set_policy(policy, self.now);
    }

    fn round(&self) -> u32 {
        self.scene().round
    }

    fn player(&self, id: SeatId) -> escape_protocol::Player {
        self.scene().player(id).unwrap().clone()
    }

    fn cell(&self, id: SeatId) -> (i16, i16) {
        self.player(id).figure.map(|figure| (figure.at.row, figure.at.col)).unwrap()
    }
}
