//! Players and hunters on a board, and how they step.

use serde::{Deserialize, Serialize};

use crate::{Dir, Pos};

/// Where a player or hunter stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub at: Pos,
    pub dir: Dir,
    /// Whether it moved in the latest round.
    pub stepped: bool,
}

impl Figure {
    /// A figure that did not move in the latest round.
    pub fn standing(at: Pos, dir: Dir) -> Self {
        Self { at, dir, stepped: false }
    }

    /// The way that it moved in the latest round.
    pub fn heading(self) -> Option<Dir> {
        self.stepped.then_some(self.dir)
    }

    /// One cell on; back with a wall ahead; nowhere with a wall behind as well. `is_open` says
    /// whether a cell can be left in a direction.
    #[inline]
    pub fn step(&mut self, is_open: impl Fn(Pos, Dir) -> bool) {
        if !is_open(self.at, self.dir) {
            if !is_open(self.at, self.dir.reverse()) {
                self.stepped = false;
                return;
            }
            self.dir = self.dir.reverse();
        }
        self.at = self.at.step(self.dir);
        self.stepped = true;
    }

    /// A player's step, which unlike a hunter's goes through portals.
    #[inline]
    pub fn step_through(&mut self, is_open: impl Fn(Pos, Dir) -> bool, portals: &[[Pos; 2]]) {
        self.step(is_open);
        if self.stepped {
            self.at = self.at.through(portals);
        }
    }
}

/// The two kinds of hunter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HunterKind {
    /// Mostly goes straight on.
    Star,
    /// Aims at the nearest player in every other round.
    Killer,
}

/// How a player stands in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// In the room, but not in this match.
    #[default]
    Waiting,
    /// On the board, where nothing can catch them.
    Shielded,
    /// On the board.
    Racing,
    /// Away for some rounds after a catch.
    Caught,
    /// At the X.
    Finished,
    /// Will not be back in this match.
    Out,
}

impl Status {
    /// Whether the player moves and takes commands.
    #[inline]
    pub fn is_on_board(self) -> bool {
        matches!(self, Self::Shielded | Self::Racing)
    }
}
