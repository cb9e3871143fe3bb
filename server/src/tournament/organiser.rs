//! Where the teacher reaches a tournament: beginning one, amending it, and closing it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::control::HeatState;
use escape_protocol::{Connector, DEFAULT_ROOM, Name, SeatId, counted};
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::bots::Download;
use super::draw::{draw_remaining, heats_in_a_stage};
use super::error::TournamentError;
use super::planning;
use super::runner::{Amendment, PendingRequest, Request, Runner};
use crate::class::{Bracket, Class, Entry, State};

/// After a crash, clients get this long to come back by themselves.
const TIME_TO_RECONNECT: Duration = Duration::from_secs(30);
/// For the entered bots to take their seats.
const TIME_TO_GATHER: Duration = Duration::from_secs(2);
/// Keeps a tournament's seeds apart from those of the class's other races, and of each other.
const SEEDS_APART: u64 = 1_000_000;

pub(crate) struct Organiser {
    class: Arc<Class>,
    /// How entered bots get in.
    connect: Arc<Connector>,
    /// The runner's task ends when this is dropped.
    runner: Mutex<Option<(mpsc::Sender<PendingRequest>, DropGuard)>>,
}

impl Organiser {
    pub(crate) fn new(class: Arc<Class>, connect: Connector) -> Self {
        Self { class, connect: Arc::new(connect), runner: Mutex::default() }
    }

    fn start_runner(&self, download: Download, time_limit: Duration) {
        let (sender, calls) = mpsc::channel(1);
        let dismissed = CancellationToken::new();
        *self.runner.lock() = Some((sender, dismissed.clone().drop_guard()));
        let runner = Runner::new(self.class.clone(), self.connect.clone(), download, calls);
        self.class.tasks.spawn_until_stopped(async move {
            dismissed.run_until_cancelled(runner.run(time_limit)).await;
        });
    }

    /// Waits until the runner has carried it out.
    async fn request(&self, request: Request) -> Result<(), TournamentError> {
        let runner = self.runner.lock().as_ref().map(|(calls, _)| calls.clone());
        let (done, carried_out) = oneshot::channel();
        let runner = runner.ok_or(TournamentError::None)?;
        runner.send((request, done)).await.map_err(|_| TournamentError::None)?;
        let _ = carried_out.await;
        Ok(())
    }

    /// Goes on with the tournament of a class that has been carried on, if it has one.
    pub(crate) fn resume(&self) {
        if self.class.read(|state| state.bracket().is_some()) {
            self.start_runner(Download::default(), TIME_TO_RECONNECT);
        }
    }

    /// Cuts a wait short. `false` if no tournament has the rooms.
    pub(crate) async fn hurry(&self) -> bool {
        self.class.read(|state| state.holds_rooms_for_tournament)
            && self.request(Request::GoOn).await.is_ok()
    }

    /// Gives what the teacher is told.
    pub(crate) async fn begin(
        &self,
        minutes: u32,
        bots: Option<PathBuf>,
    ) -> Result<String, TournamentError> {
        if self.class.read(State::has_tournament_under_way) {
            return Err(TournamentError::UnderWay);
        }
        let options = self.class.read(|state| state.setup().options.clone());
        let course = spawn_blocking(move || planning::course(options)).await??;
        let download = match bots {
            Some(path) => Download::read(path.clone(), self.class.authors_in(path).await).await?,
            None => Download::default(),
        };
        let left_out = download.left_out();

        let people = self.people().await;
        let entrants = people.len() + download.entrants().len();
        if entrants < 2 {
            return Err(TournamentError::TooFewEntrants { left_out });
        }
        let schedule = planning::schedule(&course, entrants, minutes, self.class.tick)?;
        self.check_rooms(entrants)?;

        let _ = self.request(Request::Close).await;
        let main = Name::fitted(DEFAULT_ROOM);
        let bots = download.entrants().map(|(name, source)| Entry {
            student: self.class.enrol_bot(name, &main),
            bot: Some(source),
        });
        let entries: Vec<_> =
            people.into_iter().map(|student| Entry { student, bot: None }).chain(bots).collect();
        let ids: Vec<_> = entries.iter().map(|entry| entry.student).collect();
        self.class.change(|state| {
            let apart = SEEDS_APART * u64::from(state.tournaments_held() + 1);
            let seed = state.setup().seed.wrapping_add(apart);
            let levels = planning::stage_levels(&course, schedule, seed);
            let mut bracket = Bracket::new(levels, seed, schedule, entries);
            draw_remaining(&mut bracket, &ids);
            state.set_bracket(Some(bracket));
        });
        self.start_runner(download, TIME_TO_GATHER);

        let seconds = planning::length(schedule, self.class.tick).as_secs();
        Ok(format!(
            "{}, {} and a final: at most {}:{:02}.{left_out}",
            counted(entrants, "entrant"),
            counted(schedule.qualifiers, "qualifier"),
            seconds / 60,
            seconds % 60
        ))
    }

    /// Everyone who is connected, but for the bots that the last tournament entered.
    async fn people(&self) -> Vec<SeatId> {
        let mut people = self.class.present().await;
        self.class.read(|state| {
            let earlier = state.bracket().into_iter().flat_map(|bracket| &bracket.entries);
            let bots: Vec<_> = earlier.filter(|it| it.bot.is_some()).map(|it| it.student).collect();
            people.retain(|id| !bots.contains(id));
        });
        people
    }

    /// One stage's rooms stay open until the next's have filled, and so do the class's own.
    fn check_rooms(&self, entrants: usize) -> Result<(), TournamentError> {
        let heats = heats_in_a_stage(entrants);
        let needed = heats + heats.max(self.class.count_rooms()) + 1;
        if needed > self.class.limits.rooms {
            Err(TournamentError::TooFewRooms { needed })
        } else {
            Ok(())
        }
    }

    /// `heat` counts from 1.
    pub(crate) async fn amend(
        &self,
        heat: usize,
        amendment: Amendment,
    ) -> Result<(), TournamentError> {
        let bracket =
            self.class.read(|state| state.bracket().map(|it| (it.heats.len(), it.closed)));
        let (count, is_closed) = bracket.ok_or(TournamentError::None)?;
        if !(1..=count).contains(&heat) {
            return Err(TournamentError::NoSuchHeat { heat, count });
        } else if is_closed && amendment == Amendment::Rerun {
            return Err(TournamentError::Closed);
        }
        self.request(Request::Amend(heat - 1, amendment)).await
    }

    /// Ends a tournament early, or takes one that is over off the screens. Gives whether it has
    /// standings that are now on show.
    pub(crate) async fn close(&self) -> Result<bool, TournamentError> {
        let was_under_way = self.class.read(State::has_tournament_under_way);
        self.request(Request::Close).await?;
        let has_standings = self.class.read(|state| {
            let is_finished = |bracket: &Bracket, heat| {
                bracket.state(heat, &state.register) == HeatState::Finished
            };
            state.bracket().is_some_and(|it| (0..it.heats.len()).any(|heat| is_finished(it, heat)))
        });
        if was_under_way && has_standings {
            return Ok(true);
        }
        *self.runner.lock() = None;
        self.class.change(|state| state.set_bracket(None));
        self.class.refresh_rooms().await;
        Ok(false)
    }
}
