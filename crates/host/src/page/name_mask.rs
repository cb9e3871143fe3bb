//! Putting names on screen in place of full names and ids, in sentences that appear unasked. The
//! teacher's screen is often the projector's too.

use std::cmp::Reverse;

use escape_pages::teacher::Done;
use escape_roster::{Person, screen_names};
use escape_store::Store;
use escape_teaching::{Operation, Records};

/// What to hide and what to show instead, the longest first.
pub(super) struct NameMask(Vec<(String, String)>);

/// For someone who is on no roster now, or not yet.
pub(super) fn lone_screen_name(person: &Person) -> String {
    screen_names([(person, None)]).first().map(ToString::to_string).unwrap_or_default()
}

impl NameMask {
    pub(super) fn new(store: &Store) -> Self {
        let mut people = Vec::new();
        let rosters = store.rosters().unwrap_or_default();
        for member in rosters.iter().flat_map(|roster| &roster.members) {
            people.push((member.person.clone(), member.screen_name.to_string()));
        }
        for former in
            rosters.iter().flat_map(|it| store.former_members(&it.name).unwrap_or_default())
        {
            people.push((former.person.clone(), lone_screen_name(&former.person)));
        }
        let forms = |(person, shown): (Person, String)| {
            [(person.label(), shown.clone()), (person.name(), shown)]
        };
        let mut pairs: Vec<_> = people.into_iter().flat_map(forms).collect();
        pairs.retain(|(hidden, _)| !hidden.is_empty());
        pairs.sort_by_key(|(hidden, _)| Reverse(hidden.len()));
        Self(pairs)
    }

    /// Carries `op` out. It may add a name or take one away, so its words are covered twice.
    pub(super) fn around(records: &mut Records, op: Operation) -> anyhow::Result<Done> {
        let mut mask = Self::new(&records.store);
        let done = records.carry_out(op)?;
        mask.0.extend(Self::new(&records.store).0);
        mask.0.sort_by_key(|(hidden, _)| Reverse(hidden.len()));
        Ok(Done {
            words: mask.cover(&done.words),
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
        let covered =
            NameMask::new(&store).cover("Merged Ada Quill (0042), Kim Day and Sam Li. Sam Lister!");
        assert_eq!(covered, "Merged Ada, Kim and Sam. Sam Lister!");
    }
}
