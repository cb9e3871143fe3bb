//! The kinds of value that options take.

use std::fmt::Display;

/// The kind of value that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// On or off.
    Switch,
    /// A whole number. Where 0 is too small, it unsets the option.
    Number { least: u64, most: u64 },
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A board's file or name.
    Board,
    /// A script's file or name.
    Script,
}

/// What to give, to end the sentence "It takes ...".
impl Display for ValueKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Switch => f.write_str("on or off (true or false in JSON)"),
            Self::Number { least: 0, most } => {
                write!(f, "a whole number from 0 to {most}, or \"default\"")
            }
            Self::Number { least, most } => {
                write!(f, "a whole number from {least} to {most}, or 0 to unset it")
            }
            Self::Choice([others @ .., last]) => write!(f, "{} or {last}", others.join(", ")),
            Self::Choice([]) => f.write_str("nothing"),
            Self::Board => f.write_str("a board's file or name"),
            Self::Script => f.write_str("a script's file or name"),
        }
    }
}

/// What an option is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// One match, so that a line of a script can set it.
    Level,
    /// All the matches together.
    Course,
}
