//! What comes of an operation, an upload or a download.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Answer {
    /// Nothing was done. The same again with `is_sure` is the drastic answer.
    Question(Question),
    Done(Done),
    /// A marking, whose progress is in [`Status`](super::Status).
    Started,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    pub title: String,
    pub text: String,
    pub safe: String,
    pub drastic: String,
}

impl From<escape_view::lesson::Question> for Question {
    fn from(question: escape_view::lesson::Question) -> Self {
        let escape_view::lesson::Question { title, text, safe, drastic } = question;
        Self { title, text, safe, drastic }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Done {
    /// Students go by their names on screen here.
    pub words: String,
    /// These may have full names.
    pub details: Vec<String>,
    /// The change that `undo` takes back.
    pub change: Option<i64>,
    /// Someone who needs a new slip.
    pub student: Option<i64>,
}

/// A place for a file that the page is about to send.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Upload {
    pub url: String,
    /// What operations call it.
    pub path: String,
}

/// They can be fetched until the next are made.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Files {
    pub files: Vec<FileLink>,
    /// Students go by their names on screen here.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileLink {
    pub name: String,
    pub url: String,
}
