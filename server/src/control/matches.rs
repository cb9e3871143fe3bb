//! Operations on what is played, and when.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use escape_game::MAX_PLAYERS;
use escape_protocol::control::MatchChange;
use escape_protocol::{DEFAULT_ROOM, Name, counted};
use escape_setup::{MatchFlags, Setup};
use serde::de::DeserializeOwned;

use super::Done;
use crate::hub::Hub;
use crate::tournament;

pub(super) async fn start(hub: &Arc<Hub>) -> Done {
    if tournament::nudge(hub) {
        return Ok("The tournament goes on.".into());
    }
    let races = hub.ask_all(|live, _| live.room.races()).await.into_iter().max();
    let started = match races {
        Some(races) => hub.ask_all(move |live, now| live.room.start_now(races, now)).await,
        None => {
            let main = Name::fitted(DEFAULT_ROOM);
            Vec::from_iter(hub.open_and_ask(&main, |live, now| live.room.start_now(0, now)).await)
        }
    };
    count(&started, "Started")
        .ok_or("every room is racing or empty; wait, or restart (r r in the console)".into())
}

pub(super) async fn restart(hub: &Arc<Hub>) -> Done {
    let restarted = hub.ask_all(|live, now| live.room.restart(now)).await;
    match count(&restarted, "Restarted") {
        Some(done) => Ok(done),
        None => start(hub).await,
    }
}

fn count(rooms: &[bool], verb: &str) -> Option<String> {
    match rooms.iter().filter(|&&did| did).count() {
        0 => None,
        some => Some(format!("{verb} {}.", counted(some, "room"))),
    }
}

pub(super) async fn change(hub: &Hub, flags: &mut MatchFlags, change: MatchChange) -> Done {
    let changed = changed(flags.clone(), change, hub.policy().tick)?;
    let setup = load(changed.clone()).await?;
    let done = format!("From the next race: {}.{}", describe(&setup), warnings(&setup));
    *flags = changed;
    hub.change_policy(|policy| policy.setup = setup).await;
    Ok(done)
}

pub(super) async fn try_out(hub: &Hub, flags: &MatchFlags, board: String) -> Done {
    let mut flags = flags.clone();
    (flags.board, flags.script) = (Some(board), None);
    let setup = load(flags).await?;
    let level = setup.course.level(0).clone();
    let done = format!("The next race is on {}.{}", level.name(), warnings(&setup));
    let rooms = hub.ask_all(move |live, now| live.room.try_out(level.clone(), now)).await;
    if rooms.is_empty() {
        Err("the board is good, but no room is open to try it in".into())
    } else {
        Ok(done)
    }
}

/// On another thread, because a round must not wait for a disk.
async fn load(flags: MatchFlags) -> Result<Setup, String> {
    let loaded = tokio::task::spawn_blocking(move || flags.load()).await;
    loaded.map_err(|error| error.to_string())?.map_err(|error| error.to_string())
}

pub(super) fn describe(setup: &Setup) -> String {
    let settings = setup.course.level(0).settings();
    let options = [
        (settings.teams > 0).then(|| format!("{} teams", settings.teams)),
        settings.lives.map(|lives| format!("lives {lives}")),
        settings.blaster.then(|| "blaster".into()),
        settings.fog.map(|fog| format!("fog {fog}")),
        settings.practice.then(|| "practice".into()),
    ];
    let start = format!("{}, {}", setup.course.name(), settings.mode.name());
    options.into_iter().flatten().fold(start, |line, option| format!("{line}, {option}"))
}

fn warnings(setup: &Setup) -> String {
    setup.warnings.iter().map(|warning| format!(" Warning: {warning}.")).collect()
}

fn changed(
    mut flags: MatchFlags,
    change: MatchChange,
    tick: Duration,
) -> Result<MatchFlags, String> {
    match (change.board, change.script) {
        (Some(_), Some(_)) => return Err("give a board or a script, not both".into()),
        (None, None) => {}
        (board, script) => {
            (flags.board, flags.script) = (board, script.filter(|path| *path != PathBuf::new()))
        }
    }
    if let Some(mode) = change.mode {
        let known = word(&mode).filter(|&mode| mode != escape_game::Mode::Solo);
        flags.mode = Some(known.ok_or("the mode is race, timed, survival or endless")?);
    }
    if let Some(rule) = change.star_rule {
        flags.star_rule = Some(word(&rule).ok_or("the star rule is hunt or wander")?);
    }
    if change.bots.is_some_and(|bots| usize::from(bots) > MAX_PLAYERS) {
        return Err(format!("a room takes {MAX_PLAYERS} house bots at most"));
    }
    let rounds = |seconds| {
        (u128::from(seconds) * 1000).div_ceil(tick.as_millis()).min(u32::MAX.into()) as u32
    };
    flags.max_rounds =
        change.duration.map(rounds).or(change.max_rounds).or(flags.max_rounds).filter(|&n| n > 0);
    flags.lives = change.lives.or(flags.lives).filter(|&lives| lives > 0);
    flags.teams = change.teams.or(flags.teams).filter(|&teams| teams > 0);
    flags.fog = change.fog.or(flags.fog).filter(|&fog| fog > 0);
    flags.blaster = change.blaster.unwrap_or(flags.blaster);
    flags.stars = change.stars.or(flags.stars);
    flags.killers = change.killers.or(flags.killers);
    flags.seed = change.seed.or(flags.seed);
    flags.bots = change.bots.or(flags.bots);
    flags.practice = change.practice.unwrap_or(flags.practice);
    Ok(flags)
}

fn word<T: DeserializeOwned>(word: &str) -> Option<T> {
    serde_json::from_value(word.into()).ok()
}
