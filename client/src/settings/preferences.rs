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

    pub(crate) fn keep_current(&mut self) -> Result<(), PresetError> {
        let current = self.current.clone();
        self.update(|stored| stored.current = current)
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
