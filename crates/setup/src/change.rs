//! Changing options: from the control plane's JSON, and from words that someone typed.

use std::time::Duration;

use escape_game::GameMode;
use serde_json::{Map, Value};

use crate::table::{DEFAULT, OFF, ON, Scope, excerpt};
use crate::{MatchOption, MatchOptions, OptionError, ValueKind};

/// Another way to give `max_rounds`: in seconds.
const DURATION: &str = "duration";
const SECONDS: ValueKind = ValueKind::Number { least: 1, most: u32::MAX as u64 };

/// What an option takes, `duration` included.
fn kind_of(name: &str) -> Result<(&'static str, ValueKind), OptionError> {
    match MatchOption::named(name) {
        Some(option) => Ok((option.name, option.kind)),
        None if name.eq_ignore_ascii_case(DURATION) => Ok((DURATION, SECONDS)),
        None => Err(OptionError::Unknown(excerpt(name))),
    }
}

/// An option's name, and the text of its new value.
type Assignment = (&'static str, String);

impl MatchOptions {
    /// These options with the fields of a `match` operation changed. `null` leaves a field alone,
    /// `"default"` puts it back to what it was `at_start`, and `"off"`, `""` or a 0 that is too
    /// small unsets it. `duration` is in seconds.
    pub fn changed(
        &self,
        fields: &Map<String, Value>,
        at_start: &Self,
        round_length: Duration,
    ) -> Result<Self, OptionError> {
        let mut assignments = Vec::new();
        for (name, value) in fields {
            let (name, kind) = kind_of(name)?;
            let text = match (value, kind) {
                (Value::Null, _) => continue,
                (
                    Value::String(text),
                    ValueKind::Choice(_) | ValueKind::Board | ValueKind::Script,
                ) => text.clone(),
                (Value::String(text), _) if OFF.contains(&text.as_str()) => text.clone(),
                (Value::Bool(_), ValueKind::Switch)
                | (Value::Number(_), ValueKind::Number { .. }) => value.to_string(),
                _ => return Err(OptionError::value(name, kind, &value.to_string())),
            };
            assignments.push((name, text));
        }
        self.assigned(assignments, at_start, round_length)
    }

    /// These options with typed changes, such as `teams 2, fog 6, blaster` or `fog off`.
    pub fn changed_by_words(
        &self,
        words: &str,
        round_length: Duration,
    ) -> Result<Self, OptionError> {
        self.assigned(assignments(words)?, &Self::default(), round_length)
    }

    /// The options on a line of a script.
    pub(crate) fn of_level(words: &str) -> Result<Self, OptionError> {
        let assignments = assignments(words).map_err(|error| match error {
            OptionError::Unknown(name) => OptionError::NotForALevel(name),
            other => other,
        })?;
        let mut options = Self::default();
        for (name, text) in assignments {
            let option = MatchOption::named(name).filter(|option| option.scope == Scope::Level);
            option.ok_or(OptionError::NotForALevel(name.into()))?.set(&mut options, &text)?;
        }
        Ok(options)
    }

    fn assigned(
        &self,
        assignments: Vec<Assignment>,
        at_start: &Self,
        round_length: Duration,
    ) -> Result<Self, OptionError> {
        let given = |wanted| assignments.iter().rfind(|(name, _)| *name == wanted);
        if given("board").is_some() && given("script").is_some() {
            return Err(OptionError::BoardAndScript);
        }
        let mut options = self.clone();
        for (name, text) in &assignments {
            match MatchOption::named(name) {
                Some(option) if text == DEFAULT => option.copy(at_start, &mut options),
                Some(option) => option.set(&mut options, text)?,
                None => {}
            }
        }
        match given(DURATION) {
            Some((_, text)) if text == DEFAULT => options.max_rounds = at_start.max_rounds,
            Some((_, seconds)) => options.max_rounds = rounds_in(seconds, round_length)?,
            None => {}
        }
        Ok(options)
    }
}

fn rounds_in(seconds: &str, round_length: Duration) -> Result<Option<u32>, OptionError> {
    let parsed = if OFF.contains(&seconds) { Ok(0) } else { seconds.parse::<u32>() };
    let seconds = parsed.map_err(|_| OptionError::value(DURATION, SECONDS, seconds))?;
    let rounds = (u128::from(seconds) * 1000).div_ceil(round_length.as_millis().max(1));
    Ok(Some(u32::try_from(rounds).unwrap_or(u32::MAX)).filter(|&rounds| rounds > 0))
}

/// Reads `name value` pairs. Commas, `=` and dashes before a name may be there or not. A switch
/// needs no value, a mode needs no name, and a file's name runs to the next comma.
fn assignments(words: &str) -> Result<Vec<Assignment>, OptionError> {
    let is_gap = |c: char| c.is_whitespace() || c == '=';
    let mut assignments = Vec::new();
    for mut rest in words.split(',') {
        let next_word = |text| {
            let text = str::trim_start_matches(text, is_gap);
            text.split_once(is_gap).unwrap_or((text, ""))
        };
        while let (word, after_name) = next_word(rest)
            && !word.is_empty()
        {
            rest = after_name;
            if GameMode::OFFERED.iter().any(|mode| mode.eq_ignore_ascii_case(word)) {
                assignments.push(("mode", word.to_owned()));
                continue;
            }
            let (option, takes) = kind_of(word)?;
            let (value, after_value) = match takes {
                ValueKind::Board | ValueKind::Script => {
                    (rest.trim_matches(is_gap).trim_matches('"'), "")
                }
                ValueKind::Switch if !is_switch_value(next_word(rest).0) => ("on", rest),
                ValueKind::Switch | ValueKind::Number { .. } | ValueKind::Choice(_) => {
                    next_word(rest)
                }
            };
            if value.is_empty() {
                return Err(OptionError::NoValue { option, takes });
            }
            assignments.push((option, value.to_owned()));
            rest = after_value;
        }
    }
    Ok(assignments)
}

fn is_switch_value(word: &str) -> bool {
    let mut values = ON.iter().chain(&OFF);
    !word.is_empty() && values.any(|value| value.eq_ignore_ascii_case(word))
}
