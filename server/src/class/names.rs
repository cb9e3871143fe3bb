//! Generated names, and the names that no student may have.

use escape_game::BotStrength;
use escape_protocol::{Name, has_shape_of_personal_code, tidy_code};
use rustrict::{CensorStr, Type};
use strum::VariantNames;

const MOODS: [&str; 17] = [
    "Bold", "Brave", "Brisk", "Calm", "Clever", "Eager", "Fleet", "Jolly", "Keen", "Lucky",
    "Merry", "Nimble", "Plucky", "Quick", "Sunny", "Swift", "Witty",
];
const ANIMALS: [&str; 23] = [
    "Badger", "Bison", "Crane", "Dingo", "Eagle", "Falcon", "Ferret", "Gecko", "Heron", "Ibis",
    "Koala", "Lemur", "Lynx", "Marten", "Newt", "Otter", "Panda", "Puffin", "Raven", "Robin",
    "Tiger", "Wombat", "Zebra",
];

/// The lists' lengths are prime, so no pair repeats until all have been used.
pub(super) fn alias(serial: u32) -> Name {
    let serial = serial as usize;
    Name::fitted(&format!("{} {}", MOODS[serial % MOODS.len()], ANIMALS[serial % ANIMALS.len()]))
}

/// `folded` is a name as [`Name::folded`] gives it.
pub(super) fn is_a_house_name(folded: &str) -> bool {
    folded.split_once('-').is_some_and(|(strength, number)| {
        BotStrength::VARIANTS.contains(&strength)
            && number.bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// How much a name is like a personal code.
#[derive(Debug, PartialEq)]
pub(super) enum Likeness {
    None,
    /// It has a code's length and letters, as Jeanette does.
    Possible,
    /// And nobody could say it.
    Plain,
}

pub(super) fn likeness_to_a_code(name: &Name) -> Likeness {
    /// Of consonants in a row. Jack Chen has four.
    const UNSAYABLE: usize = 6;
    let letters = tidy_code(name);
    let word = letters.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_unsayable =
        |run: &str| run.len() >= UNSAYABLE || run.contains(|c: char| c.is_ascii_digit());
    if !name.is_ascii() || !has_shape_of_personal_code(&letters) {
        Likeness::None
    } else if word.split(['A', 'E', 'Y']).any(is_unsayable) {
        Likeness::Plain
    } else {
        Likeness::Possible
    }
}

const REAL_NAMES: &str = include_str!("real_names.txt");

/// The filter reads its word lists when it is first used, which takes longer than a round.
pub(super) fn prepare_filter() {
    std::thread::spawn(|| is_rude(&alias(0)));
}

/// Whether a name is unfit for a projector.
pub(super) fn is_rude(name: &Name) -> bool {
    let words: Vec<_> = name.split(' ').filter(|word| !is_a_real_name(word)).collect();
    words.join(" ").is(Type::INAPPROPRIATE & Type::MODERATE_OR_HIGHER | Type::PROFANE)
}

fn is_a_real_name(word: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    REAL_NAMES.lines().any(|name| name == stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rude_names_are_caught_however_they_are_spelled() {
        for name in ["FuckYou", "f u c k", "sh1thead", "p3nis", "Big Dick", "Hancock slut"] {
            assert!(is_rude(&Name::fitted(name)), "{name}");
        }
    }

    #[test]
    fn a_code_is_told_from_a_name_as_far_as_its_letters_allow() {
        let likeness = |name| likeness_to_a_code(&Name::fitted(name));
        assert!(
            ["k7m4-tx9p", "KDHJ RTWA", "AC3DEYHA"]
                .map(likeness)
                .iter()
                .all(|it| *it == Likeness::Plain)
        );
        assert!(
            ["Jeanette", "Matthew7", "Kathryne", "Jack Chen", "mark pham"]
                .map(likeness)
                .iter()
                .all(|it| *it != Likeness::Plain)
        );
        assert!(
            ["Ada", "K7M4TX9", "Ada Quill"].map(likeness).iter().all(|it| *it == Likeness::None)
        );
    }

    #[test]
    fn real_and_generated_names_pass() {
        let real = ["Dickson", "Cockburn", "HANCOCK2", "A Kumar", "Hoàng", "Yamashita", "Şükrü"];
        let generated = (0..MOODS.len() * ANIMALS.len()).map(|serial| alias(serial as u32));
        for name in real.into_iter().map(Name::fitted).chain(generated) {
            assert!(!is_rude(&name), "{name}");
        }
    }
}
