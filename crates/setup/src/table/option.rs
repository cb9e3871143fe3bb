//! One row of the table of options: what it is called, what it takes, and how it is set and shown.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use escape_game::{BotStrength, GameMode, StarRule};
use serde_json::Value;

use super::kind::{Scope, ValueKind};
use crate::built_in::built_in_scripts;
use crate::{MatchOptions, OPTIONS, OptionError, built_in_boards};

pub(crate) const ON: [&str; 3] = ["on", "true", "yes"];
/// Each of these unsets an option.
pub(crate) const OFF: [&str; 6] = ["", "off", "false", "no", "none", DEFAULT];
/// Takes an option back to what it was at the start.
pub const DEFAULT: &str = "default";
/// The numbers that a menu offers, as far as an option allows them.
const ROUND_NUMBERS: [u64; 14] = [0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 29, 40, 50];

/// One of [`OPTIONS`].
#[derive(Clone, Copy, Debug)]
pub struct MatchOption {
    /// As a JSON field. As a flag it has `-` for `_`.
    pub name: &'static str,
    /// For a menu.
    pub label: &'static str,
    /// One sentence.
    pub help: &'static str,
    pub kind: ValueKind,
    pub(crate) scope: Scope,
    pub(crate) field: fn(&MatchOptions) -> &dyn OptionValue,
    pub(crate) field_mut: fn(&mut MatchOptions) -> &mut dyn OptionValue,
}

/// The row for a field of [`MatchOptions`].
macro_rules! option {
    ($field:ident, $label:literal, $kind:expr, $scope:expr, $help:literal) => {
        MatchOption {
            name: stringify!($field),
            label: $label,
            help: $help,
            kind: $kind,
            scope: $scope,
            field: |options| &options.$field,
            field_mut: |options| &mut options.$field,
        }
    };
}
pub(crate) use option;

/// A field of [`MatchOptions`], as text.
pub(crate) trait OptionValue {
    /// `None` while it is not set.
    fn show(&self) -> Option<String>;
    /// Takes a value that its [`ValueKind`] has accepted, or `None` to be unset.
    fn store(&mut self, value: Option<&OsStr>);
}

/// A value that reads and writes as itself.
trait Plain: FromStr + Display {}
impl Plain for u8 {}
impl Plain for u32 {}
impl Plain for u64 {}
impl Plain for String {}
impl Plain for GameMode {}
impl Plain for StarRule {}
impl Plain for BotStrength {}

impl<T: Plain> OptionValue for Option<T> {
    fn show(&self) -> Option<String> {
        self.as_ref().map(T::to_string)
    }

    fn store(&mut self, value: Option<&OsStr>) {
        *self = value.and_then(|value| value.to_str()?.parse().ok());
    }
}

impl OptionValue for Option<PathBuf> {
    fn show(&self) -> Option<String> {
        self.as_ref().map(|path| path.display().to_string())
    }

    fn store(&mut self, value: Option<&OsStr>) {
        *self = value.map(PathBuf::from);
    }
}

impl OptionValue for bool {
    fn show(&self) -> Option<String> {
        self.then(|| "on".into())
    }

    fn store(&mut self, value: Option<&OsStr>) {
        *self = value.is_some();
    }
}

impl MatchOption {
    /// The option with this name, in any letter case, and as a field or as a flag.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.trim_start_matches('-').replace('-', "_");
        OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(&name))
    }

    /// Its name as a flag, without the dashes before it.
    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    /// The values that a menu can offer, besides leaving the option unset.
    pub fn choices(&self) -> Vec<String> {
        match self.kind {
            ValueKind::Switch => vec!["on".into()],
            ValueKind::Number { least, most } => {
                let allowed =
                    ROUND_NUMBERS.iter().filter(|&number| (least..=most).contains(number));
                allowed.map(u64::to_string).collect()
            }
            ValueKind::Choice(words) => words.iter().map(|&word| word.into()).collect(),
            ValueKind::Board => built_in_boards().map(String::from).collect(),
            ValueKind::Script => built_in_scripts().map(String::from).collect(),
        }
    }

    /// The first clause of its help, which is what fits beside its label.
    pub fn gist(&self) -> &'static str {
        self.help.split([':', ';', '[']).next().unwrap_or_default().trim_end()
    }

    /// The lines of a menu, each with what a `match` operation takes for it. The first puts the
    /// option back to what the server was started with. None says "off", since a level that sets
    /// an option keeps it.
    pub fn menu(&self) -> Vec<(String, Value)> {
        let can_unset =
            matches!(self.kind, ValueKind::Switch | ValueKind::Number { least: 1.., .. });
        let unset = can_unset.then(|| ("unset".into(), "off".into()));
        let line = |word: String| (word.clone(), Self::json_of(&word));
        let choices = self.choices().into_iter().map(line);
        [line(DEFAULT.into())].into_iter().chain(unset).chain(choices).collect()
    }

    /// What a `match` operation takes for a word that was picked or typed.
    pub fn json_of(word: &str) -> Value {
        if word == "on" { true.into() } else { word.parse().unwrap_or_else(|_| word.into()) }
    }

    /// What it is set to, as [`Self::set`] would take it; `None` while it is not set.
    pub fn value(&self, options: &MatchOptions) -> Option<String> {
        (self.field)(options).show()
    }

    /// Sets it from typed text. No text unsets it, as `off` does for all but a
    /// file. A board and a script each take the other's place.
    pub fn set(&self, options: &mut MatchOptions, text: &str) -> Result<(), OptionError> {
        let value = self.accept(text)?;
        if matches!(self.kind, ValueKind::Board | ValueKind::Script) {
            options.board = None;
            options.script = None;
        }
        (self.field_mut)(options).store(value.as_deref().map(OsStr::new));
        Ok(())
    }

    /// Sets it as it is in `from`.
    pub(crate) fn copy(&self, from: &MatchOptions, to: &mut MatchOptions) {
        if matches!(self.kind, ValueKind::Board | ValueKind::Script) {
            to.board.clone_from(&from.board);
            to.script.clone_from(&from.script);
        } else {
            (self.field_mut)(to).store(self.value(from).as_deref().map(OsStr::new));
        }
    }

    /// The value that `text` stands for; `None` unsets the option.
    fn accept(&self, text: &str) -> Result<Option<String>, OptionError> {
        let word = text.trim().to_lowercase().replace('_', "-");
        let accepted = match self.kind {
            ValueKind::Board | ValueKind::Script => {
                return Ok((!text.is_empty()).then(|| text.to_owned()));
            }
            _ if OFF.contains(&word.as_str()) => return Ok(None),
            ValueKind::Switch => ON.contains(&word.as_str()),
            ValueKind::Number { least, most } => match word.parse() {
                Ok(0) if least > 0 => return Ok(None),
                number => number.is_ok_and(|number| (least..=most).contains(&number)),
            },
            ValueKind::Choice(words) => words.contains(&word.as_str()),
        };
        if accepted { Ok(Some(word)) } else { Err(self.refusal(text)) }
    }

    pub(crate) fn refusal(&self, found: &str) -> OptionError {
        OptionError::value(self.name, self.kind, found)
    }
}
