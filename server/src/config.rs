//! What a server is started with.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use escape_protocol::ROUND_LENGTH;
use escape_setup::MatchOptions;
use escape_store::Port;

/// The longest that a race's results, or an operation's answer, wait for the disk.
pub(crate) const STORE_TIMEOUT: Duration = Duration::from_secs(3);

/// The log target of warnings that the class's report has too, for as long as they are true.
pub(crate) const REPORTED: &str = "reported";

/// What [`Server::start`](crate::Server::start) takes.
#[derive(Debug)]
pub struct Config {
    /// What is played.
    pub options: MatchOptions,
    /// The length of a round.
    pub tick: Duration,
    /// How much the server takes on.
    pub limits: Limits,
    /// Where the class and its results are stored; `None` stores nothing.
    pub data: Option<PathBuf>,
    /// Receives the trace of every finished race.
    pub trace: Option<File>,
    /// Tells this server's classes from those of another that shares its data folder.
    pub port: Port,
    /// Whether to carry on with a class that was cut short in the last hour. `None` does after a
    /// crash, and after a signal only if one of its clients is still trying to reconnect.
    pub carry_on: Option<bool>,
    /// Seats a student whose name is rude under a generated one.
    pub filter_names: bool,
    /// Whether the workshop is open from the start.
    pub workshop: bool,
    /// Seats only the students of this roster, which is stored in `data`.
    pub roster: Option<String>,
    /// Whether rooms do slow work on other threads, so that none holds up another. Without, all
    /// happens on the caller's runtime, in the same order every time.
    pub uses_threads: bool,
}

impl Config {
    /// A server that stores nothing.
    pub fn new(options: MatchOptions) -> Self {
        Self {
            options,
            tick: ROUND_LENGTH,
            limits: Limits::default(),
            data: None,
            trace: None,
            port: Port::default(),
            carry_on: None,
            filter_names: false,
            workshop: false,
            roster: None,
            uses_threads: false,
        }
    }
}

/// None of these counts by address, because a whole school may share one.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Players and watchers.
    pub connections: usize,
    /// Connections that have not joined yet. One more closes the oldest.
    pub newcomers: usize,
    /// Open at once. The default room opens even past this.
    pub rooms: usize,
    /// House bots are not counted.
    pub players_per_room: usize,
    /// Projectors and consoles included.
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
