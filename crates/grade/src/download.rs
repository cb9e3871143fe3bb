//! Reads a folder, a zip or a file into memory, within bounds. Nothing is unpacked onto the disk, so no
//! name in a zip can say where to write.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::source::{SourceKind, split_ending};

const MAX_FILES: usize = 20_000;
const MAX_TOTAL_BYTES: usize = 256 << 20;
/// For one source file, and so for what is unpacked of it.
const MAX_SOURCE_BYTES: usize = 1 << 20;
const MAX_DATA_BYTES: usize = 8 << 20;
/// For a student's own zip within the download, which may hold a whole Python.
const MAX_INNER_ZIP_BYTES: usize = 128 << 20;
/// For all such zips, which are not kept.
const MAX_ZIPPED_BYTES: usize = 2000 << 20;
/// For what is read from one.
const MAX_PROJECT_BYTES: usize = 16 << 20;
const MAX_PROJECT_FILES: usize = 2_000;
/// In any one zip, litter included.
const MAX_LISTED_FILES: usize = 200_000;
/// A zip in a zip in a student's zip.
const MAX_NESTING: usize = 3;
const MAX_DEPTH: usize = 16;
/// What systems and tools leave in a folder, besides anything whose name starts with a dot.
const LITTER: [&str; 8] = [
    "__macosx",
    "__pycache__",
    "thumbs.db",
    "desktop.ini",
    "venv",
    "site-packages",
    "node_modules",
    "cmakefiles",
];
/// Of files that a program may read, or include.
const DATA_ENDINGS: [&str; 12] =
    ["txt", "json", "csv", "dat", "ini", "cfg", "toml", "yaml", "yml", "properties", "inc", "pkl"];

/// Why a download could not be read at all.
#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    /// It is not there, or may not be read.
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    /// It is a file, but no zip that can be read.
    #[error("is neither a bot, a folder nor a whole zip; download it again, or unpack it first")]
    NotZip,
    /// It is far larger than any class's.
    #[error(
        "holds over {MAX_FILES} files or {} MiB of source; give one class's download at a time",
        MAX_TOTAL_BYTES >> 20
    )]
    TooLarge,
    /// Nothing in it looks like anyone's work.
    #[error("holds no entry; an entry is a .rhai, .py, .cpp or .java file, or a student's folder")]
    Empty,
}

/// Why one file of a download is of no use.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error(
        "the file is too large; mark a copy with only the source, in files of up to {} MiB",
        MAX_SOURCE_BYTES >> 20
    )]
    TooLarge,
    #[error("the file cannot be read ({0}); hand it in again")]
    Damaged(String),
}

impl Unreadable {
    /// Without the cure.
    pub(crate) fn cause(&self) -> &str {
        match self {
            Self::TooLarge => "it is too large",
            Self::Damaged(cause) => cause,
        }
    }
}

/// What was read of a download.
pub(crate) struct Contents {
    /// In the order of their paths.
    pub(crate) files: Vec<Found>,
    /// A sentence for each folder that was passed over.
    pub(crate) left_out: Vec<String>,
}

/// One file of a download, or a folder that cannot be listed.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    /// Within the download, with `/` between its parts. A student's own zip counts as a folder.
    pub(crate) path: String,
    /// Empty for a file that is neither source nor data, which is not read.
    pub(crate) bytes: Result<Vec<u8>, Unreadable>,
}

pub(crate) fn read_files(path: &Path) -> Result<Contents, DownloadError> {
    let mut collector = Collector::new(MAX_FILES, MAX_TOTAL_BYTES);
    let mut left_out = Vec::new();
    if path.metadata()?.is_dir() {
        left_out = collector.add_folder(path)?;
    } else if let Some(name) =
        path.file_name().and_then(|it| it.to_str()).filter(|it| SourceKind::of(it).is_some())
    {
        collector.add(name.into(), Ok(File::open(path)?))?;
    } else {
        collector.add_zip("", BufReader::new(File::open(path)?))?;
    }
    collector.files.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(Contents { files: collector.files, left_out })
}

/// The files read so far, and what more may be.
struct Collector {
    files: Vec<Found>,
    files_left: usize,
    bytes_left: usize,
    zipped_bytes_left: usize,
    /// How many zips it is inside, besides the download.
    nesting: usize,
}

impl Collector {
    fn new(files_left: usize, bytes_left: usize) -> Self {
        Self {
            files: Vec::new(),
            files_left,
            bytes_left,
            zipped_bytes_left: MAX_ZIPPED_BYTES,
            nesting: 0,
        }
    }

    /// Gives [`Contents::left_out`]. Links are not followed, since one could point at any file of
    /// the teacher's.
    fn add_folder(&mut self, folder: &Path) -> Result<Vec<String>, DownloadError> {
        let within = |path: &Path| {
            let parts = path.strip_prefix(folder).unwrap_or(path).iter();
            parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
        };
        let mut left_out = Vec::new();
        let is_wanted = |file: &walkdir::DirEntry| {
            let holds = |name| file.path().join(name).exists();
            if file.depth() == 0 {
                true
            } else if is_litter(&file.file_name().to_string_lossy()) || holds("pyvenv.cfg") {
                false
            } else if holds("grades.csv") {
                let path = within(file.path());
                left_out.push(format!(
                    "{path} holds a grades.csv, so it was taken for marks and left out"
                ));
                false
            } else {
                true
            }
        };
        for file in WalkDir::new(folder).max_depth(MAX_DEPTH).into_iter().filter_entry(is_wanted) {
            match file {
                Ok(file) if file.file_type().is_file() => {
                    self.add(within(file.path()), File::open(file.path()))?;
                }
                Ok(_) => {}
                // A folder that cannot be listed costs only the student whose it is.
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), Some(cause)) if error.depth() > 0 => {
                        let bytes = Err(Unreadable::Damaged(cause.to_string()));
                        self.push(Found { path: within(path) + "/", bytes })?;
                    }
                    _ => return Err(io::Error::from(error).into()),
                },
            }
        }
        left_out.sort();
        Ok(left_out)
    }

    fn add_zip(&mut self, prefix: &str, zip: impl Read + Seek) -> Result<(), DownloadError> {
        let not_zip = |_: ZipError| DownloadError::NotZip;
        let mut zip = ZipArchive::new(zip).map_err(not_zip)?;
        if zip.len() > MAX_LISTED_FILES {
            return Err(DownloadError::TooLarge);
        }
        let names = (0..zip.len())
            .filter_map(|index| Some(zip.name_for_index(index)?.ok()?.replace('\\', "/")));
        let environments: Vec<_> = names
            .filter_map(|it| Some(format!("{}/", it.strip_suffix("/pyvenv.cfg")?)))
            .take(MAX_DEPTH)
            .collect();
        for index in 0..zip.len() {
            let name = zip.name_for_index(index).transpose().map_err(not_zip)?.unwrap_or_default();
            let name = name.replace('\\', "/");
            let parts = name.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
            let parts: Vec<_> = parts.collect();
            let is_unwanted = parts.iter().any(|part| is_litter(part))
                || environments.iter().any(|it| name.starts_with(it));
            if name.ends_with('/') || parts.is_empty() || is_unwanted {
                continue;
            }
            match zip.by_index(index) {
                Ok(file) if file.is_symlink() => {}
                file => {
                    self.add(format!("{prefix}{}", parts.join("/")), file.map_err(Into::into))?
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, path: String, file: io::Result<impl Read>) -> Result<(), DownloadError> {
        let ending = split_ending(&path).1;
        if ending == "zip" && self.nesting < MAX_NESTING {
            return self.add_inner_zip(path, file);
        }
        let is_source = SourceKind::of(&path).is_some();
        let most = if is_source { MAX_SOURCE_BYTES } else { MAX_DATA_BYTES };
        let bytes = if is_source || DATA_ENDINGS.contains(&&*ending) {
            read(file, most)
        } else {
            Ok(Vec::new())
        };
        // What is too large is not kept, but it has been unpacked.
        self.spend(bytes.as_ref().map_or(most, Vec::len))?;
        self.push(Found { path, bytes })
    }

    /// A student's zip has bounds of its own, so that a bad one costs only that student.
    fn add_inner_zip(
        &mut self,
        path: String,
        file: io::Result<impl Read>,
    ) -> Result<(), DownloadError> {
        let zip = read(file, MAX_INNER_ZIP_BYTES);
        let unpacked = zip.as_ref().map_or(MAX_INNER_ZIP_BYTES, Vec::len);
        self.zipped_bytes_left =
            self.zipped_bytes_left.checked_sub(unpacked).ok_or(DownloadError::TooLarge)?;
        let zip = match zip {
            Ok(zip) => zip,
            Err(unreadable) => return self.push(Found { path, bytes: Err(unreadable) }),
        };
        let mut inner = Self {
            zipped_bytes_left: MAX_INNER_ZIP_BYTES.min(self.zipped_bytes_left),
            nesting: self.nesting + 1,
            ..Self::new(MAX_PROJECT_FILES, MAX_PROJECT_BYTES)
        };
        let allowed = inner.zipped_bytes_left;
        let outcome = inner.add_zip(&format!("{path}/"), Cursor::new(zip));
        self.zipped_bytes_left -= allowed - inner.zipped_bytes_left;
        self.spend(MAX_PROJECT_BYTES - inner.bytes_left)?;
        let bytes = match outcome {
            Ok(()) if !inner.files.is_empty() => {
                return inner.files.into_iter().try_for_each(|file| self.push(file));
            }
            Ok(()) => Ok(Vec::new()),
            Err(DownloadError::TooLarge) => Err(Unreadable::TooLarge),
            Err(_) => Err(Unreadable::Damaged("it is not a whole zip".into())),
        };
        self.push(Found { path, bytes })
    }

    fn spend(&mut self, bytes: usize) -> Result<(), DownloadError> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(DownloadError::TooLarge)?;
        Ok(())
    }

    fn push(&mut self, file: Found) -> Result<(), DownloadError> {
        self.files_left = self.files_left.checked_sub(1).ok_or(DownloadError::TooLarge)?;
        self.files.push(file);
        Ok(())
    }
}

/// Goes by the bytes that come, whatever size a zip claims.
fn read(file: io::Result<impl Read>, most: usize) -> Result<Vec<u8>, Unreadable> {
    let mut bytes = Vec::new();
    match file.and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes)) {
        Ok(length) if length > most => Err(Unreadable::TooLarge),
        Ok(_) => Ok(bytes),
        Err(error) => Err(Unreadable::Damaged(error.to_string())),
    }
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || LITTER.contains(&name.to_lowercase().as_str())
}
