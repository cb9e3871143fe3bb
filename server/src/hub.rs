//! What rooms and connections share: the directory of rooms, and the class's settings.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use escape_protocol::{DEFAULT_ROOM, Farewell, Name, RoomInfo, Text};
use escape_setup::{MatchFlags, SetupError};
use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::admission::Gate;
use crate::control::Narrator;
use crate::porch::Porch;
use crate::results::Archive;
use crate::room::{self, Inbox, Live, Policy};
use crate::roster::SharedRoster;
use crate::{Config, Limits, tournament};

pub(crate) struct Hub {
    pub(crate) limits: Limits,
    pub(crate) roster: SharedRoster,
    pub(crate) gate: Mutex<Gate>,
    pub(crate) porch: Porch,
    pub(crate) archive: Archive,
    pub(crate) narrator: OnceLock<Narrator>,
    pub(crate) tournament: Mutex<Option<tournament::Desk>>,
    /// What the policy's course was loaded from. Held while an operation runs, so that they run
    /// one at a time.
    pub(crate) flags: tokio::sync::Mutex<MatchFlags>,
    pub(crate) ways_in: Mutex<Vec<Text>>,
    pub(crate) stop: CancellationToken,
    pub(crate) tasks: TaskTracker,
    runtime: Handle,
    policy: Mutex<Policy>,
    rooms: Mutex<BTreeMap<Name, Listing>>,
    rooms_made: AtomicU32,
    epoch: Instant,
}

struct Listing {
    inbox: Inbox,
    players: u16,
    /// Since when only held seats have kept the room open.
    deserted: Option<Instant>,
}

impl Hub {
    /// Also gives the saved state of a tournament to resume.
    pub(crate) fn new(config: Config) -> Result<(Arc<Self>, Option<String>), SetupError> {
        let Config { mut flags, tick, limits, data, trace } = config;
        let setup = flags.load()?;
        setup.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        flags.seed = Some(setup.seed);
        let tick = tick.max(Duration::from_millis(1));
        let policy = Policy::new(setup, tick, limits.players_per_room, trace.is_some());
        let (archive, unfinished) = Archive::open(data, trace);
        let hub = Self {
            limits,
            roster: SharedRoster::default(),
            gate: Mutex::default(),
            porch: Porch::new(limits),
            archive,
            narrator: OnceLock::new(),
            tournament: Mutex::default(),
            flags: flags.into(),
            ways_in: Mutex::default(),
            stop: CancellationToken::new(),
            tasks: TaskTracker::new(),
            runtime: Handle::current(),
            policy: Mutex::new(policy),
            rooms: Mutex::default(),
            rooms_made: AtomicU32::new(0),
            epoch: Instant::now(),
        };
        Ok((Arc::new(hub), unfinished))
    }

    /// Runs a task on the server's own runtime, which a shutdown waits for.
    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn_on(task, &self.runtime);
    }

    pub(crate) fn policy(&self) -> Policy {
        self.policy.lock().clone()
    }

    pub(crate) async fn change_policy(&self, change: impl FnOnce(&mut Policy)) {
        change(&mut self.policy.lock());
        self.ask_all(Live::refresh_policy).await;
    }

    /// Hands `call` to a room, opening the room if need be. Queueing under the directory's lock
    /// means that a room cannot close with a newcomer on the way.
    pub(crate) fn enter<T: Send + 'static>(
        self: &Arc<Self>,
        name: &Name,
        cargo: T,
        call: impl FnOnce(&mut Live, T, Instant) + Send + 'static,
    ) -> Result<Inbox, T> {
        let mut rooms = self.rooms.lock();
        if !rooms.contains_key(name) {
            let has_space = rooms.len() < self.limits.rooms || &**name == DEFAULT_ROOM;
            if self.stop.is_cancelled() || !(has_space || close_most_deserted(&mut rooms)) {
                return Err(cargo);
            }
            let inbox = room::open(self, name.clone(), self.next_beat());
            rooms.insert(name.clone(), Listing { inbox, players: 0, deserted: None });
        }
        let Some(listing) = rooms.get_mut(name) else { return Err(cargo) };
        listing.deserted = None;
        listing.inbox.deliver(cargo, call).map(|()| listing.inbox.clone())
    }

    /// Golden-ratio steps spread any number of rooms evenly over a round, so that their writes
    /// do not queue behind each other.
    fn next_beat(&self) -> Instant {
        let share = self.rooms_made.fetch_add(1, Ordering::Relaxed).wrapping_mul(40_503) % 65_536;
        self.epoch + self.policy.lock().tick * share / 65_536
    }

    /// Asks an open room something. `None` if there is no such room.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        name: &Name,
        question: impl FnOnce(&mut Live, Instant) -> T + Send + 'static,
    ) -> Option<T> {
        let inbox = self.rooms.lock().get(name)?.inbox.clone();
        inbox.ask(question).await
    }

    /// Answers come in the order of the rooms' names.
    pub(crate) async fn ask_all<T: Send + 'static>(
        &self,
        question: impl Fn(&mut Live, Instant) -> T + Clone + Send + 'static,
    ) -> Vec<T> {
        let inboxes: Vec<_> = self.rooms.lock().values().map(|room| room.inbox.clone()).collect();
        let answers = join_all(inboxes.iter().map(|inbox| inbox.ask(question.clone()))).await;
        answers.into_iter().flatten().collect()
    }

    /// Like [`Self::ask`], but opens the room if need be.
    pub(crate) async fn open_and_ask<T: Send + 'static>(
        self: &Arc<Self>,
        name: &Name,
        question: impl FnOnce(&mut Live, Instant) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.enter(name, reply, |live, reply, now| drop(reply.send(question(live, now)))).ok()?;
        answer.await.ok()
    }

    pub(crate) fn list_rooms(&self) -> Vec<RoomInfo> {
        let info = |(name, room): (&Name, &Listing)| RoomInfo {
            name: name.clone(),
            players: room.players,
        };
        self.rooms.lock().iter().map(info).collect()
    }

    pub(crate) fn update_listing(&self, name: &Name, players: u16, deserted: Option<Instant>) {
        if let Some(listing) = self.rooms.lock().get_mut(name) {
            (listing.players, listing.deserted) = (players, deserted);
        }
    }

    /// Takes a room off the directory if `agreed` holds while nobody can enter it.
    pub(crate) fn unlist(&self, name: &Name, inbox: &Inbox, agreed: impl FnOnce() -> bool) -> bool {
        let mut rooms = self.rooms.lock();
        let agreed = agreed();
        if agreed && rooms.get(name).is_some_and(|listing| listing.inbox.is(inbox)) {
            rooms.remove(name);
        }
        agreed
    }
}

/// Rooms that were made and left must not keep a class out.
fn close_most_deserted(rooms: &mut BTreeMap<Name, Listing>) -> bool {
    let deserted = rooms.iter().filter_map(|(name, room)| Some((room.deserted?, name.clone())));
    let Some(room) = deserted.min().and_then(|(_, name)| rooms.remove(&name)) else { return false };
    room.inbox.deliver((), |live, (), now| live.dismiss(Farewell::ServerFull, now)).is_ok()
}
