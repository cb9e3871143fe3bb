//! One row of marks, and what a new marking does to it.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use escape_grade::{Assessment, Author, BuildError, Entry, Status};
use escape_protocol::Text;
use escape_store::{Mark, MemberId, Override};
use serde::{Deserialize, Serialize};

pub(super) const UNMATCHED: &str = "Not matched. Say whose it is.";

/// A student's, or an entry's that is not known to be any student's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row {
    pub student: Option<MemberId>,
    pub(crate) author: Option<Author>,
    pub(crate) id: String,
    pub name: String,
    pub mark: Mark,
    pub(super) work: WorkNotes,
    /// The fingerprints of work that the teacher has marked something else in place of.
    pub(super) replaced: Vec<Option<String>>,
    /// What is uncertain about whose work it has.
    pub(super) doubt: Option<String>,
    /// The files of entries that nobody has been given, and may be this student's.
    pub(super) may_own: Vec<String>,
    /// The path of its feedback, within the folder.
    pub(super) page: String,
    /// What the teacher has added to its note.
    pub(super) remark: String,
    /// In the teacher's own columns, by heading.
    pub(super) own_cells: BTreeMap<String, String>,
    /// Oldest first.
    pub(super) versions: Vec<Version>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) withdrawn: Vec<Withdrawn>,
    /// Whom its student is merged into, once that student's row has inherited from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) merged_into: Option<MemberId>,
    /// Whether its override is newer than the store's. It is saved, since a cell of the sheet is
    /// read only once, and not everything that reads it stores it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_overridden_anew: bool,
    #[serde(skip)]
    pub(super) feedback: Feedback,
}

/// The cells that a teacher may type in, as a sheet once had them. The `row` cell of a line says
/// which version it began as, so a cell that differs has been typed, however old the sheet is.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Version {
    /// It is never used again.
    pub(super) number: u32,
    pub(super) mark: String,
    pub(super) reason: String,
    pub(super) note: String,
}

/// What is to come after the mark on a row's page.
#[derive(Clone, Default)]
pub(super) enum Feedback {
    #[default]
    AsItIs,
    /// What it has is about other work than the mark is.
    Withdrawn,
    New(String),
}

/// What is known of the work that a mark is for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct WorkNotes {
    pub(super) file: String,
    pub(super) is_late: Option<bool>,
    /// For the teacher alone, as they may name other students.
    pub(super) notes: Vec<String>,
    pub(super) fingerprint: Option<String>,
    /// Whether the teacher should read the notes.
    pub(super) needs_a_look: bool,
    /// Why the student's later work has no mark.
    pub(super) later: Option<String>,
}

/// Work whose mark no longer stands.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Withdrawn {
    pub(super) earned: Option<u32>,
    pub(super) status: String,
    pub(super) author: Option<Author>,
    pub(super) work: WorkNotes,
    pub(super) feedback: String,
}

pub(super) fn no_mark() -> Mark {
    Mark { status: Status::Missing.to_string(), ..Mark::default() }
}

/// The number in a mark as a teacher types it, such as `62,5` or `80%`.
pub(super) fn number_in(mark: &str) -> Option<f64> {
    let number = mark.trim_end_matches([' ', '%']).replace(',', ".").parse::<f64>();
    number.ok().filter(|it| it.is_finite())
}

/// An empty `mark` is `None`, which takes an override back.
pub(crate) fn parse_override(mark: &str, reason: &str) -> anyhow::Result<Option<Override>> {
    let (mark, reason) = (mark.trim(), Text::from(reason.trim()).to_string());
    if mark.is_empty() {
        return Ok(None);
    }
    let number = number_in(mark).filter(|it| (0.0..=100.0).contains(it));
    let number =
        number.with_context(|| format!("{mark} is no mark; give a number from 0 to 100"))?;
    ensure!(!reason.is_empty(), "give a reason, so that you can defend the mark later");
    Ok(Some(Override { mark: number.to_string(), reason }))
}

impl Row {
    pub fn file(&self) -> &str {
        &self.work.file
    }

    /// No other row has it.
    pub fn key(&self) -> &str {
        &self.page
    }

    /// Whether the teacher has yet to say whose its work is.
    pub fn is_unmatched(&self) -> bool {
        self.student.is_none() && self.doubt.is_some()
    }

    fn has_status(&self, status: Status) -> bool {
        self.mark.status == status.to_string()
    }

    pub fn is_missing(&self) -> bool {
        self.has_status(Status::Missing)
    }

    pub(super) fn is_marked_anew(&self) -> bool {
        matches!(self.feedback, Feedback::New(_))
    }

    pub(crate) fn set_override(&mut self, overridden: Option<Override>) {
        self.mark.overridden = overridden;
        self.is_overridden_anew = true;
        self.work.needs_a_look = false;
    }

    /// Its work has turned out to be someone else's.
    pub(super) fn disown(&mut self) {
        self.mark = Mark { overridden: self.mark.overridden.take(), ..no_mark() };
        (self.author, self.doubt, self.work) = (None, None, WorkNotes::default());
        self.feedback = Feedback::Withdrawn;
    }

    /// Takes over what the teacher put on a row that has turned out to be this student's.
    pub(super) fn inherit(&mut self, other: &Self) {
        if self.mark.overridden.is_none() && other.mark.overridden.is_some() {
            self.set_override(other.mark.overridden.clone());
        }
        self.remark = format!("{} {}", self.remark, other.remark).trim().into();
        for (heading, cell) in &other.own_cells {
            self.own_cells.entry(heading.clone()).or_insert_with(|| cell.clone());
        }
        self.versions.splice(..0, other.versions.iter().cloned());
    }

    /// Gives back the remark and the sheet's lines that it inherited, when a merge is undone.
    pub(super) fn disinherit(&mut self, other: &Self) {
        self.remark = self.remark.replacen(&other.remark, "", 1).trim().into();
        self.versions.retain(|own| other.versions.iter().all(|it| it.number != own.number));
    }

    /// Work that is marked by itself is a regrade, and the class's download does not undo that. Nor
    /// does a blank replace a mark, since its cause may lie with this machine.
    pub(super) fn take(
        &mut self,
        entry: &Entry,
        assessment: &Assessment,
        feedback: String,
        is_regrade: bool,
    ) {
        let Assessment { file, marked, .. } = assessment;
        let (notes, fingerprint) = (notes(entry, assessment), entry.fingerprint());
        if self.mark.earned.is_some() && !is_regrade && self.replaced.contains(&fingerprint) {
            return;
        } else if self.mark.earned.is_some() && marked.mark.is_none() {
            self.work.later =
                Some(format!("The earlier mark stays, since {file} got none. {}", notes.join(" ")));
            return;
        } else if is_regrade && !self.is_missing() {
            self.replaced.push(self.work.fingerprint.clone());
            self.replaced.retain(|replaced| *replaced != fingerprint);
        }
        let has_overtaken_an_override =
            self.mark.overridden.is_some() && self.mark.earned != marked.mark;
        let is_clean = matches!(marked.status, Status::Ok | Status::Late) && marked.mark > Some(0);
        self.work = WorkNotes {
            file: file.clone(),
            // A corrected copy does not say when the work came.
            is_late: entry.is_late.or(self.work.is_late.filter(|_| is_regrade)),
            notes,
            fingerprint,
            needs_a_look: has_overtaken_an_override || !is_clean && self.mark.overridden.is_none(),
            later: None,
        };
        (self.mark.earned, self.mark.status) = (marked.mark, marked.status.to_string());
        self.feedback = Feedback::New(feedback);
    }

    /// The workshop would not take the student's last pilot.
    pub(crate) fn take_refusal(&mut self, cause: &str) {
        if self.is_missing() || self.has_status(Status::Refused) {
            self.mark.status = Status::Refused.to_string();
            let notes = vec![format!("They tried to hand in a pilot, and it was refused. {cause}")];
            self.work = WorkNotes { notes, needs_a_look: true, ..WorkNotes::default() };
            self.feedback = Feedback::New(super::feedback::of_refusal(cause));
        } else {
            self.work.later = Some(format!(
                "A later hand-in was refused, so this is for the one before. {cause}"
            ));
        }
    }

    /// The names of the other rows that have the same code. A group's members share one author.
    fn twins<'a>(&self, rows: &'a [Self]) -> Vec<&'a str> {
        let is_twin = |other: &&Self| {
            other.work.fingerprint == self.work.fingerprint && other.author != self.author
        };
        let twins = rows.iter().filter(|it| it.work.fingerprint.is_some()).filter(is_twin);
        twins.map(|other| other.name.as_str()).collect()
    }

    /// All that there is to say of it, given all the `rows`.
    pub fn note(&self, rows: &[Self]) -> String {
        let mut notes = Vec::from_iter(self.doubt.clone());
        notes.extend(self.may_own.iter().map(|file| format!("{file} may be theirs.")));
        if self.mark.overridden.is_some() {
            notes.push(match (self.mark.is_no_number(), self.mark.earned) {
                (true, _) => "Your mark is no number from 0 to 100, so no platform gets it.".into(),
                (false, Some(earned)) => format!("You set this mark; the bot earned {earned}."),
                (false, None) => "You set this mark.".into(),
            });
        }
        if let twins @ [_, ..] = &self.twins(rows)[..] {
            notes.push(format!(
                "The same as the work of {}, but for comments and spacing.",
                twins.join(", ")
            ));
        }
        notes.extend(self.work.notes.iter().chain(&self.work.later).cloned());
        notes.join(" ")
    }

    pub fn needs_a_look(&self, rows: &[Self]) -> bool {
        let is_in_doubt = self.doubt.is_some() || !self.may_own.is_empty();
        is_in_doubt
            || self.work.needs_a_look
            || self.work.later.is_some()
            || self.mark.is_no_number()
            || !self.twins(rows).is_empty()
    }
}

fn notes(entry: &Entry, Assessment { equals, marked, .. }: &Assessment) -> Vec<String> {
    let mut notes =
        Vec::from_iter(entry.is_starter().then(|| "This is the unchanged starter.".to_owned()));
    if !equals.is_empty() {
        notes.push(format!("Also handed in, with the same mark: {}.", equals.join(", ")));
    }
    notes.extend(entry.left_out.iter().map(|it| format!("{}.", Text::from(it.as_str()))));
    notes.extend(marked.unfit.as_ref().map(why_unfit));
    match marked.worst().map(|race| (&race.level, race.failure())) {
        Some((level, Some(failure))) => {
            let message = failure.message.trim_end_matches("Its own message, if any, is above.");
            notes.push(format!("On {level} it {}.", message.trim_end_matches(['.', ' '])));
            let error = marked
                .said
                .iter()
                .rfind(|line| line.contains("Error") || line.contains("Exception"));
            notes.extend(
                error
                    .filter(|_| failure.fault.is_none())
                    .map(|it| format!("It said: {}", Text::from(it.trim()))),
            );
        }
        Some(_) if marked.mark == Some(0) => notes.push("It ran, and achieved nothing.".into()),
        _ => {}
    }
    notes
}

/// In one line. The student's page has all of a compiler's words.
fn why_unfit(unfit: &BuildError) -> String {
    match unfit {
        BuildError::NotRun(reason) | BuildError::NoBot(reason) => {
            format!("Not run: {}.", reason.trim_end_matches('.'))
        }
        BuildError::Unclear(reason) => {
            format!("Not marked: {reason}. Mark the one that is meant by itself, or override.")
        }
        BuildError::Pilot(fault) => format!("It has a fault at {fault}."),
        BuildError::Program(said) => {
            let is_telling = |line: &&str| {
                line.to_lowercase().contains("error") || line.contains("undefined ref")
            };
            let error = said.lines().find(is_telling);
            let gist = error.or(said.lines().next()).unwrap_or_default().trim();
            format!("It could not be built: {}", Text::from(gist))
        }
    }
}
