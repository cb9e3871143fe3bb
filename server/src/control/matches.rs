//! Operations on what is played, and when. Each gives what the teacher is told.

use std::sync::Arc;

use escape_protocol::control::MatchChange;
use escape_protocol::{DEFAULT_ROOM, Name, counted};
use escape_setup::{MatchOptions, Setup};

use super::error::OpError;
use crate::class::Class;
use crate::room::Progress;

pub(super) async fn start(class: &Arc<Class>) -> Result<String, OpError> {
    let rooms = class.ask_all(|live, _| live.room.progress()).await;
    let started = match rooms.into_iter().max_by_key(Progress::level) {
        Some(furthest) => class.ask_all(move |live, now| live.room.start_now(furthest, now)).await,
        None => {
            let main = Name::fitted(DEFAULT_ROOM);
            let started = class.open_and_ask(&main, |live, now| live.room.restart(now)).await;
            Vec::from_iter(started)
        }
    };
    count(&started, "Started")
}

pub(super) async fn restart(class: &Arc<Class>) -> Result<String, OpError> {
    count(&class.ask_all(|live, now| live.room.restart(now)).await, "Restarted")
}

fn count(rooms: &[bool], verb: &str) -> Result<String, OpError> {
    match rooms.iter().filter(|&&did| did).count() {
        0 => Err(OpError::NothingToStart),
        some => Ok(format!("{verb} {}.", counted(some, "room"))),
    }
}

/// Only naming a board or script goes back to its first level, and only a seed to its first race.
pub(super) async fn change(class: &Class, mut fields: MatchChange) -> Result<String, OpError> {
    fields.retain(|_, value| !value.is_null());
    let at_start = &class.launch_setup.options;
    let options =
        class.read(|state| state.setup().options.changed(&fields, at_start, class.tick))?;
    let setup = load(options).await?;
    let done = format!("From the next race: {}.{}", setup.describe(), warnings(&setup));
    let rewinds = fields.contains_key("board") || fields.contains_key("script");
    class.change(|state| state.change_setup(setup, rewinds, fields.contains_key("seed")));
    class.refresh_rooms().await;
    Ok(done)
}

pub(super) async fn try_out(class: &Class, board: String) -> Result<String, OpError> {
    let mut options = class.read(|state| state.setup().options.clone());
    let title = class.workshop.title_of(board.as_ref());
    options.board = Some(board);
    options.script = None;
    let setup = load(options).await?;
    let level = setup.course.level(0).clone();
    let level = Arc::new(match title {
        Some(title) => level.with_name(title.into()),
        None => level,
    });
    let done =
        format!("The next race is on {}, and does not count.{}", level.name(), warnings(&setup));
    let rooms = class.ask_all(move |live, now| live.room.try_out(level.clone(), now)).await;
    if rooms.is_empty() { Err(OpError::NoRoomToTry) } else { Ok(done) }
}

/// For the next class, none of whose races would be stored if it were left on.
pub(super) async fn without_practice(setup: Setup) -> Result<Setup, OpError> {
    if !setup.options.practice {
        return Ok(setup);
    }
    load(MatchOptions { practice: false, ..setup.options }).await
}

/// On another thread, because a round must not wait for a disk.
async fn load(options: MatchOptions) -> Result<Setup, OpError> {
    Ok(tokio::task::spawn_blocking(move || options.load()).await??)
}

fn warnings(setup: &Setup) -> String {
    setup.warnings.iter().map(|warning| format!(" Warning: {warning}.")).collect()
}
