//! How hard a level is.

use std::io;
use std::sync::Arc;

use escape_game::{BotStrength, Course, GameMode, Level, Match, PlayerId, Rules};

use crate::headless::never_ends;
use crate::{Arena, Listener};

const GAMES: u64 = 100;
const BOTS: usize = 6;
/// A shorter route counts as this long, or the bots' wait on the start would be most of it.
const MIN_ROUTE: u32 = 50;

/// How hard a level is for house bots.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Rating {
    /// 0 when every bot runs the shortest route unhindered, 100 when none finishes: the share of
    /// the bots' rounds that were not needed.
    pub difficulty: f64,
    /// From 0 to 1.
    pub finish_rate: f64,
    /// In one game.
    pub catches_per_player: f64,
}

impl Rating {
    /// Plays a hundred games of six house bots. An endless level is played as a timed one.
    pub fn of(level: &Level, cores: usize) -> io::Result<Self> {
        let house = (0..BOTS).map(BotStrength::mixed).collect();
        let silent: Listener = Arc::new(|_| ());
        let arena = Arena::new(Vec::new(), house, &silent).ok_or(io::ErrorKind::InvalidInput)?;
        let mode = if never_ends(level) { GameMode::Timed } else { level.rules().mode };
        let rules = Rules { mode, ..level.rules().clone() };
        let level =
            Level::new(String::new(), level.ground().clone(), rules).map_err(io::Error::other)?;
        let course = Course::new(String::new(), [level]).ok_or(io::ErrorKind::InvalidInput)?;

        let share = 1.0 / (GAMES as f64 * BOTS as f64);
        let mut rating = Self { difficulty: 100.0, finish_rate: 0.0, catches_per_player: 0.0 };
        arena.play_course(&course, 0, GAMES, cores, |played| {
            for id in played.game.ids() {
                if let Some(pace) = pace(&played.game, id) {
                    rating.difficulty = (rating.difficulty - 100.0 * pace * share).max(0.0);
                    rating.finish_rate = (rating.finish_rate + share).min(1.0);
                }
                rating.catches_per_player += f64::from(played.game.player(id).tally.caught) * share;
            }
            io::Result::Ok(())
        })?;
        Ok(rating)
    }
}

/// The shortest route as a share of the rounds to the first finish.
fn pace(game: &Match, id: PlayerId) -> Option<f64> {
    let finish = game.player(id).tally.first_finish?;
    let padding = MIN_ROUTE.saturating_sub(game.lap_length());
    Some(f64::from(game.lap_length() + padding) / f64::from(finish.0 + padding))
}
