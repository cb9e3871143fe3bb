//! Teams.

use serde::{Deserialize, Serialize};

/// Each team's name and colour, the one palette that every screen uses.
pub const TEAMS: [(&str, [u8; 3]); 8] = [
    ("Blue", [0x56, 0xb4, 0xe9]),
    ("Pink", [0xf0, 0x7c, 0xd0]),
    ("Sand", [0xc8, 0xb0, 0x8a]),
    ("Teal", [0x2e, 0xd3, 0xc0]),
    ("Violet", [0xa0, 0x8c, 0xff]),
    ("Snow", [0xe8, 0xe8, 0xe8]),
    ("Navy", [0x4a, 0x78, 0xe8]),
    ("Slate", [0x8a, 0xa0, 0xb0]),
];

/// How a team stands in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    /// On the mode's own scale. It is 0 while it would change every round.
    pub score: i64,
    /// From 1, once the match is over.
    pub place: Option<u8>,
    /// Whether it has won, alone or in a draw.
    pub won: bool,
}
