//! Students' bots as entrants. Each sits in an ordinary seat, as a client inside the server.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use escape_arena::{Contender, LiveError, LiveSeat, Pilot, Timeouts};
use escape_grade::{Builder, Entrants, Entry, Prepared, Trust, enter, read_download};
use escape_protocol::{Connector, Join, Name, Role, Token};
use tokio::task::spawn_blocking;

use super::error::TournamentError;
use crate::class::BotSource;

const MAX_BOTS: usize = 128;

/// A folder or zip, with its entries built.
#[derive(Default)]
pub(super) struct Download {
    path: PathBuf,
    field: Entrants,
}

impl Download {
    /// The authors of the files in `names` go by those.
    pub(super) async fn read(
        path: PathBuf,
        names: BTreeMap<PathBuf, Name>,
    ) -> Result<Self, TournamentError> {
        // The next server may be started in another folder.
        let path = std::path::absolute(&path).unwrap_or(path);
        let read = move || {
            let entries = read_download(&path)?.entries;
            let known_as = |entry: &Entry| names.get(Path::new(&entry.file)).cloned();
            let field = enter(&entries, &Builder::new(Trust::SandboxOnly), known_as);
            if !(1..=MAX_BOTS).contains(&(field.entrants.len() + field.refused.len())) {
                return Err(TournamentError::NoBots { download: path, most: MAX_BOTS });
            }
            Ok(Self { path, field })
        };
        spawn_blocking(read).await?
    }

    /// The name of each entry that can play, and what to keep of it.
    pub(super) fn entrants(&self) -> impl ExactSizeIterator<Item = (&Name, BotSource)> {
        self.field.entrants.iter().map(|entrant| {
            let source = match entrant.bot.contender() {
                Contender::Pilot(pilot) => BotSource::Pilot(pilot.source().into()),
                Contender::Outside(_) | Contender::Broken(_) => {
                    BotSource::Program { download: self.path.clone(), file: entrant.file.clone() }
                }
            };
            (&entrant.name, source)
        })
    }

    /// A sentence about each entry that cannot play, or lacks a file.
    pub(super) fn left_out(&self) -> String {
        let refused = self.field.refused.iter().map(|refusal| format!(" Left out {refusal}."));
        refused.chain(self.field.incomplete.iter().map(|line| format!(" {line}."))).collect()
    }

    /// `None`, with a warning, if it can no longer play.
    pub(super) async fn ready(&mut self, name: &Name, source: BotSource) -> Option<Bot> {
        let bot = match source {
            BotSource::Pilot(script) => Bot::compile(name.to_string(), script).await,
            BotSource::Program { download, file } => self.program(&download, &file).await,
        };
        if bot.is_none() {
            tracing::warn!("The bot of {name} can no longer be built, and sits out its heats.");
        }
        bot
    }

    /// After a restart, programs are built again from where they came.
    async fn program(&mut self, download: &Path, file: &str) -> Option<Bot> {
        if self.path != download {
            let missing = || Self { path: download.into(), field: Entrants::default() };
            *self =
                Self::read(download.into(), BTreeMap::new()).await.unwrap_or_else(|_| missing());
        }
        let entrant = self.field.entrants.iter().find(|entrant| entrant.file == file)?;
        Some(Bot { contender: entrant.bot.contender().clone(), _files: Some(entrant.bot.clone()) })
    }
}

/// A bot that is ready to race.
pub(super) struct Bot {
    contender: Contender,
    _files: Option<Prepared>,
}

impl Bot {
    async fn compile(title: String, script: String) -> Option<Self> {
        let pilot = spawn_blocking(move || Pilot::compile(title, script.as_bytes())).await;
        Some(Self { contender: Contender::Pilot(Arc::new(pilot.ok()?.ok()?.ok()?)), _files: None })
    }

    /// Races in the seat of `token` until the task is dropped.
    pub(super) async fn race(self, connect: Arc<Connector>, name: Name, token: Token) {
        let Ok(connection) = connect().await else { return };
        let join = Join { role: Role::Bot, token: Some(token), ..Join::new(name) };
        let listener = Arc::new(|line: &str| tracing::info!("{line}"));
        let contender = self.contender.clone();
        let mut seat = LiveSeat::new(connection, join, contender, Timeouts::default(), listener);
        loop {
            match seat.race().await {
                // A bot that breaks sits out the rest of that heat, and tries again in the next.
                Ok(_) | Err(LiveError::Dropped) => {}
                Err(LiveError::Link(error))
                    if error.is_temporary() && seat.rejoin(&connect).await.is_ok() => {}
                Err(LiveError::Link(_) | LiveError::Dial(_)) => return,
            }
        }
    }
}
