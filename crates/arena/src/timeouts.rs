//! How long a bot may think.

use std::time::Duration;

/// How long a program is waited for. `None` is for ever, which suits a debugger.
///
/// On Linux, time that the program spends waiting for a free core does not count.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// For its first answer.
    pub start: Option<Duration>,
    /// For each later answer.
    pub round: Option<Duration>,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { start: Some(Duration::from_secs(10)), round: Some(Duration::from_secs(1)) }
    }
}

/// How long a bot may think.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// For each of a program's answers.
    pub(crate) timeouts: Timeouts,
    /// For all its answers in one match.
    pub(crate) per_match: Option<Duration>,
}
