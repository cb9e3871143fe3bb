//! The task that takes a tournament from heat to heat.

mod stages;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{Connector, DEFAULT_ROOM, Name};
use futures_util::future::select_all;
use serde_json::json;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::bots::Download;
use super::planning::INTERMISSION;
use crate::class::{Bracket, Class, Director, Entry, Register};
use crate::room::{Finished, LiveRoom};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Amendment {
    Void,
    Rerun,
}

pub(super) enum Request {
    Amend(usize, Amendment),
    /// Cuts a wait short.
    GoOn,
    /// Ends it with the heats that have finished.
    Close,
}

/// A request, and a sender that is dropped once it has been carried out.
pub(super) type PendingRequest = (Request, oneshot::Sender<()>);

pub(super) struct Runner {
    class: Arc<Class>,
    connect: Arc<Connector>,
    calls: mpsc::Receiver<PendingRequest>,
    /// The rooms in use, kept through an intermission so that their results stay up.
    directors: BTreeMap<Name, Director>,
    running: BTreeMap<usize, oneshot::Receiver<Finished>>,
    download: Download,
    /// The entered bots race until this is emptied.
    bots: JoinSet<()>,
    next_stage: Option<Instant>,
    /// Until then, the first stage waits for entrants who are not connected.
    waits_for_absent: Option<Instant>,
}

impl Runner {
    pub(super) fn new(
        class: Arc<Class>,
        connect: Arc<Connector>,
        download: Download,
        calls: mpsc::Receiver<PendingRequest>,
    ) -> Self {
        Self {
            class,
            connect,
            calls,
            directors: BTreeMap::new(),
            running: BTreeMap::new(),
            download,
            bots: JoinSet::new(),
            next_stage: None,
            waits_for_absent: None,
        }
    }

    /// `None` if the class has no tournament any more.
    fn read<T>(&self, look: impl FnOnce(&Bracket, &Register) -> T) -> Option<T> {
        self.class.read(|state| Some(look(state.bracket()?, &state.register)))
    }

    fn due(&self) -> Vec<usize> {
        self.read(Bracket::due).unwrap_or_default()
    }

    /// Waits up to `time_limit` for every entrant to be connected. It stays after the podium, in case a
    /// heat is to be run again, until the organiser lets go of it.
    pub(super) async fn run(mut self, time_limit: Duration) {
        if !self.due().is_empty() {
            self.take_charge().await;
            self.waits_for_absent = Some(Instant::now() + time_limit);
            self.next_stage = Some(Instant::now());
        } else if self.read(|bracket, _| bracket.stood_down) == Some(false) {
            self.stand_down().await;
        }
        loop {
            let class = self.class.clone();
            let next_stage = sleep_until(self.next_stage.unwrap_or_else(Instant::now));
            let takes_latecomers = !self.due().is_empty();
            tokio::select! {
                (heat, finished) = first_finished(&mut self.running) => {
                    self.heat_ended(heat, finished).await;
                }
                () = next_stage, if self.next_stage.is_some() => self.start_stage().await,
                () = class.arrivals.notified(), if takes_latecomers => {
                    self.welcome_latecomers().await;
                }
                call = self.calls.recv() => match call {
                    Some((request, _done)) => self.carry_out(request).await,
                    None => return,
                },
            }
        }
    }

    async fn carry_out(&mut self, request: Request) {
        match request {
            Request::Amend(heat, amendment) => self.amend(heat, amendment).await,
            Request::GoOn => {
                self.waits_for_absent = None;
                self.next_stage = self.next_stage.map(|_| Instant::now());
            }
            Request::Close if self.class.read(|state| state.holds_rooms_for_tournament) => {
                let is_early = !self.due().is_empty();
                self.class.change(|state| state.bracket_mut().map(|it| it.closed = is_early));
                self.stand_down().await;
            }
            Request::Close => {}
        }
    }

    /// From now on no room starts a race by itself, and no seat runs out.
    async fn take_charge(&mut self) {
        self.hold_rooms(true);
        self.class.refresh_rooms().await;
        if !self.bots.is_empty() {
            return;
        }
        for Entry { student, bot } in self.read(|it, _| it.entries.clone()).unwrap_or_default() {
            let Some(source) = bot else { continue };
            self.class.seat_bot(student);
            let seat =
                self.read(|_, register| register.who(student).zip(register.token_of(student)));
            if let Some((who, token)) = seat.flatten()
                && let Some(bot) = self.download.ready(&who.name, source).await
            {
                self.bots.spawn(bot.race(self.connect.clone(), who.name, token));
            }
        }
    }

    /// The entered bots leave, and everyone else goes back to the main room, or to a spare one if
    /// that is full. The rooms are let go last, so that none starts a race over the podium.
    async fn stand_down(&mut self) {
        self.next_stage = None;
        self.stop_heats(|_| true).await;
        self.bots = JoinSet::new();
        let entries = self.read(|bracket, _| bracket.entries.clone()).unwrap_or_default();
        for entry in entries.iter().filter(|entry| entry.bot.is_some()) {
            self.class.unseat_absentee(entry.student).await;
        }
        let main = Name::fitted(DEFAULT_ROOM);
        let seated = self.class.ask_all(|live, _| live.students()).await.concat();
        let capacity = self.class.limits.players_per_room.clamp(1, escape_game::MAX_PLAYERS);
        for (nth, id) in seated.into_iter().enumerate() {
            let home =
                if nth < capacity { main.clone() } else { main.numbered(nth / capacity + 1) };
            if self.class.relocate(id, &home).await.is_some() {
                self.class.make_teachers_room(&home);
            }
        }
        self.directors.clear();
        self.class.ask_all(|live, now| live.room.show_podium(now)).await;
        self.hold_rooms(false);
        self.class.refresh_rooms().await;
    }

    fn hold_rooms(&self, holds: bool) {
        self.class.change(|state| {
            state.holds_rooms_for_tournament = holds;
            if let Some(bracket) = state.bracket_mut() {
                bracket.stood_down = !holds;
            }
        });
    }

    /// The class has stored the heat already. One whose room failed stays due, and is run again.
    async fn heat_ended(&mut self, heat: usize, finished: Option<Finished>) {
        self.running.remove(&heat);
        self.class.stored().await;
        drop(finished);
        // The heats that ended earlier show the table too.
        self.class.refresh_rooms().await;
        self.rest_if_idle();
    }

    fn rest_if_idle(&mut self) {
        if self.running.is_empty() {
            self.next_stage.get_or_insert(Instant::now() + INTERMISSION);
        }
    }

    /// Abandons the running heats that `is_stopped` picks. Their runners wait where they are.
    async fn stop_heats(&mut self, is_stopped: impl Fn(usize) -> bool) {
        let stopped: Vec<_> =
            self.running.keys().copied().filter(|&heat| is_stopped(heat)).collect();
        for heat in stopped {
            self.running.remove(&heat);
            self.class.ask(&self.room_of(heat), LiveRoom::abandon_race).await;
        }
    }

    /// Nothing stops but the heat itself, and a final that now has other runners.
    async fn amend(&mut self, heat: usize, amendment: Amendment) {
        self.stop_heats(|running| running == heat).await;
        let voided = self.class.change(|state| {
            let bracket = state.bracket_mut()?;
            bracket.heats.get_mut(heat)?.void = amendment == Amendment::Void;
            let tag = bracket.tag_of(heat);
            state.void_heat(&tag)
        });
        if let Some(race) = voided {
            self.class.stored().await;
            let event = json!({ "event": "void", "race": race, "heat": heat + 1 });
            self.class.events.push(escape_arena::trace::json_line(&event));
        }
        let due = self.due();
        let outdated_final = self.read(|bracket, register| {
            let last = bracket.final_heat();
            let mut now = bracket.finalists(register);
            let mut before = bracket.heats[last].runners.clone();
            now.sort_unstable();
            before.sort_unstable();
            (due != [last] || now != before).then_some(last)
        });
        self.stop_heats(|running| Some(running) == outdated_final.flatten()).await;

        if !due.is_empty() {
            self.take_charge().await;
        }
        if due.contains(&heat) && self.running.keys().any(|running| due.contains(running)) {
            self.start_heat(heat).await;
        }
        self.class.refresh_rooms().await;
        if self.class.read(|state| state.holds_rooms_for_tournament) {
            self.rest_if_idle();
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
