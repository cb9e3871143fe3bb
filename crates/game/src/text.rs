//! What board and script files share: decoding, and faults that point at a place.

use std::fmt;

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

/// A file as text with `\n` line ends, whatever byte-order mark it has. Without one it is read as
/// UTF-8, and what is not becomes U+FFFD.
pub fn decode_text(bytes: &[u8]) -> Result<String, Fault> {
    Decoded::new(bytes).map(|file| file.text)
}

/// With `\n` for each line end of any system.
pub fn normalise_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A file's text. What could not be decoded does no harm in a title or a comment, so each parser
/// says which parts must be whole.
pub(crate) struct Decoded {
    pub(crate) text: String,
    is_malformed: bool,
}

impl Decoded {
    pub(crate) fn new(bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Fault::new(1, 1, "the file is over the limit of 1 MiB; make it smaller"));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        Ok(Self { text: normalise_newlines(&text), is_malformed })
    }

    /// Points at the first character of a line that could not be decoded.
    pub(crate) fn check_line(&self, (number, line): (usize, &str)) -> Result<(), Fault> {
        let message =
            "the file is not UTF-8 text; in your editor choose Save As, and UTF-8 as the encoding";
        match line.chars().position(|c| self.is_malformed && c == char::REPLACEMENT_CHARACTER) {
            Some(index) => Err(Fault::new(number, index + 1, message)),
            None => Ok(()),
        }
    }
}

/// Each line without its trailing blanks, with its number.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim_end))
}

/// Each line that is neither blank nor a comment, with its number.
pub(crate) fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).filter(|(_, line)| !line.is_empty() && !line.trim_start().starts_with('#'))
}
