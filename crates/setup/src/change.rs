//! Changing options: from the control plane's JSON, and from the words on a script's line.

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
        let given = |wanted| assignments.iter().rfind(|(name, _)| *name == wanted);
        if given("board").is_some() && given("script").is_some() {
            return Err(OptionError::BoardAndScript);
        }
        let mut options = self.clone();
        for (name, text) in &assignments {
            match MatchOption::named(name) {
                Some(option) if text.eq_ignore_ascii_case(DEFAULT) => {
                    option.copy(at_start, &mut options)
                }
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

    /// The options on a line of a script, as `name value` pairs. Commas, `=` and dashes before a name
    /// may be there or not. A switch needs no value, and a mode needs no name.
    pub fn of_level(words: &str) -> Result<Self, OptionError> {
        let mut options = Self::default();
        for clause in words.split(',') {
            let is_gap = |c: char| c.is_whitespace() || c == '=';
            let mut words = clause.split(is_gap).filter(|word| !word.is_empty()).peekable();
            while let Some(word) = words.next() {
                let is_mode = GameMode::OFFERED.iter().any(|mode| mode.eq_ignore_ascii_case(word));
                let option = MatchOption::named(if is_mode { "mode" } else { word })
                    .filter(|option| option.scope == Scope::Level)
                    .ok_or_else(|| OptionError::NotForALevel(excerpt(word)))?;
                let value = match option.kind {
                    _ if is_mode => Some(word),
                    ValueKind::Switch => words.next_if(|word| is_switch_value(word)).or(Some("on")),
                    _ => words.next(),
                };
                let missing = OptionError::NoValue { option: option.name, takes: option.kind };
                option.set(&mut options, value.ok_or(missing)?)?;
            }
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

fn is_switch_value(word: &str) -> bool {
    ON.iter().chain(&OFF).any(|value| value.eq_ignore_ascii_case(word))
}
