//! Whose work something is, as the names of hand-ins say it.

use std::hash::Hasher;

use escape_protocol::{Name, SeatId};
use fnv::FnvHasher;

const MAX_ID_LETTERS: usize = 32;

#[derive(Clone, Debug)]
pub struct Author {
    pub name: Name,
    /// The same for all of one student's work, and safe in a file's name.
    pub id: String,
}

impl Author {
    /// In a class with a roster, where no two have the same name. That tells those apart who have
    /// no school id.
    pub fn new(name: Name, school_id: Option<&str>) -> Self {
        let school_id = school_id.map(plain).filter(|id| !id.is_empty());
        Self { id: school_id.unwrap_or_else(|| made_up_id(name.folded().as_bytes())), name }
    }

    /// Without a roster anyone can type any name, so the work is the seat's.
    pub fn in_seat(name: Name, seat: SeatId) -> Self {
        Self { name, id: made_up_id(&seat.0.to_le_bytes()) }
    }

    /// `Label_ID`, which `escape grade` matches to a roster by its id.
    pub fn file_stem(&self) -> String {
        let label = plain(&self.name);
        format!("{}_{}", if label.is_empty() { "student" } else { &label }, self.id)
    }

    /// The author of a file that was named by [`Self::file_stem`].
    pub fn of_file_stem(stem: &str) -> Option<Self> {
        let (label, id) = stem.split_once('_')?;
        Some(Self { name: Name::fitted(&label.replace('-', " ")), id: id.into() })
    }
}

/// Long enough not to be mistaken for a school's.
fn made_up_id(source: &[u8]) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(source);
    format!("x{:08x}", hasher.finish() as u32)
}

/// The runs of letters and digits, joined by hyphens. Nothing else of a name reaches a path.
fn plain(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(MAX_ID_LETTERS).collect()
}
