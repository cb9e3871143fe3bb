//! The built-in boards and script, embedded so that a server needs no files.

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../files/", $name, ".txt")))),*]
    };
}

/// Each built-in board's name and file.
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

/// The script that is played when no board or script is asked for.
pub const SCRIPT: &str = include_str!("../files/script.txt");
