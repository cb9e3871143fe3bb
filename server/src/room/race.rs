//! One match in a room: lining up, playing rounds, and the outcome.

use std::sync::Arc;

use escape_arena::trace::Line;
use escape_game::{Command, Match, Order, Plan, Player, PlayerId, Recording, Round, State};
use escape_protocol::{Name, Phase, PlayerKind, SeatId, Text};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::seat::IDLE_ROUNDS;
use super::{Room, Seat};

/// An hour at the usual tick. A longer match is recorded that far.
const MAX_RECORDED_ROUNDS: usize = 24_000;
/// Rounds to a tick when only house bots are left and nobody wants to watch them.
const FAST_FORWARD: usize = 25;

/// A match for a room to run.
#[derive(Clone)]
#[non_exhaustive]
pub struct Fixture {
    pub plan: Plan,
    /// The board's name.
    pub title: Text,
    pub caption: Text,
    /// Seconds before the start, and after a pause.
    pub countdown: u8,
    /// The world moves only when a command comes.
    pub turn_based: bool,
    /// Rounds that were played before a save.
    pub played: Vec<Vec<Order>>,
    /// Who takes part while the others watch; `None` is everyone.
    pub(crate) runners: Option<Vec<SeatId>>,
}

impl Fixture {
    pub fn new(plan: Plan, title: &str, caption: &str) -> Self {
        let (title, caption) = (title.into(), caption.into());
        Self {
            plan,
            title,
            caption,
            countdown: 3,
            turn_based: false,
            played: Vec::new(),
            runners: None,
        }
    }
}

/// A match that is over.
#[non_exhaustive]
pub struct Outcome {
    pub game: Match,
    /// `None` for an endless match that nobody asked to trace.
    pub recording: Option<Recording>,
    pub(crate) room: Name,
    pub(crate) title: Text,
    /// Those who stayed to the end.
    pub(crate) seats: Vec<(PlayerId, SeatId, Name, PlayerKind)>,
}

/// The room shows the results once this is dropped, or has waited too long: whoever holds it can
/// store them first.
pub struct Finished {
    pub outcome: Arc<Outcome>,
    pub(super) _hold: oneshot::Sender<()>,
}

pub(super) struct Race {
    pub(super) fixture: Fixture,
    pub(super) game: Match,
    pub(super) recording: Option<Recording>,
    /// For the next round, besides the players' commands.
    orders: Vec<Order>,
    narrated: bool,
    /// What comes next was changed meanwhile, so this race's end must not move the script on.
    pub(super) superseded: bool,
}

impl Race {
    pub(super) fn is_yet_to_begin(&self) -> bool {
        self.game.round() == Round(0)
    }

    fn takes(&self, seat: &Seat) -> bool {
        takes_part(&self.fixture, seat) && seat.run.is_none()
    }
}

fn takes_part(fixture: &Fixture, seat: &Seat) -> bool {
    seat.profile.connected && fixture.runners.as_ref().is_none_or(|ids| ids.contains(&seat.id))
}

impl Room {
    pub(super) fn line_up(&mut self, fixture: Fixture) {
        self.seat_house_bots();
        self.balance_teams(fixture.plan.settings().teams);
        let mut entrants = Vec::new();
        for seat in &mut self.seats {
            (seat.run, seat.profile.ready) = (None, seat.is_house());
            if takes_part(&fixture, seat) && entrants.len() < escape_game::MAX_PLAYERS {
                entrants.push(seat.enter(
                    PlayerId(entrants.len() as u16),
                    fixture.plan.seed(),
                    Round(0),
                ));
            }
        }
        let mut recording = Recording::new(fixture.plan.clone(), entrants);
        recording.rounds.clone_from(&fixture.played);
        let game = recording.replay(|_| ());
        let kept = self.policy.trace || self.directed || game.round_limit().is_some();
        let recording = kept.then_some(recording);
        self.race = Some(Race {
            fixture,
            game,
            recording,
            orders: Vec::new(),
            narrated: false,
            superseded: false,
        });
        self.set_scenery();
    }

    /// The race, unless it is over.
    pub(super) fn running(&mut self) -> Option<&mut Race> {
        self.race.as_mut().filter(|race| !race.game.is_over())
    }

    pub(crate) fn order(&mut self, order: Order) {
        if let Some(race) = self.running() {
            race.orders.push(order);
        }
    }

    pub(crate) fn recording(&self) -> Option<Recording> {
        self.race.as_ref()?.recording.clone()
    }

    /// A key press, or with `answering` a bot's answer to that round.
    pub(super) fn command(
        &mut self,
        id: SeatId,
        command: Command,
        answering: Option<Round>,
        now: Instant,
    ) {
        let stopped = self.is_stopped();
        let race = self.race.as_ref().filter(|race| !race.game.is_over() && !stopped);
        let seat = self.seats.iter_mut().find(|seat| seat.id == id);
        let Some((race, run)) = race.zip(seat.and_then(|seat| seat.run.as_mut())) else { return };
        if answering.is_some_and(|round| round != race.game.round()) {
            return;
        }
        run.last_pressed = race.game.round();
        let (racing, turn_based) = (self.phase == Phase::Race, race.fixture.turn_based);
        if racing && !turn_based && answering.is_none() {
            return run.press(command, &race.game);
        }
        run.queue = [command].into();
        if racing && turn_based {
            self.play_round(now);
        }
    }

    pub(super) fn play_tick(&mut self, now: Instant) {
        let hurried = self.race.as_ref().is_some_and(|race| {
            let mut members = self.members().filter(|seat| seat.profile.connected).peekable();
            let waits = |seat: &Seat| {
                let done = |player: &Player| !player.is_still_in();
                seat.run
                    .as_ref()
                    .is_some_and(|run| run.impatient && done(race.game.player(run.player)))
            };
            members.peek().is_some() && members.all(waits)
        });
        (0..if hurried { FAST_FORWARD } else { 1 }).for_each(|_| self.play_round(now));
    }

    pub(super) fn play_round(&mut self, now: Instant) {
        let Some(race) = self.race.as_mut().filter(|race| !race.game.is_over()) else { return };
        let (game, mut orders) = (&race.game, Vec::new());
        // Joins go first, so that the places are those that were free before anyone left.
        let mut vacancies = game.vacancies();
        for seat in self.seats.iter_mut().filter(|seat| race.takes(seat)) {
            let Some(player) = vacancies.next() else { break };
            seat.profile.team = None;
            orders.push(Order::Join(seat.enter(player, game.plan().seed(), game.round())));
        }
        drop(vacancies);
        let runs = self.seats.iter_mut().filter_map(|seat| seat.run.as_mut());
        let newcomer = |player: PlayerId| game.players().get(player.index()).is_none();
        let commands = runs.filter(|run| !newcomer(run.player));
        orders.extend(
            commands.filter_map(|run| Some(Order::Command(run.player, run.next_command(game)?))),
        );
        if is_abandoned(game, &self.seats) {
            orders.push(Order::End);
        }
        orders.append(&mut race.orders);

        if self.policy.narrate && !std::mem::replace(&mut race.narrated, true) {
            self.narration.extend(Line::opening(&race.game));
        }
        race.game.step(&orders);
        if self.policy.narrate {
            self.narration.extend(Line::after_round(&race.game, &orders));
        }
        if let Some(recording) =
            race.recording.as_mut().filter(|r| r.rounds.len() < MAX_RECORDED_ROUNDS)
        {
            orders.shrink_to_fit();
            recording.rounds.push(orders);
        }
        self.changed = true;
        if race.game.is_over() {
            self.conclude(now);
        } else if race.game.events().contains(&escape_game::Event::Renew) {
            self.set_scenery();
        }
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let race = self.race.as_ref()?;
        let placed = |seat: &Seat| {
            Some((seat.run.as_ref()?.player, seat.id, seat.own_name(), seat.profile.kind))
        };
        Some(Outcome {
            game: race.game.clone(),
            recording: race.recording.clone(),
            room: self.name.clone(),
            title: race.fixture.title.clone(),
            seats: self.seats.iter().filter_map(placed).collect(),
        })
    }
}

/// Someone has finished, and everyone left is disconnected or has long pressed nothing.
fn is_abandoned(game: &Match, seats: &[Seat]) -> bool {
    let home = |player: &Player| player.state == State::Finished && !player.is_still_in();
    let trying = |seat: &Seat| {
        seat.run.as_ref().is_some_and(|run| {
            let quiet = game.round().0 - run.last_pressed.0 >= IDLE_ROUNDS;
            seat.profile.connected && !quiet && game.player(run.player).is_still_in()
        })
    };
    game.players().iter().any(home) && !seats.iter().any(trying)
}
