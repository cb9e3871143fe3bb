//! The built-in boards and scripts, embedded so that a server needs no files.

use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/files");

/// The board of this name; `None` if it is not one of [`names`].
pub fn board(name: &str) -> Option<&'static str> {
    let is_listed = names().any(|listed| listed == name);
    FILES.get_file(format!("{name}.txt")).filter(|_| is_listed)?.contents_utf8()
}

/// The name of every board.
pub fn names() -> impl Iterator<Item = &'static str> {
    CUP_BOARDS.into_iter().chain(BOARDS).chain(HOMEWORK_BOARDS)
}

/// The boards of the classic script, in its order.
pub const BOARDS: [&str; 9] = [
    "meadow",
    "citadel",
    "orchard",
    "mansion",
    "archipelago",
    "switchback",
    "slalom",
    "downtown",
    "gauntlet",
];

/// The boards that were made for a whole class.
pub const CUP_BOARDS: [&str; 9] = [
    "green",
    "bullseye",
    "hairpin",
    "wormholes",
    "shortcut",
    "treasury",
    "labyrinth",
    "boomerang",
    "switchboard",
];

/// The boards that were made for marking bots.
pub const HOMEWORK_BOARDS: [&str; 5] = ["alley", "depot", "pillars", "market", "temple"];

/// The levels that bots are marked on when nothing else is asked for.
pub const HOMEWORK: &str = include_str!("../files/homework.txt");

/// The cup: what a class plays when nothing else is asked for.
pub const CUP: &str = include_str!("../files/cup.txt");

/// The classic script: the campaign, and what match flags play when they name no board or script.
pub const SCRIPT: &str = include_str!("../files/script.txt");
