//! The class as every task of the server shares it. The files beside this one each give it one
//! kind of behaviour.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use escape_scene::BoardPool;
use escape_setup::Setup;
use escape_store::{RaceKey, ResultsWriter};
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio::time::Instant;

use super::directory::Directory;
use super::guesses::Guesses;
use super::names::prepare_filter;
use super::punctuality::Punctuality;
use super::register::Register;
use super::settings::Settings;
use super::state::State;
use super::workshop_visits::WorkshopVisits;
use super::wrong_clients::WrongClients;
use crate::archive::Archive;
use crate::config::{Config, Limits, STORE_TIMEOUT};
use crate::directions::Directions;
use crate::events::EventQueue;
use crate::tasks::Tasks;
use crate::workshop::Workshop;

pub(crate) struct Class {
    pub(crate) limits: Limits,
    pub(crate) tick: Duration,
    pub(crate) tasks: Tasks,
    pub(crate) archive: Archive,
    pub(crate) events: EventQueue,
    pub(crate) workshop: Workshop,
    /// `None` on a server that has no ports of its own.
    pub(crate) directions: OnceLock<Arc<Directions>>,
    /// Woken when a student connects.
    pub(crate) arrivals: Notify,
    pub(crate) workshop_visits: WorkshopVisits,
    pub(crate) wrong_clients: WrongClients,
    pub(super) filters_names: bool,
    /// What the server was started with.
    pub(crate) launch_setup: Setup,
    pub(super) launch_roster: Option<String>,
    /// Sent on when the league has something to take in.
    pub(super) league_news: watch::Sender<()>,
    /// When the last reading of the store began. It is locked for the length of one.
    pub(super) last_read: tokio::sync::Mutex<Option<Instant>>,
    /// Never locked while `state` is.
    pub(super) directory: Mutex<Directory>,
    pub(super) punctuality: Mutex<Punctuality>,
    pub(super) guesses: Guesses,
    pub(super) shown_boards: BoardPool,
    pub(super) last_class: Mutex<LastClass>,
    /// Held while a class that nobody came back to is being ended.
    pub(super) giving_up: tokio::sync::Mutex<()>,
    /// Whether this is an earlier server's class.
    pub(super) carried_on: watch::Sender<bool>,
    state: Mutex<State>,
}

/// What has become of the class that an earlier server left unfinished.
pub(super) enum LastClass {
    /// There was none, or it has been dealt with.
    Settled,
    /// It was stopped by a signal, and goes on only if one of its clients is still trying.
    Dormant {
        state: Box<State>,
        /// When it was last known to be going on, as a timestamp.
        saved: i64,
        /// Until then nothing else may happen, so that its clients get their turn first.
        grace_ends: Instant,
    },
    /// It goes on, but ends if others come and none of its own students does.
    Awaited {
        inherited: Arc<CarriedOver>,
        /// From then on a stranger is taken for the first of the next class.
        patience_ends: Instant,
    },
}

/// What a class held when it was carried on.
pub(super) struct CarriedOver {
    /// Ids past this one are newcomers'.
    pub(super) last_id: u32,
    pub(super) races: BTreeSet<RaceKey>,
    pub(super) settings: Settings,
}

impl Class {
    /// A new class. `setup` is what the configuration's flags came to.
    pub(crate) fn new(config: Config, setup: Setup, writer: Option<ResultsWriter>) -> Self {
        if config.filter_names {
            prepare_filter();
        }
        let mut settings = Settings::at_launch(&setup).with_launch_roster(config.roster.clone());
        settings.workshop = config.workshop;
        let state = State::new(Register::default(), settings, setup.clone());
        Self {
            limits: config.limits,
            tick: config.tick.max(Duration::from_millis(1)),
            tasks: Tasks::new(config.uses_threads),
            archive: Archive::start(writer, config.trace),
            events: EventQueue::new(),
            workshop: Workshop::new(config.data.as_deref()),
            directions: OnceLock::new(),
            arrivals: Notify::new(),
            workshop_visits: WorkshopVisits::default(),
            wrong_clients: WrongClients::default(),
            filters_names: config.filter_names,
            launch_setup: setup,
            launch_roster: config.roster,
            league_news: watch::Sender::new(()),
            last_read: None.into(),
            directory: Directory::new(config.limits.rooms).into(),
            punctuality: Mutex::default(),
            guesses: Guesses::default(),
            shown_boards: BoardPool::default(),
            last_class: LastClass::Settled.into(),
            giving_up: Default::default(),
            carried_on: watch::Sender::new(false),
            state: state.into(),
        }
    }

    pub(crate) fn read<T>(&self, look: impl FnOnce(&State) -> T) -> T {
        look(&self.state.lock())
    }

    /// The only way to change the class. All that `change` does is stored, as one.
    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        let value = change(&mut state);
        let batch = state.take_unsaved();
        let bears_on_league = state.settings().roster.is_some() && batch.bears_on_league();
        self.archive.store(batch);
        if bears_on_league {
            state.review_races();
            self.league_news.send_replace(());
        }
        value
    }

    /// Waits until all changes so far are on disk, or for a moment if they cannot be.
    pub(crate) async fn stored(&self) {
        let _ = tokio::time::timeout(STORE_TIMEOUT, self.archive.committed()).await;
    }
}
