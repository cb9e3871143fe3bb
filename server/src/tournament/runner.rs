//! The task that takes a tournament from heat to heat.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use escape_game::HeatResult;
use escape_protocol::{DEFAULT_ROOM, Name, SeatId, Text, Token};
use futures_util::future::select_all;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, sleep_until};

use super::state::State;
use super::{Request, pilots};
use crate::control::relocate;
use crate::hub::Hub;
use crate::results::HeatNote;
use crate::{Director, Finished};

/// For reading a stage's results.
pub(super) const INTERMISSION: Duration = Duration::from_secs(8);

pub(super) struct Runner {
    hub: Arc<Hub>,
    state: Arc<Mutex<State>>,
    requests: mpsc::Receiver<Request>,
    /// The rooms in use, kept through an intermission so that their results stay up.
    directors: BTreeMap<Name, Director>,
    running: BTreeMap<usize, oneshot::Receiver<Finished>>,
}

impl Runner {
    pub(super) fn new(
        hub: Arc<Hub>,
        state: Arc<Mutex<State>>,
        requests: mpsc::Receiver<Request>,
    ) -> Self {
        Self { hub, state, requests, directors: BTreeMap::new(), running: BTreeMap::new() }
    }

    /// Waits up to `wait` for every entrant to be connected, and stays after the podium in case
    /// a heat is to be run again.
    pub(super) async fn run(mut self, wait: Duration) {
        let entries = self.state.lock().entries.clone();
        let _pilots = pilots::fly(&self.hub, &entries);
        self.hub.archive.write(None, Some(self.state.lock().note(None)));
        self.take_charge().await;
        let mut next_stage = Some(self.gather(wait).await);
        loop {
            tokio::select! {
                (heat, finished) = first_finished(&mut self.running) => self.record(heat, finished),
                () = sleep_until(next_stage.unwrap_or_else(Instant::now)), if next_stage.is_some() => {
                    next_stage = None;
                    if !self.start_stage().await {
                        continue;
                    }
                }
                request = self.requests.recv() => match request {
                    Some(Request::Amend(heat, result)) => self.amend(heat, result).await,
                    Some(Request::GoOn) => next_stage = next_stage.map(|_| Instant::now()),
                    Some(Request::Cancel) | None => break,
                },
            }
            if self.running.is_empty() {
                next_stage.get_or_insert(Instant::now() + INTERMISSION);
            }
        }
        self.hub.archive.write(None, Some(HeatNote { heat: None, state: None }));
        self.stand_down(Vec::new()).await;
        for entry in entries.iter().filter(|entry| entry.pilot.is_some()) {
            let Some((id, room)) = self.place(entry.token) else { continue };
            self.hub.ask(&room, move |live, now| drop(live.release(id, now))).await;
        }
    }

    /// Gives the moment to start.
    async fn gather(&mut self, wait: Duration) -> Instant {
        let deadline = Instant::now() + wait.max(Duration::from_millis(200));
        let anyone_away = |live: &mut crate::room::Live, _| {
            live.room.members().any(|seat| seat.reserved && !seat.profile.connected)
        };
        while Instant::now() < deadline
            && self.requests.is_empty()
            && self.hub.ask_all(anyone_away).await.contains(&true)
        {
            sleep(Duration::from_millis(100)).await;
        }
        Instant::now()
    }

    fn place(&self, token: Token) -> Option<(SeatId, Name)> {
        self.hub.roster.lock().with_token(token)
    }

    fn tokens(&self, heat: Option<usize>) -> Vec<Token> {
        let state = self.state.lock();
        match heat {
            Some(heat) => {
                state.draw.heats()[heat].players.iter().map(|&n| state.entries[n].token).collect()
            }
            None => state.entries.iter().map(|entry| entry.token).collect(),
        }
    }

    /// No room starts by itself, and entrants' seats do not run out. Gives how many are connected.
    async fn take_charge(&self) -> usize {
        self.hub.change_policy(|policy| policy.tournament = true).await;
        self.reserve_seats(true).await
    }

    async fn reserve_seats(&self, reserved: bool) -> usize {
        let mut connected = 0;
        for (id, room) in self.tokens(None).into_iter().filter_map(|token| self.place(token)) {
            let reserve = move |seat: &mut crate::room::Seat| {
                seat.reserved = reserved;
                usize::from(seat.profile.connected)
            };
            connected += self
                .hub
                .ask(&room, move |live, _| live.room.seat_mut(id).map(reserve))
                .await
                .flatten()
                .unwrap_or(0);
        }
        connected
    }

    /// Everyone goes back to the main room, or to a spare one if that is full. The rooms are let go
    /// last, so that none starts a race over the `honours`.
    async fn stand_down(&mut self, honours: Vec<Text>) {
        self.reserve_seats(false).await;
        for (nth, token) in self.tokens(None).into_iter().enumerate() {
            let Some(place) = self.place(token) else { continue };
            relocate(&self.hub, place, &self.home(nth)).await;
        }
        self.running.clear();
        self.directors.clear();
        self.hub.ask_all(move |live, now| live.room.post(honours.clone(), now)).await;
        self.hub.change_policy(|policy| policy.tournament = false).await;
    }

    fn room_of(&self, heat: usize) -> Name {
        if self.state.lock().is_final(heat) {
            Name::fitted("final")
        } else {
            Name::fitted("heat-").numbered(heat + 1)
        }
    }

    fn home(&self, entrant: usize) -> Name {
        match entrant / self.hub.policy().capacity {
            0 => Name::fitted(DEFAULT_ROOM),
            spare => Name::fitted(DEFAULT_ROOM).numbered(spare + 1),
        }
    }

    /// `false` if there was none left, and the podium is up instead.
    async fn start_stage(&mut self) -> bool {
        let due = self.state.lock().draw.due();

        if due.is_empty() {
            let honours = self.state.lock().honours(&self.hub);
            self.stand_down(honours).await;
            return false;
        }
        // For a class that is frozen, or not there, the stage is put off for another intermission.
        if self.take_charge().await == 0 || self.hub.policy().frozen.is_some() {
            return true;
        }
        let _rooms_of_the_stage_before = std::mem::take(&mut self.directors);
        for heat in due {
            self.start_heat(heat).await;
        }
        true
    }

    async fn start_heat(&mut self, heat: usize) {
        let (mut fixture, is_final) = {
            let state = self.state.lock();
            (state.fixture(heat), state.is_final(heat))
        };
        let room = self.room_of(heat);
        let Some(director) = Director::new(&self.hub, &room) else { return };
        let runners = self.tokens(Some(heat));
        // Everyone else watches the final, as far as there is space.
        let watchers =
            self.tokens(None).into_iter().filter(|token| is_final && !runners.contains(token));
        for token in runners.iter().copied().chain(watchers).take(escape_game::MAX_PLAYERS) {
            let Some(place) = self.place(token) else { continue };
            relocate(&self.hub, place, &room).await;
        }
        fixture.runners =
            Some(runners.iter().filter_map(|&token| Some(self.place(token)?.0)).collect());
        self.running.insert(heat, director.run(fixture).await);
        self.directors.insert(room, director);
    }

    /// A heat whose room failed stays pending, and is run again.
    fn record(&mut self, heat: usize, finished: Option<Finished>) {
        self.running.remove(&heat);
        let Some(finished) = finished else { return };
        let score = |token| {
            let (id, _) = self.place(token)?;
            let &(player, ..) = finished.outcome.seats.iter().find(|seat| seat.1 == id)?;
            Some(finished.outcome.game.score(player))
        };
        let scores =
            self.tokens(Some(heat)).into_iter().map(|token| score(token).unwrap_or(0)).collect();
        let mut state = self.state.lock();
        state.draw.set_result(heat, HeatResult::Finished(scores));
        self.hub.archive.store(finished, Some(state.note(Some(heat))));
    }

    /// A heat that is no longer due stops: the one amended, or a later one that depends on it.
    async fn amend(&mut self, heat: usize, result: HeatResult) {
        let (due, note) = {
            let mut state = self.state.lock();
            state.draw.set_result(heat, result);
            (state.draw.due(), state.note(Some(heat)))
        };
        self.hub.archive.write(None, Some(note));
        let changes_the_final = |running: usize| self.state.lock().is_final(running);
        let stopped: Vec<_> =
            self.running.keys().copied().filter(|&n| n == heat || changes_the_final(n)).collect();
        for heat in stopped {
            self.running.remove(&heat);
            self.directors.remove(&self.room_of(heat));
        }
        if due.contains(&heat) && self.running.keys().any(|running| due.contains(running)) {
            self.start_heat(heat).await;
        }
    }
}

/// Never resolves while no heat runs.
async fn first_finished(
    running: &mut BTreeMap<usize, oneshot::Receiver<Finished>>,
) -> (usize, Option<Finished>) {
    if running.is_empty() {
        return std::future::pending().await;
    }
    let heats: Vec<_> = running.keys().copied().collect();
    let (finished, nth, _) = select_all(running.values_mut()).await;
    (heats[nth], finished.ok())
}
