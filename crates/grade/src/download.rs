//! Reads a folder or a zip into memory, within bounds. Nothing is unpacked onto the disk, so no
//! name in a zip can say where to write.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::source::SourceKind;

const MAX_FILES: usize = 20_000;
const MAX_TOTAL_BYTES: usize = 256 << 20;
/// For one source file, and so for what is unpacked of it.
const MAX_SOURCE_BYTES: usize = 1 << 20;
/// For a student's own zip within the download, and for all the source in it.
const MAX_INNER_ZIP_BYTES: usize = 16 << 20;
const MAX_INNER_ZIP_FILES: usize = 2_000;
const MAX_DEPTH: usize = 12;
/// What systems and tools leave in a folder, besides anything whose name starts with a dot.
const LITTER: [&str; 5] = ["__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv"];

/// Why a download could not be read at all.
#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    /// It is not there, or may not be read.
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    /// It is a file, but no zip that can be read.
    #[error("is neither a folder nor a whole zip ({0}); download it again, or unpack it first")]
    NotZip(String),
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
        "the file is too large; hand in source files of up to {} MiB, and nothing else",
        MAX_SOURCE_BYTES >> 20
    )]
    TooLarge,
    #[error("the file cannot be read ({0}); hand it in again")]
    Damaged(String),
}

/// One file of a download.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    /// Within the download, with `/` between its parts. A student's own zip counts as a folder.
    pub(crate) path: String,
    /// Empty for a file that is not source, which is not read.
    pub(crate) bytes: Result<Vec<u8>, Unreadable>,
}

/// In the order of their paths.
pub(crate) fn read_files(path: &Path) -> Result<Vec<Found>, DownloadError> {
    let mut collector = Collector::new(MAX_FILES, MAX_TOTAL_BYTES);
    if path.metadata()?.is_dir() {
        collector.add_folder(path)?;
    } else {
        collector.add_zip("", BufReader::new(File::open(path)?))?;
    }
    collector.files.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(collector.files)
}

/// The files read so far, and what more may be.
struct Collector {
    files: Vec<Found>,
    files_left: usize,
    bytes_left: usize,
    opens_zips: bool,
}

impl Collector {
    fn new(files_left: usize, bytes_left: usize) -> Self {
        Self { files: Vec::new(), files_left, bytes_left, opens_zips: true }
    }

    /// Links are not followed, since one could point at any file of the teacher's.
    fn add_folder(&mut self, folder: &Path) -> Result<(), DownloadError> {
        let is_wanted = |file: &walkdir::DirEntry| {
            let holds_our_output = || file.path().join("grades.csv").exists();
            file.depth() == 0
                || !(is_litter(&file.file_name().to_string_lossy()) || holds_our_output())
        };
        for file in WalkDir::new(folder).max_depth(MAX_DEPTH).into_iter().filter_entry(is_wanted) {
            let file = file.map_err(io::Error::from)?;
            if file.file_type().is_file() {
                let parts = file.path().strip_prefix(folder).unwrap_or(file.path()).iter();
                let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
                self.add(parts.join("/"), File::open(file.path()))?;
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, prefix: &str, zip: impl Read + Seek) -> Result<(), DownloadError> {
        let not_zip = |error: ZipError| DownloadError::NotZip(error.to_string());
        let mut zip = ZipArchive::new(zip).map_err(not_zip)?;
        if zip.len() > self.files_left {
            return Err(DownloadError::TooLarge);
        }
        for index in 0..zip.len() {
            let name = zip.name_for_index(index).transpose().map_err(not_zip)?.unwrap_or_default();
            let name = name.replace('\\', "/");
            let parts = name.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
            let parts: Vec<_> = parts.collect();
            if name.ends_with('/') || parts.is_empty() || parts.iter().any(|part| is_litter(part)) {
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
        let is_zip = self.opens_zips && path.to_lowercase().ends_with(".zip");
        let bytes = if is_zip {
            self.read(file, MAX_INNER_ZIP_BYTES)?
        } else if SourceKind::of(&path).is_some() {
            self.read(file, MAX_SOURCE_BYTES)?
        } else {
            Ok(Vec::new())
        };
        match bytes {
            Ok(zip) if is_zip => self.add_inner_zip(path, zip),
            bytes => self.push(Found { path, bytes }),
        }
    }

    /// A student's zip has bounds of its own, so that a bad one costs only that student.
    fn add_inner_zip(&mut self, path: String, zip: Vec<u8>) -> Result<(), DownloadError> {
        let mut inner =
            Self { opens_zips: false, ..Self::new(MAX_INNER_ZIP_FILES, MAX_INNER_ZIP_BYTES) };
        let bytes = match inner.add_zip(&format!("{path}/"), Cursor::new(zip)) {
            Ok(()) if !inner.files.is_empty() => {
                self.spend(MAX_INNER_ZIP_BYTES - inner.bytes_left)?;
                return inner.files.into_iter().try_for_each(|file| self.push(file));
            }
            Ok(()) => Ok(Vec::new()),
            Err(DownloadError::TooLarge) => Err(Unreadable::TooLarge),
            Err(_) => Err(Unreadable::Damaged("it is not a whole zip".into())),
        };
        self.push(Found { path, bytes })
    }

    /// Goes by the bytes that come, whatever size a zip claims.
    fn read(
        &mut self,
        file: io::Result<impl Read>,
        most: usize,
    ) -> Result<Result<Vec<u8>, Unreadable>, DownloadError> {
        let mut bytes = Vec::new();
        let read = file.and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
        self.spend(bytes.len())?;
        Ok(match read {
            Ok(length) if length > most => Err(Unreadable::TooLarge),
            Ok(_) => Ok(bytes),
            Err(error) => Err(Unreadable::Damaged(error.to_string())),
        })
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

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || LITTER.contains(&name.to_lowercase().as_str())
}
