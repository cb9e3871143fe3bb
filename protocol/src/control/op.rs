//! The teacher's operations.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Name, SeatId, Text};

/// What a freeze shows if it is given no message.
pub const USUAL_FREEZE: &str = "Eyes on the teacher, please.";

fn yes() -> bool {
    true
}

/// Something that the teacher asks of a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
pub enum Op {
    /// Asks how the class stands.
    Status,
    /// Starts every waiting room, on one level and one seed.
    Start,
    /// Abandons the races under way and starts them again.
    Restart,
    /// Changes what is played from the next race on.
    Match(MatchChange),
    /// Plays a board for one race in every room, then goes back to the script. It does not count.
    Try {
        /// A file, or a built-in board's name.
        board: String,
    },
    /// Makes races wait for `start`.
    Hold {
        #[serde(default = "yes")]
        on: bool,
    },
    /// Stops every room's clock.
    Freeze {
        /// What every screen shows meanwhile.
        #[serde(default)]
        message: Text,
    },
    /// Ends a freeze.
    Resume,
    /// Renames a student, in their stored results too.
    Rename {
        name: Name,
        /// Their new name.
        to: Name,
        /// Says who is meant, since students without a seat may share a name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        student: Option<SeatId>,
    },
    /// Moves a student, with their totals.
    Move {
        name: Name,
        /// It is opened if need be.
        room: Name,
    },
    /// Puts a student out until they are readmitted.
    Kick {
        name: Name,
        /// As for [`Self::Rename`].
        #[serde(default, skip_serializing_if = "Option::is_none")]
        student: Option<SeatId>,
    },
    /// Lets a kicked student back in, with their totals.
    Readmit { name: Name },
    /// Makes everyone go by a generated name.
    Aliases {
        #[serde(default = "yes")]
        on: bool,
    },
    /// Keeps newcomers out.
    Lock {
        #[serde(default = "yes")]
        on: bool,
    },
    /// Asks newcomers for a join code, which `status` gives.
    Code {
        #[serde(default = "yes")]
        on: bool,
    },
    /// Helps one student, from their next race on.
    Assist {
        name: Name,
        /// Extra rounds of shield.
        #[serde(default)]
        shield: u16,
        /// Extra lives.
        #[serde(default)]
        lives: u16,
    },
    /// Ends the class, sends everyone away and opens a new one.
    Reset,
    /// Begins a tournament among everyone who is connected.
    Tournament {
        /// The most that it may take.
        minutes: u32,
        /// A folder or zip of students' pilots and programs to enter as well.
        #[serde(default)]
        pilots: Option<PathBuf>,
    },
    /// Leaves a heat out of the standings and the totals.
    Void {
        /// From 1.
        heat: usize,
    },
    /// Runs a heat again, in place of its earlier run.
    Rerun {
        /// From 1.
        heat: usize,
    },
    /// Closes the tournament, with standings from the heats that have finished. Once it is over,
    /// takes it off the screens.
    Cancel,
    /// Ends the class and stops the server.
    Quit,
    /// As [`Self::Status`], answered by an event of this name.
    Report,
    /// Seats only the students of a stored roster, each by their personal code. It is refused once
    /// a race of the class counts, and sends away anyone who came in before it.
    Roster {
        /// `None` goes back to typed names.
        #[serde(default)]
        name: Option<Text>,
    },
    /// Begins a lesson, whose first race waits for `start`. One that is on with another roster is
    /// ended first.
    Begin {
        /// `None` is for typed names.
        #[serde(default)]
        roster: Option<Text>,
    },
    /// Makes a code that seats someone who is not on the roster, in this class only.
    Guest {
        /// What screens call them.
        name: Name,
    },
    /// While on, students can make boards and pilots in a browser, and hand them in.
    Workshop {
        /// On if left out.
        #[serde(default = "yes")]
        on: bool,
    },
    /// While on, a bot that joined with a student's personal code earns points for them.
    Bots {
        #[serde(default = "yes")]
        on: bool,
    },
    /// Chooses the address that every screen shows to students.
    Address {
        /// A host name or an IP address. `None` leaves the choice to the server again.
        #[serde(default)]
        host: Option<Text>,
    },
}

/// The new values of some match options, by name. Only the server's table of options knows which
/// there are, and what each takes.
pub type MatchChange = Map<String, Value>;
