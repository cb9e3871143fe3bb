//! How a class goes on after its server has stopped, and how it ends.
//!
//! Machines and logins are shared, so the next period must never walk into the last one's lock or
//! totals. After a crash a class goes on at once. After a signal it lies dormant, and goes on only
//! if one of its clients is still trying to reconnect. Either way it then waits for its students
//! for an hour, unless it has no roster and strangers come in their place.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{DisconnectReason, Join, SeatId, counted};
use escape_setup::Setup;
use escape_sqlite::timestamp;
use escape_store::{Batch, ClassKey, RESUMABLE_SECONDS, SavedClass, Stop, new_key};
use tokio::time::{Instant, sleep, timeout_at};

use super::identity::Identity;
use super::register::Register;
use super::restore::restore;
use super::settings::Settings;
use super::shared::{CarriedOver, Class, LastClass};
use super::state::State;
use super::student::Attendance;

/// Clients try again every second.
const GRACE: Duration = Duration::from_secs(3);
const TIME_TO_RETURN: Duration = Duration::from_secs(2 * 60);

/// A class that an earlier server left unfinished.
pub(crate) struct UnfinishedClass {
    state: State,
    saved: i64,
    interrupted: bool,
}

impl UnfinishedClass {
    /// `None` if it cannot be read. It reads boards, so it blocks.
    pub(crate) fn restore(saved: SavedClass, launch_setup: &Setup) -> Option<Self> {
        let SavedClass { saved: when, interrupted, .. } = saved;
        let state = restore(saved, launch_setup);
        if state.is_none() {
            tracing::warn!("The last class cannot be read, and does not go on. Its results stay.");
        }
        Some(Self { state: state?, saved: when, interrupted })
    }

    /// Enough for a teacher to know it by.
    pub(crate) fn summary(&self) -> String {
        let register = &self.state.register;
        let students =
            counted(register.students().filter(|(_, it)| it.is_here()).count(), "student");
        let races = counted(register.races.counted(), "race");
        let minutes = match (timestamp() - self.saved) / 60 {
            ..1 => "less than a minute".into(),
            minutes => counted(minutes, "minute"),
        };
        let tournament =
            if self.state.has_tournament_under_way() { ", in mid-tournament" } else { "" };
        let roster = self.state.settings().roster.as_ref();
        let roster = roster.map(|name| format!(" from {name}")).unwrap_or_default();
        format!("A class of {students}{roster} stopped {minutes} ago, after {races}{tournament}.")
    }

    /// Whether there is anybody to carry on for.
    pub(crate) fn has_students(&self) -> bool {
        self.state.register.students().any(|(_, student)| student.is_here())
    }
}

fn seated_students(register: &Register) -> impl Iterator<Item = SeatId> {
    register.students().filter(|(_, student)| student.is_seated()).map(|(id, _)| id)
}

impl Class {
    /// `carry_on` is the teacher's choice, if they made one.
    pub(crate) fn take_up(self: &Arc<Self>, last: UnfinishedClass, carry_on: Option<bool>) {
        let is_others = !last.state.settings().suits_launch_roster(&self.launch_roster);
        match carry_on.or(is_others.then_some(false)) {
            Some(false) => self.store_end(last.state.key()),
            None if last.interrupted => {
                *self.last_class.lock() = LastClass::Dormant {
                    state: Box::new(last.state),
                    saved: last.saved,
                    grace_ends: Instant::now() + GRACE,
                };
            }
            Some(true) | None => self.carry_on(last.state, carry_on.is_some()),
        }
    }

    /// Decides what becomes of a dormant class, before anything is done to the class in its place.
    /// It goes on if the caller `is_theirs`. If not, its clients get their moment, and then it ends.
    pub(crate) async fn settle_last_class(self: &Arc<Self>, is_theirs: impl Fn(&Register) -> bool) {
        let (wakes, grace_ends) = match &*self.last_class.lock() {
            LastClass::Dormant { state, saved, grace_ends } => (
                is_theirs(&state.register) && timestamp() - saved <= RESUMABLE_SECONDS,
                *grace_ends,
            ),
            LastClass::Settled | LastClass::Awaited { .. } => return,
        };
        if !wakes {
            let _ = timeout_at(grace_ends, self.carried_on()).await;
        }
        match self.take_dormant() {
            Some(state) if wakes => self.carry_on(state, false),
            Some(state) => self.store_end(state.key()),
            None => {}
        }
    }

    fn take_dormant(&self) -> Option<State> {
        let mut last = self.last_class.lock();
        match std::mem::replace(&mut *last, LastClass::Settled) {
            LastClass::Dormant { state, .. } => Some(*state),
            other @ (LastClass::Settled | LastClass::Awaited { .. }) => {
                *last = other;
                None
            }
        }
    }

    /// Resolves once this is an earlier server's class, which may be never.
    pub(crate) async fn carried_on(&self) {
        let _ = self.carried_on.subscribe().wait_for(|&carried_on| carried_on).await;
    }

    /// If the teacher has said so, nothing that students do or fail to do ends it.
    fn carry_on(self: &Arc<Self>, restored: State, is_teachers_choice: bool) {
        tracing::info!("The last class goes on. `reset` ends it.");
        let seated: Vec<_> = seated_students(&restored.register).collect();
        let is_entered_bot = |id: &SeatId| {
            let mut entries = restored.bracket().into_iter().flat_map(|bracket| &bracket.entries);
            entries.any(|entry| entry.student == *id && entry.bot.is_some())
        };
        // Entered bots live in the server, so a class of nothing else has nobody to wait for.
        let is_awaited = seated.is_empty() || !seated.iter().all(is_entered_bot);
        let inherited = CarriedOver {
            last_id: restored.register.last_id,
            races: restored.register.races.keys(),
            settings: restored.settings().clone(),
        };
        let progress = restored.settings().progress.clone();
        self.change(|state| {
            *state = restored;
            state.settings_mut();
        });

        // A projector may have opened a room already.
        for (room, progress) in progress {
            if let Some(open) = self.directory.lock().get(&room) {
                let _ = open.deliver((), move |live, (), now| live.take_up(progress, now));
            }
        }
        for id in seated {
            if self.hold_seat(id).is_err() {
                self.change(|state| state.register.set_attendance(id, Attendance::Lapsed));
            }
        }
        self.carried_on.send_replace(true);
        if is_awaited && !is_teachers_choice {
            self.await_return(inherited);
        }
    }

    fn await_return(self: &Arc<Self>, inherited: CarriedOver) {
        let (last_id, patience_ends) = (inherited.last_id, Instant::now() + TIME_TO_RETURN);
        *self.last_class.lock() = LastClass::Awaited { inherited: inherited.into(), patience_ends };
        let class = self.clone();
        self.tasks.spawn_until_stopped(async move {
            sleep(TIME_TO_RETURN).await;
            if !class.read(|state| state.register.last_id > last_id) {
                sleep(Duration::from_secs(RESUMABLE_SECONDS as u64) - TIME_TO_RETURN).await;
            }
            class.give_up_waiting().await;
        });
    }

    /// Before `join` is checked at the door, so that the next class does not meet the last one's lock.
    pub(super) async fn make_way_for(self: &Arc<Self>, join: &Join) {
        drop(self.giving_up.lock().await);
        let is_overdue = matches!(*self.last_class.lock(),
            LastClass::Awaited { patience_ends, .. } if patience_ends <= Instant::now());
        if is_overdue && !self.has_roster() && !self.read(|state| state.register.has_met(join)) {
            self.give_up_waiting().await;
        }
    }

    /// Someone has passed the door. If they are on its roster, the last class is theirs whether or
    /// not they had come before it stopped.
    pub(super) fn note_return(&self, identity: &Identity, join: &Join) {
        let last_id = match &*self.last_class.lock() {
            LastClass::Awaited { inherited, .. } => inherited.last_id,
            LastClass::Settled | LastClass::Dormant { .. } => return,
        };
        let is_theirs = match identity {
            Identity::Known(id) => id.0 <= last_id,
            Identity::Code(_) => true,
            Identity::New | Identity::Stray(..) => self
                .read(|state| state.register.sole_asker(&join.name))
                .is_some_and(|id| id.0 <= last_id),
        };
        if is_theirs {
            self.stop_waiting();
        }
    }

    /// Gives what the class held when it was carried on, if it was still being waited for.
    fn stop_waiting(&self) -> Option<Arc<CarriedOver>> {
        let mut last = self.last_class.lock();
        let LastClass::Awaited { inherited, .. } = &*last else { return None };
        let inherited = inherited.clone();
        *last = LastClass::Settled;
        Some(inherited)
    }

    /// Nobody of the last class has come back, so whoever has come instead is the next one. They
    /// keep their seats, the races that they have run, and a tournament that they have begun.
    async fn give_up_waiting(self: &Arc<Self>) {
        let _turn = self.giving_up.lock().await;
        let Some(inherited) = self.stop_waiting() else { return };
        let last_id = inherited.last_id;
        tracing::info!("Nobody came back to the last class, so it has ended.");
        let absent = self.read(|state| {
            seated_students(&state.register).filter(|id| id.0 <= last_id).collect::<Vec<_>>()
        });
        for id in absent {
            self.unseat_absentee(id).await;
        }
        let ended = self.change(|state| {
            let register = state.register.newcomers(last_id, &inherited.races);
            let fresh = Settings::at_launch(&self.launch_setup)
                .with_launch_roster(self.launch_roster.clone());
            let mut settings = state.settings().without(&inherited.settings, fresh);
            let is_unchanged = settings.options == self.launch_setup.options;
            let setup = if is_unchanged { &self.launch_setup } else { state.setup() };
            settings.seed = setup.seed;
            let bracket = state.bracket().filter(|it| it.number > inherited.settings.tournaments);
            let key = ClassKey(new_key());
            let mut next =
                State::restored(key, register, settings, setup.clone(), bracket.cloned());
            next.holds_rooms_for_tournament = bracket.is_some() && state.holds_rooms_for_tournament;
            next.unsaved.adopted.extend(next.register.races.keys());
            std::mem::replace(state, next).key()
        });
        self.store_end(ended);
        self.refresh_rooms().await;
    }

    fn store_end(&self, class: ClassKey) {
        self.archive.store(Batch { stop: Some(Stop::Ended), ..Batch::new(class) });
    }

    /// Sends everyone away, and keeps nothing of the class but its results.
    pub(crate) async fn end(&self, reason: DisconnectReason) {
        self.stop_waiting();
        self.change(|state| state.is_ending = true);
        self.ask_all(move |live, now| live.dismiss(reason, now)).await;
        self.store_end(self.read(State::key));
    }

    /// In place of one that has ended. It plays `setup`.
    pub(crate) fn begin_next(&self, setup: Setup) {
        self.change(|state| {
            let register = Register::after(&state.register);
            *state = State::new(register, state.settings().for_next_class(&setup), setup);
        });
    }

    /// The server is stopping. Unless the class has ended, it may go on with the next start.
    pub(crate) fn interrupt(&self) {
        self.change(|state| {
            if !state.is_ending && state.is_stored {
                state.unsaved.stop = Some(Stop::Interrupted);
            }
        });
    }
}
