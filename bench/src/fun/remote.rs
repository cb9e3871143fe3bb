//! A modelled person at the far end of a link, with a client between them and the match.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use escape_emulator::{Link, OneWay};
use escape_game::{Command, Dice, Match, Pos, Status};
use escape_protocol::{Ack, Board, ECHO_EVERY, KeyPress, ROUND_LENGTH, Text};
use escape_steering::{CommandQueue, Ms, NextRound, Sighting, Steering};

use super::person::{Person, Sight};

const TICK: Ms = ROUND_LENGTH.as_millis() as Ms;
/// As a client has timed by the end of a countdown.
const PINGS: usize = 6;
/// A person knows that they have run over a key before the server says so.
const CELLS_REMEMBERED: usize = 3;

/// How many catches moved the drawn figure by no cell, by one, and by more.
pub(super) type Catches = Rc<RefCell<[u32; 3]>>;

/// How keys act, and what the person makes of their screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Case {
    /// The figure is drawn as the server last said, and a key acts when it arrives.
    Unpredicted,
    /// The person counts on hunters that have yet to take this round's step to go straight on, as
    /// they do for the rounds of their own delay.
    Predicted,
    /// The person takes hunters that have yet to step for ones that have.
    PredictedAtFaceValue,
}

/// One round, on its way to the client.
struct Update {
    sighting: Sighting,
    sight: Sight,
    ack: Option<Ack>,
}

pub(super) struct Remote {
    person: Person,
    dice: Dice,
    up: OneWay,
    down: OneWay,
    /// Each with when it arrives.
    updates: VecDeque<(Ms, Update)>,
    presses: VecDeque<(Ms, KeyPress)>,
    case: Case,
    /// `None` in [`Case::Unpredicted`].
    steering: Option<Steering>,
    queue: CommandQueue,
    board: Arc<Board>,
    /// The latest round that the client has heard, and what it showed.
    told: Option<(u32, Sight)>,
    /// The round of their own figure that the person has last been shown.
    shown: Option<u32>,
    /// When they will act on that, unless they have.
    glance: Option<Ms>,
    trail: VecDeque<Pos>,
    catches: Catches,
}

fn arrival(way: &mut OneWay, sent: Ms) -> Ms {
    way.arrival(Duration::from_millis(sent as u64)).as_millis() as Ms
}

impl Remote {
    pub(super) fn new(person: Person, link: Link, case: Case, seed: u64, catches: Catches) -> Self {
        let mut steering = Steering::default();
        let [mut up, mut down] = link.ways(!seed);
        for sent in (0..).step_by(1000).take(PINGS) {
            steering.clock.add_trip(arrival(&mut down, arrival(&mut up, sent)) - sent);
        }
        let [up, down] = link.ways(seed);
        Self {
            person,
            dice: Dice::new(seed),
            up,
            down,
            updates: VecDeque::new(),
            presses: VecDeque::new(),
            case,
            steering: (case != Case::Unpredicted).then_some(steering),
            queue: CommandQueue::default(),
            board: Arc::default(),
            told: None,
            shown: None,
            glance: None,
            trail: VecDeque::new(),
            catches,
        }
    }

    /// Sends the round that has just been played, and lets the time pass until the next.
    pub(super) fn decide(&mut self, game: &Match) -> Option<Command> {
        let round = game.round().0;
        let due = Ms::from(round + 1) * TICK;
        let update = self.update(game);
        self.updates.push_back((arrival(&mut self.down, due - TICK), update));
        self.run_client(game, due);

        let is_on_board = game.player(self.person.id).status.is_on_board();
        if self.steering.is_none() {
            // One that is still waiting is next round's.
            let press = self.presses.pop_front_if(|(came, _)| *came < due);
            return press.map(|(_, press)| press.command).filter(|_| is_on_board);
        }
        while let Some((came, press)) = self.presses.pop_front_if(|(came, _)| *came < due) {
            self.queue
                .press(press, NextRound { round: round + 1, timing: Some((due - came, TICK)) });
        }
        if !is_on_board {
            self.queue.clear();
        }
        self.queue.pop(round + 1)
    }

    fn update(&mut self, game: &Match) -> Update {
        let board = game.board();
        if game.round().0 == 0 {
            self.board = Arc::new(Board {
                lines: board.lines().iter().map(Text::from).collect(),
                start: board.start(),
                goal: board.goal(),
                portals: board.portals().to_vec(),
            });
        }
        let me = game.player(self.person.id);
        let sighting = Sighting {
            board: self.board.clone(),
            round: game.round().0,
            tick_ms: TICK as u32,
            ticking: true,
            figure: me.status.is_on_board().then_some(me.figure),
            stunned: me.gunnery.stunned,
            open_goal: (game.goal_is_open() && board.opens_to(me.keys())).then_some(board.goal()),
        };
        Update { sighting, sight: Sight::of(game, self.person.id), ack: self.queue.take_ack() }
    }

    /// All that happens at the far end before `end`, in order.
    fn run_client(&mut self, game: &Match, end: Ms) {
        loop {
            let heard = self.updates.front().map(|&(at, _)| at);
            let step = self.steering.as_ref().and_then(Steering::next_step);
            let next = [self.glance, heard, step].into_iter().flatten().min();
            let Some(now) = next.filter(|&now| now < end) else { return };
            let changes_round = step == Some(now) || self.steering.is_none();
            if self.glance.take_if(|at| *at == now || changes_round).is_some() {
                self.act(game, now);
                continue;
            }
            if let Some((_, update)) = self.updates.pop_front_if(|(at, _)| *at == now) {
                self.hear(update, now);
            } else if let Some(steering) = &mut self.steering {
                steering.advance(now);
            }
            let told = self.told.as_ref().map(|&(round, _)| round);
            let shown = self.steering.as_ref().map(Steering::round).or(told);
            if std::mem::replace(&mut self.shown, shown) != shown {
                self.glance.get_or_insert(now + Ms::from(self.dice.below(TICK as u32)));
            }
        }
    }

    fn hear(&mut self, Update { sighting, sight, ack }: Update, now: Ms) {
        if sighting.round.is_multiple_of(ECHO_EVERY) {
            // An echo that is lost holds up the keys behind it.
            arrival(&mut self.up, now);
        }
        let round = sighting.round;
        if let Some(steering) = &mut self.steering {
            if let Some(drawn) = steering.figure().filter(|_| sight.status == Status::Caught) {
                self.catches.borrow_mut()[drawn.at.distance(sight.at).min(2) as usize] += 1;
            }
            steering.see(sighting, ack, now);
        }
        self.told = Some((round, sight));
    }

    /// The person presses a key where they see their figure, and never early for the sake of their
    /// link.
    fn act(&mut self, game: &Match, now: Ms) {
        let Some((told, mut sight)) = self.told.clone() else { return };
        if self.case == Case::Predicted {
            for _ in told..self.shown.unwrap_or(told) {
                for hunter in &mut sight.hunters {
                    hunter.step(|at, dir| !game.board().is_wall(at.step(dir)));
                }
            }
        }
        if let Some(figure) = self.steering.as_ref().and_then(Steering::figure) {
            self.trail.truncate(CELLS_REMEMBERED - 1);
            self.trail.push_front(figure.at);
            sight.at = figure.at;
            sight.heading = figure.heading();
            sight.keys =
                self.trail.iter().fold(sight.keys, |keys, &at| game.board().keys_after(at, keys));
        } else {
            self.trail.clear();
        }
        let Some(command) = self.person.react(game.board(), sight) else { return };
        let press = match &mut self.steering {
            Some(steering) => steering.press(command, now),
            None => Some(KeyPress::new(command, 0)),
        };
        self.presses.extend(press.map(|press| (arrival(&mut self.up, now), press)));
    }
}
