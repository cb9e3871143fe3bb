//! The students in rows whose columns are known.

use crate::cell::{self, has_lost_letters, is_email, is_other_text, is_rounded, without_bullet};
use crate::columns::{ChosenColumns, Places};
use crate::error::ListError;
use crate::field::Field;
use crate::headings::puts_family_first;
use crate::list::ClassList;
use crate::order::Order;
use crate::person::Person;
use crate::roles::{RoleColumn, is_marked_out};
use crate::row::Row;
use crate::titles::{is_like_a_title, is_title, without_honorific};
use crate::words::{has_digit, most, tidy};
use crate::{addresses, doubts};

const NAMES: [Field; 3] = [Field::Name, Field::Given, Field::Family];

pub(crate) struct Table<'a> {
    headings: &'a Row,
    rows: &'a [Row],
    places: Places,
    role_columns: Vec<RoleColumn>,
    order: Order,
}

/// What most rows are like, so that one that differs stands out.
struct Habits {
    has_ids: bool,
    /// As in a class of `Pupil 1` and `Pupil 2`.
    has_titles_for_names: bool,
}

impl<'a> Table<'a> {
    pub(crate) fn new(
        headings: &'a Row,
        rows: &'a [Row],
        chosen: &ChosenColumns,
    ) -> Result<Self, ListError> {
        let places = chosen.place(headings, rows)?;
        let role_columns = headings.cells.iter().enumerate();
        let role_columns =
            role_columns.filter_map(|(at, it)| RoleColumn::headed(at, it)).take(8).collect();
        let order = match places.get(&Field::Name) {
            _ if chosen.is_family_first => Order::FamilyFirst,
            Some(&place) => {
                Order::guess(&whole_names(rows, &places), puts_family_first(headings.cell(place)))
            }
            None => Order::GivenFirst,
        };
        Ok(Self { headings, rows, places, role_columns, order })
    }

    pub(crate) fn read(&self, list: &mut ClassList) -> Result<(), ListError> {
        let heading = |(&field, &place)| (field, tidy(self.headings.cell(place)));
        list.columns = self.places.iter().map(heading).collect();
        let rows = self.rows.iter().filter(|row| row.cells != self.headings.cells);
        let rows: Vec<_> = rows.map(|row| (row, self.person(row))).collect();
        let habits = Habits {
            has_ids: rows.iter().any(|(_, person)| has_id(person)),
            has_titles_for_names: rows.len() > 1
                && rows.iter().all(|(row, _)| is_like_a_title(&self.written_name(row)))
                || rows.len() > 4 && most(&rows, |it| is_like_a_title(&self.written_name(it.0))),
        };
        for (row, person) in rows {
            let is_above_all = list.people.is_empty();
            let objection = self.role_columns.iter().find_map(|column| column.objection(row));
            if let Some(reason) = objection {
                let name = Some(person.name()).filter(|name| !name.is_empty());
                list.leave_out(row.line, &name.unwrap_or_else(|| row.excerpt()), &reason);
            } else if person.name().is_empty() && !has_id(&person) && !self.has_lost_letters(row) {
                // A form may have numbered rows to spare.
                if row.filled().any(|cell| cell.contains(char::is_alphabetic)) {
                    list.skipped.push((row.line, row.excerpt()));
                }
            } else if is_dummy(&person) {
                list.skipped.push((row.line, person.name()));
            } else if self.is_nobody(row, &person, &habits, is_above_all) {
                list.skipped.push((row.line, self.written_name(row)));
            } else {
                self.check(row, &person)?;
                list.add(row.line, person)?;
            }
        }
        list.notes.extend(self.order.note(&whole_names(self.rows, &self.places)));
        list.notes.extend(self.role_columns.iter().filter_map(|column| column.doubt(self.rows)));
        let has_spare_columns = self.headings.cells.len() > self.places.len();
        list.notes.extend(doubts::about(list, has_spare_columns));
        Ok(())
    }

    fn cell<'r>(&self, row: &'r Row, field: Field) -> &'r str {
        self.places.get(&field).map_or("", |&place| row.cell(place))
    }

    fn written_name(&self, row: &Row) -> String {
        tidy(&NAMES.map(|field| without_bullet(self.cell(row, field))).join(" "))
    }

    fn person(&self, row: &Row) -> Person {
        let value = |field| cell::value(self.cell(row, field));
        // Brightspace marks each id.
        let id = |field| value(field).trim_start_matches('#').to_owned();
        let whole = value(Field::Name);
        let (whole, address) = addresses::split(without_bullet(&whole));
        let named = if whole.is_empty() {
            Person::with_names(&value(Field::Given), &value(Field::Family))
        } else {
            self.order.person(without_pronouns(without_honorific(whole)))
        };
        let email = Some(value(Field::Email)).filter(|email| !email.is_empty());
        Person {
            preferred: value(Field::Preferred),
            has_family_first: self.order == Order::FamilyFirst,
            school_id: id(Field::SchoolId),
            platform_id: id(Field::PlatformId),
            login: id(Field::Login),
            email: email.unwrap_or_else(|| address.to_owned()),
            section: value(Field::Section),
            ..named
        }
    }

    fn is_nobody(&self, row: &Row, person: &Person, habits: &Habits, is_above_all: bool) -> bool {
        let name = self.written_name(row);
        let is_total = name.trim_end_matches(':').eq_ignore_ascii_case("total");
        if has_id(person) {
            return is_marked_out(&name) || is_total;
        }
        // These two hold in any language. A platform has an id for every student, and a gradebook
        // puts the label of a row of dates or points in one half of the name.
        let lacks_platform_id = habits.has_ids && self.places.contains_key(&Field::PlatformId);
        let is_label = habits.has_ids
            && is_above_all
            && !self.places.contains_key(&Field::Name)
            && (person.given.is_empty() || person.family.is_empty());
        let is_a_title = is_title(&name) || is_above_all && is_like_a_title(&name);
        lacks_platform_id
            || is_label
            || is_marked_out(&name)
            || is_a_title && !habits.has_titles_for_names
    }

    fn has_lost_letters(&self, row: &Row) -> bool {
        NAMES.into_iter().chain([Field::Preferred]).any(|it| has_lost_letters(self.cell(row, it)))
    }

    fn check(&self, row: &Row, person: &Person) -> Result<(), ListError> {
        let line = row.line;
        if row.cells.iter().skip(self.headings.cells.len()).any(|cell| !cell.trim().is_empty()) {
            Err(ListError::Ragged { line })
        } else if self.has_lost_letters(row) {
            Err(ListError::LostLetters { line })
        } else if is_other_text(&person.name()) {
            Err(ListError::NotAName { line })
        } else if is_rounded(&person.school_id) {
            Err(ListError::RoundedId { line, id: person.school_id.clone() })
        } else {
            Ok(())
        }
    }
}

/// None if the names are in two columns.
fn whole_names(rows: &[Row], places: &Places) -> Vec<String> {
    let Some(&place) = places.get(&Field::Name) else { return Vec::new() };
    rows.iter().map(|row| cell::value(row.cell(place))).collect()
}

/// A title or a total may stray into a column of ids.
fn has_id(person: &Person) -> bool {
    let is_words = |id: &str| id.contains(' ') && id.contains(char::is_alphabetic);
    let mut ids = Field::OWN_IDS.into_iter().filter_map(|field| person.key(field));
    is_email(&person.email) || ids.any(|id| !is_words(&id) && (has_digit(&id) || !is_title(&id)))
}

/// The student that Canvas, Blackboard or Brightspace makes for the teacher to try a course as.
fn is_dummy(person: &Person) -> bool {
    let name = person.name_key();
    name == "test student" && person.school_id.is_empty()
        || name.ends_with("_previewuser")
        || name == "zzdemo zzstudent"
}

/// Canvas can add them, as in `Ada Quill (she/her)`.
fn without_pronouns(name: &str) -> &str {
    let split = name.rsplit_once(" (").filter(|(_, it)| it.contains('/') && it.ends_with(')'));
    split.map_or(name, |(name, _)| name)
}
