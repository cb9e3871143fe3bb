//! Generated names, and the names that no student may have.

use escape_game::BotStrength;
use escape_protocol::Name;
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
    fn real_and_generated_names_pass() {
        let real = ["Dickson", "Cockburn", "HANCOCK2", "A Kumar", "Hoàng", "Yamashita", "Şükrü"];
        let generated = (0..MOODS.len() * ANIMALS.len()).map(|serial| alias(serial as u32));
        for name in real.into_iter().map(Name::fitted).chain(generated) {
            assert!(!is_rude(&name), "{name}");
        }
    }
}
