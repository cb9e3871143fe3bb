//! What a script's variables hold, as short texts for a replay.

use std::fmt::Write;

use rhai::{Dynamic, Scope};
use serde::{Deserialize, Serialize};

/// Of each kind.
const MAX_NAMES: usize = 12;
/// A value is cut off soon after this.
const MAX_BYTES: usize = 240;
const MAX_DEPTH: usize = 4;

/// A name, and its value as a pilot would write it.
pub type Named = (String, String);

/// As a round left them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Values {
    /// Those that were made outside any braces.
    pub variables: Vec<Named>,
    pub memory: Vec<Named>,
}

impl Values {
    /// `scope` begins with `memory` and `view`.
    pub(super) fn of(scope: &Scope) -> Self {
        let mut all: Vec<_> = scope.iter_raw().collect();
        // Rhai lists the newest first.
        all.reverse();
        let memory = all.first().and_then(|(_, _, memory)| memory.as_map_ref().ok());
        let memory = memory.iter().flat_map(|map| map.iter()).take(MAX_NAMES);
        Self {
            variables: all
                .iter()
                .skip(2)
                .take(MAX_NAMES)
                .map(|(name, _, value)| named("", name, value))
                .collect(),
            memory: memory.map(|(name, value)| named("memory.", name, value)).collect(),
        }
    }
}

fn named(prefix: &str, name: &str, value: &Dynamic) -> Named {
    let mut text = String::new();
    write(value, MAX_DEPTH, &mut text);
    (format!("{prefix}{name:.40}"), text)
}

/// It reads no more of a large value than it shows.
fn write(value: &Dynamic, depth: usize, text: &mut String) {
    if let Ok(list) = value.as_array_ref() {
        *text += "[";
        write_items(list.iter().map(|item| (None, item)), depth, text);
        *text += "]";
    } else if let Ok(map) = value.as_map_ref() {
        *text += "#{";
        write_items(map.iter().map(|(key, item)| (Some(key.as_str()), item)), depth, text);
        *text += "}";
    } else if let Ok(words) = value.as_immutable_string_ref() {
        let _ = write!(text, r#""{:.MAX_BYTES$}""#, words.as_str());
    } else if value.is_blob() {
        *text += "…";
    } else {
        let _ = write!(text, "{value:?}");
    }
}

fn write_items<'a>(
    items: impl ExactSizeIterator<Item = (Option<&'a str>, &'a Dynamic)>,
    depth: usize,
    text: &mut String,
) {
    let count = items.len();
    for (nth, (key, item)) in items.enumerate() {
        *text += if nth > 0 { ", " } else { "" };
        // A cell is never cut in half.
        if depth == 0 || (text.len() > MAX_BYTES && count > 2) {
            let _ = write!(text, "… {} more", count - nth);
            return;
        } else if let Some(key) = key {
            let _ = write!(text, "{key:.40}: ");
        }
        write(item, depth - 1, text);
    }
}
