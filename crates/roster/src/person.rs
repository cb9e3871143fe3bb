//! One student, as their school knows them.

use escape_base::without_joiners;

use crate::field::Field;
use crate::words::tidy;

/// What may follow a comma in a name without being the given name.
const SUFFIXES: [&str; 5] = ["jr", "sr", "ii", "iii", "iv"];

/// Everything is text, so that an id keeps its leading zeros. What is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Person {
    /// All of a name that is written as one word.
    pub given: String,
    pub family: String,
    /// What they like to be called, which screens show in place of the first name.
    pub preferred: String,
    /// The full name is said family name first, as `Nguyễn Văn An` is.
    pub has_family_first: bool,
    /// Canvas's `SIS User ID`, Moodle's `ID number`, or a spreadsheet's id.
    pub school_id: String,
    /// Canvas's own `ID`, which is in the names of its downloads.
    pub platform_id: String,
    /// Canvas's `SIS Login ID`, or a user name.
    pub login: String,
    /// Moodle can match grades by it.
    pub email: String,
    /// Canvas's `Section`.
    pub section: String,
}

impl Person {
    /// From `Ada Quill` or `Quill, Ada`.
    pub fn named(name: &str) -> Self {
        let name = tidy(name);
        let parts = name.split(',').map(str::trim).filter(|part| !part.is_empty());
        let (suffixes, parts): (Vec<_>, Vec<_>) = parts.partition(|part| is_suffix(part));
        let (given, family) = match parts.as_slice() {
            [] => return Self::with_names(&name, ""),
            [whole] if whole.chars().all(|c| c == ' ' || is_east_asian(c)) => {
                let (family, given) = whole.split_once(' ').unwrap_or(("", whole));
                (given.to_owned(), family)
            }
            [whole] => {
                let (given, family) = whole.rsplit_once(' ').unwrap_or((whole, ""));
                (given.to_owned(), family)
            }
            [family, given @ ..] => (given.join(" "), *family),
        };
        Self::with_names(&given, &format!("{family} {}", suffixes.join(" ")))
    }

    pub(crate) fn with_names(given: &str, family: &str) -> Self {
        Self { given: tidy(given), family: tidy(family), ..Self::default() }
    }

    /// The full name, in the order in which it is said.
    pub fn name(&self) -> String {
        if self.is_east_asian() {
            format!("{}{}", self.family, self.given)
        } else if self.has_family_first {
            format!("{} {}", self.family, self.given).trim().to_owned()
        } else {
            format!("{} {}", self.given, self.family).trim().to_owned()
        }
    }

    /// As a register lists it: `Quill, Ada`.
    pub fn sortable_name(&self) -> String {
        if self.is_east_asian() || self.family.is_empty() || self.given.is_empty() {
            self.name()
        } else {
            format!("{}, {}", self.family, self.given)
        }
    }

    /// The id to show: the school's, or failing that the platform's or the login.
    pub fn id(&self) -> &str {
        let ids = [&self.school_id, &self.platform_id, &self.login];
        ids.into_iter().find(|id| !id.is_empty()).map_or("", String::as_str)
    }

    /// The full name, with the id if there is one.
    pub fn label(&self) -> String {
        match self.id() {
            "" => self.name(),
            id => format!("{} ({id})", self.name()),
        }
    }

    /// Whether `text` is one of their ids or their full name, in any letter case.
    pub fn answers_to(&self, text: &str) -> bool {
        let text = tidy(text).to_lowercase();
        let is_id = Field::IDS.iter().any(|&field| self.key(field).as_ref() == Some(&text));
        let name = Self::named(&text);
        let turned = Self { has_family_first: self.has_family_first, ..name.clone() };
        is_id || [name, turned].iter().any(|name| name.name_key() == self.name_key())
    }

    /// With or without its accents.
    pub fn has_first_name(&self, name: &str) -> bool {
        [&self.given, &self.preferred]
            .iter()
            .any(|own| !own.is_empty() && crate::words::bare(own) == crate::words::bare(name))
    }

    /// Takes what a later list says of them, and keeps what it leaves out.
    pub fn update(&mut self, later: &Self) {
        if self.name() != later.name() || later.has_family_first {
            self.has_family_first = later.has_family_first;
            self.given.clone_from(&later.given);
            self.family.clone_from(&later.family);
        }
        for (known, told) in [
            (&mut self.preferred, &later.preferred),
            (&mut self.school_id, &later.school_id),
            (&mut self.platform_id, &later.platform_id),
            (&mut self.login, &later.login),
            (&mut self.email, &later.email),
            (&mut self.section, &later.section),
        ] {
            if !told.is_empty() && !has_lost_zeros(known, told) {
                known.clone_from(told);
            }
        }
    }

    /// One of [`Field::IDS`], if they have it, in the form in which it is compared.
    pub(crate) fn key(&self, field: Field) -> Option<String> {
        let id = match field {
            Field::SchoolId => &self.school_id,
            Field::PlatformId => &self.platform_id,
            Field::Login => &self.login,
            Field::Email => &self.email,
            Field::Name | Field::Given | Field::Family | Field::Preferred | Field::Section => {
                return None;
            }
        };
        (!id.is_empty()).then(|| id.to_lowercase())
    }

    pub(crate) fn name_key(&self) -> String {
        without_joiners(&self.name()).to_lowercase()
    }

    /// Chinese, Japanese and Korean names are written as one word, with the family name first.
    pub(crate) fn is_east_asian(&self) -> bool {
        self.given.chars().chain(self.family.chars()).all(is_east_asian)
    }
}

fn is_east_asian(letter: char) -> bool {
    matches!(letter, '\u{3005}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
}

/// Whether `copy` is what a spreadsheet makes of `id`.
pub(crate) fn has_lost_zeros(id: &str, copy: &str) -> bool {
    id != copy && id.trim_start_matches('0') == copy
}

pub(crate) fn is_suffix(part: &str) -> bool {
    SUFFIXES.contains(&part.trim().trim_end_matches('.').to_lowercase().as_str())
}
