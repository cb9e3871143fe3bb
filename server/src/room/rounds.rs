//! Lining a race up, taking commands and playing rounds.

use escape_game::{Command, Event, Match, Order, Player, Round, Status};
use escape_protocol::{Ack, KeyPress, SeatId};
use escape_steering::NextRound;
use tokio::time::Instant;

use super::fixture::Fixture;
use super::host::RaceResult;
use super::phase::Phase;
use super::race::{Race, Record};
use super::seat::Seat;
use super::state::Room;

/// Rounds to a tick when only house bots are left and nobody wants to watch them.
const FAST_FORWARD: usize = 25;

fn takes_part(fixture: &Fixture, seat: &Seat) -> bool {
    seat.is_connected() && fixture.is_open_to(seat.id)
}

impl Room {
    pub(super) fn line_up(&mut self, fixture: Fixture) -> Box<Race> {
        self.seat_house_bots();
        self.balance_teams(fixture.plan.rules().teams);
        let earlier: Vec<_> = self.seats.iter_mut().map(|seat| seat.run.take()).collect();
        for seat in &mut self.seats {
            seat.ready = seat.is_house();
        }
        let record = match self.policy.trace {
            _ if self.is_directed() => Record::Whole,
            true => Record::FirstHour,
            false => Record::IfItEnds,
        };
        let seats: Vec<_> =
            self.seats.iter_mut().filter(|seat| takes_part(&fixture, seat)).collect();
        let mut race = Race::new(fixture, seats.into_iter(), record);
        race.is_teachers = self.is_teachers_cup(&race.fixture);
        for (seat, earlier) in self.seats.iter_mut().zip(earlier) {
            if let Some((run, earlier)) = seat.run.as_mut().zip(earlier) {
                run.inherit_queue(earlier);
            }
        }
        Box::new(race)
    }

    /// A person's key, which reached the server at `came`.
    pub(super) fn press(&mut self, id: SeatId, press: KeyPress, came: Instant, now: Instant) {
        let is_stopped = self.is_stopped();
        let Some(seat) = self.seats.iter_mut().find(|seat| seat.id == id) else { return };
        seat.meter.note_delay(press.delay_ms);
        let Some((race, run)) = self.phase.running().zip(seat.run.as_mut()) else { return };
        let round = race.game.round().after(1).0;
        let next = match self.phase {
            Phase::Racing { due: Some(due), .. } if !is_stopped => {
                NextRound::at(round, due.into_std(), self.policy.tick, came.into_std())
            }
            _ => NextRound::untimed(round),
        };
        run.note_key(race.game.round());
        if let Some(was_late) = run.press(press, next, &race.game) {
            seat.meter.note_turn(was_late);
        }
        self.play_if_turn_based(now);
    }

    /// A bot's answer to `round`, which is dropped if a later one has been played.
    pub(super) fn answer(&mut self, id: SeatId, round: Round, command: Command, now: Instant) {
        let is_current = self.phase.running().is_some_and(|race| race.game.round() == round);
        if is_current
            && !self.is_stopped()
            && let Some(run) = self.seat_mut(id).and_then(|seat| seat.run.as_mut())
        {
            run.note_key(round);
            run.queue.replace(command);
            self.play_if_turn_based(now);
        }
    }

    fn play_if_turn_based(&mut self, now: Instant) {
        if matches!(self.phase, Phase::Racing { due: None, .. }) && !self.is_stopped() {
            self.play_round(now);
        }
    }

    pub(super) fn play_tick(&mut self, now: Instant) {
        let is_hurried = self.phase.running().is_some_and(|race| {
            let waits = |seat: &Seat| {
                seat.run.as_ref().is_some_and(|run| run.impatient && !run.is_still_in(&race.game))
            };
            self.present().next().is_some() && self.present().all(waits)
        });
        for _ in 0..if is_hurried { FAST_FORWARD } else { 1 } {
            self.play_round(now);
        }
    }

    pub(super) fn play_round(&mut self, now: Instant) {
        let Some(race) = self.phase.running_mut() else { return };
        let orders = gather_orders(race, &mut self.seats, &mut self.outbox.acks);
        let has_joins = matches!(orders.first(), Some(Order::Join(_)));
        let events = &mut self.outbox.events;
        if race.narrator.is_none()
            && let Some(narrator) = self.policy.narrator
        {
            race.narrator = Some(narrator);
            events.extend(narrator.opening(&self.name, &race.game));
        }
        let told = race.narrator.map(|narrator| (narrator, orders.clone()));
        race.step(orders);
        if let Some((narrator, orders)) = told {
            events.extend(narrator.round(&self.name, &race.game, &orders));
        }
        self.outbox.changed = true;

        if race.game.is_over() {
            return self.conclude(now);
        }
        let has_new_board = race.game.events().contains(&Event::Renew);
        // Whoever joins an endless match may make it one that most of the class is in.
        self.outbox.wants_refresh |=
            has_joins && !race.stakes.verdict.counts() && race.stakes.has_league;
        if race.is_due_to_be_saved() {
            let result = self.phase.race().and_then(|race| self.result_of(race));
            self.outbox.results.extend(result);
        }
        if has_new_board {
            self.set_scenery();
        }
    }

    /// `None` for a race that is not stored.
    pub(super) fn result_of(&self, race: &Race) -> Option<RaceResult> {
        race.fixture.is_recorded().then(|| RaceResult {
            key: race.key,
            board: race.fixture.title.clone(),
            mode: race.game.rules().mode.name(),
            heat: race.fixture.heat(),
            cup: race.fixture.cup(),
            grounds: race.stakes.grounds,
            scores: race.scores(),
            recording: race.game.is_over().then(|| race.recording()).flatten(),
            progress: self.programme.progress(),
        })
    }
}

fn gather_orders(race: &mut Race, seats: &mut [Seat], acks: &mut Vec<(SeatId, Ack)>) -> Vec<Order> {
    let mut orders = Vec::new();
    // Joins go first, so that the places are those that were free before anyone left.
    let wants_in = |seat: &Seat| seat.run.is_none() && takes_part(&race.fixture, seat);
    let waiting: Vec<_> = (0..seats.len()).filter(|&index| wants_in(&seats[index])).collect();
    let places: Vec<_> = race.game.vacancies().zip(waiting).collect();
    for &(id, index) in &places {
        orders.push(race.admit(&mut seats[index], id));
    }
    for seat in seats.iter_mut() {
        let Some(run) = &mut seat.run else { continue };
        let command = run.next_command(&race.game);
        orders.extend(command.map(|command| Order::Command(run.player, command)));
        acks.extend(run.queue.take_ack().map(|ack| (seat.id, ack)));
    }
    if is_abandoned(&race.game, seats) {
        orders.push(Order::End);
    }
    orders.append(&mut race.orders);
    orders
}

/// Someone has finished, and everyone left is disconnected or has long pressed nothing.
fn is_abandoned(game: &Match, seats: &[Seat]) -> bool {
    let is_home = |player: &Player| player.status == Status::Finished && !player.is_still_in();
    let is_trying = |seat: &Seat| {
        seat.is_connected() && seat.run.as_ref().is_some_and(|run| run.is_trying(game))
    };
    game.players().iter().any(is_home) && !seats.iter().any(is_trying)
}
