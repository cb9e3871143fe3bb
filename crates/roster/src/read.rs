//! A whole file, whatever its shape.

use crate::table::Table;
use crate::{ChosenColumns, ClassList, ListError, MAX_BYTES, plain};

impl ClassList {
    /// Reads a Canvas or Moodle export, a spreadsheet's CSV or a plain list of names.
    pub fn read(bytes: &[u8], chosen: &ChosenColumns) -> Result<Self, ListError> {
        if bytes.len() > MAX_BYTES {
            return Err(ListError::TooLarge);
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed || text.contains('\0') {
            return Err(ListError::NotText);
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let list = match (Table::find(&text, chosen), &chosen.name) {
            (Some(table), _) => table.read(chosen)?,
            (None, Some(heading)) => return Err(ListError::NoSuchColumn(heading.clone())),
            (None, None) => plain::read(&text)?,
        };
        if list.people.is_empty() {
            return Err(ListError::Empty);
        }
        list.check_ids()?;
        list.check_namesakes()?;
        Ok(list)
    }
}
