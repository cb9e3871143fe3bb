//! A whole file, whatever its shape.

use crate::columns::ChosenColumns;
use crate::error::ListError;
use crate::limits::MAX_BYTES;
use crate::list::ClassList;
use crate::{delimited, foreign, sheet, workbook};

impl ClassList {
    /// Reads a platform's export, a workbook, a spreadsheet's CSV or a plain list of names.
    pub fn read(bytes: &[u8], chosen: &ChosenColumns) -> Result<Self, ListError> {
        chosen.check()?;
        if bytes.len() > MAX_BYTES {
            return Err(ListError::TooLarge);
        } else if bytes.starts_with(b"PK\x03\x04") {
            return workbook::read(bytes, chosen);
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if let Some(kind) = foreign::Foreign::of(bytes, &text) {
            return Err(ListError::Foreign(kind));
        } else if is_malformed || text.contains('\0') {
            return Err(ListError::NotText);
        }
        sheet::read(&delimited::read(&text, chosen)?, chosen)
    }
}
