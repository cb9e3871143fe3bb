//! Why options were refused.

use super::Scope;
use crate::{OPTIONS, ValueKind};

/// Why options were refused. Each names the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    /// There is no option of this name.
    #[error("`{0}` is not an option; use {names}", names = names(|_| true))]
    Unknown(String),
    /// A line of a script cannot set this.
    #[error(
        "`{0}` is not an option of a level; use {names}",
        names = names(|scope| scope == Scope::Level)
    )]
    NotForALevel(String),
    /// The option was named, and nothing followed.
    #[error("{option} needs a value: {takes}")]
    NoValue { option: &'static str, takes: ValueKind },
    /// The option cannot take this value.
    #[error("{option} cannot be `{found}`; it takes {takes}")]
    Value {
        option: &'static str,
        takes: ValueKind,
        /// The start of what it was given.
        found: String,
    },
    /// One change named both.
    #[error("give a board or a script, not both")]
    BoardAndScript,
}

impl OptionError {
    pub(crate) fn value(option: &'static str, takes: ValueKind, found: &str) -> Self {
        Self::Value { option, takes, found: excerpt(found) }
    }
}

fn names(wanted: impl Fn(Scope) -> bool) -> String {
    let options = OPTIONS.iter().filter(|option| wanted(option.scope));
    options.map(|option| option.name).collect::<Vec<_>>().join(", ")
}

/// Enough of some outside text to recognise it by, with nothing in it that steers a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    let printable = |c: char| if c == '"' { c.to_string() } else { c.escape_debug().collect() };
    text.chars().take(24).map(printable).collect()
}
