//! What a file's name says that it is.

use std::path::Path;

use escape_exercises::Exercise;

#[derive(PartialEq)]
pub(crate) enum FileKind {
    BoardOrScript,
    Pilot,
    Preset,
    Exercise,
    Program,
    Unknown,
}

impl FileKind {
    /// For a file that the user has named, which may be a copy such as `pilot.rhai (1).txt`.
    pub(crate) fn of(file: &Path) -> Self {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        match Self::by_ending(file) {
            Self::BoardOrScript | Self::Unknown if name.contains(".rhai") => Self::Pilot,
            kind => kind,
        }
    }

    /// For the files in a folder, where an editor's `pilot.rhai~` is not wanted.
    pub(crate) fn by_ending(file: &Path) -> Self {
        let name = file.to_string_lossy().to_lowercase();
        // Notepad adds `.txt` unasked.
        match name.replace(".rhai.txt", ".rhai").rsplit_once('.').map(|(_, ending)| ending) {
            Some("txt") => Self::BoardOrScript,
            Some("rhai") => Self::Pilot,
            Some("json") => Self::Preset,
            Some("toml") if file.ends_with(Exercise::FILE) => Self::Exercise,
            Some("py" | "cpp" | "java" | "zip") => Self::Program,
            _ => Self::Unknown,
        }
    }
}
