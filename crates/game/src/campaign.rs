//! The solo campaign: a course's levels in order, until the third catch on one of them.

use serde::{Deserialize, Serialize};

use crate::{Course, Dice, Level, Match, Order, Plan, PlayerId};

const CATCHES_PER_LEVEL: u32 = 3;

/// What an attempt at a level came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The level starts afresh.
    Caught,
    /// The next level follows.
    Cleared {
        /// What this level earned.
        score: i64,
    },
    /// That was the last level.
    Won {
        /// What this level earned.
        score: i64,
    },
    /// That was the last life.
    Lost,
}

/// A run through a course, as one value that can be saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    course: Course,
    level: usize,
    catches: u32,
    total: i64,
    /// Of the attempt that is next, or under way.
    seed: u64,
    dice: Dice,
    was_immortal: bool,
}

impl Campaign {
    /// A run that is about to try the first level.
    pub fn new(course: Course, seed: u64) -> Self {
        let dice = Dice::new(seed);
        Self { course, level: 0, catches: 0, total: 0, seed, dice, was_immortal: false }
    }

    /// The levels of the run.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// The level that is next, or under way.
    pub fn level(&self) -> &Level {
        self.course.level(self.level)
    }

    /// That level's number, from 1.
    pub fn level_number(&self) -> usize {
        self.level + 1
    }

    /// The catches on this level that would end the run.
    pub fn lives_left(&self) -> u32 {
        self.level().rules().lives.unwrap_or(CATCHES_PER_LEVEL).saturating_sub(self.catches)
    }

    /// The sum of the levels cleared.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// Whether the run may enter the high scores.
    pub fn is_ranked(&self) -> bool {
        !self.was_immortal && !self.level().rules().practice
    }

    /// The order that switches immortality. Once on, the run stays off the high scores.
    pub fn set_immortal(&mut self, immortal: bool) -> Order {
        self.was_immortal |= immortal;
        Order::Immortal(PlayerId(0), immortal)
    }

    /// The attempt that is next, or under way.
    pub fn plan(&self) -> Plan {
        self.level().plan(self.seed)
    }

    /// Takes in an attempt that is over. Running out of rounds counts as a catch.
    pub fn conclude(&mut self, attempt: &Match) -> Verdict {
        self.seed = self.dice.seed();
        if attempt.player(PlayerId(0)).tally.finishes == 0 {
            self.catches += 1;
            return if self.lives_left() == 0 { Verdict::Lost } else { Verdict::Caught };
        }
        let score = attempt.score(PlayerId(0));
        self.total = self.total.saturating_add(score);
        if self.level_number() >= self.course.level_count() {
            return Verdict::Won { score };
        }
        self.level += 1;
        self.catches = 0;
        Verdict::Cleared { score }
    }
}
