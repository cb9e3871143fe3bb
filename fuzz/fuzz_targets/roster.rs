//! A class list that is accepted gives everyone a name of their own on screen, and when it is
//! imported again everyone is recognised as themselves.

#![no_main]

use std::collections::HashSet;

use escape_roster::{ChosenColumns, ClassList, Known, Match, match_up, screen_names};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(list) = ClassList::read(bytes, &ChosenColumns::default()) else { return };
    let people = &list.people;

    let names = screen_names(people.iter().map(|person| (person, None)));
    let distinct: HashSet<_> = names.iter().map(|name| name.folded()).collect();
    assert_eq!(distinct.len(), people.len(), "{names:?}");

    let themselves: Vec<_> = (0..people.len()).map(Match::Sure).collect();
    let known: Vec<_> = people.iter().map(|person| Known { person, is_current: true }).collect();
    assert_eq!(match_up(&known, people), Ok(themselves), "{people:#?}");
});
