//! Entries that are the same but for comments and spacing. It changes no mark.

use std::collections::BTreeMap;

use crate::Entry;
use crate::entry::Work;

/// What an entry is the same as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// Nothing.
    Own,
    /// What `escape bot new` writes.
    Starter,
    /// The entries at these places in the list.
    SameAs(Vec<usize>),
}

/// A likeness for each of `entries`.
pub fn likenesses(entries: &[Entry]) -> Vec<Likeness> {
    let mut likenesses = vec![Likeness::Own; entries.len()];
    let mut groups: BTreeMap<Vec<Vec<&str>>, Vec<usize>> = BTreeMap::new();
    for (index, entry) in entries.iter().enumerate() {
        let Work::Bot { main, helpers } = &entry.work else { continue };
        if main.is_starter() {
            likenesses[index] = Likeness::Starter;
        } else if !main.tokens().is_empty() {
            // Sorted, so that renaming the files hides nothing.
            let mut code: Vec<_> = helpers.iter().chain([main]).map(|file| file.tokens()).collect();
            code.sort();
            groups.entry(code).or_default().push(index);
        }
    }
    for group in groups.values().filter(|group| group.len() > 1) {
        for &index in group {
            let others = group.iter().copied().filter(|&other| other != index);
            likenesses[index] = Likeness::SameAs(others.collect());
        }
    }
    likenesses
}
