//! Sorts a download's files into one entry for each author.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::author::Label;
use crate::download::{Found, Unreadable, read_files};
use crate::source::{Source, SourceKind, split_ending};
use crate::{Author, DownloadError};

/// Names that say what a file is, and not whose.
const USUAL_NAMES: [&str; 4] = ["bot", "pilot", "main", "src"];
/// Two source files with names of their own make a class. One may be a student's helper.
const ENOUGH_SIGNS: usize = 2;

/// What a folder or zip holds.
#[derive(Debug)]
pub struct Download {
    /// One for each author, in the order of their names.
    pub entries: Vec<Entry>,
    /// Loose files that are neither source nor named for an author.
    pub ignored: Vec<String>,
}

/// What one author handed in.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Whose the download says that it is.
    pub author: Author,
    /// The path, within the download, of the file that the bot starts in.
    pub file: String,
    /// Whether Canvas marked that file as late.
    pub is_late: bool,
    /// Other bots that they handed in, which are not run.
    pub passed_over: Vec<String>,
    pub(crate) work: Work,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    /// The file that the bot starts in, and those that it may use.
    Bot {
        main: Source,
        helpers: Vec<Source>,
    },
    Unreadable(Unreadable),
    NoSource,
}

impl Entry {
    /// The text of the file that the bot starts in.
    pub fn source(&self) -> Option<&str> {
        match &self.work {
            Work::Bot { main, .. } => Some(&main.text),
            Work::Unreadable(_) | Work::NoSource => None,
        }
    }
}

/// Reads a folder or a zip as Canvas, Moodle or a teacher made it.
pub fn read_download(path: &Path) -> Result<Download, DownloadError> {
    let files = read_files(path)?;
    let wrapper = wrapper_length(&files);
    let mut uploads: BTreeMap<Author, Vec<Upload>> = BTreeMap::new();
    let mut ignored = Vec::new();
    for file in files {
        let (label, inner_path) = label_of(&file.path[wrapper..]);
        let is_loose = matches!(label.author, Author::Plain { .. }) && inner_path.is_none();
        if is_loose && SourceKind::of(&file.path).is_none() && file.bytes.is_ok() {
            ignored.push(file.path);
            continue;
        }
        let upload = Upload::new(&label, inner_path, &file);
        uploads.entry(label.author).or_default().push(upload);
    }
    let mut entries: Vec<_> = uploads.into_iter().filter_map(entry).collect();
    entries.sort_by_key(|entry| entry.author.name().to_lowercase());
    if entries.is_empty() { Err(DownloadError::Empty) } else { Ok(Download { entries, ignored }) }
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
        if !is_plain || signs.is_none_or(|signs| signs < ENOUGH_SIGNS) {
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
        Author::Canvas { .. } | Author::Moodle { .. } => ENOUGH_SIGNS,
        Author::Plain { name, .. } if is_usual(name) => 0,
        Author::Plain { .. } if inner_path.is_some() => ENOUGH_SIGNS,
        Author::Plain { .. } => usize::from(SourceKind::of(path).is_some()),
    }
}

fn is_usual(stem: &str) -> bool {
    USUAL_NAMES.contains(&stem.to_lowercase().as_str())
}

/// One file of an author's.
struct Upload {
    path: String,
    /// The folder that it is in, within the author's own.
    folder: String,
    is_late: bool,
    number: u64,
    /// `None` if it is not source.
    source: Result<Option<Source>, Unreadable>,
}

impl Upload {
    fn new(label: &Label, inner_path: Option<&str>, file: &Found) -> Self {
        let own_path = inner_path.unwrap_or(&label.own_name);
        let (folder, name) = own_path.rsplit_once('/').unwrap_or(("", own_path));
        let source = |bytes: &Vec<u8>| Some(Source::new(name.into(), SourceKind::of(name)?, bytes));
        Self {
            path: file.path.clone(),
            folder: folder.into(),
            is_late: label.is_late,
            number: label.upload,
            source: file.bytes.as_ref().map(source).map_err(Clone::clone),
        }
    }

    fn readable(&self) -> Option<(&Self, &Source)> {
        Some((self, self.source.as_ref().ok()?.as_ref()?))
    }
}

fn entry((author, mut uploads): (Author, Vec<Upload>)) -> Option<Entry> {
    // Of two uploads with one name only the later counts.
    uploads.sort_by_key(|upload| std::cmp::Reverse(upload.number));
    let mut seen = BTreeSet::new();
    let sources = uploads.iter().filter_map(Upload::readable);
    let sources: Vec<_> =
        sources.filter(|(it, source)| seen.insert((&it.folder, &source.name))).collect();

    // `escape bot new` writes a program and a pilot, and a student may hand in both.
    let best = sources.iter().min_by_key(|(_, source)| {
        (!source.is_main(), source.is_starter(), !is_usual(split_ending(&source.name).0))
    });
    let Some(&(upload, main)) = best else { return without_bot(author, &uploads) };
    let others = || sources.iter().filter(|(other, _)| other.path != upload.path);
    let helpers = others()
        .filter(|(other, source)| other.folder == upload.folder && source.kind == main.kind)
        .filter(|(_, source)| source.kind != SourceKind::Pilot);
    let rivals = others().filter(|(_, source)| source.is_main() && !source.is_starter());
    Some(Entry {
        author,
        file: upload.path.clone(),
        is_late: upload.is_late,
        passed_over: rivals.map(|(other, _)| other.path.clone()).collect(),
        work: Work::Bot {
            main: main.clone(),
            helpers: helpers.map(|&(_, source)| source.clone()).collect(),
        },
    })
}

fn without_bot(author: Author, uploads: &[Upload]) -> Option<Entry> {
    let upload = uploads.iter().find(|upload| upload.source.is_err()).or(uploads.first())?;
    let work = upload.source.clone().err().map_or(Work::NoSource, Work::Unreadable);
    let file = upload.path.clone();
    Some(Entry { author, file, is_late: upload.is_late, passed_over: Vec::new(), work })
}
