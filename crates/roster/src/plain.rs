//! A file with a name on each line, and no headings.

use crate::error::ListError;
use crate::list::ClassList;
use crate::person::{Person, is_suffix, tidy};

/// What a spreadsheet puts round the one cell of a row.
const PADDING: [char; 5] = [',', ';', '\t', '"', ' '];

pub(crate) fn read(text: &str) -> Result<ClassList, ListError> {
    let lines: Vec<_> = text.lines().map(|line| line.trim().trim_matches(PADDING)).collect();
    let title_lines = count_title_lines(&lines);
    let mut list = ClassList::default();
    for (line, &text) in (1..).zip(&lines).filter(|(_, text)| text.contains(char::is_alphanumeric))
    {
        let name = without_bullet(text);
        if line <= title_lines || text.starts_with('#') || text.ends_with(':') {
            list.skipped.push((line, tidy(text)));
        } else if has_columns(name) {
            return Err(ListError::NoHeadings { line });
        } else {
            list.add(line, Person::named(name))?;
        }
    }
    Ok(list)
}

/// A title stands apart, above one longer run of names, and has a number in it as no name has.
fn count_title_lines(lines: &[&str]) -> usize {
    let has_number = |line: &&str| without_bullet(line).contains(|c: char| c.is_ascii_digit());
    let top = lines.iter().take_while(|line| line.is_empty()).count();
    let end = top + lines[top..].iter().take_while(|line| !line.is_empty()).count();
    let names: Vec<_> = lines[end..].iter().copied().filter(|line| !line.is_empty()).collect();
    let is_title = names.len() > end - top
        && lines[top..end].iter().any(has_number)
        && !names.iter().any(has_number);
    if is_title { end } else { 0 }
}

/// Without a leading `-`, `•`, `3.` or `3)`.
fn without_bullet(line: &str) -> &str {
    let is_bullet = |word: &str| {
        let number = word.strip_suffix(['.', ')']).map(str::parse::<u16>);
        matches!(word, "-" | "*" | "•") || matches!(number, Some(Ok(_)))
    };
    match line.split_once(char::is_whitespace) {
        Some((word, rest)) if is_bullet(word) => rest.trim_start(),
        _ => line,
    }
}

/// One comma between two words is `Quill, Ada`. Anything more is a table.
fn has_columns(line: &str) -> bool {
    let parts: Vec<_> = line.split(',').filter(|part| !is_suffix(part)).collect();
    let is_an_id = |part: &&str| part.contains(|c: char| c.is_ascii_digit() || c == '@');
    line.contains([';', '\t', '|', '"']) && !is_nicknamed(line)
        || parts.len() > 2
        || parts.len() == 2 && (parts.iter().any(is_an_id) || !line.contains(", "))
}

/// As in `Robert "Bob" Lee`.
fn is_nicknamed(line: &str) -> bool {
    line.contains(" \"") && !line.contains([';', '\t', '|'])
}
