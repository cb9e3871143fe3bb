//! The yard, in which a student tries the keys while they wait. Each screen steps its own figure.

use escape_protocol::{Board, Phase, Pos, Status, Text};

use crate::Viewer;

const LINES: [&str; 7] = [
    "#######################",
    "#       #             #",
    "#       #      #      #",
    "#   Y   #      #   X  #",
    "#              #      #",
    "#              #      #",
    "#######################",
];

/// What a screen says before the X has been reached, and after.
pub const YARD_WORDS: [&str; 2] = [
    "Try it here: steer to the X. A wall turns you round.",
    "You made it! In a race you would go again.",
];

pub fn yard() -> Board {
    let lines = LINES.into_iter().map(Text::from).collect();
    Board { lines, start: Pos::new(3, 4), goal: Pos::new(3, 19), portals: Vec::new() }
}

impl Viewer {
    /// Whether the viewer has nothing to steer and no results of their own to read.
    pub fn may_try_the_keys(&self) -> bool {
        let scene = &self.scene;
        let is_waiting = match scene.phase {
            Phase::Lobby(_) => self.podium().is_empty(),
            Phase::Countdown(_) | Phase::Race => {
                self.me().is_some_and(|me| me.status == Status::Waiting)
            }
            Phase::Results(_) => false,
        };
        is_waiting && self.me().is_some() && scene.notice.is_none()
    }
}
