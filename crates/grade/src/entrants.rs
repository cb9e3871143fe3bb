//! A download as the entrants of a live tournament.

use std::path::Path;

use escape_protocol::Name;

use crate::{DownloadError, Prepared, Sandbox, Trust, Unfit, read_download};

/// The entries that can play, and those that cannot.
#[derive(Default)]
pub struct Entrants {
    /// In the order of their names.
    pub entrants: Vec<Entrant>,
    /// In the same order.
    pub refused: Vec<Refusal>,
}

/// An entry that can play.
#[derive(Clone)]
pub struct Entrant {
    /// Its author's, shortened to fit and unlike any other in the field.
    pub name: Name,
    /// Its path within the download.
    pub file: String,
    /// Keep this for as long as it plays.
    pub bot: Prepared,
}

/// An entry that cannot play. It reads as one line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: {}", summary(reason))]
pub struct Refusal {
    /// Its path within the download.
    pub file: String,
    pub reason: Unfit,
}

fn summary(reason: &Unfit) -> String {
    match reason {
        Unfit::Program(_) => "does not compile".into(),
        Unfit::NoBot(_) | Unfit::Pilot(_) | Unfit::NotRun(_) => reason.to_string(),
    }
}

/// Reads a folder or zip and builds every entry, which takes a second or two for each program. Call
/// it outside any async runtime. The same download gives the same names again.
pub fn enter(path: &Path, trust: Trust) -> Result<Entrants, DownloadError> {
    let sandbox = Sandbox::new(trust);
    let mut field = Entrants::default();
    for entry in read_download(path)?.entries {
        match entry.prepare(&sandbox) {
            Ok(bot) => {
                let name = field.free_name(&Name::fitted(entry.author.public_name()));
                field.entrants.push(Entrant { name, file: entry.file, bot });
            }
            Err(reason) => field.refused.push(Refusal { file: entry.file, reason }),
        }
    }
    Ok(field)
}

impl Entrants {
    fn free_name(&self, wanted: &Name) -> Name {
        let is_free =
            |name: &Name| self.entrants.iter().all(|it| it.name.folded() != name.folded());
        let numbered = (2..self.entrants.len() + 3).map(|number| wanted.numbered(number));
        std::iter::once(wanted.clone())
            .chain(numbered)
            .find(is_free)
            .unwrap_or_else(|| wanted.clone())
    }
}
