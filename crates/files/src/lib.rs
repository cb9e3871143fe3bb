//! Files and folders that only their owner can read, from the moment that they are made. All that
//! holds a name, a code, a mark or a student's work is written through here.
//!
//! Windows has no such modes. There a new file gets the permissions of its folder.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// For a file that will be private if it has to be made.
pub fn private_options() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// Opens a file that a user has named, to write it afresh. It may be a device or a link, so it is
/// written in place.
pub fn create_file(path: &Path) -> io::Result<File> {
    let file = private_options().create(true).truncate(true).open(path)?;
    make_private(path);
    Ok(file)
}

/// Makes a folder, and any above it that are missing. One that exists is left as it is.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Puts `bytes` at `path` whole or not at all. Its folder is made if need be.
pub fn save_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    create_folder(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// For a file or folder of ours that an earlier release left open to others. It is no error if that
/// cannot be done, as on a memory stick, which has no modes.
pub fn make_private(path: &Path) {
    #[cfg(unix)]
    if let Ok(metadata) = path.metadata()
        && (metadata.is_file() || metadata.is_dir())
    {
        use std::os::unix::fs::PermissionsExt;
        let own = metadata.permissions().mode() & 0o700;
        let _ = std::fs::set_permissions(path, PermissionsExt::from_mode(own));
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// The runs of letters and digits, joined by hyphens. Nothing else of a name reaches a path.
pub fn plain_name(text: &str) -> String {
    /// In bytes, which are what a disk limits.
    const MAX_LENGTH: usize = 80;
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut joined = words.collect::<Vec<_>>().join("-");
    joined.truncate(joined.floor_char_boundary(MAX_LENGTH));
    joined
}
