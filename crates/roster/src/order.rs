//! Which end of a whole name is the family's.

use crate::person::Person;
use crate::words::{bare, is_among, is_in_capitals, most};

/// Common where the family name is said first, and rare as first names.
const FAMILY_NAMES: &str = "nguyen tran le pham hoang huynh phan vu vo đang dang bui đo do ho ngo \
    duong ly đinh truong wang li zhang liu chen yang huang zhao wu zhou xu lim tan wong chan park \
    choi jeong kang yoon sato suzuki takahashi tanaka watanabe yamamoto yamada nakamura nagy kovacs \
    toth szabo horvath kiss varga molnar nemeth";

/// Of the whole names in one list. A comma always comes after the family name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    GivenFirst,
    /// Taken as given first, though it looks otherwise.
    Doubtful,
    FamilyFirst,
    /// As French registers write `QUILL Ada`.
    CapitalsFirst,
}

impl Order {
    pub(crate) fn guess(names: &[String], is_headed_family_first: bool) -> Self {
        let open: Vec<_> = names.iter().filter(|name| !name.contains(',')).collect();
        let several = || open.iter().filter(|name| name.contains(' '));
        let starts = several().filter(|name| is_family(name.split(' ').next())).count();
        let ends = several().filter(|name| is_family(name.rsplit(' ').next())).count();
        if most(&open, |name| split_capitals(name).is_some_and(|(family, _)| family.len() > 2)) {
            Self::CapitalsFirst
        } else if is_headed_family_first && most(names, |name| !name.contains(','))
            || starts > ends && starts * 4 >= names.len()
        {
            Self::Doubtful
        } else {
            Self::GivenFirst
        }
    }

    pub(crate) fn person(self, name: &str) -> Person {
        let halves = match self {
            Self::FamilyFirst => split_capitals(name).or(name.split_once(' ')),
            Self::CapitalsFirst => split_capitals(name),
            Self::GivenFirst | Self::Doubtful => None,
        };
        match halves.filter(|_| !name.contains(',')) {
            Some((family, given)) => Person::with_names(given, family),
            None => Person::named(name),
        }
    }

    /// `names` are those that it was guessed from.
    pub(crate) fn note(self, names: &[String]) -> Option<String> {
        match self {
            Self::Doubtful => {
                let open = || names.iter().filter(|it| it.contains(' ') && !it.contains(','));
                // If no name starts with a family name, the heading was the cause.
                let cause = open().find(|name| is_family(name.split(' ').next()));
                let example = cause.or(open().next()).map(|name| format!(", such as `{name}`,"));
                Some(format!(
                    "These names{} seem to have the family name first, so screens would show it. \
                     If so, import the list again, and say that the family name is first.",
                    example.unwrap_or_default()
                ))
            }
            Self::CapitalsFirst => Some(
                "The words in capitals at the start of each name were taken as the family name."
                    .into(),
            ),
            Self::GivenFirst | Self::FamilyFirst => None,
        }
    }
}

fn is_family(word: Option<&str>) -> bool {
    word.is_some_and(|it| is_among(&bare(it), FAMILY_NAMES))
}

fn split_capitals(name: &str) -> Option<(&str, &str)> {
    let capitals = name.split(' ').take_while(|word| is_in_capitals(word) && !word.contains('.'));
    let (family, given) = name.split_at_checked(capitals.map(|word| word.len() + 1).sum())?;
    (!family.is_empty()).then_some((family.trim_end(), given))
}
