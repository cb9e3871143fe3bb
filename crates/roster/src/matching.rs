//! Who in a later list is who in an earlier one.

use std::collections::HashMap;

use crate::field::Field;
use crate::person::{Person, has_lost_zeros};

/// A name that could be either of two students.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} could be more than one student; use a list with ids to tell them apart")]
pub struct Namesakes(pub String);

/// For each of `later`, their index in `known`. Ids are tried first, and then the name, so that a
/// student keeps their place through a change of either.
pub fn match_up(known: &[Person], later: &[Person]) -> Result<Vec<Option<usize>>, Namesakes> {
    let mut pairs = Pairs { known, later, found: vec![None; later.len()] };
    for field in Field::IDS {
        for (one, others) in pairs.candidates(|person| person.key(field)) {
            // Brothers and sisters may share a parent's email address.
            let is_sibling =
                |other: usize| field == Field::Email && known[other].given != later[one].given;
            if let [other] = others[..]
                && !is_sibling(other)
            {
                pairs.pair(one, other);
            }
        }
    }
    for (one, mut others) in pairs.candidates(|person| Some(person.name_key())) {
        others.retain(|&other| !have_other_ids(&known[other], &later[one]));
        let is_clear = match others[..] {
            [] => true,
            [other] => pairs.pair(one, other),
            _ => false,
        };
        if !is_clear {
            return Err(Namesakes(later[one].name()));
        }
    }
    Ok(pairs.found)
}

struct Pairs<'a> {
    known: &'a [Person],
    later: &'a [Person],
    found: Vec<Option<usize>>,
}

impl Pairs<'_> {
    /// Each of the later who is yet to be paired, with the unpaired known who have the same key.
    fn candidates(&self, key: impl Fn(&Person) -> Option<String>) -> Vec<(usize, Vec<usize>)> {
        let mut by_key = HashMap::<_, Vec<_>>::new();
        for (index, person) in self.known.iter().enumerate() {
            if let Some(key) = key(person).filter(|_| !self.found.contains(&Some(index))) {
                by_key.entry(key).or_default().push(index);
            }
        }
        let unpaired = (0..self.later.len()).filter(|&one| self.found[one].is_none());
        unpaired
            .filter_map(|one| Some((one, by_key.get(&key(&self.later[one])?)?.clone())))
            .collect()
    }

    /// `false` if `other` has been paired already.
    fn pair(&mut self, one: usize, other: usize) -> bool {
        let is_free = !self.found.contains(&Some(other));
        self.found[one] = is_free.then_some(other);
        is_free
    }
}

/// Whether their ids show two people to be different, whatever they are called.
fn have_other_ids(one: &Person, other: &Person) -> bool {
    let differ = |field| match (one.key(field), other.key(field)) {
        (Some(one), Some(other)) => {
            Some(one != other && !has_lost_zeros(&one, &other) && !has_lost_zeros(&other, &one))
        }
        _ => None,
    };
    Field::OWN_IDS.into_iter().find_map(differ) == Some(true)
}
