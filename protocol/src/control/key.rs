//! How a console finds a running server, and proves that it may attach.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// How to reach a running server's console port. It is kept in [`ConsoleKey::path`], which only
/// the server's user can read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConsoleKey {
    /// The version of this file's format.
    pub format: u32,
    /// On loopback.
    pub port: u16,
    /// What a [`ConsoleHello`] must repeat.
    pub key: String,
}

impl ConsoleKey {
    /// The key's file, for the server that students reach on `game_port`.
    pub fn path(data: &Path, game_port: u16) -> PathBuf {
        data.join(format!("console-{game_port}.key"))
    }

    /// The game ports of the servers that have left a key in `data`.
    pub fn ports_in(data: &Path) -> Vec<u16> {
        let port_of = |file: std::fs::DirEntry| {
            file.file_name().to_str()?.strip_prefix("console-")?.strip_suffix(".key")?.parse().ok()
        };
        std::fs::read_dir(data).into_iter().flatten().flatten().filter_map(port_of).collect()
    }
}

/// How to reach the teacher's page of a running `escape host`. It is kept in [`PageKey::path`],
/// which only the server's user can read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PageKey {
    /// The version of this file's format.
    pub format: u32,
    /// On loopback, with the key after its `#`.
    pub url: String,
}

impl PageKey {
    /// The key's file, for the server that students reach on `game_port`.
    pub fn path(data: &Path, game_port: u16) -> PathBuf {
        data.join(format!("teacher-{game_port}.key"))
    }
}

/// The first line on a console connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConsoleHello {
    /// From the server's [`ConsoleKey`].
    pub key: String,
    /// Goes on with the game's wire, past any lock or join code, and not with operations.
    #[serde(default)]
    pub watch: bool,
}
