//! Tournaments on a live server. The draw and the standings are `escape_game`'s; this seats the
//! heats, stores each one, and picks up again after a crash.

mod pilots;
mod runner;
mod state;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use escape_game::{HeatResult, Schedule, Tournament};
use escape_protocol::control::TournamentStatus;
use escape_protocol::{DEFAULT_ROOM, Name, PlayerKind, counted};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use self::runner::{INTERMISSION, Runner};
use self::state::{Entry, State};
use crate::control::Done;
use crate::hub::Hub;
use crate::room::{Live, Occupant, Seat};
use crate::roster::Membership;

/// After a crash, clients get this long to come back by themselves.
const TIME_TO_RETURN: Duration = Duration::from_secs(30);

pub(crate) enum Amendment {
    Void,
    Rerun,
}

enum Request {
    Amend(usize, HeatResult),
    /// Cuts a wait short.
    GoOn,
    Cancel,
}

/// Where the teacher reaches a tournament, while it runs and after.
#[derive(Clone)]
pub(crate) struct Desk {
    state: Arc<Mutex<State>>,
    requests: mpsc::Sender<Request>,
    closed: CancellationToken,
}

fn desk(hub: &Hub) -> Result<Desk, String> {
    hub.tournament.lock().clone().ok_or("there is no tournament".into())
}

pub(crate) fn status(hub: &Hub) -> Option<TournamentStatus> {
    Some(desk(hub).ok()?.state.lock().status(hub))
}

/// `false` if no tournament is under way.
pub(crate) fn nudge(hub: &Hub) -> bool {
    let under_way = desk(hub).ok().filter(|desk| !desk.state.lock().draw.is_over());
    under_way.inspect(|desk| drop(desk.requests.try_send(Request::GoOn))).is_some()
}

pub(crate) async fn amend(hub: &Hub, heat: usize, amendment: Amendment) -> Done {
    let desk = desk(hub)?;
    let count = desk.state.lock().draw.heats().len();
    if !(1..=count).contains(&heat) {
        return Err(format!("there is no heat {heat}; they are numbered 1 to {count}"));
    }
    let (result, done) = match amendment {
        Amendment::Void => (HeatResult::Void, "does not count"),
        Amendment::Rerun => (HeatResult::Pending, "will be run again"),
    };
    desk.requests
        .send(Request::Amend(heat - 1, result))
        .await
        .map_err(|_| "the tournament has closed")?;
    Ok(format!("Heat {heat} {done}."))
}

pub(crate) async fn cancel(hub: &Hub) -> Done {
    let desk = desk(hub)?;
    let _ = desk.requests.send(Request::Cancel).await;
    desk.closed.cancelled().await;
    *hub.tournament.lock() = None;
    Ok("The tournament is closed.".into())
}

pub(crate) async fn begin(hub: &Arc<Hub>, minutes: u32, pilots: Option<PathBuf>) -> Done {
    if desk(hub).is_ok_and(|desk| !desk.state.lock().draw.is_over()) {
        return Err("a tournament is under way; `cancel` it first".into());
    }
    let (pilots, refused) = pilots::read_folder(pilots).await?;
    let present = |live: &mut Live, _| -> Vec<_> {
        live.room.members().filter(|seat| seat.profile.connected).filter_map(Entry::of).collect()
    };
    let mut entries = hub.ask_all(present).await.concat();
    if let Ok(desk) = desk(hub) {
        let old = &desk.state.lock().entries;
        entries
            .retain(|entry| !old.iter().any(|old| old.pilot.is_some() && old.token == entry.token));
    }
    entries.extend(pilots);
    if entries.len() < 2 {
        return Err(format!("a tournament needs two players or pilots at least.{refused}"));
    }

    let policy = hub.policy();
    let (course, seed) = (policy.setup.course.clone(), escape_setup::random_seed());
    let in_rounds =
        |time: Duration| (time.as_millis() / policy.tick.as_millis()).min(u32::MAX.into()) as u32;
    let plans = || (0..6).map(|stage| course.level(stage).plan(seed));
    let shortest_race = plans().map(|plan| 2 * plan.board().shortest()).max().unwrap_or(1);
    let full_race = plans().map(|plan| plan.round_limit(2).unwrap_or(500)).max().unwrap_or(1);
    let (time, overhead) =
        (Duration::from_secs(60) * minutes, INTERMISSION + Duration::from_secs(4));
    let schedule = Schedule::fitting(
        entries.len(),
        in_rounds(time),
        in_rounds(overhead),
        (shortest_race, full_race),
    )
    .ok_or("that is too short for one race on these boards; allow more minutes")?;

    let stages = schedule.qualifiers as u32 + 1;
    let seconds = ((policy.tick * schedule.rounds_per_race + overhead) * stages).as_secs();
    let done = format!(
        "{}, {} and a final: at most {}:{:02}.{refused}",
        counted(entries.len(), "entrant"),
        counted(schedule.qualifiers, "qualifier"),
        seconds / 60,
        seconds % 60
    );
    let _ = cancel(hub).await;
    let draw = Tournament::draw(entries.len(), schedule, seed);
    open(hub, State::new(course, seed, entries, draw), Duration::ZERO);
    Ok(done)
}

/// Carries on with the same draw. Every entrant's seat waits for their token.
pub(crate) fn resume(hub: &Arc<Hub>, saved: &str) {
    match State::parse(saved) {
        Some(state) => {
            tracing::info!("resuming the tournament; `cancel` ends it");
            open(hub, state, TIME_TO_RETURN);
        }
        None => tracing::warn!("the unfinished tournament cannot be read, and is not resumed"),
    }
}

fn open(hub: &Arc<Hub>, state: State, wait: Duration) {
    let main = Name::fitted(DEFAULT_ROOM);
    for entry in &state.entries {
        if hub.roster.lock().with_token(entry.token).is_none() {
            let membership = Membership::enrol(&hub.roster, &entry.name, &main, Some(entry.token));
            let kind = if entry.pilot.is_some() { PlayerKind::Bot } else { entry.kind };
            let seat = Seat::for_member(membership, kind);
            let _ = hub.enter(&main, Occupant { seat, link: None }, Live::adopt);
        }
    }
    let (requests, inbox) = mpsc::channel(16);
    let desk =
        Desk { state: Arc::new(Mutex::new(state)), requests, closed: CancellationToken::new() };
    *hub.tournament.lock() = Some(desk.clone());
    let (runner, stop) = (Runner::new(hub.clone(), desk.state, inbox), hub.stop.clone());
    hub.spawn(async move {
        let _closed = desk.closed.drop_guard();
        stop.run_until_cancelled(runner.run(wait)).await;
    });
}
