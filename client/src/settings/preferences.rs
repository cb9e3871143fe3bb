//! The settings in force, and the file that keeps them and the user's own presets.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Preset;
use crate::PresetError;
use crate::json_file::{self, Format};

const MAX_OWN_PRESETS: usize = 100;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: Format,
    current: Preset,
    presets: Vec<Preset>,
}

/// The default has no file, and so offers nothing that reads or writes one.
#[derive(Default)]
pub struct Preferences {
    /// The settings in force.
    pub current: Preset,
    pub(crate) own: Vec<Preset>,
    file: Option<PathBuf>,
    /// Why the settings file could not be read, until that has been shown.
    pub complaint: Option<PresetError>,
}

impl Preferences {
    /// A bad `preset` is an error. A bad settings file is only a complaint, and is never written.
    pub fn load(data: &Path, preset: Option<&Path>) -> Result<Self, PresetError> {
        let file = data.join("settings.json");
        let stored = json_file::read_or_default::<Stored>(&file);
        let complaint = stored.as_ref().err().cloned();
        let Stored { current, presets, .. } = stored.unwrap_or_default();
        let current = preset.map_or(Ok(current), Preset::read)?;
        Ok(Self { current, own: presets, file: Some(file), complaint })
    }

    pub(crate) fn has_files(&self) -> bool {
        self.file.is_some()
    }

    /// Saves a change from `before`. A flag may have set `turn_based` for this run alone, so that is
    /// saved only if it was changed or came with a preset.
    pub(crate) fn keep_current(&mut self, before: &Preset) -> Result<(), PresetError> {
        let mut current = self.current.clone();
        self.update(|stored| {
            if (current.turn_based, &current.name) == (before.turn_based, &before.name) {
                current.turn_based = stored.current.turn_based;
            }
            stored.current = current;
        })
    }

    /// Replaces a preset of the same name.
    pub(crate) fn add(&mut self, preset: Preset) -> Result<(), PresetError> {
        if self.own.len() >= MAX_OWN_PRESETS {
            return Err(PresetError::new(format!(
                "There are {MAX_OWN_PRESETS} presets; delete one first."
            )));
        }
        self.update(|stored| {
            stored.presets.retain(|other| other.name != preset.name);
            stored.presets.push(preset);
        })
    }

    pub(crate) fn delete(&mut self, name: &escape_protocol::Name) -> Result<(), PresetError> {
        self.update(|stored| stored.presets.retain(|preset| preset.name != *name))
    }

    /// Never over an existing file.
    pub(crate) fn export(&self, path: &Path) -> Result<(), PresetError> {
        let written = std::fs::File::create_new(path)
            .and_then(|mut file| json_file::write(&mut file, &self.current));
        written.map_err(|error| PresetError::in_file(path, format!("{error}; choose another name")))
    }

    /// Reads the file afresh, as another copy of the game may have changed it, and swaps the new
    /// one in whole.
    fn update(&mut self, change: impl FnOnce(&mut Stored)) -> Result<(), PresetError> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut stored = json_file::read_or_default(file)?;
        change(&mut stored);
        json_file::replace(file, &stored)
            .map_err(|error| PresetError::in_file(file, format!("not saved: {error}")))?;
        self.own = stored.presets;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Action, Key};

    #[test]
    fn a_change_saves_no_flag_and_no_key_that_could_not_be_read_again() {
        let data = tempfile::tempdir().unwrap();
        let load = || Preferences::load(data.path(), None).unwrap();
        let mut preferences = load();
        preferences.current.turn_based = true;
        let before = preferences.current.clone();
        let thai_vowel_sign = Key::Char('\u{e31}');
        assert!(preferences.current.keys.rebind(Action::Stop, thai_vowel_sign).is_err());
        preferences.current.keys.rebind(Action::Stop, Key::Char('x')).unwrap();
        preferences.keep_current(&before).unwrap();
        assert_eq!(load().current, Preset { turn_based: false, ..preferences.current });
    }
}
