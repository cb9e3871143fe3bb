//! A folder of pilots as entrants. Each sits in an ordinary seat, as a client inside the server.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use escape_arena::{Contender, LiveError, LiveSeat, Patience, Pilot};
use escape_game::decode_text;
use escape_protocol::{Join, Name, PlayerKind, Role, Token};
use escape_setup::{Note, read_file};
use tokio::task::JoinSet;

use super::state::Entry;
use crate::Server;
use crate::hub::Hub;
use crate::roster::secret;

const MAX_PILOTS: usize = 128;

/// The pilots that compile, and a sentence about each that does not.
pub(super) async fn read_folder(folder: Option<PathBuf>) -> Result<(Vec<Entry>, String), String> {
    let Some(folder) = folder else { return Ok(Default::default()) };
    let read = tokio::task::spawn_blocking(move || {
        let listing = std::fs::read_dir(&folder)
            .map_err(|error| Note::about(folder.display(), error).to_string())?;
        let is_pilot = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rhai"))
        };
        let mut files: Vec<_> =
            listing.flatten().map(|file| file.path()).filter(is_pilot).collect();
        if !(1..=MAX_PILOTS).contains(&files.len()) {
            return Err(format!("{} must hold 1 to {MAX_PILOTS} .rhai files", folder.display()));
        }
        files.sort();
        let (mut entries, mut refused) = (Vec::new(), String::new());
        for file in files {
            match entry(&file) {
                Ok(entry) => entries.push(entry),
                Err(note) => refused += &format!(" Left out {note}."),
            }
        }
        Ok((entries, refused))
    });
    read.await.map_err(|error| error.to_string())?
}

fn entry(file: &Path) -> Result<Entry, Note> {
    let (bytes, stem) = (read_file(file)?, file.file_stem().unwrap_or_default().to_string_lossy());
    let source = Pilot::compile(String::new(), &bytes).and_then(|_| decode_text(&bytes));
    let pilot = Some(source.map_err(|fault| Note::at(&stem, fault))?);
    Ok(Entry { name: Name::fitted(&stem), kind: PlayerKind::Bot, token: Token(secret()), pilot })
}

/// The pilots fly until the set is dropped.
pub(super) fn fly(hub: &Arc<Hub>, entries: &[Entry]) -> JoinSet<Option<()>> {
    let pilots = entries.iter().filter(|entry| entry.pilot.is_some());
    pilots.map(|entry| fly_one(Server { hub: hub.clone() }, entry.clone())).collect()
}

async fn fly_one(server: Server, Entry { name, token, pilot, .. }: Entry) -> Option<()> {
    let title = name.to_string();
    let compiled =
        tokio::task::spawn_blocking(move || Pilot::compile(title, pilot?.as_bytes()).ok());
    let contender = Contender::Pilot(Arc::new(compiled.await.ok()??));
    let join = Join { role: Role::Bot, token: Some(token), ..Join::new(name) };
    let listener = Arc::new(|line: &str| tracing::info!("{line}"));
    let mut seat =
        LiveSeat::new(server.join(join).await.ok()?, contender, Patience::default(), listener);
    // A pilot that breaks sits out the rest of that heat, and tries again in the next.
    while !matches!(seat.race().await, Err(LiveError::Link(_))) {}
    None
}
