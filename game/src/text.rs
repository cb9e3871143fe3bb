//! What board and script files share: decoding, and faults that point at a place.

use std::fmt;

use unicode_general_category::{GeneralCategory, get_general_category};

/// The largest board or script file.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Something wrong with a file: where, the cause and the cure. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    /// The line of the file.
    pub line: usize,
    /// The character of that line.
    pub column: usize,
    /// The cause and the cure.
    pub message: String,
}

impl Fault {
    /// A fault at this place.
    pub fn new(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self { line, column, message: message.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// A file as text with `\n` line ends, whatever byte-order mark it has. Without one it must be
/// UTF-8.
pub fn decode_text(bytes: &[u8]) -> Result<String, Fault> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Fault::new(1, 1, "the file is over the limit of 1 MiB; make it smaller"));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_malformed { Err(not_utf8(&text)) } else { Ok(text) }
}

/// Points at the first character that could not be decoded.
fn not_utf8(text: &str) -> Fault {
    let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let line = before.split('\n').count();
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    let message =
        "the file is not UTF-8 text; in your editor choose Save As, and UTF-8 as the encoding";
    Fault::new(line, column, message)
}

/// Whether a character steers a terminal or the text around it, instead of showing.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        get_general_category(character),
        GeneralCategory::Control
            | GeneralCategory::Format
            | GeneralCategory::LineSeparator
            | GeneralCategory::ParagraphSeparator
    )
}

/// `1 coin`, or `2 coins`.
pub(crate) fn counted<N: fmt::Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let ending = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// Each line without its trailing blanks, with its number.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim_end))
}
