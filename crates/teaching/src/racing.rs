//! One race of one pilot, for its teacher to watch.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use escape_arena::{Contender, Pilot};
use escape_game::PlayerId;
use escape_grade::{Marker, Terms};
use escape_pages::replay::frames;
use escape_pages::room::Changes;
use escape_scene::seat_of;

/// On the first level that homework is marked on. Gives what came of it, and its replay. Call it
/// outside any async runtime.
pub fn race_alone(source: &[u8]) -> anyhow::Result<(String, Vec<Changes>)> {
    let pilot =
        Pilot::compile("pilot".into(), source)?.map_err(|it| anyhow!("it has a fault at {it}"))?;
    let (setup, _) = Terms::default().load_for_estimate()?;
    let marker = Marker::new(&setup.course, setup.seed, 1, setup.house_bots)?;
    let marked = marker.mark(&Contender::Pilot(Arc::new(pilot)))?;
    let race = marked.worst().context("it ran no race")?;
    let words = match race.failure() {
        Some(failure) => format!("On {} it {}.", race.level, failure.message.trim_end_matches('.')),
        None => format!("One race on {}.", race.level),
    };
    Ok((words, frames(race.played.scenes(&race.level), Some(seat_of(PlayerId(0))))))
}
