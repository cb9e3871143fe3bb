//! A download as the entrants of a live tournament or a contest.

use escape_protocol::{Name, Text};

use crate::build::{BuildError, Prepared};
use crate::builder::Builder;
use crate::entry::Entry;

/// The entries that can play, and those that cannot.
#[derive(Default)]
pub struct Entrants {
    /// In the order of their names.
    pub entrants: Vec<Entrant>,
    /// In the same order.
    pub refused: Vec<Refusal>,
    /// A line for each file that an entrant plays without.
    pub incomplete: Vec<String>,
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
    pub reason: BuildError,
}

fn summary(reason: &BuildError) -> String {
    match reason {
        BuildError::Program(_) => "does not compile".into(),
        BuildError::NoBot(_)
        | BuildError::Pilot(_)
        | BuildError::NotRun(_)
        | BuildError::Unclear(_) => reason.to_string(),
    }
}

/// Builds every entry, which takes a second or two for each program. Call it outside any async
/// runtime. `known_as` gives the name on screen of an entry's author, where that is known.
pub fn enter(
    entries: &[Entry],
    builder: &Builder,
    known_as: impl Fn(&Entry) -> Option<Name>,
) -> Entrants {
    let mut field = Entrants::default();
    for entry in entries {
        match builder.only_bot(entry) {
            Ok((file, bot)) => {
                let name =
                    known_as(entry).unwrap_or_else(|| Name::fitted(entry.author.public_name()));
                field.entrants.push(Entrant { name: field.free_name(&name), file, bot });
                let lines = entry.left_out.iter().map(|it| format!("{}: {it}", entry.file));
                field.incomplete.extend(lines.map(|line| Text::from(line).to_string()));
            }
            Err(reason) => field.refused.push(Refusal { file: entry.file.clone(), reason }),
        }
    }
    field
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
