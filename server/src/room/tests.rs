//! The room's state machine, on a clock that the tests wind by hand.

use std::sync::Arc;
use std::time::Duration;

use escape_game::{Command, Dir, GameMode, Round};
use escape_protocol::control::Trouble;
use escape_protocol::{Name, Phase, PlayerKind, SeatId, Snapshot, Start, Status, Wire};
use escape_setup::{MatchFlags, MatchOptions};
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
    let mut options = MatchOptions::default();
    options.seed = Some(1);
    options.stars = Some(0);
    options.killers = Some(0);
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
        narrate: false,
        trace: false,
    };
    let now = Instant::now();
    let room = Room::new(Name::fitted("main"), policy, Progress::default(), now, now);
    Bench { room, now, joined: 0, results: Vec::new() }
}

fn short_cup(options: &mut MatchOptions) {
    options.script = Some("cup".into());
    options.max_rounds = Some(2);
}

impl Bench {
    fn join(&mut self, name: &str) -> SeatId {
        self.join_on(Wire::NEWEST, name)
    }

    fn join_on(&mut self, wire: Wire, name: &str) -> SeatId {
        self.joined += 1;
        let id = SeatId(self.joined);
        let card = Card::named(Name::fitted(name));
        self.room.add(Seat::for_student(id, PlayerKind::Person, card, self.now));
        self.room.set_presence(id, Presence::Connected(wire), self.now);
        id
    }

    fn disconnect(&mut self, id: SeatId) {
        self.room.set_presence(id, Presence::AwaySince(self.now), self.now);
    }

    fn snapshot(&self) -> Snapshot {
        self.room.scene().snapshot
    }

    fn phase(&self) -> Phase {
        self.room.phase.on_wire()
    }

    /// Joins, gets ready and sits through the countdown.
    fn race<const N: usize>(&mut self, names: [&str; N]) -> [SeatId; N] {
        let ids = names.map(|name| self.join(name));
        ids.iter().for_each(|&id| self.room.ready(id, self.now));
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
        self.snapshot().round
    }

    fn player(&self, id: SeatId) -> escape_protocol::Player {
        self.snapshot().player(id).unwrap().clone()
    }

    fn cell(&self, id: SeatId) -> (u16, u16) {
        self.player(id).figure.map(|figure| (figure.at.row, figure.at.col)).unwrap()
    }
}

#[test]
fn a_race_starts_ten_seconds_after_the_first_is_ready_or_when_all_are() {
    let mut bench = bench(|options| options.bots = Some(2));
    let [ada, bob] = ["ada", "bob"].map(|name| bench.join(name));
    assert_eq!((bench.phase(), bench.room.next_due()), (Phase::Lobby(Start::WhenReady), None));
    bench.room.ready(ada, bench.now);
    bench.wait(9 * SECOND);
    assert_eq!(bench.phase(), Phase::Lobby(Start::In(1)));
    bench.wait(SECOND);
    assert_eq!((bench.phase(), bench.player(bob).status), (Phase::Countdown(3), Status::Shielded));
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
fn a_latecomer_watches_then_joins_the_next_level() {
    let mut bench = bench(|_| ());
    let [ada] = bench.race(["ada"]);
    bench.wait(TICK);
    let late = bench.join("late");
    assert_eq!(bench.player(late).status, Status::Waiting);
    bench.run_home(ada);
    assert_eq!((bench.phase(), bench.room.next_due()), (Phase::Results(Start::WhenReady), None));
    let [(who, score)] = &bench.results[0].scores[..] else { panic!("only ada raced") };
    assert_eq!((who.seat, score.place, score.score), (ada, 1, 500 + 500 - 77));

    [ada, late].into_iter().for_each(|id| bench.room.ready(id, bench.now));
    assert_eq!(
        (&*bench.snapshot().stage.caption, bench.player(late).status),
        ("Level 2/9", Status::Shielded)
    );
}

#[test]
fn once_someone_is_home_the_idle_and_disconnected_are_not_waited_for() {
    let mut bench = bench(|_| ());
    let [ada, _idle, gone] = bench.race(["ada", "idle", "gone"]);
    bench.disconnect(gone);
    bench.run_home(ada);
    let troubles: Vec<_> =
        bench.room.report(|_| false).players.iter().map(|player| player.trouble).collect();
    assert_eq!(troubles, [None, Some(Trouble::Idle), Some(Trouble::Disconnected)]);
    bench.wait(60 * SECOND);
    assert_eq!((bench.phase().name(), bench.round()), ("results", 101));
}

#[test]
fn a_player_who_keeps_turning_but_gets_no_nearer_is_stuck() {
    let mut bench = bench(|_| ());
    let [ada] = bench.race(["ada"]);
    for dir in [Dir::N, Dir::S].into_iter().cycle().take(160) {
        bench.press(ada, &[dir]);
        bench.wait(TICK);
    }
    assert_eq!(bench.room.report(|_| false).players[0].trouble, Some(Trouble::Stuck));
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
    bench.disconnect(bob);
    bench.change_policy(|policy| policy.frozen = Some("Listen".into()));
    assert_eq!(bench.room.next_due(), None);
    bench.wait(2 * SEAT_HELD);
    bench.change_policy(|policy| policy.frozen = None);
    assert_eq!((bench.phase(), bench.round()), (Phase::Countdown(3), 5));
    bench.wait(SEAT_HELD - SECOND);
    assert_eq!(bench.room.students().count(), 2);
    bench.wait(SECOND);
    assert_eq!(bench.room.students().count(), 1);
}

#[test]
fn a_full_room_gives_up_only_a_held_seat_with_nothing_to_lose() {
    let mut bench = bench(|_| ());
    let [ada, bob, _] = ["ada", "bob", "cy"].map(|name| bench.join(name));
    bench.room.seat_mut(ada).unwrap().card.total.score = 1;
    bench.disconnect(ada);
    assert!(!bench.room.make_space(bench.now));
    bench.disconnect(bob);
    assert!(bench.room.make_space(bench.now) && bench.room.seat_mut(bob).is_none());
}

#[test]
fn held_races_wait_for_the_teacher_and_a_tried_board_neither_counts_nor_moves_the_script_on() {
    let mut bench = bench(|options| options.max_rounds = Some(2));
    bench.change_policy(|policy| policy.hold = true);
    let ada = bench.join("ada");
    bench.room.ready(ada, bench.now);
    bench.room.try_out(Arc::new(bench.room.policy.setup.course.level(4).clone()), bench.now);
    assert_eq!(bench.phase(), Phase::Lobby(Start::Held));
    for title in ["archipelago", "meadow", "citadel"] {
        assert!(bench.room.start_now(bench.room.progress(), bench.now));
        bench.wait(5 * SECOND);
        assert_eq!(
            (&*bench.snapshot().stage.title, bench.phase()),
            (title, Phase::Results(Start::Held))
        );
    }
    let stored: Vec<_> = bench.results.iter().map(|result| &*result.board).collect();
    assert_eq!(stored, ["meadow", "citadel"]);
}

#[test]
fn teams_stay_even_as_players_come_and_go() {
    let mut bench = bench(|options| {
        options.teams = Some(2);
        options.bots = Some(1);
    });
    let [ada, bob, cy] = ["ada", "bob", "cy"].map(|name| bench.join(name));
    let teams =
        |bench: &Bench| bench.room.seats.iter().filter_map(|seat| seat.team).collect::<Vec<_>>();
    assert_eq!(teams(&bench), [1, 0, 1, 0]);
    [ada, cy].into_iter().for_each(|id| drop(bench.room.unseat(id, bench.now)));
    assert_eq!((teams(&bench), bench.player(bob).profile.team), (vec![0, 1], Some(0)));
}

#[test]
fn endless_takes_a_newcomer_at_once_and_rests_while_nobody_is_there() {
    let mut bench = bench(|options| options.mode = Some(GameMode::Endless));
    let ada = bench.join("ada");
    bench.wait(5 * SECOND);
    let late = bench.join("late");
    bench.wait(TICK);
    assert_eq!((bench.phase(), bench.player(late).status), (Phase::Race, Status::Shielded));
    [ada, late].into_iter().for_each(|id| bench.disconnect(id));
    assert_eq!(bench.room.next_due(), Some(bench.now + SEAT_HELD));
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
    let mut endless = bench(|options| options.mode = Some(GameMode::Endless));
    let mut race = bench(|_| ());
    for bench in [&mut endless, &mut race] {
        bench.race(["ada"]);
        bench.wait(SECOND);
    }
    assert!(endless.room.restart(endless.now) && endless.room.outbox.results.len() == 1);
    race.change_policy(|policy| policy.tournament = true);
    assert_eq!((race.phase(), race.room.outbox.results.len()), (Phase::Lobby(Start::Held), 0));
}

#[test]
fn the_reference_room_costs_at_most_24_bytes_a_round() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("reference.txt");
    std::fs::write(&file, escape_game::Board::reference().to_string()).unwrap();
    for (mode, practice) in [(GameMode::Endless, true), (GameMode::Race, false)] {
        let mut bench = bench(|options| {
            options.board = Some(file.display().to_string());
            options.stars = None;
            options.killers = None;
            options.mode = Some(mode);
            options.practice = practice;
        });
        let ids = bench.race([""; 30]);
        let mut dice = escape_game::Dice::new(0);
        let mut bytes = 0;
        let mut old = bench.room.scene();
        for _ in 0..499 {
            for id in ids {
                let figure = old.snapshot.player(id).unwrap().figure.unwrap();
                if !figure.stepped || dice.one_in(5) {
                    bench.press(
                        id,
                        &[Dir::ALL[(figure.dir as usize + 1 + dice.below(3) as usize) % 4]],
                    );
                }
            }
            bench.wait(TICK);
            let new = bench.room.scene();
            bytes += escape_protocol::encode(&new.since(&old, Wire::NEWEST).unwrap()).len();
            old = new;
        }
        assert_eq!((old.snapshot.round, old.snapshot.hunters.len()), (499, 60));
        println!("{mode:?}: {:.1} bytes a round", bytes as f64 / 499.0);
        assert!(bytes <= 24 * 499, "{mode:?}: {bytes} bytes");
    }
}

#[tokio::test(start_paused = true)]
async fn a_room_that_panics_takes_no_other_with_it() {
    use escape_protocol::{Farewell, Join, LinkError};
    let mut options = MatchOptions::default();
    options.mode = Some(GameMode::Endless);
    let server = crate::Server::start(crate::Config::new(MatchFlags::from(options))).unwrap();
    let join = |name| Join { room: Name::fitted(name), ..Join::new(Name::fitted(name)) };
    let mut doomed = server.join(join("a")).await.unwrap();
    let mut other = server.join(join("b")).await.unwrap();
    doomed.next().await.unwrap();
    assert_eq!(
        server.class.ask::<()>(&Name::fitted("a"), |_, _| panic!("a fault in one room")).await,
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

/// Plays a cup through with no Ready after the first. Gives each race's board.
fn play_cup(bench: &mut Bench, id: SeatId) -> Vec<String> {
    bench.room.ready(id, bench.now);
    let mut last_ended = bench.now;
    while bench.room.podium.is_none() {
        let races = bench.results.len();
        bench.press(id, &[Dir::N]);
        bench.wait(TICK);
        if bench.results.len() > races {
            last_ended = bench.now;
        }
        assert!(bench.now - last_ended < 8 * SECOND, "stuck in {:?}", bench.phase());
    }
    bench.results.iter().map(|result| result.board.to_string()).collect()
}

#[test]
fn a_cup_goes_on_by_itself_to_a_podium_that_no_ready_cuts_short() {
    let mut bench = bench(short_cup);
    let ada = bench.join("ada");
    let levels = bench.room.policy.setup.course.level_count();
    assert_eq!(play_cup(&mut bench, ada).len(), levels);
    assert_eq!(bench.phase(), Phase::Results(Start::WhenReady));
    bench.room.ready(ada, bench.now);
    bench.wait(14 * SECOND);
    assert_eq!(bench.phase().name(), "results");
    bench.wait(2 * SECOND);
    assert_eq!(*bench.snapshot().stage.caption, format!("Cup 1/{levels}"));
}

#[test]
fn a_cup_leaves_out_keys_for_a_client_of_wire_1() {
    let mut bench = bench(short_cup);
    let old = bench.join_on(Wire::FIRST, "old");
    let course = bench.room.policy.setup.course.clone();
    let keyless: Vec<_> = course.levels().filter(|it| !it.has_keys()).map(|it| it.name()).collect();
    assert!(keyless.len() < course.level_count());
    assert_eq!(play_cup(&mut bench, old), keyless);
    assert!(bench.room.report(|_| false).players[0].needs_newer_client);
}

#[test]
fn a_cup_stops_for_a_room_in_which_nobody_plays() {
    let mut bench = bench(short_cup);
    bench.race(["ada"]);
    bench.wait(60 * SECOND);
    assert_eq!((bench.phase(), bench.results.len()), (Phase::Results(Start::WhenReady), 1));
}

#[test]
fn a_leaver_keeps_their_line_in_an_endless_match_however_many_join_after() {
    let mut bench = bench(|options| options.mode = Some(GameMode::Endless));
    let [ada, _stays] = bench.race(["ada", "stays"]);
    bench.run_home(ada);
    bench.wait(2 * SECOND);
    assert_eq!(bench.results.len(), 1, "a finish is stored while the match goes on");
    bench.room.unseat(ada, bench.now);
    for _ in 0..200 {
        let passer_by = bench.join("passer-by");
        bench.wait(TICK);
        bench.room.unseat(passer_by, bench.now);
    }
    bench.room.break_off(bench.now);
    let last = bench.room.outbox.results.pop().unwrap();
    let (who, score) = &last.scores[0];
    assert_eq!(
        (last.key, who.seat, score.place, score.finishes),
        (bench.results[0].key, ada, 1, 1)
    );
}
