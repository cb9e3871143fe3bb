//! Which roster each class's folder of hand-ins belongs to, so that erasing a roster finds them.
//!
//! A class that has no race leaves no row in the database, so the folder has to say it itself.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use escape_protocol::Name;
use rusqlite::Connection;

use crate::author::Author;
use crate::members::{Member, Roster, RosterId, roster_names};
use crate::records::ClassKey;

/// In the data folder. It holds a folder for each class.
pub const HAND_INS: &str = "hand-ins";
/// Holds the roster's number, or nothing for a class that had none.
const OWNER_FILE: &str = ".roster";

/// One class's folder in [`HAND_INS`].
#[derive(Clone, Debug)]
pub struct ClassFolder {
    pub name: String,
    roster: Option<RosterId>,
}

impl ClassFolder {
    /// The same after a restart that carries the class on, and another after a reset.
    pub fn new(class: ClassKey, roster: Option<&Roster>) -> Self {
        Self { name: format!("class-{:08x}", class.0 as u32), roster: roster.map(|it| it.id) }
    }

    /// Makes the folder in `hand_ins`, and notes in it whose it is.
    pub fn create(&self, hand_ins: &Path) -> io::Result<()> {
        let owner = self.roster.map(|RosterId(id)| id.to_string()).unwrap_or_default();
        let path = hand_ins.join(&self.name).join(OWNER_FILE);
        if fs::read(&path).is_ok_and(|known| known == owner.as_bytes()) {
            return Ok(());
        }
        escape_files::make_private(hand_ins);
        escape_files::save_file(&path, owner.as_bytes())
    }
}

/// The folders of all of a roster's classes.
pub(crate) fn folders_of(
    db: &Connection,
    data: &Path,
    roster: &Roster,
) -> rusqlite::Result<Vec<PathBuf>> {
    let mut query = db.prepare("SELECT key, roster FROM classes")?;
    let classes: Vec<(i64, Option<i64>)> =
        query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    let mut others = Vec::new();
    for name in roster_names(db)?.into_iter().filter(|name| *name != roster.name) {
        others.extend(Roster::read(db, &name)?);
    }

    let is_theirs = |folder: &PathBuf| {
        let is_of = |key| folder.ends_with(ClassFolder::new(ClassKey(key), None).name);
        if let Ok(owner) = fs::read_to_string(folder.join(OWNER_FILE)) {
            owner == roster.id.0.to_string()
        } else if let Some(&(_, owner)) = classes.iter().find(|&&(key, _)| is_of(key)) {
            owner == Some(roster.id.0)
        } else {
            has_most_of_the_authors(roster, &others, folder)
        }
    };
    Ok(entries(&data.join(HAND_INS)).filter(is_theirs).collect())
}

/// For a folder of release 613fef4, which has no owner's file.
fn has_most_of_the_authors(roster: &Roster, others: &[Roster], folder: &Path) -> bool {
    let files = entries(folder).flat_map(|kind| entries(&kind));
    let author = |file: PathBuf| Some(Author::of_file_stem(file.file_prefix()?.to_str()?)?.id);
    let authors: BTreeSet<_> = files.filter_map(author).collect();
    let is_author = |member: &&Member| {
        // Some names were shown whole in that release.
        let names = [member.screen_name.clone(), Name::fitted(&member.person.name())];
        let id = |name| Author::new(name, Some(member.person.id())).id;
        names.into_iter().any(|name| authors.contains(&id(name)))
    };
    let count = |roster: &Roster| roster.members.iter().filter(is_author).count();
    let own = count(roster);
    own > 0 && 2 * own >= authors.len() && others.iter().all(|other| count(other) < own)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
