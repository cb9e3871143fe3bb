//! The zip round a workbook.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::error::ListError;
use crate::foreign::Foreign;
use crate::limits::MAX_UNPACKED;

pub(super) enum Package {
    Excel,
    /// With the part that holds the cells.
    OpenDocument(Vec<u8>),
}

/// Unpacks every part once, as the sizes that a zip states may be false.
pub(super) fn open(bytes: &[u8]) -> Result<Package, ListError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(ListError::damaged)?;
    let mut room = MAX_UNPACKED;
    let mut is_excel = false;
    let mut is_spreadsheet = false;
    let mut content = None;
    let mut foreign = None;
    for index in 0..zip.len() {
        let mut part = zip.by_index(index).map_err(ListError::damaged)?;
        let mut unpacked = Vec::new();
        io::copy(&mut part.by_ref().take(room as u64 + 1), &mut unpacked)
            .map_err(ListError::damaged)?;
        room = room.checked_sub(unpacked.len()).ok_or(ListError::LargeWorkbook)?;
        let name = String::from_utf8_lossy(part.name_raw());
        foreign = foreign.or(Foreign::with_part(&name));
        match &*name {
            "mimetype" => {
                is_spreadsheet = unpacked.starts_with(b"application/vnd.oasis.opendocument.spread");
            }
            "content.xml" => content = Some(unpacked),
            name => is_excel |= name.eq_ignore_ascii_case("xl/workbook.xml"),
        }
    }
    match content {
        Some(content) if is_spreadsheet => Ok(Package::OpenDocument(content)),
        _ if is_excel => Ok(Package::Excel),
        _ => Err(ListError::Foreign(foreign.unwrap_or(Foreign::Archive))),
    }
}
