//! LibreOffice's workbooks, as the text that each cell shows.
//!
//! `calamine` would lay out every repeated cell before any limit of ours could apply, and takes a
//! cell that states no type for an empty one.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::grid::{Grid, Sheet};
use crate::error::ListError;

pub(super) fn read(content: &[u8]) -> Result<Vec<Sheet>, ListError> {
    let mut reader = Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut grid = Grid::default();
    let mut rows = 0..0;
    let mut columns = 0..0;
    let mut text = String::new();
    loop {
        match reader.read_event().map_err(ListError::damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => {
                    grid.start_sheet(&attribute(&tag, "table:name").unwrap_or_default())?;
                    rows = 0..0;
                }
                "table:table-row" => {
                    rows = after(rows.end, &tag, "table:number-rows-repeated");
                    columns = 0..0;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = after(columns.end, &tag, "table:number-columns-repeated");
                    text.clear();
                }
                "text:p" | "text:s" | "text:tab" | "text:line-break" => text.push(' '),
                "office:annotation" | "draw:frame" => {
                    reader.read_to_end(tag.name()).map_err(ListError::damaged)?;
                }
                _ => {}
            },
            Event::Text(part) => text += &part.xml10_content(),
            Event::GeneralRef(name) => {
                text += &unescape(&format!("&{};", &*name)).map_err(ListError::damaged)?;
            }
            Event::End(tag) if tag.name().as_ref() == "table:table-cell" => {
                let text = std::mem::take(&mut text);
                let text = text.trim();
                for row in rows.clone().take_while(|_| !text.is_empty() && !columns.is_empty()) {
                    columns.clone().try_for_each(|column| grid.put(row, column, text))?;
                }
            }
            Event::Eof => return Ok(grid.into_sheets()),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(unescape(&value).ok()?.into_owned())
}

/// The rows or columns that one tag stands for.
fn after(start: usize, tag: &BytesStart, repeats: &str) -> std::ops::Range<usize> {
    let count = attribute(tag, repeats).and_then(|count| count.parse().ok());
    start..start.saturating_add(count.unwrap_or(1))
}
