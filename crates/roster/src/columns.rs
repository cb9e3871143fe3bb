//! Which column holds what, by its heading.

use std::collections::BTreeMap;

use crate::error::ListError;
use crate::field::Field;
use crate::person::tidy;

/// The teacher's word on headings that are unusual or ambiguous.
#[derive(Clone, Debug, Default)]
pub struct ChosenColumns {
    /// The heading of the whole name.
    pub name: Option<String>,
    /// The heading of the school's id.
    pub id: Option<String>,
}

impl ChosenColumns {
    /// What the column under `heading` holds, if it is one to take.
    fn field(&self, heading: &str) -> Option<Field> {
        let heading = folded(heading);
        let is_this =
            |chosen: &Option<String>| chosen.as_deref().map(folded) == Some(heading.clone());
        if is_this(&self.name) {
            return Some(Field::Name);
        } else if is_this(&self.id) {
            return Some(Field::SchoolId);
        }
        let is_overruled = |field: &Field| {
            field.is_a_name() && self.name.is_some()
                || *field == Field::SchoolId && self.id.is_some() && heading != "id"
        };
        Field::headed(&heading).filter(|field| !is_overruled(field))
    }

    /// How many headings a row has, if one of them is a name's.
    pub(crate) fn count_headings(&self, row: &[String]) -> Option<usize> {
        let fields: Vec<_> = row.iter().filter_map(|cell| self.field(cell)).collect();
        fields.iter().any(|field| field.is_a_name()).then_some(fields.len())
    }

    /// Where each field is in the rows under `headings`.
    pub(crate) fn place(&self, headings: &[String]) -> Result<BTreeMap<Field, usize>, ListError> {
        let folded_headings: Vec<_> = headings.iter().map(|heading| folded(heading)).collect();
        let chosen_id = self.id.as_deref().map(folded);
        if chosen_id.as_ref().is_some_and(|id| !folded_headings.contains(id)) {
            return Err(ListError::NoSuchColumn(self.id.clone().unwrap_or_default()));
        }
        let mut places = BTreeMap::new();
        for (place, heading) in headings.iter().enumerate() {
            let Some(mut field) = self.field(heading) else { continue };
            if folded_headings[place] == "id" && chosen_id.as_deref() != Some("id") {
                if is_from_a_platform(&folded_headings) {
                    field = Field::PlatformId;
                } else if chosen_id.is_some() {
                    continue;
                }
            }
            if let Some(earlier) = places.insert(field, place) {
                let one = tidy(&headings[earlier]);
                return Err(ListError::Ambiguous { field, one, other: tidy(heading) });
            }
        }
        if places.contains_key(&Field::Given) && places.contains_key(&Field::Family) {
            places.remove(&Field::Name);
        }
        Ok(places)
    }
}

/// Whether a column that is headed only `ID` is Canvas's or Moodle's own.
fn is_from_a_platform(headings: &[String]) -> bool {
    let has = |wanted: &str| headings.iter().any(|heading| heading == wanted);
    let is_canvas = has("sisuserid") || has("sisloginid") || has("student") && has("section");
    is_canvas || has("idnumber") && has("username")
}

/// A heading's letters and digits, in lower case.
fn folded(heading: &str) -> String {
    tidy(heading).to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}
