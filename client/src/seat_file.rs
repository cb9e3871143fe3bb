//! A seat's token on disk, so that a restarted client gets the seat back.
//!
//! A running client holds a lock on its file. That is what keeps two students under one login
//! two players: the second finds the first's file locked, and takes another.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use escape_protocol::{Address, Join, Token};
use serde::{Deserialize, Serialize};

use crate::json_file::Format;

/// Files are used again once they are this old, so the folder stays small.
const STALE_SECONDS: u64 = 12 * 60 * 60;
const MAX_FILES: usize = 512;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Claim {
    format: Format,
    /// The server, room and name that were asked for.
    request: String,
    /// Decides between seats that answer the same request.
    terminal: Option<PathBuf>,
    token: Option<Token>,
}

pub struct SeatFile {
    file: File,
    claim: Claim,
}

impl SeatFile {
    /// `None` where no file can be kept; play goes on without.
    pub fn claim(data: &Path, address: &Address, join: &Join) -> Option<Self> {
        let request = format!("{address} {} {}", join.room, join.name);
        let wanted = Claim {
            format: Format,
            request,
            terminal: fs::read_link("/dev/fd/0").ok(),
            token: None,
        };
        let folder = data.join("seats");
        escape_files::create_folder(&folder).ok()?;
        // Choosing locks files for a moment, which another client that is choosing must not see.
        let choosing = open(&folder.join("lock")).ok()?;
        choosing.lock().ok()?;

        let mut best: Option<(u8, Self)> = None;
        for path in (0..MAX_FILES).map(|number| folder.join(format!("{number}.json"))) {
            if best.is_some() && !path.exists() {
                break;
            }
            let file = open(&path).ok()?;
            if file.try_lock().is_ok()
                && let Some((fit, token)) = suitability(&file, &wanted)
                && best.as_ref().is_none_or(|&(best, _)| fit > best)
            {
                best = Some((fit, Self { file, claim: Claim { token, ..wanted.clone() } }));
            }
        }
        best.map(|(_, chosen)| chosen)
    }

    pub fn token(&self) -> Option<Token> {
        self.claim.token
    }

    /// With no token the file is left empty, so that it names nobody.
    pub fn keep(&mut self, token: Option<Token>) -> io::Result<()> {
        self.claim.token = token;
        self.file.set_len(0)?;
        self.file.rewind()?;
        token.map_or(Ok(()), |_| self.file.write_all(&serde_json::to_vec(&self.claim)?))
    }
}

/// How well an unlocked file suits, and its token; `None` if it is someone else's.
fn suitability(file: &File, wanted: &Claim) -> Option<(u8, Option<Token>)> {
    let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
    let held = serde_json::from_reader::<_, Claim>(io::BufReader::new(file)).ok();
    match held.filter(|held| held.token.is_some() && age.as_secs() < STALE_SECONDS) {
        Some(held) if held.request != wanted.request => None,
        Some(held) => Some((1 + u8::from(held.terminal == wanted.terminal), held.token)),
        None => Some((0, None)),
    }
}

fn open(path: &Path) -> io::Result<File> {
    escape_files::private_options().read(true).create(true).truncate(false).open(path)
}

#[cfg(test)]
mod tests {
    use escape_protocol::Name;

    use super::*;

    #[test]
    fn a_restart_gets_its_token_back_and_a_second_student_does_not() {
        let data = tempfile::tempdir().unwrap();
        let address = "lab".parse().unwrap();
        let claim =
            |name| SeatFile::claim(data.path(), &address, &Join::new(Name::fitted(name))).unwrap();
        let mut first = claim("guest");
        first.keep(Some(Token([1; 16]))).unwrap();
        assert_eq!(claim("guest").token(), None);
        drop(first);
        assert_eq!(claim("ada").token(), None);
        for _ in 0..5 {
            assert_eq!(claim("guest").token(), Some(Token([1; 16])));
        }
        claim("guest").keep(None).unwrap();
        assert_eq!(claim("guest").token(), None);
        assert_eq!(fs::read_dir(data.path().join("seats")).unwrap().count(), 3);
    }
}
