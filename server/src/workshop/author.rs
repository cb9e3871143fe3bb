//! Whose work something is.

use std::hash::Hasher;

use escape_protocol::Name;
use fnv::FnvHasher;

const MAX_ID_LETTERS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Author {
    pub(crate) name: Name,
    /// The same for all of one student's work, and safe in a file's name.
    pub(super) id: String,
}

impl Author {
    /// Without a roster there is no school id, and the name is all that tells students apart.
    pub(crate) fn new(name: Name, school_id: Option<&str>) -> Self {
        let school_id = school_id.map(plain).filter(|id| !id.is_empty());
        let id = school_id.unwrap_or_else(|| {
            let mut hasher = FnvHasher::default();
            hasher.write(name.folded().as_bytes());
            format!("x{:08x}", hasher.finish() as u32)
        });
        Self { name, id }
    }

    /// `Label_ID`, which `escape grade` matches to a roster by its id.
    pub(super) fn file_stem(&self) -> String {
        let label = plain(&self.name);
        format!("{}_{}", if label.is_empty() { "student" } else { &label }, self.id)
    }

    /// The author of a file that was named by [`Self::file_stem`].
    pub(super) fn of_file_stem(stem: &str) -> Option<Self> {
        let (label, id) = stem.split_once('_')?;
        Some(Self { name: Name::fitted(&label.replace('-', " ")), id: id.into() })
    }
}

/// The runs of letters and digits, joined by hyphens. Nothing else of a name reaches a path.
fn plain(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(MAX_ID_LETTERS).collect()
}
