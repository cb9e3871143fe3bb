//! Writing a file that the user has named. It replaces only what the same command wrote, and only
//! while nobody has changed that.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use fnv::FnvHasher;

/// In the data folder. It has a fingerprint of each file that was written, and no name.
const FOLDER: &str = "written";
/// Enough of a file to tell its kind by.
const HEAD_BYTES: u64 = 4096;

/// What a command writes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Races,
    Totals,
    Gradebook,
    Canvas,
    Moodle,
    /// A further file for either, beside the one whose name has this [`hash`].
    Beside(u64),
    Codes,
    Slips,
    Final,
    Trace,
}

impl Kind {
    pub fn beside(first: &Path) -> Self {
        Self::Beside(hash(first.file_name().unwrap_or_default().as_encoded_bytes()))
    }

    /// For a file that we have no fingerprint of, as one from an earlier release.
    fn could_be(self, head: &str) -> bool {
        let head = head.trim_start_matches('\u{feff}').replace([';', '\t'], ",");
        // A platform's own export has a number in brackets after a grade's title.
        let is_import = |columns: &str| {
            head.starts_with(&format!("{columns},Escape "))
                && !head.lines().take(1).any(|it| it.contains('('))
        };
        match self {
            Self::Races => head.starts_with("class,race,ended,"),
            Self::Totals => head.starts_with("class,name,score,"),
            Self::Gradebook => head.starts_with("id,name,total,league,"),
            Self::Canvas => is_import("Student,ID,SIS User ID,SIS Login ID,Section"),
            Self::Moodle => is_import("First name,Last name,ID number,Email address,Username"),
            Self::Beside(_) => false,
            Self::Codes => head.starts_with("id,name,code,screen_name"),
            Self::Slips => head.contains("<title>Personal codes</title>"),
            Self::Final => head.contains("<title>Escape! The final</title>"),
            Self::Trace => head.starts_with(r#"{"event":"start""#),
        }
    }

    /// Refuses a file that is there and of another kind.
    pub fn check(self, path: &Path) -> anyhow::Result<()> {
        let mut head = Vec::new();
        if holds_something(path) {
            File::open(path)
                .and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head))
                .with_context(|| cannot_write(path))?;
            ensure!(self.could_be(&String::from_utf8_lossy(&head)), not_ours(path));
        }
        Ok(())
    }
}

pub struct OutFile<'a> {
    path: &'a Path,
    kind: Kind,
    data: &'a Path,
}

impl<'a> OutFile<'a> {
    /// Refuses a path that must not be replaced, before anything is done.
    pub fn new(path: &'a Path, kind: Kind, data: &'a Path) -> anyhow::Result<Self> {
        ensure!(
            path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("sqlite")),
            "{} is named as a database is; give --out a name such as results.csv",
            path.display()
        );
        let file = Self { path, kind, data };
        match file.record().and_then(|record| fs::read_to_string(record).ok()) {
            Some(written) if holds_something(path) => {
                let now = fs::read(path).with_context(|| cannot_write(path))?;
                ensure!(written == file.fingerprint(&now), not_ours(path));
            }
            _ => kind.check(path)?,
        }
        Ok(file)
    }

    /// What is written names children, so the file is its owner's alone.
    pub fn write(&self, bytes: &[u8]) -> anyhow::Result<()> {
        let file = escape_files::create_file(self.path);
        file.and_then(|mut file| file.write_all(bytes)).with_context(|| cannot_write(self.path))?;
        if let Some(record) = self.record() {
            // Without it, the file is known by its headings alone.
            let _ = escape_files::save_file(&record, self.fingerprint(bytes).as_bytes());
        }
        Ok(())
    }

    fn record(&self) -> Option<PathBuf> {
        let path = self.path.canonicalize().ok().filter(|path| path.is_file())?;
        Some(
            self.data
                .join(FOLDER)
                .join(format!("{:016x}", hash(path.as_os_str().as_encoded_bytes()))),
        )
    }

    /// It is stored, so its words must not change.
    fn fingerprint(&self, bytes: &[u8]) -> String {
        let kind = match self.kind {
            Kind::Races => "Races",
            Kind::Totals => "Totals",
            Kind::Gradebook => "Gradebook",
            Kind::Canvas => "Canvas",
            Kind::Moodle => "Moodle",
            Kind::Beside(first) => &format!("Beside {first:016x}"),
            Kind::Codes => "Codes",
            Kind::Slips => "Slips",
            Kind::Final => "Final",
            Kind::Trace => "Trace",
        };
        format!("{kind} {:016x}", hash(bytes))
    }
}

/// A device or a pipe holds nothing to lose.
fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}; check its folder, and close it if it is open", path.display())
}

fn not_ours(path: &Path) -> String {
    format!(
        "{} is not as this command wrote it, so it was left alone; choose another name, or delete \
         it first",
        path.display()
    )
}
