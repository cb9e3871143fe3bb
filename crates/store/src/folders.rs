//! The folders of the data folder whose files go into a backup.

use std::path::Path;

use walkdir::WalkDir;

pub(crate) fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Whether a path from the data folder stays within `folder`. A backup may say anything.
pub(crate) fn is_within(folder: &str, path: &str) -> bool {
    let is_plain = |part: &str| !part.starts_with('.') && !part.contains(['\\', ':']);
    path.starts_with(&format!("{folder}/")) && path.split('/').all(is_plain)
}

/// Their paths from the data folder, with `/` between the parts.
pub(crate) fn files_in(data: &Path, folder: &str) -> Vec<String> {
    let files = WalkDir::new(data.join(folder)).into_iter().flatten();
    let inner = |file: walkdir::DirEntry| file.path().strip_prefix(data).ok().map(with_slashes);
    files
        .filter(|it| it.file_type().is_file())
        .filter_map(inner)
        .filter(|it| is_within(folder, it))
        .collect()
}
