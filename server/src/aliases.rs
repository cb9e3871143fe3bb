//! Generated names, for a class that cannot be trusted with its own.

use escape_protocol::Name;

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
pub(crate) fn alias(serial: u32) -> Name {
    let serial = serial as usize;
    Name::fitted(&format!("{} {}", MOODS[serial % MOODS.len()], ANIMALS[serial % ANIMALS.len()]))
}
