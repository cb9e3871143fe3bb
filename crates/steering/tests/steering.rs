//! A player's own figure, against pictures and against the rules.

use std::sync::Arc;

use escape_game::{Board, Dice, Entrant, GameMode, Match, Order, Plan, PlayerId, Rules};
use escape_protocol::Dir::{E, N, S, W};
use escape_protocol::{self as wire, Ack, Command, Dir, Figure, Pos, Text};
use escape_steering::{CommandQueue, Ms, NextRound, Sighting, Steering};

const TICK: Ms = 150;
const HALL: [&str; 5] = [
    "############", //
    "####  ###  #",
    "#          #",
    "#          #",
    "############",
];

/// Someone who has been going east along row 2 of the hall, on a link with this round trip.
struct Runner {
    steering: Steering,
    told: Sighting,
}

impl Runner {
    /// Round 1, which left them in `col`, has just been heard at time 0.
    fn at(col: i16, round_trip: Ms) -> Self {
        let board = wire::Board { lines: HALL.map(Text::from).into(), ..Default::default() };
        let told = Sighting {
            board: Arc::new(board),
            tick_ms: TICK as u32,
            ticking: true,
            ..Sighting::default()
        };
        let mut runner = Self { steering: Steering::default(), told };
        runner.steering.clock.add_trip(round_trip);
        runner.steering.see(runner.told.clone(), None, -TICK);
        runner.hear((2, col), E, None);
        runner
    }

    /// The next round, on the beat.
    fn hear(&mut self, (row, col): (i16, i16), dir: Dir, ack: Option<Ack>) {
        let now = Ms::from(self.told.round) * TICK;
        self.told.round += 1;
        self.told.figure = Some(Figure { at: Pos::new(row, col), dir, stepped: true });
        self.steering.see(self.told.clone(), ack, now);
    }

    /// The round that is named, if anything is sent.
    fn press(&mut self, dir: Dir) -> Option<u32> {
        self.steering.press(Command::Go(dir), 0).map(|press| press.round)
    }

    fn cell(&self) -> (i16, i16) {
        self.steering.figure().map(|figure| (figure.at.row, figure.at.col)).unwrap()
    }

    /// The cells of the next rounds, with nothing more heard.
    fn path<const N: usize>(&mut self) -> [(i16, i16); N] {
        [(); N].map(|()| {
            self.steering.advance(self.steering.next_step().unwrap());
            self.cell()
        })
    }
}

#[test]
fn the_figure_is_as_far_ahead_as_the_link_needs_and_stops_when_nothing_more_is_heard() {
    let mut near = Runner::at(1, 40);
    assert_eq!((near.cell(), near.steering.next_step()), ((2, 1), Some(TICK - 43)));
    let mut far = Runner::at(1, 310);
    assert_eq!((far.cell(), far.press(S)), ((2, 3), Some(4)));
    near.steering.advance(60_000);
    assert_eq!((near.cell(), near.steering.next_step()), ((2, 7), None));
}

#[test]
fn a_turn_one_cell_early_is_kept_for_the_opening() {
    let mut runner = Runner::at(3, 0);
    assert_eq!([N, N].map(|dir| runner.press(dir)), [Some(3), None]);
    assert_eq!(runner.path(), [(2, 4), (1, 4)]);
}

#[test]
fn further_from_an_opening_a_key_into_the_wall_bounces() {
    let mut runner = Runner::at(2, 0);
    assert_eq!(runner.press(N), Some(2));
    assert_eq!(runner.path(), [(3, 2), (2, 2)]);
}

#[test]
fn another_key_takes_the_place_of_a_kept_turn() {
    let mut runner = Runner::at(3, 0);
    assert_eq!([N, E].map(|dir| runner.press(dir)), [Some(3), Some(2)]);
    assert_eq!(runner.path(), [(2, 4), (2, 5)]);
}

#[test]
fn quick_turns_each_get_a_round_and_a_held_key_sends_nothing() {
    let mut runner = Runner::at(5, 0);
    let rounds = [E, S, S, W, S, N].map(|dir| runner.press(dir));
    assert_eq!(rounds, [None, Some(2), None, Some(3), Some(4), Some(4)]);
    assert_eq!(runner.path(), [(3, 5), (3, 4), (2, 4)]);
}

#[test]
fn a_late_turn_is_drawn_where_it_can_still_be_made_until_it_is_acked_or_given_up() {
    for is_acked in [true, false] {
        let mut runner = Runner::at(1, 0);
        runner.press(S);
        assert!(!runner.steering.is_held_up());
        runner.hear((2, 2), E, None);
        assert!(runner.steering.is_held_up());
        assert_eq!((runner.cell(), runner.steering.heading()), ((2, 2), Some(S)));
        if is_acked {
            runner.hear((3, 2), S, Some(Ack::new(1, Some(-20))));
            assert_eq!(runner.path(), [(2, 2)], "it bounces, and does not turn twice");
        } else {
            for col in 3..=8 {
                runner.hear((2, col), E, None);
            }
            assert_eq!(runner.path(), [(2, 9)]);
        }
        assert!(!runner.steering.is_held_up());
    }
}

#[test]
fn the_clock_follows_a_lost_beat_but_not_rounds_that_the_network_held_up() {
    for (delays, shift) in [([TICK; 3], TICK), ([400, 250, 100], 0)] {
        let mut runner = Runner::at(1, 0);
        for delay in delays {
            let now = Ms::from(runner.told.round) * TICK + delay;
            runner.told.round += 1;
            runner.steering.see(runner.told.clone(), None, now);
        }
        assert_eq!(runner.steering.clock.time_of(5), Some(4 * TICK - 3 + shift));
    }
}

#[test]
fn nothing_is_drawn_ahead_while_rounds_do_not_come_by_the_clock() {
    let mut runner = Runner::at(3, 310);
    runner.told.ticking = false;
    runner.steering.see(runner.told.clone(), None, 10);
    assert_eq!((runner.cell(), runner.steering.next_step()), ((2, 3), None));
    assert_eq!([E, E, N].map(|dir| runner.press(dir)), [Some(2); 3], "each key is a move");
}

/// With any keys, and any delay that the client has timed, the figure is drawn where the rules then
/// put it.
#[test]
fn what_is_drawn_is_what_the_rules_make_of_the_keys() {
    let lines = ["#########", "#Y 1#  2#", "# #   # #", "#2  # 1 #", "### # ###", "#X      #"];
    let board = Board::with_portals(&lines, "12").unwrap();
    let shown = Arc::new(wire::Board {
        lines: board.lines().iter().map(Text::from).collect(),
        start: board.start(),
        goal: board.goal(),
        portals: board.portals().to_vec(),
    });
    let commands = [N, E, S, W].map(Command::Go);
    let mut compared = 0;
    for seed in 0..200 {
        let mut dice = Dice::new(seed);
        let plan = Plan::new(Arc::new(board.clone()), Rules::of(GameMode::Race), seed).unwrap();
        let mut game = Match::new(plan, [Entrant::default()]);
        let one_way = Ms::from(dice.below(200));
        let mut steering = Steering::default();
        steering.clock.add_trip(2 * one_way);
        let mut queue = CommandQueue::default();
        let (mut sightings, mut presses, mut drawn) = (Vec::new(), Vec::new(), Vec::new());
        let mut cells = vec![board.start()];
        for now in 0..60 * TICK {
            let next = game.round().0 + 1;
            let timing = Some((Ms::from(next) * TICK - now, TICK));
            for (_, press) in presses.extract_if(.., |(at, _)| *at <= now) {
                assert_ne!(queue.press(press, NextRound { round: next, timing }), Some(true));
            }
            if now == Ms::from(next) * TICK {
                let order = queue.pop(next).map(|command| Order::Command(PlayerId(0), command));
                game.step(order.as_slice());
                cells.push(game.players()[0].figure.at);
                if game.is_over() {
                    break;
                }
                let sighting = Sighting {
                    board: shown.clone(),
                    round: next,
                    tick_ms: TICK as u32,
                    ticking: true,
                    figure: Some(game.players()[0].figure),
                    stunned: false,
                    open_goal: Some(board.goal()),
                };
                sightings.push((now + one_way, sighting, queue.take_ack()));
            }
            for (_, sighting, ack) in sightings.extract_if(.., |(at, ..)| *at <= now) {
                steering.see(sighting, ack, now);
            }
            steering.advance(now);
            drawn.extend(steering.figure().map(|figure| (steering.round() as usize, figure.at)));
            if steering.next_step().is_some() && dice.one_in(150) {
                let command = if dice.one_in(8) { Command::Stop } else { dice.pick(&commands) };
                presses.extend(steering.press(command, now).map(|press| (now + one_way, press)));
            }
        }
        drawn.dedup();
        for (round, at) in drawn.into_iter().filter(|&(round, _)| round < cells.len()) {
            assert_eq!(at, cells[round], "seed {seed}, round {round}");
            compared += 1;
        }
    }
    assert!(compared > 5000, "{compared}");
}

#[test]
fn the_lead_follows_what_the_server_says_of_a_turns_arrival() {
    let mut runner = Runner::at(1, 10);
    runner.press(S);
    runner.hear((3, 1), S, Some(Ack::new(1, Some(80))));
    assert_eq!(runner.steering.clock.lead(), TICK - 80 + 3);
}
