//! The settings in force, and the file that keeps them and the user's own presets.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Format, Preset, PresetError, read_json};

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
        let stored = read(&file);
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
            return Err(PresetError(
                format!("There are {MAX_OWN_PRESETS} presets; delete one first.").into(),
            ));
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
            .and_then(|mut file| file.write_all(&json(&self.current)));
        written.map_err(|error| PresetError::new(path, format!("{error}; choose another name")))
    }

    /// Reads the file afresh, as another copy of the game may have changed it, and swaps the new
    /// one in whole.
    fn update(&mut self, change: impl FnOnce(&mut Stored)) -> Result<(), PresetError> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut stored = read(file)?;
        change(&mut stored);
        let folder = file.parent().unwrap_or(Path::new("."));
        let write = || {
            std::fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            draft.write_all(&json(&stored))?;
            draft.persist(file).map(drop).map_err(std::io::Error::from)
        };
        write().map_err(|error| PresetError::new(file, format!("not saved: {error}")))?;
        self.own = stored.presets;
        Ok(())
    }
}

fn read(file: &Path) -> Result<Stored, PresetError> {
    if file.exists() { read_json(file) } else { Ok(Stored::default()) }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    let mut bytes =
        serde_json::to_vec_pretty(value).expect("settings are plain data with text keys");
    bytes.push(b'\n');
    bytes
}
