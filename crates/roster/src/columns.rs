//! Which column holds what, by its heading.

use std::collections::BTreeMap;

use crate::cell::{is_email, is_id};
use crate::error::ListError;
use crate::field::Field;
use crate::headings::meaning;
use crate::roles::heading_for;
use crate::row::{Row, column};
use crate::words::{bare, folded, most, tidy};

/// The headings are among this many rows at the top.
pub(crate) const MAX_TITLE_ROWS: usize = 30;

/// A name is headed among this many cells of a row.
pub(crate) const MAX_HEADINGS: usize = 200;

/// Where each field is in a row.
pub(crate) type Places = BTreeMap<Field, usize>;

/// The teacher's word on a list that is unusual or ambiguous.
#[derive(Clone, Debug, Default)]
pub struct ChosenColumns {
    /// No heading, that of the whole name, or those of the first name and the last name.
    pub name: Vec<String>,
    /// The heading of the school's id.
    pub id: Option<String>,
    /// Whole names have the family name first, as `Nguyễn Văn An` does.
    pub is_family_first: bool,
}

impl ChosenColumns {
    /// The headings that the teacher gave, with what each is to hold.
    fn choices(&self) -> impl Iterator<Item = (Field, &String)> {
        let names: &[_] =
            if self.name.len() == 1 { &[Field::Name] } else { &[Field::Given, Field::Family] };
        let id = self.id.iter().map(|id| (Field::SchoolId, id));
        names.iter().copied().zip(&self.name).chain(id)
    }

    pub(crate) fn check(&self) -> Result<(), ListError> {
        match &self.name[..] {
            [one, other] if is_same(one, other) => Err(ListError::NameColumns),
            [_, _, _, ..] => Err(ListError::NameColumns),
            _ => Ok(()),
        }
    }

    /// Whether a list with no headings will do.
    pub(crate) fn check_unheaded(&self) -> Result<(), ListError> {
        self.choices().next().map_or(Ok(()), |(_, it)| Err(ListError::NoSuchColumn(it.clone())))
    }

    fn field(&self, heading: &str) -> Option<Field> {
        let chosen = self.choices().find(|(_, chosen)| is_same(chosen, heading));
        let usual = || meaning(heading).map(|(field, _)| field).filter(|&it| !self.overrules(it));
        chosen.map(|(field, _)| field).or_else(usual)
    }

    fn overrules(&self, field: Field) -> bool {
        field.is_a_name() && !self.name.is_empty()
    }

    /// How many headings a row has, if one of them is a name's.
    pub(crate) fn count_headings(&self, row: &Row) -> Option<usize> {
        let fields: Vec<_> =
            row.filled().take(MAX_HEADINGS).filter_map(|cell| self.field(cell)).collect();
        fields.iter().any(|field| field.is_a_name()).then_some(fields.len())
    }

    /// The index of the row that has the most headings, and how many it has.
    pub(crate) fn find_headings(&self, rows: &[Row]) -> Option<(usize, usize)> {
        let top = &rows[..rows.len().min(MAX_TITLE_ROWS)];
        let counts = top.iter().enumerate().filter_map(|(index, row)| {
            let count = self.count_headings(row)?;
            (count > 1 || !self.name.is_empty() || !is_chance(row, top)).then_some((index, count))
        });
        counts.rev().max_by_key(|&(_, count)| count)
    }

    pub(crate) fn place(&self, headings: &Row, rows: &[Row]) -> Result<Places, ListError> {
        let mut chosen = Places::new();
        for (field, heading) in self.choices() {
            let place = headings.cells.iter().position(|cell| is_same(cell, heading));
            chosen.insert(field, place.ok_or_else(|| ListError::NoSuchColumn(heading.clone()))?);
        }
        let words: Vec<_> = headings.cells.iter().map(|cell| bare(cell)).collect();
        let platform = Platform::of(&words, rows);
        let mut rivals = BTreeMap::<_, Vec<_>>::new();
        for (place, heading) in headings.cells.iter().enumerate() {
            if let Some((field, rank)) = platform.meaning(&words[place], meaning(heading))
                && !self.overrules(field)
                && !chosen.contains_key(&field)
                && !chosen.values().any(|&taken| taken == place)
            {
                let is_empty = column(rows, place).next().is_none();
                rivals.entry(field).or_default().push(((is_empty, rank), place));
            }
        }
        let mut places = chosen;
        for (field, mut rivals) in rivals {
            rivals.sort_unstable();
            let (best, place) = rivals[0];
            let differs = |other| rows.iter().any(|row| row.cell(place) != row.cell(other));
            if let Some(&(_, other)) = rivals.iter().find(|it| it.0 == best && differs(it.1)) {
                let [one, other] = [place, other].map(|place| tidy(headings.cell(place)));
                return Err(ListError::Ambiguous { field, one, other });
            }
            places.insert(field, place);
        }
        settle_name(&mut places, rows);
        Ok(places)
    }
}

fn is_same(one: &str, other: &str) -> bool {
    folded(one) == folded(other) && (!folded(one).is_empty() || one.trim() == other.trim())
}

/// Whether a row with one heading is a student's, as `Ada Quill,student` and `Last, Ada` are.
fn is_chance(row: &Row, top: &[Row]) -> bool {
    let Some(place) = row.cells.iter().position(|cell| meaning(cell).is_some()) else {
        return false;
    };
    let is_role = |cell: &str| heading_for(cell).is_some();
    let is_half = meaning(row.cell(place)).is_some_and(|(field, _)| field != Field::Name);
    let others = top.iter().filter(|other| other.line != row.line).map(|other| other.cell(place));
    row.filled().count() > 1
        && (row.filled().any(is_email)
            || is_role(row.cell(place)) && most(others, is_role)
            || is_half && row.cell(place).eq_ignore_ascii_case("last"))
}

/// Those that use a common heading in a sense of their own.
#[derive(Clone, Copy)]
enum Platform {
    /// Or Moodle. The plain id is the platform's own.
    Canvas,
    /// `name` is whatever the student wrote in their profile.
    GitHubWithNames,
    /// Or GitHub Classroom, where the teacher listed ids.
    OneRoster,
    Other,
}

impl Platform {
    fn of(words: &[String], rows: &[Row]) -> Self {
        let place = |wanted: &str| words.iter().position(|word| word == wanted);
        let has = |wanted| place(wanted).is_some();
        match place("identifier") {
            Some(at) if has("githubusername") && !most(column(rows, at), is_id) => {
                Self::GitHubWithNames
            }
            Some(_) if has("githubusername") || has("sourcedid") => Self::OneRoster,
            _ if ["sisuserid", "sisloginid", "sisid", "studentsisid"].into_iter().any(has)
                || has("student") && has("section") && has("id")
                || has("idnumber") && has("username") && has("id") =>
            {
                Self::Canvas
            }
            _ => Self::Other,
        }
    }

    fn meaning(self, word: &str, usual: Option<(Field, usize)>) -> Option<(Field, usize)> {
        match (self, word) {
            (Self::Canvas, "id") => Some((Field::PlatformId, 0)),
            (Self::Canvas, "studentid") => Some((Field::PlatformId, 1)),
            (Self::GitHubWithNames, "identifier") => Some((Field::Name, 0)),
            (Self::GitHubWithNames, "name") => None,
            (Self::OneRoster, "identifier") => Some((Field::SchoolId, 0)),
            _ => usual,
        }
    }
}

/// Beside a column for one half of a name, `Name`, `Nom` or `Nombre` is the whole or the other half.
fn settle_name(places: &mut Places, rows: &[Row]) {
    let Some(&name) = places.get(&Field::Name) else { return };
    let is_filled = |field| places.get(&field).filter(|&&at| column(rows, at).next().is_some());
    let (half, other) = match (is_filled(Field::Given), is_filled(Field::Family)) {
        (Some(_), Some(_)) => {
            places.remove(&Field::Name);
            return;
        }
        (Some(&given), None) => (Some(given), Field::Family),
        (None, family) => (family.copied(), Field::Given),
    };
    let holds = |row: &Row, half| folded(row.cell(name)).contains(&folded(row.cell(half)));
    if half.is_some_and(|half| !most(rows, |row| holds(row, half))) {
        places.remove(&Field::Name);
        places.insert(other, name);
    } else {
        places.retain(|field, _| !matches!(field, Field::Given | Field::Family));
    }
}
