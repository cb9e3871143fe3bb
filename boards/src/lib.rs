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
    BOARDS.iter().map(|&(name, _)| name)
}

/// A line to choose a board by. It is empty for a name that is not one of [`names`].
pub fn about(name: &str) -> &'static str {
    BOARDS.iter().find(|&&(listed, _)| listed == name).map_or("", |&(_, about)| about)
}

/// Each board's name and line, in the order that the scripts play them.
const BOARDS: &[(&str, &str)] = &[
    // The cup.
    ("green", "Open ground with a few pillars, for learning to steer."),
    ("bullseye", "Rings of wall round an X in the centre."),
    ("hairpin", "The way leads out, and back again."),
    ("wormholes", "Portals, which hunters cannot follow you through."),
    ("labyrinth", "A maze to learn, and then to run faster."),
    ("refuge", "Open ground to survive on, with hunters from one side."),
    ("shortcut", "Through the hunters' den, or the long way round."),
    ("treasury", "Any three of six keys open the X."),
    ("boomerang", "Fetch one key, and come back against the traffic."),
    ("switchboard", "Any two keys, by way of the portals."),
    // The classic script.
    ("meadow", "Wide and open. The easiest of the classic boards."),
    ("citadel", "Walls within walls, with few gates."),
    ("orchard", "Rows of trees to weave between."),
    ("mansion", "Rooms, and the doorways between them."),
    ("archipelago", "Islands on a board so large that it scrolls."),
    ("switchback", "Long lanes that double back."),
    ("slalom", "Gates from side to side, with hunters between."),
    ("downtown", "City blocks and narrow streets."),
    ("gauntlet", "Hunters all the way. The hardest of the classic boards."),
    // The homework.
    ("alley", "Small, with no cover."),
    ("depot", "Small, with aisles that leave no room to dodge."),
    ("pillars", "Small, with pillars to hide behind."),
    ("market", "Small, with aisles to look down first."),
    ("temple", "Small, and made for killers."),
];

/// The levels that bots are marked on when nothing else is asked for.
pub const HOMEWORK: &str = include_str!("../files/homework.txt");

/// The cup: what a class plays when nothing else is asked for.
pub const CUP: &str = include_str!("../files/cup.txt");

/// The classic script: the campaign, and what match flags play when they name no board or script.
pub const SCRIPT: &str = include_str!("../files/script.txt");
