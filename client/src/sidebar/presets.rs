//! The Presets tab: use, save, delete, export and import.

use std::path::Path;

use escape_protocol::Name;

use super::{Asking, Step};
use crate::ui::Prompt;
use crate::{Ink, Key, Preferences, Preset};

#[derive(Clone, Copy)]
pub(super) enum Task {
    Save,
    Export,
    Import,
}

/// Each task with its row, its question and its default answer.
const TASKS: [(Task, &str, &str, &str); 3] = [
    (Task::Save, "Save these settings...", "A name for this preset", "Mine"),
    (Task::Export, "Export to a file...", "The file to write", "preset.json"),
    (Task::Import, "Import from a file...", "The file to read", "preset.json"),
];

pub(super) fn rows(preferences: &Preferences) -> Vec<(String, String)> {
    let row = |preset: &Preset, whose: &str| {
        (
            preset.name.to_string(),
            if *preset == preferences.current { "in use" } else { whose }.to_owned(),
        )
    };
    let tasks =
        TASKS.iter().filter(|_| preferences.has_files()).map(|task| (task.1.into(), String::new()));
    let own = preferences.own.iter().map(|preset| row(preset, "yours"));
    Preset::built_in()
        .iter()
        .map(|preset| row(preset, "built in"))
        .chain(own)
        .chain(tasks)
        .collect()
}

pub(super) fn on_key(row: usize, key: Key, preferences: &mut Preferences) -> Step {
    let built_in = Preset::built_in();
    let listed = built_in.iter().chain(&preferences.own).nth(row).cloned();
    let task = || TASKS.get(row.checked_sub(built_in.len() + preferences.own.len())?);
    match (key, listed) {
        (Key::Enter, Some(preset)) => {
            preferences.current = preset;
            Step::Done
        }
        (Key::Enter, None) => {
            task().filter(|_| preferences.has_files()).map_or(Step::Ignored, |task| {
                Step::Ask(Asking::Task(task.0, Prompt::new(task.2, task.3)))
            })
        }
        (Key::Delete | Key::Backspace, Some(_)) if row < built_in.len() => {
            Step::refused("Built-in presets stay.")
        }
        (Key::Delete | Key::Backspace, Some(Preset { name, .. })) => {
            match preferences.delete(&name) {
                Ok(()) => Step::Say(format!("Deleted {name}."), Ink::Goal),
                Err(error) => Step::refused(error),
            }
        }
        _ => Step::Ignored,
    }
}

impl Task {
    /// Gives what to tell the player.
    pub(super) fn carry_out(
        self,
        answer: &str,
        preferences: &mut Preferences,
    ) -> anyhow::Result<String> {
        let preset = match self {
            Self::Export => {
                return Ok(preferences
                    .export(Path::new(answer))
                    .map(|()| format!("Wrote {answer}."))?);
            }
            Self::Save => Preset { name: answer.parse()?, ..preferences.current.clone() },
            Self::Import => {
                // An import never replaces a preset that is already here.
                let preset = Preset::read(Path::new(answer))?;
                let mut names = std::iter::once(preset.name.clone())
                    .chain((2..).map(|n| preset.name.numbered(n)));
                let is_free = |name: &Name| {
                    !Preset::built_in().iter().chain(&preferences.own).any(|p| p.name == *name)
                };
                Preset {
                    name: names.find(is_free).unwrap_or(preset.name.clone()),
                    ..preset.clone()
                }
            }
        };
        preferences.add(preset.clone())?;
        preferences.current = preset;
        Ok(format!("Saved as {}.", preferences.current.name))
    }
}
