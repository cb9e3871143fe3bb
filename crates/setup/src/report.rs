//! Faults and warnings, with the file that they are about.

use std::fmt;

use escape_game::Fault;

/// A fault or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The file that it is about.
    pub file: String,
    /// The line and column, from 1.
    pub place: Option<(usize, usize)>,
    /// The cause and the cure.
    pub message: String,
}

impl Note {
    /// A note on a file as a whole.
    pub fn about(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self { file: file.to_string(), place: None, message: message.to_string() }
    }

    /// A note on a place in a file.
    pub fn at(file: impl fmt::Display, fault: Fault) -> Self {
        Self { place: Some((fault.line, fault.column)), ..Self::about(file, fault.message) }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, message, .. } = self;
        let text = match self.place {
            Some((line, column)) => format!("{file}: line {line}, column {column}: {message}"),
            None => format!("{file}: {message}"),
        };
        // Names of files come from students' scripts, and must not steer the teacher's terminal.
        f.write_str(&text.replace(char::is_control, "\u{fffd}"))
    }
}

/// Every fault found; at least one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Note::to_string).collect::<Vec<_>>().join("\n"))]
pub struct SetupError(pub Vec<Note>);

impl From<Note> for SetupError {
    fn from(note: Note) -> Self {
        Self(vec![note])
    }
}
