//! Putting names on screen in place of full names and ids, in sentences that appear unasked. The
//! teacher's screen is often the projector's too.

use std::cmp::Reverse;

use escape_pages::teacher::Done;
use escape_roster::{Person, screen_names};
use escape_store::{Store, StoreError};
use escape_teaching::{Operation, Records};

/// What to hide and what to show instead, the longest first.
#[derive(Default)]
pub(super) struct NameMask(Vec<(String, String)>);

/// For someone who is on no roster now, or not yet.
pub(super) fn lone_screen_name(person: &Person) -> String {
    screen_names([(person, None)]).first().map(ToString::to_string).unwrap_or_default()
}

impl NameMask {
    /// If the names cannot be read, show the error in place of the words that were to be covered.
    pub(super) fn new(store: &Store) -> Result<Self, StoreError> {
        let mut people = Vec::new();
        let rosters = store.rosters()?;
        for member in rosters.iter().flat_map(|roster| &roster.members) {
            people.push((member.person.clone(), member.screen_name.to_string()));
        }
        for roster in &rosters {
            for former in store.former_members(&roster.name)? {
                people.push((former.person.clone(), lone_screen_name(&former.person)));
            }
        }
        let forms = |(person, shown): (Person, String)| {
            [(person.label(), shown.clone()), (person.name(), shown)]
        };
        let mut pairs: Vec<_> = people.into_iter().flat_map(forms).collect();
        pairs.retain(|(hidden, _)| !hidden.is_empty());
        pairs.sort_by_key(|(hidden, _)| Reverse(hidden.len()));
        Ok(Self(pairs))
    }

    /// A restore must work when the records cannot be read, and its words name nobody.
    pub(super) fn before(store: &Store, op: &Operation) -> Result<Self, StoreError> {
        if matches!(op, Operation::Restore { .. }) { Ok(Self::default()) } else { Self::new(store) }
    }

    /// Carries `op` out. It may add a name or take one away, so its words are covered twice.
    pub(super) fn around(records: &mut Records, op: Operation) -> anyhow::Result<Done> {
        let mut mask = Self::before(&records.store, &op)?;
        let done = records.carry_out(op)?;
        let words = match Self::new(&records.store) {
            Ok(after) => {
                mask.0.extend(after.0);
                mask.0.sort_by_key(|(hidden, _)| Reverse(hidden.len()));
                mask.cover(&done.words)
            }
            Err(error) => format!("That is done, but the records could not be read back: {error}"),
        };
        Ok(Done {
            words,
            details: done.details,
            change: done.change,
            student: done.student.map(|member| member.id.into()),
        })
    }

    /// In one pass, or a name on screen could be taken for another student's whole name.
    pub(super) fn cover(&self, mut text: &str) -> String {
        let mut covered = String::new();
        while let Some(next) = text.chars().next() {
            let is_in_a_word = covered.ends_with(char::is_alphanumeric);
            let found = self.0.iter().filter(|_| !is_in_a_word).find_map(|(hidden, shown)| {
                let rest = text
                    .strip_prefix(hidden)
                    .filter(|it| !it.starts_with(char::is_alphanumeric))?;
                Some((&**shown, rest))
            });
            let (shown, rest) = found.unwrap_or_else(|| text.split_at(next.len_utf8()));
            covered += shown;
            text = rest;
        }
        covered
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_names_and_their_ids_are_covered_and_other_words_are_not() {
        let data = tempfile::tempdir().unwrap();
        let store = Store::new(data.path());
        let ada = Person { school_id: "0042".into(), ..Person::named("Ada Quill") };
        store.import("p3", &[ada, Person::named("Sam Li"), Person::named("Kim Day")], &[]).unwrap();
        store.remove("p3", "Kim").unwrap();
        let covered = NameMask::new(&store)
            .unwrap()
            .cover("Merged Ada Quill (0042), Kim Day and Sam Li. Sam Lister!");
        assert_eq!(covered, "Merged Ada, Kim and Sam. Sam Lister!");
    }

    #[test]
    fn records_that_cannot_be_read_give_no_mask_but_can_be_restored() {
        let data = tempfile::tempdir().unwrap();
        std::fs::write(data.path().join(escape_store::FILE), "no database".repeat(100)).unwrap();
        let store = Store::new(data.path());
        assert!(NameMask::new(&store).is_err());
        assert!(NameMask::before(&store, &Operation::Restore { file: "backup".into() }).is_ok());
    }
}
