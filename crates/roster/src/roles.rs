//! Who is on a list without being a student of the class, by their role or status.

use std::collections::BTreeSet;

use crate::row::{Row, column};
use crate::words::{bare, bare_words, is_among, tidy};

const STUDENTS: &str = "student students learner pupil member attendee presenter participant \
    auditor etudiant etudiante eleve estudiante alumno alumna estudante aluno aluna studente \
    teilnehmer schuler schulerin leerling";
const OTHERS: &str = "teacher teachers editingteacher instructor professor lecturer faculty staff \
    tutor ta assistant aide grader observer designer builder admin administrator manager owner \
    organizer organiser proctor parent guardian relative guest studentview enseignant enseignante \
    professeur profesor profesora professora docente insegnante trainer trainerin lehrer lehrerin \
    lehrkraft dozent docent leraar";
const PRESENT: &str = "active enrolled registered current invited re rw e a actif activo ativo \
    attivo aktiv actief inscrit matriculado present absent late graded ungraded missing submission \
    submitted";
const GONE: &str = "inactive dropped drop withdrawn withdrew withdraw withdrawal deleted \
    tobedeleted removed suspended disabled unenrolled cancelled canceled transferred graduated \
    waitlist waitlisted wait waiting inactif suspendu inactivo suspendido baja inativo suspenso \
    inattivo sospeso inaktiv gesperrt abgemeldet inactief geschorst uitgeschreven";
/// These say so only when they are the whole cell.
const GONE_ALONE: &str = "left d dd dw w wd wl notenrolled notactive notcurrent notregistered";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Role,
    Status,
    /// Yes or no.
    Switch,
    /// PowerSchool's, where 0 is a student who attends.
    Code,
}

const HEADINGS: [(Kind, &str); 4] = [
    (
        Kind::Role,
        "role roles rolename courserole userrole baseroletype usertype membertype enrollmenttype \
         rolle rollen rol papel papeis ruolo ruoli",
    ),
    (
        Kind::Status,
        "status studentstatus enrollmentstatus enrolmentstatus enrollmentstate registrationstatus \
         regstatus statut estado situacao stato",
    ),
    (Kind::Switch, "enableduser enabled active isactive enrolled availability available"),
    (Kind::Code, "enrollstatus"),
];

impl Kind {
    /// Whether `cell` is that of a student of the class, if it says.
    fn admits(self, cell: &str) -> Option<bool> {
        let whole = bare(cell);
        let has = |vocabulary| {
            bare_words(cell).any(|word| is_among(word.trim_end_matches("enrollment"), vocabulary))
        };
        let (is_out, is_in) = match self {
            Self::Role => (has(OTHERS), has(STUDENTS)),
            Self::Status => (has(GONE) || is_among(&whole, GONE_ALONE), has(PRESENT)),
            Self::Switch => (is_among(&whole, "false no n 0"), is_among(&whole, "true yes y 1")),
            Self::Code => (has(GONE) || is_among(cell, "1 2 3 4"), has(PRESENT) || cell == "0"),
        };
        (is_out || is_in).then_some(!is_out)
    }
}

/// A column of roles or statuses.
pub(crate) struct RoleColumn {
    kind: Kind,
    place: usize,
    heading: String,
}

impl RoleColumn {
    pub(crate) fn headed(place: usize, heading: &str) -> Option<Self> {
        let word = bare(heading);
        let &(kind, _) = HEADINGS.iter().find(|(_, words)| is_among(&word, words))?;
        Some(Self { kind, place, heading: tidy(heading) })
    }

    /// Why `row` is to be left out, if it is.
    pub(crate) fn objection(&self, row: &Row) -> Option<String> {
        let cell = tidy(row.cell(self.place));
        (self.kind.admits(&cell) == Some(false)).then(|| format!("{} is {cell}", self.heading))
    }

    pub(crate) fn doubt(&self, rows: &[Row]) -> Option<String> {
        let cells: BTreeSet<_> = column(rows, self.place).map(tidy).collect();
        let unknown = cells.into_iter().filter(|cell| self.kind.admits(cell).is_none());
        let unknown = unknown.take(5).collect::<Vec<_>>().join("` or `");
        (!unknown.is_empty()).then(|| {
            format!(
                "Those whose {} is `{unknown}` were taken as students. If they are not, delete \
                 their lines.",
                self.heading
            )
        })
    }
}

/// The heading that would suit a cell that is one word for a role or a status.
pub(crate) fn heading_for(cell: &str) -> Option<&'static str> {
    let word = Some(bare(cell)).filter(|word| word.len() > 2 || cell == "TA")?;
    let vocabularies =
        [("Role", STUDENTS), ("Role", OTHERS), ("Status", PRESENT), ("Status", GONE)];
    vocabularies.into_iter().find(|(_, words)| is_among(&word, words)).map(|(heading, _)| heading)
}

/// Whether a remark after a name, as in `Pat Lee (teacher)`, says that they are no student.
pub(crate) fn is_marked_out(name: &str) -> bool {
    let remark = name.split_once('(').or(name.split_once(" - ")).map(|(_, remark)| bare(remark));
    // Teams marks as a guest any student who has not signed in.
    remark.is_some_and(|word| word != "guest" && (is_among(&word, OTHERS) || is_among(&word, GONE)))
}
