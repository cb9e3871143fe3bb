//! Sorts a download's files into one entry for each author.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::author::{Author, Label};
use crate::download::{Contents, DownloadError, Found, read_files};
use crate::environment_errors::is_for_a_build;
use crate::project::{Project, safe_path};
use crate::source::{Source, SourceKind, split_ending};

/// Names that say what a file is, and not whose.
const USUAL_NAMES: [&str; 4] = ["bot", "pilot", "main", "src"];
/// Two source files with names of their own make a class. One may be a student's helper.
const ENOUGH_SIGNS: usize = 2;

/// What a folder or zip holds.
#[derive(Debug)]
pub struct Download {
    /// One for each author, in the order of their names.
    pub entries: Vec<Entry>,
    /// A sentence for each file or folder that is in no entry.
    pub ignored: Vec<String>,
}

/// What one author handed in.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Whose the download says that it is.
    pub author: Author,
    /// The path, within the download, of the file that the bot is likeliest to start in.
    pub file: String,
    /// `None` unless the download says.
    pub is_late: Option<bool>,
    /// A sentence for each of its files that could not be read, and that it is marked without.
    pub left_out: Vec<String>,
    /// If it has no source, the cause and the cure.
    pub(crate) project: Result<Project, String>,
}

impl Entry {
    /// A pilot that is in no download.
    pub fn of_pilot(name: &str, file: &str, bytes: Vec<u8>) -> Self {
        let sources = Vec::from_iter(Source::new("pilot.rhai".into(), file.into(), bytes));
        let project = Ok(Project { sources, ..Project::default() });
        Self {
            author: Author::Plain { name: name.into() },
            file: file.into(),
            is_late: None,
            left_out: Vec::new(),
            project,
        }
    }
}

/// Reads a folder or a zip as a platform or a teacher made it, or one student's file.
pub fn read_download(path: &Path) -> Result<Download, DownloadError> {
    let Contents { files, left_out: mut ignored } = read_files(path)?;
    let wrapper = wrapper_length(&files);
    let own_folder = own_folder(path, &files).map(|name| format!("{name}/")).unwrap_or_default();
    let mut uploads: BTreeMap<Author, Vec<Upload>> = BTreeMap::new();
    for file in files {
        let labelled = format!("{own_folder}{}", &file.path[wrapper..]);
        let (label, inner_path) = label_of(&labelled);
        let is_loose = matches!(label.author, Author::Plain { .. }) && inner_path.is_none();
        if is_loose
            && SourceKind::of(&file.path).is_none()
            && file.bytes.is_ok()
            && foreign(&file.path).is_none()
        {
            ignored.push(format!("{} is no bot, and was left out", file.path));
            continue;
        }
        let own_path = inner_path.unwrap_or(&label.own_name).to_owned();
        uploads.entry(label.author.clone()).or_default().push(Upload { label, own_path, file });
    }
    let mut entries: Vec<_> =
        uploads.into_iter().map(|(author, uploads)| entry(author, uploads)).collect();
    entries.sort_by_key(|entry| entry.author.name().to_lowercase());
    if entries.is_empty() { Err(DownloadError::Empty) } else { Ok(Download { entries, ignored }) }
}

/// Reads a file, a folder or a zip as all the work of one student, who is called `name`.
pub fn read_entry(path: &Path, name: &str) -> Result<Entry, DownloadError> {
    let upload = |file: Found| {
        let (label, inner_path) = label_of(&file.path);
        let is_plain = matches!(label.author, Author::Plain { .. });
        let own_path =
            if is_plain { &file.path } else { inner_path.unwrap_or(&label.own_name) }.to_owned();
        Upload { label, own_path, file }
    };
    let Contents { files, left_out } = read_files(path)?;
    if files.is_empty() {
        return Err(DownloadError::Empty);
    }
    let mut entry =
        entry(Author::Plain { name: name.into() }, files.into_iter().map(upload).collect());
    entry.left_out.extend(left_out);
    Ok(entry)
}

/// If `files` are one student's, taken out of a class's download, the name that says whose: that
/// of the folder or zip which they are in.
fn own_folder(path: &Path, files: &[Found]) -> Option<String> {
    let path = std::path::absolute(path).ok()?;
    let is_source = SourceKind::of(&path.to_string_lossy()).is_some() && path.is_file();
    let name = if is_source { path.parent()? } else { &path }.file_name()?.to_str()?;
    let is_plain = |path: &str| matches!(label_of(path).0.author, Author::Plain { .. });
    let looks_like_a_class =
        files.iter().map(|it| signs_of_a_class(&it.path)).sum::<usize>() >= ENOUGH_SIGNS;
    let is_one_students = match label_of(&format!("{name}/")).0.author {
        Author::Plain { .. } => {
            !looks_like_a_class && files.iter().any(|it| is_usual_bot(&it.path))
        }
        // A date in a name looks like Canvas's ids.
        Author::Canvas { .. } => !looks_like_a_class,
        _ => files.iter().all(|it| is_plain(&it.path)),
    };
    is_one_students.then(|| name.to_owned())
}

fn is_usual_bot(path: &str) -> bool {
    !path.contains('/') && SourceKind::of(path).is_some() && is_usual(split_ending(path).0)
}

/// What the first part of `path` says, and the rest of the path if there is more.
fn label_of(path: &str) -> (Label, Option<&str>) {
    match path.split_once('/') {
        Some((top, rest)) => (Label::read(top, top.to_lowercase().ends_with(".zip")), Some(rest)),
        None => (Label::read(path, true), None),
    }
}

/// How much of every path is a folder around the whole class, as zipping a folder leaves. A lone
/// student's folder is told from one by the usual names in it.
fn wrapper_length(files: &[Found]) -> usize {
    let mut length = 0;
    while let Some((top, _)) = files.first().and_then(|file| file.path[length..].split_once('/')) {
        let signs_within = |file: &Found| {
            file.path[length..].strip_prefix(top)?.strip_prefix('/').map(signs_of_a_class)
        };
        let signs: Option<usize> = files.iter().map(signs_within).sum();
        let is_plain =
            matches!(Label::read(top, top.ends_with(".zip")).author, Author::Plain { .. });
        let has_a_bot_of_its_own = files
            .iter()
            .any(|file| is_usual_bot(file.path[length..].get(top.len() + 1..).unwrap_or_default()));
        if !is_plain || has_a_bot_of_its_own || signs.is_none_or(|signs| signs < ENOUGH_SIGNS) {
            break;
        }
        length += top.len() + 1;
    }
    length
}

/// How strongly a path suggests that the folder which it is in holds a class, and not one student.
fn signs_of_a_class(path: &str) -> usize {
    let (label, inner_path) = label_of(path);
    match &label.author {
        Author::Plain { name } if is_usual(name) => 0,
        Author::Plain { .. } if inner_path.is_none() => usize::from(SourceKind::of(path).is_some()),
        _ => ENOUGH_SIGNS,
    }
}

pub(crate) fn is_usual(stem: &str) -> bool {
    USUAL_NAMES.contains(&stem.to_lowercase().as_str())
}

/// One file of an author's.
struct Upload {
    label: Label,
    /// Within the author's own folder, as they named it.
    own_path: String,
    file: Found,
}

/// `uploads` is not empty.
fn entry(author: Author, mut uploads: Vec<Upload>) -> Entry {
    // Of two uploads with one name only the later counts, and on Blackboard only the last attempt.
    uploads.sort_by_key(|upload| std::cmp::Reverse(upload.label.upload));
    if let (Author::Blackboard { .. }, last) = (&author, uploads[0].label.upload) {
        uploads.retain(|upload| upload.label.upload == last);
    }
    let (mut project, mut seen) = (Project::default(), BTreeSet::new());
    for Upload { own_path, file, .. } in uploads.iter().filter(|upload| !upload.own_path.is_empty())
    {
        let (path, Ok(bytes)) = (safe_path(own_path), &file.bytes) else { continue };
        project.own_build =
            project.own_build.or_else(|| is_for_a_build(&path).then(|| path.clone()));
        if seen.insert(path.clone()) {
            match Source::new(path.clone(), file.path.clone(), bytes.clone()) {
                Some(source) => project.sources.push(source),
                None => project.data.extend((!bytes.is_empty()).then(|| (path, bytes.clone()))),
            }
        }
    }
    let project = project.unwrapped();
    let start = project.starts().first().map(|start| start.source.origin.clone());
    // A source file that cannot be read may be the very one that makes the bot.
    let unread = uploads.iter().find(|it| {
        it.file.bytes.is_err() && (start.is_none() || SourceKind::of(&it.file.path).is_some())
    });
    let telling = uploads.iter().find(|upload| foreign(&upload.file.path).is_some());
    let shown = unread
        .or(uploads.iter().find(|it| Some(&it.file.path) == start.as_ref()))
        .or(telling)
        .unwrap_or(&uploads[0]);
    let project = match (&shown.file.bytes, start) {
        (Err(unreadable), _) => Err(unreadable.to_string()),
        (Ok(bytes), _) if bytes.starts_with(b"{\\rtf") => {
            Err("it was saved as rich text; save it as plain text, and mark that".into())
        }
        (Ok(_), Some(_)) => Ok(project),
        (Ok(_), None) => Err(foreign(&shown.file.path)
            .unwrap_or("there is no .rhai, .py, .cpp or .java file in it")
            .into()),
    };
    let left_out = |Upload { file, .. }: &Upload| {
        Some(format!("{} was left out: {}", file.path, file.bytes.as_ref().err()?.cause()))
    };
    let left_out = uploads.iter().filter(|_| project.is_ok()).filter_map(left_out).collect();
    Entry { author, file: shown.file.path.clone(), is_late: shown.label.is_late, left_out, project }
}

/// Why a file that may well hold a bot cannot be marked, with the cure.
fn foreign(path: &str) -> Option<&'static str> {
    Some(match &*split_ending(path).1 {
        "gz" | "tgz" | "tar" | "bz2" | "xz" | "7z" | "rar" => {
            "it is an archive that is not a zip; unpack it, and mark that folder"
        }
        "ipynb" => "it is a Jupyter notebook; export it as a .py file, and mark that",
        "class" | "jar" | "exe" | "pyc" => {
            "it is a built program without its source; ask for the source"
        }
        "c" | "cs" | "js" | "ts" | "rs" | "go" | "kt" | "rb" => {
            "it is in a language that cannot be marked here; try it with `escape bot estimate`"
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn class(files: &[(&str, &[u8])]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (path, bytes) in files {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        folder
    }

    #[test]
    fn nothing_is_left_out_without_a_word() {
        let folder = class(&[
            ("ada/pilot.rhai", b"()"),
            ("ada/more.zip", b"PK"),
            ("ada/table.dat", &vec![0; 9 << 20]),
            ("bo/pilot.rhai", b"()"),
            ("bo/grades.csv", b""),
        ]);
        let Download { entries, ignored } = read_download(folder.path()).unwrap();
        assert_eq!(
            entries[0].left_out,
            [
                "ada/more.zip was left out: it is not a whole zip",
                "ada/table.dat was left out: it is too large"
            ]
        );
        assert_eq!(ignored, ["bo holds a grades.csv, so it was taken for marks and left out"]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_folder_that_cannot_be_listed_costs_only_its_own_entry() {
        let long_name = "b".repeat(250);
        let folder =
            class(&[("ada/pilot.rhai", b"()"), (&format!("{long_name}/pilot.rhai"), b"()")]);
        // Permissions do not stop root, but a path of over 4096 bytes does.
        let padding = "./".repeat((3950 - folder.path().as_os_str().len()) / 2);
        let entries = read_download(&folder.path().join(padding)).unwrap().entries;
        assert!(entries[0].project.is_ok());
        assert_eq!(entries[1].author.name(), long_name);
        assert!(entries[1].project.as_ref().unwrap_err().contains("cannot be read"));
    }
}
