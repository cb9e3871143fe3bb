//! What a bot must do to pass.

use escape_game::{Board, BotStrength};
use escape_protocol::counted;
use serde::Deserialize;

const MAX_ROUNDS: u32 = 1000;

/// The table `[goal]` of an exercise's file. A case is never passed without reaching the X.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Goal {
    /// After which a case has failed.
    rounds: u32,
    /// The rounds that a bot may take, as a percentage of the fewest possible.
    percent_of_shortest: Option<u16>,
    pub(crate) may_hit_walls: bool,
    pub(crate) may_be_caught: bool,
    /// `None` is all of them.
    cases_to_pass: Option<u8>,
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            rounds: 200,
            percent_of_shortest: None,
            may_hit_walls: false,
            may_be_caught: false,
            cases_to_pass: None,
        }
    }
}

impl Goal {
    /// Says which setting is wrong, and what it may be.
    pub(crate) fn validate(&self, cases: u8) -> Result<(), (&'static str, String)> {
        if !(1..=MAX_ROUNDS).contains(&self.rounds) {
            Err(("rounds", format!("give 1 to {MAX_ROUNDS} `rounds`")))
        } else if self.percent_of_shortest.is_some_and(|percent| percent < 100) {
            Err((
                "percent_of_shortest",
                "nobody can beat the shortest way; give 100 or more".into(),
            ))
        } else if !(1..=cases).contains(&self.cases_to_pass(cases)) {
            Err(("cases_to_pass", format!("there are {cases} cases, so give 1 to {cases}")))
        } else {
            Ok(())
        }
    }

    pub(crate) fn cases_to_pass(&self, cases: u8) -> u8 {
        self.cases_to_pass.unwrap_or(cases)
    }

    /// The most rounds that a finish may take, if it has to be quick.
    pub(crate) fn allowed(&self, board: &Board) -> Option<u32> {
        Some(board.shortest() * u32::from(self.percent_of_shortest?) / 100)
    }

    /// A slow bot is let finish, within reason, so that it can be told by how much it missed.
    pub(crate) fn round_limit(&self, board: &Board) -> u32 {
        self.allowed(board).map_or(self.rounds, |allowed| self.rounds.min(3 * allowed + 30))
    }

    /// As one sentence.
    pub(crate) fn words(&self, cases: u8, has_hunters: bool, rival: Option<BotStrength>) -> String {
        let how = match (rival, self.percent_of_shortest) {
            (Some(rival), _) => format!("before the {}", rival.name()),
            (None, Some(100)) => "by a shortest way".into(),
            (None, Some(percent)) => {
                format!("by a way at most {percent}% as long as the shortest")
            }
            (None, None) => format!("within {}", counted(self.rounds, "round")),
        };
        let without = match (!self.may_hit_walls, has_hunters && !self.may_be_caught) {
            (true, true) => ", without being caught or walking into a wall",
            (true, false) => ", without walking into a wall",
            (false, true) => ", without being caught",
            (false, false) => "",
        };
        let cases = match self.cases_to_pass(cases) {
            _ if cases == 1 => String::new(),
            needed if needed == cases => format!(", in all {cases} cases"),
            needed => format!(", in {needed} of {cases} cases"),
        };
        format!("Reach the X {how}{without}{cases}.")
    }
}
