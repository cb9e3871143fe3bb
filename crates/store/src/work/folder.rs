//! The folder of hand-ins: plain copies of what the database holds, for a teacher to open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use rusqlite::{Connection, OptionalExtension};

use super::layout::{EARLIER, Placed, place_all};
use crate::members::MemberId;

/// In the data folder.
pub const HAND_INS: &str = "hand-ins";

#[derive(Clone)]
pub struct WorkFolder {
    pub(super) root: PathBuf,
}

impl WorkFolder {
    /// Its paths are absolute, since they are given to programs that run in other folders.
    pub fn new(data: &Path) -> Self {
        Self { root: std::path::absolute(data).unwrap_or_else(|_| data.into()).join(HAND_INS) }
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.root)
    }

    /// `inner` is as [`Placed::path`] gives it. Whatever the database says, this stays in the folder.
    pub(super) fn path(&self, inner: &str) -> PathBuf {
        let parts = inner.split(['/', '\\', ':']).filter(|part| !part.starts_with('.'));
        parts.fold(self.root.clone(), |path, part| path.join(part))
    }

    /// Makes the files what the database says. One that cannot be written is left for next time.
    pub(crate) fn update(&self, db: &Connection) -> rusqlite::Result<()> {
        let all = place_all(db)?;
        let wanted: BTreeMap<_, _> = all.iter().map(|placed| (placed.path(), placed)).collect();
        let mut written = written_files(db)?;
        for (path, id) in written.clone() {
            if wanted.get(&path).is_none_or(|placed| placed.id != id) && self.withdraw(db, &path)? {
                written.remove(&path);
            }
        }
        for (path, placed) in wanted.iter().filter(|(path, _)| !written.contains_key(*path)) {
            let bytes = stored_bytes(db, placed.id)?.unwrap_or_default();
            if self.put_aside(db, path, placed.id)?
                && self.write(&self.path(path), placed, &bytes).is_ok()
            {
                db.execute("REPLACE INTO hand_in_files VALUES (?, ?, 0)", (path, placed.id))?;
            }
        }
        Ok(())
    }

    fn write(&self, path: &Path, placed: &Placed, bytes: &[u8]) -> io::Result<()> {
        escape_files::save_file(path, bytes)?;
        escape_files::make_private(&self.root);
        let handed =
            SystemTime::UNIX_EPOCH + Duration::from_secs(placed.handed.clamp(0, 1 << 40) as u64);
        let _ = fs::File::options().write(true).open(path).and_then(|it| it.set_modified(handed));
        Ok(())
    }

    /// Takes away one of our files, and gives whether it has gone.
    fn withdraw(&self, db: &Connection, inner: &str) -> rusqlite::Result<bool> {
        let query = "SELECT hand_in FROM hand_in_files WHERE path = ?";
        let id = db.query_row(query, [inner], |row| row.get(0))?;
        let is_gone = self.put_aside(db, inner, id)? && self.remove(&self.path(inner)).is_ok();
        if is_gone {
            db.execute("DELETE FROM hand_in_files WHERE path = ?", [inner])?;
        }
        Ok(is_gone)
    }

    /// A teacher may have changed the file of a hand-in, or saved one of their own under that name.
    /// It is kept among the earlier versions. Gives whether nothing at `inner` is left to lose.
    fn put_aside(&self, db: &Connection, inner: &str, hand_in: i64) -> rusqlite::Result<bool> {
        let path = self.path(inner);
        if !path.exists() || fs::read(&path).ok() == stored_bytes(db, hand_in)? {
            return Ok(true);
        }
        let folder = inner.split('/').next().unwrap_or_default();
        let [stem, ending] =
            [path.file_prefix(), path.extension()].map(|it| it.unwrap_or_default().display());
        let mut names = (1..).map(|nth| format!("{folder}/{EARLIER}/{stem}.edited-{nth}.{ending}"));
        let aside = names.find(|name| !self.path(name).exists()).unwrap_or_default();
        let made = escape_files::create_folder(&self.path(&format!("{folder}/{EARLIER}")));
        let is_moved = made.and_then(|()| fs::rename(&path, self.path(&aside))).is_ok();
        if is_moved {
            db.execute("REPLACE INTO hand_in_files VALUES (?, ?, 1)", (aside, hand_in))?;
        }
        Ok(is_moved)
    }

    /// With the folders that it leaves empty.
    pub(super) fn remove(&self, path: &Path) -> io::Result<()> {
        if path.exists() {
            fs::remove_file(path)?;
        }
        for folder in path.ancestors().skip(1).take_while(|folder| self.holds(folder)) {
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    /// For a database that is about to be replaced.
    pub(crate) fn remove_files(&self, db: &Connection) -> rusqlite::Result<()> {
        written_files(db)?.keys().try_for_each(|path| self.withdraw(db, path).map(drop))
    }

    /// For a database that has come from another folder, so that every file is written again.
    pub(crate) fn forget_files(db: &Connection) -> rusqlite::Result<()> {
        db.execute("DELETE FROM hand_in_files WHERE NOT is_edited", []).map(drop)
    }

    /// Destroys the hand-ins of `members`, and those of the guests of `lessons`, with their
    /// files. The inner error is a file that cannot be deleted.
    pub(crate) fn erase(
        &self,
        db: &Connection,
        lessons: &[i64],
        members: &[MemberId],
    ) -> rusqlite::Result<Result<(), (PathBuf, io::Error)>> {
        let is_doomed = |placed: &Placed| match placed.owner {
            Some(owner) => members.contains(&owner),
            None => placed.lesson.is_some_and(|lesson| lessons.contains(&lesson)),
        };
        let (doomed, spared): (Vec<_>, Vec<_>) = place_all(db)?.into_iter().partition(is_doomed);
        // Its seat, or the student who sent it, may be about to go.
        for placed in spared {
            db.execute(
                "UPDATE hand_ins SET member = ? WHERE id = ?",
                (placed.owner.map(|it| it.0), placed.id),
            )?;
        }
        let mut files = Vec::new();
        let mut withdraw =
            db.prepare("DELETE FROM hand_in_files WHERE hand_in = ? RETURNING path")?;
        for placed in doomed {
            for path in withdraw.query_map([placed.id], |row| row.get::<_, String>(0))? {
                files.push(self.path(&path?));
            }
            // It may have been written without being noted, by a program that then crashed.
            files.push(self.path(&placed.path()));
            db.execute("DELETE FROM hand_ins WHERE id = ?", [placed.id])?;
        }
        Ok(files.into_iter().try_for_each(|file| self.remove(&file).map_err(|error| (file, error))))
    }
}

/// Each path, with the hand-in that was written there.
pub(super) fn written_files(db: &Connection) -> rusqlite::Result<BTreeMap<String, i64>> {
    let mut query =
        db.prepare_cached("SELECT path, hand_in FROM hand_in_files WHERE NOT is_edited")?;
    query.query_map([], |row| row.try_into())?.collect()
}

pub(super) fn stored_bytes(db: &Connection, id: i64) -> rusqlite::Result<Option<Vec<u8>>> {
    let mut query = db.prepare_cached("SELECT file FROM hand_ins WHERE id = ?")?;
    query.query_row([id], |row| row.get(0)).optional()
}

/// A folder that is not there holds nothing.
pub(super) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
