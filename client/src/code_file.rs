//! Personal codes on disk, for students who asked to have theirs remembered.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use escape_protocol::{Address, Text, tidy_code};
use serde::{Deserialize, Serialize};

use crate::PresetError;
use crate::json_file::{self, Format};
use crate::session::CodeMemory;

const FILE: &str = "codes.json";

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    format: Format,
    /// By the server's address.
    codes: BTreeMap<String, Text>,
}

/// One server's entry in the file.
pub(crate) struct CodeFile {
    path: PathBuf,
    server: String,
}

impl CodeFile {
    pub(crate) fn new(data: &Path, server: &Address) -> Self {
        Self { path: data.join(FILE), server: server.to_string() }
    }

    fn read(&self) -> Result<Stored, PresetError> {
        json_file::read_or_default(&self.path)
    }
}

/// For codes that have been erased, and that someone on this login had asked to have remembered.
pub fn forget_codes(data: &Path, erased: &[String]) -> io::Result<()> {
    let path = data.join(FILE);
    let mut stored: Stored = json_file::read_or_default(&path).map_err(io::Error::other)?;
    let before = stored.codes.len();
    stored.codes.retain(|_, code| !erased.contains(&tidy_code(code)));
    if stored.codes.len() < before { json_file::replace(&path, &stored) } else { Ok(()) }
}

impl CodeMemory for CodeFile {
    fn recall(&self) -> Option<Text> {
        self.read().ok()?.codes.remove(&self.server)
    }

    fn keep(&self, code: Option<Text>) -> io::Result<()> {
        let mut stored = self.read().map_err(io::Error::other)?;
        if stored.codes.get(&self.server) == code.as_ref() {
            return Ok(());
        }
        match code {
            Some(code) => stored.codes.insert(self.server.clone(), code),
            None => stored.codes.remove(&self.server),
        };
        json_file::replace(&self.path, &stored)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_kept_for_its_own_server_until_it_is_forgotten() {
        let data = tempfile::tempdir().unwrap();
        let file = |server: &str| CodeFile::new(data.path(), &server.parse().unwrap());
        file("lab").keep(None).unwrap();
        assert!(!file("lab").path.exists());

        std::fs::write(file("lab").path, include_str!("../tests/samples/codes-1.json")).unwrap();
        assert_eq!(file("home").recall(), None);
        file("home").keep(Some("XYZ".into())).unwrap();
        assert_eq!(file("lab").recall(), Some("K7M-4PW".into()));
        file("lab").keep(None).unwrap();
        assert_eq!([file("lab").recall(), file("home").recall()], [None, Some("XYZ".into())]);
    }
}
