//! The client's small JSON files: presets, settings and remembered codes.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use escape_files::save_file;
use escape_protocol::Text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Names the file, and the line and field where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PresetError(Text);

impl PresetError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string().into())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("{}: {cause}", path.display()))
    }
}

/// The version of one of these files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Format;

#[derive(Debug, thiserror::Error)]
#[error("format {0} is from a newer release; install that release to use it")]
pub(crate) struct NewerFormat(u32);

impl From<Format> for u32 {
    fn from(_: Format) -> Self {
        1
    }
}

impl TryFrom<u32> for Format {
    type Error = NewerFormat;

    fn try_from(number: u32) -> Result<Self, NewerFormat> {
        (number == u32::from(Self)).then_some(Self).ok_or(NewerFormat(number))
    }
}

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, PresetError> {
    let mut bytes = Vec::new();
    let length = File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
        .map_err(|error| PresetError::in_file(path, error))?;
    if length as u64 == MAX_FILE_BYTES {
        let cause = "the file is over the limit of 1 MiB; check that it is the right one";
        return Err(PresetError::in_file(path, cause));
    }

    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut json = serde_json::Deserializer::from_str(&text);
    let value = serde_path_to_error::deserialize(&mut json)
        .map_err(|error| fault(path, &error.path().to_string(), error.inner()))?;
    json.end().map_err(|error| fault(path, "", &error))?;
    Ok(value)
}

/// A file that is not there yet holds the default.
pub(crate) fn read_or_default<T: DeserializeOwned + Default>(
    path: &Path,
) -> Result<T, PresetError> {
    if path.exists() { read(path) } else { Ok(T::default()) }
}

fn fault(path: &Path, field: &str, error: &serde_json::Error) -> PresetError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let field = if field.contains(char::is_alphabetic) {
        format!(", field {field}")
    } else {
        String::new()
    };
    PresetError::in_file(path, format!("line {}{field}: {cause}", error.line()))
}

/// Swaps the new file in whole. Only its owner can read it.
pub(crate) fn replace(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes, value)?;
    save_file(path, &bytes)
}

pub(crate) fn write(file: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(file, "{}", serde_json::to_string_pretty(value)?)
}
