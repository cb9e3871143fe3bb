//! A folder of pilots as entrants. Each sits in an ordinary seat, as a client inside the server.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use escape_arena::{Contender, LiveError, LiveSeat, Patience, Pilot};
use escape_client::Connector;
use escape_game::decode_text;
use escape_protocol::{Join, Name, Role, ToServer, Token};
use escape_setup::{Note, read_file};

use super::error::TournamentError;

const MAX_PILOTS: usize = 128;

/// What a folder held.
#[derive(Default)]
pub(super) struct Pilots {
    /// Each one's name and script.
    pub(super) entered: Vec<(Name, String)>,
    /// A sentence about each that does not compile.
    pub(super) left_out: String,
}

/// It blocks.
pub(super) fn read_folder(folder: &Path) -> Result<Pilots, TournamentError> {
    let listing = std::fs::read_dir(folder)
        .map_err(|error| TournamentError::Folder(Note::about(folder.display(), error)))?;
    let is_pilot =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rhai"));
    let mut files: Vec<_> = listing.flatten().map(|file| file.path()).filter(is_pilot).collect();
    if !(1..=MAX_PILOTS).contains(&files.len()) {
        return Err(TournamentError::NoPilots { folder: folder.into(), most: MAX_PILOTS });
    }
    files.sort();
    let mut pilots = Pilots::default();
    for file in files {
        match read_pilot(&file) {
            Ok(pilot) => pilots.entered.push(pilot),
            Err(note) => pilots.left_out += &format!(" Left out {note}."),
        }
    }
    Ok(pilots)
}

fn read_pilot(file: &Path) -> Result<(Name, String), Note> {
    let bytes = read_file(file)?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let source = Pilot::compile(String::new(), &bytes).and_then(|_| decode_text(&bytes));
    Ok((Name::fitted(&stem), source.map_err(|fault| Note::at(&stem, fault))?))
}

/// Races in the seat of `token` until the task is dropped.
pub(super) async fn fly(
    connect: Arc<Connector>,
    name: Name,
    token: Token,
    source: String,
) -> Option<()> {
    let title = name.to_string();
    let compiled = tokio::task::spawn_blocking(move || Pilot::compile(title, source.as_bytes()));
    let contender = Contender::Pilot(Arc::new(compiled.await.ok()?.ok()?));
    let mut connection = connect().await.ok()?;
    connection.send(&ToServer::Join(Join {
        role: Role::Bot,
        token: Some(token),
        ..Join::new(name)
    }));
    let listener = Arc::new(|line: &str| tracing::info!("{line}"));
    let mut seat = LiveSeat::new(connection, contender, Patience::default(), listener);
    // A pilot that breaks sits out the rest of that heat, and tries again in the next.
    while !matches!(seat.race().await, Err(LiveError::Link(_))) {}
    None
}
