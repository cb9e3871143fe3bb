//! All the exercises that there are: the built-in ones, and a teacher's own.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use escape_setup::Note;

use crate::exercise::Exercise;

/// Of a teacher's own.
const MAX_EXERCISES: usize = 60;

/// The solutions beside these files are for tests and teachers, and stay out of the programs.
macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        [$((
            $name,
            include_str!(concat!("../lessons/", $name, "/exercise.toml")),
            include_str!(concat!("../lessons/", $name, "/start.rhai")),
        )),*]
    };
}

static BUILT_IN: LazyLock<Vec<Arc<Exercise>>> = LazyLock::new(|| {
    let files = built_in![
        "first-steps",
        "turn-at-the-wall",
        "which-way",
        "head-for-the-x",
        "winding-path",
        "hand-on-the-wall",
        "breadcrumbs",
        "downhill",
        "ripples",
        "portals",
        "fetch-the-key",
        "nearest-first",
        "best-key",
        "best-order",
        "cross-the-stars",
        "keep-your-distance",
        "use-the-shield",
        "drop-a-decoy",
        "beat-the-scout",
        "is-it-real",
    ];
    let parse = |(name, text, start): (_, _, &str)| {
        Exercise::parse(name, text, start.into()).expect("a test checks each")
    };
    files.into_iter().map(parse).map(Arc::new).collect()
});

/// Cheap to clone.
#[derive(Clone)]
pub struct Syllabus {
    /// By lesson. Within one, a teacher's own come last, in the order of their names.
    pub exercises: Vec<Arc<Exercise>>,
    /// Why some of the teacher's were left out.
    pub faults: Vec<Note>,
}

impl Syllabus {
    pub fn built_in() -> Self {
        Self { exercises: BUILT_IN.clone(), faults: Vec::new() }
    }

    /// With those in `folder`, which need not exist. One with a built-in one's name takes its place.
    pub fn with_folder(folder: &Path) -> Self {
        let mut syllabus = Self::built_in();
        let mut folders = Self::folders_in(folder);
        if folders.len() > MAX_EXERCISES {
            let cure = format!("only the first {MAX_EXERCISES} exercises are used; take some out");
            syllabus.faults.push(Note::about(folder.display(), cure));
            folders.truncate(MAX_EXERCISES);
        }
        for folder in folders {
            match Exercise::read(&folder) {
                Ok(own) => match syllabus.exercises.iter_mut().find(|it| it.name == own.name) {
                    Some(built_in) => *built_in = own.into(),
                    None => syllabus.exercises.push(own.into()),
                },
                Err(fault) => syllabus.faults.push(fault),
            }
        }
        syllabus.exercises.sort_by_key(|exercise| exercise.lesson);
        syllabus
    }

    /// The folders in `folder` that are not hidden, in the order of their names.
    pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let shown =
            entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '_']));
        let mut folders: Vec<_> =
            shown.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
        folders.sort();
        folders
    }

    pub fn find(&self, name: &str) -> Option<&Arc<Exercise>> {
        self.exercises.iter().find(|exercise| exercise.name == name)
    }
}
