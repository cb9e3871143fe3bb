//! Files of grades for Canvas or Moodle to import.
//!
//! Both store an empty cell over a grade that the teacher entered. So no file has one: a student
//! with no grade has no row, and a column that has other students than the first has its own file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use escape_roster::Person;

use super::csv::Separator;
use super::out_file::{Kind, OutFile};
use crate::records::Records;

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Platform {
    Canvas,
    Moodle,
}

pub(crate) struct GradeColumn {
    /// It must be the same in every export, so that the platform fills the same column again.
    pub(crate) title: String,
    /// From 0 to 100, for each student.
    pub(crate) grades: Vec<Option<f64>>,
}

impl GradeColumn {
    fn graded(&self) -> Vec<usize> {
        (0..self.grades.len()).filter(|&student| self.grades[student].is_some()).collect()
    }
}

/// One of the files that a platform is to import.
pub struct GradeFile {
    /// Of its first column, unless it is the first file.
    title: Option<String>,
    pub bytes: Vec<u8>,
}

impl GradeFile {
    /// As `grades-league.csv`, if the first file is `grades.csv`.
    pub fn path(&self, first: &Path) -> PathBuf {
        let Some(title) = &self.title else { return first.into() };
        let stem = first.file_stem().unwrap_or_default().display();
        first.with_file_name(format!("{stem}-{}.csv", escape_files::plain_name(title)))
    }
}

/// What one file holds.
struct Upload<'a> {
    students: Vec<usize>,
    columns: Vec<&'a GradeColumn>,
}

impl Platform {
    pub fn file_name(self) -> &'static str {
        if let Self::Canvas = self { "canvas.csv" } else { "moodle.csv" }
    }

    /// With no grade at all, the file has every student and no column.
    pub(crate) fn files(
        self,
        people: &[&Person],
        columns: &[GradeColumn],
        separator: Separator,
        records: &Records,
    ) -> anyhow::Result<Vec<GradeFile>> {
        let uploads = uploads(people.len(), columns);
        let students: BTreeSet<_> = uploads.iter().flat_map(|it| &it.students).collect();
        let graded: Vec<_> = students.iter().map(|&&student| people[student]).collect();
        self.check_ids(&graded, records)?;
        let left_out = (0..people.len()).filter(|student| !students.contains(student));
        let left_out: Vec<_> = left_out.map(|student| people[student].name()).collect();
        if !left_out.is_empty() {
            records.note(format!("Left out, as they have no grade: {}.", left_out.join(", ")));
        } else if uploads[0].columns.is_empty() {
            records.note("Nobody has a grade yet, so the file has no column for one.");
        }
        if uploads.len() > 1 {
            records.note(
                "Import each file. They are apart so that no empty cell can wipe a grade of yours.",
            );
        }
        let file = |(nth, upload): (usize, &Upload)| {
            let title = (nth > 0).then(|| upload.columns[0].title.clone());
            Ok(GradeFile { title, bytes: self.csv(people, upload, separator)? })
        };
        uploads.iter().enumerate().map(file).collect()
    }

    /// Writes the first at `out` and the others beside it, or else none.
    pub fn save(self, files: &[GradeFile], out: &Path, records: &Records) -> anyhow::Result<()> {
        let kind = if let Self::Canvas = self { Kind::Canvas } else { Kind::Moodle };
        let paths: Vec<_> = files.iter().map(|file| file.path(out)).collect();
        let targets = paths.iter().map(|path| {
            OutFile::new(path, if path == out { kind } else { Kind::beside(out) }, &records.data)
        });
        let targets = targets.collect::<Result<Vec<_>, _>>()?;
        for ((target, path), file) in targets.iter().zip(&paths).zip(files) {
            target.write(&file.bytes)?;
            records.note(format!("Wrote {}.", path.display()));
        }
        remove_outdated(out, &paths, records);
        Ok(())
    }

    /// Moodle gives up on the whole file at a student whom it cannot match, and either would put
    /// two students with one id on the same row.
    fn check_ids(self, people: &[&Person], records: &Records) -> anyhow::Result<()> {
        let ids = |id: fn(&Person) -> &str| {
            people.iter().map(|it| id(it).to_lowercase()).collect::<Vec<_>>()
        };
        let is_key = |ids: &[String]| {
            ids.iter().filter(|id| !id.is_empty()).collect::<BTreeSet<_>>().len() == ids.len()
        };
        let mut school_ids = ids(|it| &it.school_id);
        if let Self::Canvas = self {
            school_ids.retain(|id| !id.is_empty());
            ensure!(
                is_key(&school_ids),
                "two students have the same id; import Canvas's list again, or merge them"
            );
            let has_no_id = |it: &&&Person| {
                [&it.platform_id, &it.school_id, &it.login].iter().all(|id| id.is_empty())
            };
            if let count @ 1.. = people.iter().filter(has_no_id).count() {
                records.note(format!(
                    "{} no id, so Canvas has only a name to go by. Its own export of the gradebook, used as the class list, has the ids.",
                    if count == 1 { "1 student has".into() } else { format!("{count} students have") }
                ));
            }
            return Ok(());
        }
        let keys = [
            ("ID number", school_ids),
            ("Email address", ids(|it| &it.email)),
            ("Username", ids(|it| &it.login)),
        ];
        let (key, _) = keys.into_iter().find(|(_, ids)| is_key(ids)).context(
            "Moodle needs an ID number, email address or username of their own for every student; \
             import Moodle's list of participants into the roster first",
        )?;
        records.note(format!("In Moodle, identify users by {key}."));
        Ok(())
    }

    fn csv(
        self,
        people: &[&Person],
        upload: &Upload,
        separator: Separator,
    ) -> anyhow::Result<Vec<u8>> {
        // Canvas wants its five columns first, in this order, and matches by whichever is filled.
        let (headings, cells): (_, fn(&Person) -> [String; 5]) = match self {
            Self::Canvas => (["Student", "ID", "SIS User ID", "SIS Login ID", "Section"], |it| {
                [&it.sortable_name(), &it.platform_id, &it.school_id, &it.login, &it.section]
                    .map(String::clone)
            }),
            Self::Moodle => {
                (["First name", "Last name", "ID number", "Email address", "Username"], |it| {
                    [&it.given, &it.family, &it.school_id, &it.email, &it.login].map(String::clone)
                })
            }
        };
        let titles = upload.columns.iter().map(|column| format!("Escape {}", column.title));
        let row = |&student: &usize| {
            let grades = upload.columns.iter().filter_map(|column| column.grades[student]);
            cells(people[student])
                .into_iter()
                .chain(grades.map(|it| it.to_string()))
                .collect::<Vec<_>>()
        };
        let mut possible = ["Points Possible", "", "", "", ""].map(String::from).to_vec();
        possible.extend(upload.columns.iter().map(|_| "100".to_owned()));
        let possible = matches!(self, Self::Canvas).then_some(possible);
        let rows = possible.into_iter().chain(upload.students.iter().map(row));
        separator.csv(headings.map(String::from).into_iter().chain(titles), rows)
    }
}

/// At least one.
fn uploads(students: usize, columns: &[GradeColumn]) -> Vec<Upload<'_>> {
    let mut uploads: Vec<Upload> = Vec::new();
    for column in columns {
        let students = column.graded();
        match uploads.iter_mut().find(|upload| upload.students == students) {
            Some(upload) => upload.columns.push(column),
            None if students.is_empty() => {}
            None => uploads.push(Upload { students, columns: vec![column] }),
        }
    }
    if uploads.is_empty() {
        uploads.push(Upload { students: (0..students).collect(), columns: Vec::new() });
    }
    uploads
}

/// Those that an earlier export wrote beside `out`, and this one has not.
fn remove_outdated(out: &Path, written: &[PathBuf], records: &Records) {
    let stem = format!("{}-", out.file_stem().unwrap_or_default().display());
    let names = std::fs::read_dir(out.with_file_name("."))
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.file_name());
    for path in names
        .filter(|name| name.to_string_lossy().starts_with(&stem))
        .map(|name| out.with_file_name(name))
    {
        let is_ours = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
            && OutFile::new(&path, Kind::beside(out), &records.data).is_ok();
        if is_ours && !written.contains(&path) && std::fs::remove_file(&path).is_ok() {
            records.note(format!("Deleted {}, which was out of date.", path.display()));
        }
    }
}
