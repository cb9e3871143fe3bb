//! The built-in boards and scripts, embedded so that a server needs no files.

#![warn(missing_docs)]

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../files/", $name, ".txt")))),*]
    };
}

/// The name and file of each board of the classic script, in its order.
pub const BOARDS: &[(&str, &str)] = embed![
    "meadow",
    "citadel",
    "orchard",
    "mansion",
    "archipelago",
    "switchback",
    "slalom",
    "downtown",
    "gauntlet"
];

/// The name and file of each board that was made for a whole class.
pub const CUP_BOARDS: &[(&str, &str)] = embed![
    "green",
    "bullseye",
    "hairpin",
    "wormholes",
    "shortcut",
    "treasury",
    "labyrinth",
    "boomerang",
    "switchboard"
];

/// The cup: what a class plays when nothing else is asked for.
pub const CUP: &str = include_str!("../files/cup.txt");

/// The classic script: the campaign, and what match flags play when they name no board or script.
pub const SCRIPT: &str = include_str!("../files/script.txt");
