//! Files that the page shows, prints or saves.

use anyhow::Context;
use axum::body::Bytes;
use axum::http::{HeaderName, header};
use escape_files::plain_name;
use escape_pages::teacher::FileLink;
use escape_server::launch::ServerFlags;
use escape_store::{MemberId, Who, new_code};
use escape_teaching::export::{Extra, Platform, Separator};
use escape_teaching::{Operation, Records, slips, tables};
use parking_lot::Mutex;
use serde::Deserialize;
use subtle::ConstantTimeEq;

pub(super) const PATH: &str = "/file/";

#[derive(Deserialize)]
#[serde(tag = "file", rename_all = "snake_case")]
pub(super) enum Download {
    /// One student's, or else everyone's.
    Slips {
        roster: String,
        student: Option<MemberId>,
    },
    /// For a platform, or else for a spreadsheet.
    Gradebook {
        roster: String,
        platform: Option<Platform>,
        extras: Vec<Extra>,
        has_details: bool,
        separator: Separator,
    },
    /// One row's page, or else a zip of all.
    Feedback {
        roster: String,
        assignment: String,
        row: Option<String>,
    },
    Backup,
}

/// How a browser is to treat a file.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A page with no script, which ours may print.
    Slips,
    /// A page with a student's text and a replay's script, which can reach nothing of ours.
    Feedback,
    Saved,
}

pub(super) struct File {
    name: String,
    form: Form,
    bytes: Vec<u8>,
}

impl Form {
    pub(super) fn headers(self) -> [(HeaderName, &'static str); 2] {
        let policy = match self {
            Self::Slips => "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'",
            Self::Feedback => {
                "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; \
                 script-src 'unsafe-inline'; frame-ancestors 'self'"
            }
            Self::Saved => {
                return [
                    (header::CONTENT_TYPE, "application/octet-stream"),
                    (header::CONTENT_DISPOSITION, "attachment"),
                ];
            }
        };
        [
            (header::CONTENT_TYPE, "text/html; charset=utf-8"),
            (header::CONTENT_SECURITY_POLICY, policy),
        ]
    }
}

impl Download {
    /// A gradebook first stores what was typed into a sheet, and a backup needs whole folders.
    pub(super) fn touches_marks(&self) -> bool {
        matches!(self, Self::Gradebook { .. } | Self::Backup)
    }

    pub(super) fn make(
        self,
        records: &mut Records,
        flags: &ServerFlags,
    ) -> anyhow::Result<Vec<File>> {
        let (name, form, bytes) = match self {
            Self::Slips { roster, student } => {
                let roster = records.store.roster(&roster)?;
                let members = match student {
                    Some(student) => std::slice::from_ref(roster.student(Who::Id(student))?),
                    None => &roster.members,
                };
                let page = slips(&roster, members, flags.public_url.url());
                (format!("{}-slips.html", plain_name(&roster.name)), Form::Slips, page.into())
            }
            Self::Gradebook { roster, platform: Some(platform), extras, separator, .. } => {
                let files = platform.gradebook(
                    &records.gradebook_with(&roster, &extras)?,
                    &extras,
                    separator,
                    records,
                )?;
                let first = format!("{}-{}", plain_name(&roster), platform.file_name());
                let file = |it: escape_teaching::export::GradeFile| File {
                    name: it.path(first.as_ref()).display().to_string(),
                    form: Form::Saved,
                    bytes: it.bytes,
                };
                return Ok(files.into_iter().map(file).collect());
            }
            Self::Gradebook { roster, platform: None, has_details, separator, .. } => {
                let sheet = tables::gradebook(&records.gradebook(&roster)?, has_details);
                let csv = separator.csv(sheet.headings, sheet.rows)?;
                (format!("{}-gradebook.csv", plain_name(&roster)), Form::Saved, csv)
            }
            Self::Feedback { roster, assignment, row } => {
                let book = records.markbook(&records.store.roster(&roster)?, &assignment)?;
                if let Some(key) = row {
                    let row = book
                        .rows
                        .iter()
                        .find(|row| row.key() == key)
                        .context("that row has gone")?;
                    (
                        format!("{}-feedback.html", plain_name(&row.name)),
                        Form::Feedback,
                        book.feedback(row).into(),
                    )
                } else {
                    let name =
                        format!("{}-{}-feedback.zip", plain_name(&roster), plain_name(&assignment));
                    (name, Form::Saved, book.zipped_feedback()?)
                }
            }
            Self::Backup => {
                let folder = tempfile::tempdir_in(&records.data)?;
                let file = folder.path().join("backup");
                records.carry_out(Operation::BackUp { file: file.clone() })?;
                ("escape.backup".into(), Form::Saved, std::fs::read(file)?)
            }
        };
        Ok(vec![File { name, form, bytes }])
    }
}

/// Only the latest are kept, each under a secret.
#[derive(Default)]
pub(super) struct Downloads(Mutex<Vec<(String, Form, Bytes)>>);

impl Downloads {
    pub(super) fn offer(&self, files: Vec<File>) -> Vec<FileLink> {
        let mut kept = self.0.lock();
        kept.clear();
        let keep = |File { name, form, bytes }| {
            let secret = new_code::<32>();
            let url = format!("{PATH}{secret}");
            kept.push((secret, form, bytes.into()));
            FileLink { name, url }
        };
        files.into_iter().map(keep).collect()
    }

    pub(super) fn get(&self, secret: &str) -> Option<(Form, Bytes)> {
        let kept = self.0.lock();
        let (_, form, bytes) =
            kept.iter().find(|(own, ..)| own.as_bytes().ct_eq(secret.as_bytes()).into())?;
        Some((*form, bytes.clone()))
    }
}
