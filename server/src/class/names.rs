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

/// Names that people really have, and that the filter takes for something else.
const REAL_NAMES: &[&str] = &[];

/// Whether a name is unfit for a projector. Mild words pass, since many are somebody's name.
pub(super) fn is_rude(name: &Name) -> bool {
    let words: Vec<_> = name.split(' ').filter(|word| !is_a_real_name(word)).collect();
    words.join(" ").is(Type::INAPPROPRIATE & Type::MODERATE_OR_HIGHER | Type::PROFANE)
}

fn is_a_real_name(word: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    REAL_NAMES.iter().any(|name| name.eq_ignore_ascii_case(stem))
}
