//! The list in an `.xlsx` or `.ods` file.

mod grid;
mod ods;
mod package;
mod xlsx;

use self::grid::Sheet;
use crate::columns::ChosenColumns;
use crate::doubts::is_like_a_sentence;
use crate::error::ListError;
use crate::list::ClassList;
use crate::sheet;
use crate::words::most;

/// Those that hold anything.
pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, ListError> {
    let sheets = match package::open(bytes)? {
        package::Package::Excel => xlsx::read(bytes)?,
        package::Package::OpenDocument(content) => ods::read(&content)?,
    };
    Ok(sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()).collect())
}

pub(crate) fn read(bytes: &[u8], chosen: &ChosenColumns) -> Result<ClassList, ListError> {
    let sheets = sheets(bytes)?;
    let is_alone = sheets.len() == 1;
    let mut readings: Vec<_> = sheets.iter().map(|sheet| Reading::of(sheet, chosen)).collect();
    if readings.iter().any(|reading| reading.holds_a_list) {
        readings.retain(|reading| reading.holds_a_list);
    }
    let mut readings = readings.into_iter();
    let Reading { name, list, .. } = readings.next().ok_or(ListError::Empty)?;
    if is_alone {
        return list;
    }
    let mut list = list.map_err(|cause| cause.on_sheet(name))?;
    let others: Vec<_> = readings.filter(|it| it.holds_a_list).map(|it| it.name).collect();
    list.notes.push(format!("The students are from the sheet `{name}`."));
    if !others.is_empty() {
        list.notes.push(format!(
            "There is also a list on `{}`, which was not read. To import one, make it the first \
             sheet or save it as a file of its own.",
            others.join("` and `")
        ));
    }
    Ok(list)
}

struct Reading<'a> {
    name: &'a str,
    list: Result<ClassList, ListError>,
    /// Even a faulty one, which must not be passed over for the next class's.
    holds_a_list: bool,
}

impl<'a> Reading<'a> {
    fn of(sheet: &'a Sheet, chosen: &ChosenColumns) -> Self {
        let list = sheet::read(&sheet.rows, chosen);
        let is_headed = chosen.find_headings(&sheet.rows).is_some();
        // A cover or a page of instructions has a line or two, in sentences.
        let holds_a_list = match &list {
            Err(ListError::Empty) => false,
            Err(
                ListError::NotAName { .. }
                | ListError::NoHeadings { .. }
                | ListError::NoSuchColumn(_),
            ) => is_headed,
            Err(_) => true,
            Ok(ClassList { people, .. }) => {
                is_headed || people.len() > 1 && most(people, |it| !is_like_a_sentence(&it.name()))
            }
        };
        Self { name: &sheet.name, list, holds_a_list }
    }
}
