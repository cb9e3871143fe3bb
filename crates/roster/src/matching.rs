//! Who in a later list is who in an earlier one, by all the evidence. A register number is the
//! weakest, since one new student can shift everybody's.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::field::Field;
use crate::person::{Person, has_lost_zeros};

/// A name that could be either of two students.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0} could be more than one student; use a list with logins, email addresses or unchanged ids \
     to tell them apart"
)]
pub struct Namesakes(pub String);

/// Someone from an earlier list.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub person: &'a Person,
    /// Someone who has left is found only by their name.
    pub is_current: bool,
}

/// Who one line of a list is, by their index among the known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    New,
    /// The name is the same, and no id differs.
    Sure(usize),
    /// Only the teacher can say.
    Doubtful {
        known: usize,
        is_likely: bool,
    },
}

/// One for each of `later`. No two have the same known student.
pub fn match_up(known: &[Known], later: &[Person]) -> Result<Vec<Match>, Namesakes> {
    let mut pairs = Pairs {
        known: known.iter().map(|it| Clues::of(it.person, it.is_current)).collect(),
        later: later.iter().map(|person| Clues::of(person, true)).collect(),
        found: vec![None; later.len()],
    };
    pairs.pair(|old, new| old.name == new.name && old.shares_lasting_id(new));
    let by_number = pairs.pair(|old, new| old.name == new.name && old.shares_number(new));
    pairs.pair(|old, new| old.name == new.name && old.is_current);
    pairs.refuse_namesakes()?;
    pairs.pair(|old, new| old.name == new.name);

    let is_renumbered = pairs.paired().any(|(old, new)| old.has_other_number(new));
    for new in by_number.iter().map(|&index| &pairs.later[index]).filter(|_| is_renumbered) {
        if pairs.known.iter().filter(|old| old.is_current && old.name == new.name).count() > 1 {
            return Err(Namesakes(new.person.name()));
        }
    }
    pairs.pair(|old, new| old.is_current && old.shares_lasting_id(new));
    pairs.pair(|old, new| old.shares_number(new) && old.is_spelled_like(new));
    pairs.pair(|old, new| old.is_current && old.is_spelled_like(new));
    pairs.pair(|old, new| old.is_current && old.shares_number(new));

    // A number tells namesakes apart only while all of them have kept theirs.
    let has_unsettled_namesake = |new: &Clues| {
        let is_settled = |index| {
            by_number.contains(&index)
                || pairs.found[index]
                    .is_some_and(|old| pairs.known[old].shares_lasting_id(&pairs.later[index]))
        };
        let is_listed = |old| pairs.found.contains(&Some(old));
        (0..later.len()).any(|index| pairs.later[index].name == new.name && !is_settled(index))
            || pairs
                .known
                .iter()
                .enumerate()
                .any(|(index, old)| old.name == new.name && old.is_current && !is_listed(index))
    };
    let judge = |(index, (new, found)): (usize, (&Clues, &Option<usize>))| {
        let Some(known) = *found else { return Match::New };
        let old = &pairs.known[known];
        let has_other_account = old.has_other_account(new) && !old.shares_lasting_id(new);
        let has_other_address = old.has_other(new, Field::Email) && !old.shares_number(new);
        let is_likely = if old.shares_lasting_id(new) {
            true
        } else if old.name == new.name {
            !has_other_account || old.shares_number(new)
        } else if old.is_spelled_like(new) {
            !has_other_account && (is_renumbered || !old.has_other_number(new))
        } else {
            !has_other_account && !is_renumbered && !old.words.is_disjoint(&new.words)
        };
        let differs =
            old.name != new.name || old.has_other_number(new) || old.has_other_account(new);
        let could_be_namesake = by_number.contains(&index) && has_unsettled_namesake(new);
        let is_likely = is_likely && !(could_be_namesake && (is_renumbered || !old.is_current));
        if differs || could_be_namesake || has_other_address && !old.shares_lasting_id(new) {
            Match::Doubtful { known, is_likely }
        } else {
            Match::Sure(known)
        }
    };
    Ok(pairs.later.iter().zip(&pairs.found).enumerate().map(judge).collect())
}

impl Person {
    /// In any letter case.
    pub fn has_name_of(&self, other: &Self) -> bool {
        self.name_key() == other.name_key()
    }

    /// Whether both have the same name and the same school id.
    pub fn is_surely(&self, other: &Self) -> bool {
        self.has_name_of(other) && self.has_number_of(other)
    }

    /// Whether both have a school id, and it is the same but for zeros that a spreadsheet has lost.
    pub fn has_number_of(&self, other: &Self) -> bool {
        are_same(&self.key(Field::SchoolId), &other.key(Field::SchoolId)) == Some(true)
    }
}

/// `None` unless both are known.
fn are_same(one: &Option<String>, other: &Option<String>) -> Option<bool> {
    let (one, other) = one.as_ref().zip(other.as_ref())?;
    Some(one == other || has_lost_zeros(one, other) || has_lost_zeros(other, one))
}

/// A person, in the forms in which two are compared.
struct Clues<'a> {
    person: &'a Person,
    is_current: bool,
    name: String,
    /// Those of the name, without accents.
    words: BTreeSet<String>,
    /// Those words, in the name's order.
    letters: String,
    /// A bit for each letter that is among them, so that most names are told apart at once.
    alphabet: u64,
    /// In the order of [`Field::IDS`].
    ids: [Option<String>; 4],
}

impl<'a> Clues<'a> {
    fn of(person: &'a Person, is_current: bool) -> Self {
        let name = person.name_key();
        let bare = |word: &str| word.nfkd().filter(|c| c.is_alphanumeric()).collect::<String>();
        let words: Vec<_> = name.split([' ', '-']).map(bare).filter(|it| !it.is_empty()).collect();
        let letters = words.concat();
        Self {
            person,
            is_current,
            words: words.into_iter().collect(),
            alphabet: letters.chars().fold(0, |bits, letter| bits | 1 << (u32::from(letter) % 64)),
            letters,
            name,
            ids: Field::IDS.map(|field| person.key(field)),
        }
    }

    fn compare(&self, other: &Self, field: Field) -> Option<bool> {
        let index = Field::IDS.iter().position(|&id| id == field)?;
        are_same(&self.ids[index], &other.ids[index])
    }

    fn shares(&self, other: &Self, field: Field) -> bool {
        self.compare(other, field) == Some(true)
    }

    fn has_other(&self, other: &Self, field: Field) -> bool {
        self.compare(other, field) == Some(false)
    }

    fn shares_number(&self, other: &Self) -> bool {
        self.shares(other, Field::SchoolId)
    }

    fn has_other_number(&self, other: &Self) -> bool {
        self.has_other(other, Field::SchoolId)
    }

    /// Brothers and sisters may share a parent's email address, but not a first name as well.
    fn shares_lasting_id(&self, other: &Self) -> bool {
        self.shares(other, Field::PlatformId)
            || self.shares(other, Field::Login)
            || self.shares(other, Field::Email)
                && (self.name == other.name || self.person.given == other.person.given)
    }

    fn has_other_account(&self, other: &Self) -> bool {
        self.has_other(other, Field::PlatformId) || self.has_other(other, Field::Login)
    }

    /// But for accents, the order of the words, a middle name or a slip of the finger.
    fn is_spelled_like(&self, other: &Self) -> bool {
        let is_within = |short: &Self, long: &Self| {
            short.words.len() > 1
                && short.alphabet & !long.alphabet == 0
                && short.words.is_subset(&long.words)
        };
        let slips = if self.letters.len().min(other.letters.len()) < 8 { 1 } else { 2 };
        let digits =
            |it: &Self| it.letters.chars().filter(char::is_ascii_digit).collect::<String>();
        is_within(self, other)
            || is_within(other, self)
            || (self.alphabet ^ other.alphabet).count_ones() as usize <= 2 * slips
                && self.letters.len().abs_diff(other.letters.len()) <= 3 * slips
                && digits(self) == digits(other)
                && strsim::osa_distance(&self.letters, &other.letters) <= slips
    }
}

struct Pairs<'a> {
    known: Vec<Clues<'a>>,
    later: Vec<Clues<'a>>,
    /// For each of `later`.
    found: Vec<Option<usize>>,
}

impl Pairs<'_> {
    fn paired(&self) -> impl Iterator<Item = (&Clues<'_>, &Clues<'_>)> {
        self.found
            .iter()
            .zip(&self.later)
            .filter_map(|(old, new)| Some((&self.known[(*old)?], new)))
    }

    /// Each of the later who is yet to be paired, with the first two unpaired known who `fit`.
    fn candidates(&self, fit: impl Fn(&Clues, &Clues) -> bool) -> Vec<(usize, Vec<usize>)> {
        let taken: BTreeSet<_> = self.found.iter().flatten().collect();
        let free: Vec<_> = (0..self.known.len()).filter(|old| !taken.contains(old)).collect();
        let fitting = |new: usize| {
            let fits = |old: &usize| fit(&self.known[*old], &self.later[new]);
            (new, free.iter().copied().filter(fits).take(2).collect())
        };
        (0..self.later.len()).filter(|&new| self.found[new].is_none()).map(fitting).collect()
    }

    /// Pairs those who `fit` each other and nobody else. Gives which of the later they are.
    fn pair(&mut self, fit: impl Fn(&Clues, &Clues) -> bool) -> Vec<usize> {
        let candidates = self.candidates(fit);
        let mut suitors = vec![0; self.known.len()];
        for &old in candidates.iter().flat_map(|(_, olds)| olds) {
            suitors[old] += 1;
        }
        let mut paired = Vec::new();
        for (new, olds) in candidates {
            if let [old] = olds[..]
                && suitors[old] == 1
            {
                self.found[new] = Some(old);
                paired.push(new);
            }
        }
        paired
    }

    /// Whoever has the name of a known student and is still unpaired has a namesake on one side.
    fn refuse_namesakes(&self) -> Result<(), Namesakes> {
        let could_be = |old: &Clues, new: &Clues| {
            old.is_current && old.name == new.name && !old.has_other_account(new)
        };
        match self.candidates(could_be).into_iter().find(|(_, olds)| !olds.is_empty()) {
            Some((new, _)) => Err(Namesakes(self.later[new].person.name())),
            None => Ok(()),
        }
    }
}
