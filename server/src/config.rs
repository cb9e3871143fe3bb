//! What a server is started with.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use escape_setup::MatchFlags;

#[derive(Debug)]
#[non_exhaustive]
pub struct Config {
    pub flags: MatchFlags,
    /// The length of a round.
    pub tick: Duration,
    pub limits: Limits,
    /// Where results are stored; `None` stores nothing.
    pub data: Option<PathBuf>,
    /// Receives the trace of every finished race.
    pub trace: Option<File>,
}

impl Config {
    pub fn new(flags: MatchFlags) -> Self {
        let tick = Duration::from_millis(150);
        Self { flags, tick, limits: Limits::default(), data: None, trace: None }
    }
}

/// None of these counts by address, because a whole school may share one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    pub connections: usize,
    /// Connections that have not joined yet. One more closes the oldest.
    pub newcomers: usize,
    pub rooms: usize,
    pub players_per_room: usize,
    pub watchers_per_room: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 10_000,
            newcomers: 1024,
            rooms: 1000,
            players_per_room: 64,
            watchers_per_room: 256,
        }
    }
}
