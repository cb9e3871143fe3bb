//! The room's state machine, on a clock that the tests wind by hand.

use std::time::Duration;

use escape_game::{Command, Dir, Mode, Round};
use escape_protocol::control::Trouble;
use escape_protocol::{Name, Phase, PlayerKind, SeatId, Start, Status};
use escape_setup::MatchFlags;
use tokio::time::Instant;

use super::seating::SEAT_HELD;
use super::{Policy, Room, Seat};
use crate::roster::{Membership, SharedRoster};

const TICK: Duration = Duration::from_millis(150);
const SECOND: Duration = Duration::from_secs(1);

struct Bench {
    room: Room,
    now: Instant,
    roster: SharedRoster,
}

/// The first built-in level, whose X is 63 steps east and one north of the start.
fn bench(change: impl FnOnce(&mut MatchFlags)) -> Bench {
    let mut flags = MatchFlags::default();
    (flags.seed, flags.stars, flags.killers) = (Some(1), Some(0), Some(0));
    change(&mut flags);
    let (policy, now) = (Policy::new(flags.load().unwrap(), TICK, 3, false), Instant::now());
    let mut room = Room::new(Name::fitted("main"), policy, now, now);
    room.attended = true;
    Bench { room, now, roster: SharedRoster::default() }
}

impl Bench {
    fn join(&mut self, name: &str) -> SeatId {
        let membership =
            Membership::enrol(&self.roster, &Name::fitted(name), &self.room.name, None);
        let id = membership.id;
        self.room.seat(Seat::for_member(membership, PlayerKind::Person), self.now);
        self.room.set_connected(id, true, self.now);
        id
    }

    /// Joins, gets ready and sits through the countdown.
    fn race<const N: usize>(&mut self, names: [&str; N]) -> [SeatId; N] {
        let ids = names.map(|name| self.join(name));
        ids.iter().for_each(|&id| self.room.ready(id, self.now));
        self.wait(3 * SECOND);
        assert_eq!((self.room.phase, self.round()), (Phase::Race, 0));
        ids
    }

    fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(due) = self.room.next_due().filter(|&due| due <= end) {
            self.now = due.max(self.now);
            self.room.advance(self.now);
            if self.room.outcome.take().is_some() {
                self.room.show_results(true, self.now);
            }
        }
        self.now = end;
    }

    fn press(&mut self, id: SeatId, dirs: &[Dir]) {
        dirs.iter().for_each(|&dir| self.room.command(id, Command::Go(dir), None, self.now));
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
        self.room.snapshot().round
    }

    fn player(&self, id: SeatId) -> escape_protocol::Player {
        self.room.snapshot().player(id).unwrap().clone()
    }

    fn cell(&self, id: SeatId) -> (u16, u16) {
        self.player(id).figure.map(|figure| (figure.at.row, figure.at.col)).unwrap()
    }
}

#[test]
fn a_race_starts_ten_seconds_after_the_first_is_ready_or_when_all_are() {
    let mut bench = bench(|flags| flags.bots = Some(2));
    let [ada, bob] = ["ada", "bob"].map(|name| bench.join(name));
    assert_eq!((bench.room.phase, bench.room.next_due()), (Phase::Lobby(Start::WhenReady), None));
    bench.room.ready(ada, bench.now);
    bench.wait(9 * SECOND);
    assert_eq!(bench.room.phase, Phase::Lobby(Start::In(1)));
    bench.wait(SECOND);
    assert_eq!(
        (bench.room.phase, bench.player(bob).status),
        (Phase::Countdown(3), Status::Shielded)
    );
    self::bench(|_| ()).race(["ada", "bob"]);
}

#[test]
fn two_quick_turns_both_happen_and_a_held_key_builds_no_backlog() {
    let mut bench = bench(|_| ());
    let [ada] = bench.race(["ada"]);
    bench.press(ada, &[Dir::N, Dir::E]);
    bench.wait(TICK);
    assert_eq!(bench.cell(ada), (10, 5));
    bench.wait(TICK);
    assert_eq!(bench.cell(ada), (10, 6));
    bench.press(ada, &[Dir::E; 50]);
    bench.press(ada, &[Dir::S]);
    bench.wait(TICK);
    assert_eq!(bench.cell(ada), (11, 6));
}

#[test]
fn a_bots_answer_to_an_earlier_round_is_dropped() {
    let mut bench = bench(|_| ());
    let [bot] = bench.race(["bot"]);
    bench.wait(TICK);
    for (round, cell) in [(0, (11, 5)), (2, (10, 5))] {
        bench.room.command(bot, Command::Go(Dir::N), Some(Round(round)), bench.now);
        bench.wait(TICK);
        assert_eq!(bench.cell(bot), cell);
    }
}

#[test]
fn a_latecomer_watches_then_joins_the_next_level_and_totals_run_on() {
    let mut bench = bench(|_| ());
    let [ada] = bench.race(["ada"]);
    bench.wait(TICK);
    let late = bench.join("ADA");
    assert_eq!(
        (&*bench.player(late).profile.name, bench.player(late).status),
        ("ADA2", Status::Waiting)
    );
    bench.run_home(ada);
    assert_eq!((bench.room.phase, bench.room.next_due()), (Phase::Results(Start::WhenReady), None));
    assert_eq!(
        (bench.player(ada).record.place, bench.player(ada).profile.total),
        (Some(1), 500 + 500 - 77)
    );

    [ada, late].into_iter().for_each(|id| bench.room.ready(id, bench.now));
    assert_eq!(
        (&*bench.room.snapshot().stage.caption, bench.player(late).status),
        ("Level 2/9", Status::Shielded)
    );
    assert_eq!(bench.player(ada).profile.total, 923);
}

#[test]
fn once_someone_is_home_the_idle_and_disconnected_are_not_waited_for() {
    let mut bench = bench(|_| ());
    let [ada, _idle, gone] = bench.race(["ada", "idle", "gone"]);
    bench.room.set_connected(gone, false, bench.now);
    bench.run_home(ada);
    let troubles: Vec<_> =
        bench.room.status(0, |_| false).players.iter().map(|player| player.trouble).collect();
    assert_eq!(troubles, [None, Some(Trouble::Idle), Some(Trouble::Disconnected)]);
    bench.wait(60 * SECOND);
    assert_eq!((bench.room.phase.name(), bench.round()), ("results", 101));
}

#[test]
fn a_player_who_keeps_turning_but_gets_no_nearer_is_stuck() {
    let mut bench = bench(|_| ());
    let [ada] = bench.race(["ada"]);
    for dir in [Dir::N, Dir::S].into_iter().cycle().take(160) {
        bench.press(ada, &[dir]);
        bench.wait(TICK);
    }
    assert_eq!(bench.room.status(0, |_| false).players[0].trouble, Some(Trouble::Stuck));
}

#[test]
fn a_suspended_server_plays_one_round_and_no_burst() {
    let mut bench = bench(|_| ());
    bench.race(["ada"]);
    bench.now += 60 * SECOND;
    bench.wait(Duration::ZERO);
    assert_eq!(bench.round(), 1);
}

#[test]
fn a_freeze_stops_rounds_and_held_seats_and_resumes_with_a_countdown() {
    let mut bench = bench(|_| ());
    let [_, bob] = bench.race(["ada", "bob"]);
    bench.wait(TICK * 5);
    bench.room.set_connected(bob, false, bench.now);
    bench.change_policy(|policy| policy.frozen = Some("Listen".into()));
    assert_eq!(bench.room.next_due(), None);
    bench.wait(2 * SEAT_HELD);
    bench.change_policy(|policy| policy.frozen = None);
    assert_eq!((bench.room.phase, bench.round()), (Phase::Countdown(3), 5));
    bench.wait(SEAT_HELD - SECOND);
    assert_eq!(bench.room.members().count(), 2);
    bench.wait(SECOND);
    assert_eq!(bench.room.members().count(), 1);
}

#[test]
fn a_full_room_gives_up_only_a_held_seat_with_nothing_to_lose() {
    let mut bench = bench(|_| ());
    let [ada, bob, _] = ["ada", "bob", "cy"].map(|name| bench.join(name));
    bench.room.seat_mut(ada).unwrap().profile.total = 1;
    bench.room.set_connected(ada, false, bench.now);
    assert!(!bench.room.make_space(bench.now));
    bench.room.set_connected(bob, false, bench.now);
    assert!(bench.room.make_space(bench.now) && bench.room.seat_mut(bob).is_none());
}

#[test]
fn held_races_wait_for_the_teacher_and_a_tried_board_does_not_move_the_script_on() {
    let mut bench = bench(|flags| flags.max_rounds = Some(2));
    bench.change_policy(|policy| policy.hold = true);
    let ada = bench.join("ada");
    bench.room.ready(ada, bench.now);
    bench.room.try_out(bench.room.policy.setup.course.level(4).clone(), bench.now);
    assert_eq!(bench.room.phase, Phase::Lobby(Start::Held));
    for title in ["archipelago", "meadow", "citadel"] {
        assert!(bench.room.start_now(bench.room.races(), bench.now));
        bench.wait(5 * SECOND);
        assert_eq!(
            (&*bench.room.snapshot().stage.title, bench.room.phase),
            (title, Phase::Results(Start::Held))
        );
    }
}

#[test]
fn teams_stay_even_as_players_come_and_go() {
    let mut bench = bench(|flags| (flags.teams, flags.bots) = (Some(2), Some(1)));
    let [ada, bob, cy] = ["ada", "bob", "cy"].map(|name| bench.join(name));
    let teams = |bench: &Bench| {
        bench.room.seats.iter().filter_map(|seat| seat.profile.team).collect::<Vec<_>>()
    };
    assert_eq!(teams(&bench), [1, 0, 1, 0]);
    [ada, cy].into_iter().for_each(|id| drop(bench.room.unseat(id, bench.now)));
    assert_eq!((teams(&bench), bench.player(bob).profile.team), (vec![0, 1], Some(0)));
}

#[test]
fn endless_takes_a_newcomer_at_once_and_rests_while_nobody_is_there() {
    let mut bench = bench(|flags| flags.mode = Some(Mode::Endless));
    bench.join("ada");
    bench.wait(5 * SECOND);
    let late = bench.join("late");
    bench.wait(TICK);
    assert_eq!((bench.room.phase, bench.player(late).status), (Phase::Race, Status::Shielded));
    bench.room.attended = false;
    assert_eq!(bench.room.next_due(), None);
}

#[test]
fn a_key_pressed_in_the_countdown_survives_a_newcomer() {
    let mut bench = bench(|_| ());
    let ada = bench.join("ada");
    bench.room.ready(ada, bench.now);
    bench.press(ada, &[Dir::N]);
    bench.join("bob");
    bench.wait(3 * SECOND + TICK);
    assert_eq!(bench.cell(ada), (10, 5));
}

#[test]
fn a_restart_stores_an_endless_match_and_a_tournament_drops_half_a_race() {
    let (mut endless, mut race) = (bench(|flags| flags.mode = Some(Mode::Endless)), bench(|_| ()));
    for bench in [&mut endless, &mut race] {
        bench.race(["ada"]);
        bench.wait(SECOND);
    }
    assert!(endless.room.restart(endless.now) && endless.room.outcome.is_some());
    race.change_policy(|policy| policy.tournament = true);
    assert_eq!((race.room.phase, race.room.outcome.is_some()), (Phase::Lobby(Start::Held), false));
}

#[test]
fn the_reference_room_costs_at_most_24_bytes_a_round() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("reference.txt");
    std::fs::write(&file, escape_game::Board::reference().to_string()).unwrap();
    for (mode, practice) in [(Mode::Endless, true), (Mode::Race, false)] {
        let mut bench = bench(|flags| {
            (flags.board, flags.stars, flags.killers) =
                (Some(file.display().to_string()), None, None);
            (flags.mode, flags.practice) = (Some(mode), practice);
        });
        let ids = bench.race([""; 30]);
        let (mut dice, mut bytes, mut old) = (escape_game::Dice::new(0), 0, bench.room.snapshot());
        for _ in 0..499 {
            for id in ids {
                let figure = old.player(id).unwrap().figure.unwrap();
                if !figure.stepped || dice.one_in(5) {
                    bench.press(
                        id,
                        &[Dir::ALL[(figure.dir as usize + 1 + dice.below(3) as usize) % 4]],
                    );
                }
            }
            bench.wait(TICK);
            let new = bench.room.snapshot();
            bytes += escape_protocol::encode(&escape_protocol::ToClient::Delta(
                escape_protocol::diff(&old, &new),
            ))
            .len();
            old = new;
        }
        assert_eq!((old.round, old.hunters.len()), (499, 60));
        println!("{mode:?}: {:.1} bytes a round", bytes as f64 / 499.0);
        assert!(bytes <= 24 * 499, "{mode:?}: {bytes} bytes");
    }
}

#[tokio::test(start_paused = true)]
async fn a_room_that_panics_takes_no_other_with_it() {
    use escape_protocol::{Farewell, Join, LinkError};
    let mut flags = MatchFlags::default();
    flags.mode = Some(Mode::Endless);
    let server = crate::Server::start(crate::Config::new(flags)).unwrap();
    let join = |name| Join { room: Name::fitted(name), ..Join::new(Name::fitted(name)) };
    let (mut doomed, mut other) =
        (server.join(join("a")).await.unwrap(), server.join(join("b")).await.unwrap());
    doomed.next().await.unwrap();
    assert_eq!(
        server.hub.ask::<()>(&Name::fitted("a"), |_, _| panic!("a fault in one room")).await,
        None
    );
    while doomed.next().await != Err(LinkError::Goodbye(Farewell::RoomFailed)) {}
    let mut again = server.join(join("a")).await.unwrap();
    for (connection, name) in [(&mut other, "b"), (&mut again, "a")] {
        while connection.snapshot().is_none_or(|snapshot| snapshot.round < 3) {
            connection.next().await.unwrap();
        }
        assert_eq!(&*connection.snapshot().unwrap().players[0].profile.name, name);
    }
}
