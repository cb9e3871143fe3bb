//! What a room plays when nobody directs it: the teacher's script, level after level.

use std::sync::Arc;

use escape_game::Level;

use super::fixture::{Fixture, Origin, Progress};
use super::policy::Policy;

pub(super) struct Programme {
    progress: Progress,
    /// A board to try before the script goes on.
    try_out: Option<Arc<Level>>,
}

impl Programme {
    pub(super) fn new(progress: Progress, policy: &Policy) -> Self {
        let mut programme = Self { progress, try_out: None };
        programme.follow(policy);
        programme
    }

    pub(super) fn progress(&self) -> Progress {
        self.progress
    }

    pub(super) fn go_to(&mut self, progress: Progress, policy: &Policy) {
        self.progress = progress;
        self.follow(policy);
    }

    /// Starts again from the first level, or the first seed, if the teacher has picked another.
    pub(super) fn follow(&mut self, policy: &Policy) {
        let progress = &mut self.progress;
        if progress.course_serial != policy.course_serial {
            progress.course_serial = policy.course_serial;
            progress.level = 0;
        }
        if progress.seed_serial != policy.seed_serial {
            progress.seed_serial = policy.seed_serial;
            progress.races = 0;
        }
    }

    pub(super) fn set_try_out(&mut self, level: Option<Arc<Level>>) {
        self.try_out = level;
    }

    pub(super) fn next_level<'a>(&'a self, policy: &'a Policy) -> &'a Level {
        self.try_out.as_deref().unwrap_or(policy.setup.course.level(self.progress.level))
    }

    /// Names the cup that `level` is part of.
    fn cup_of(level: usize, policy: &Policy) -> Option<Arc<str>> {
        let course = &policy.setup.course;
        let repeat = level / course.level_count();
        course.is_cup().then(|| format!("{}/{repeat}", policy.course_serial).into())
    }

    pub(super) fn cup(&self, policy: &Policy) -> Option<Arc<str>> {
        Self::cup_of(self.progress.level, policy)
    }

    pub(super) fn next_fixture(&self, policy: &Policy) -> Fixture {
        let seed = policy.setup.seed.wrapping_add(self.progress.races);
        if let Some(level) = &self.try_out {
            let fixture = Fixture::of_level(level, seed, "Try-out");
            return Fixture { origin: Origin::TryOut(level.clone()), ..fixture };
        }
        let course = &policy.setup.course;
        let count = course.level_count();
        let level = self.progress.level;
        let caption = match count {
            1 => format!("Race {}", self.progress.played + 1),
            _ if course.is_cup() => format!("Cup {}/{count}", level % count + 1),
            _ => format!("Level {}/{count}", level % count + 1),
        };
        let origin = Origin::Programme {
            next: Progress {
                level: level + 1,
                races: self.progress.races + 1,
                played: self.progress.played + 1,
                ..self.progress
            },
            cup: Self::cup_of(level, policy),
            ends_cup: course.is_cup() && (level + 1).is_multiple_of(count),
        };
        Fixture { origin, ..Fixture::of_level(course.level(level), seed, &caption) }
    }

    /// Moves on past a match that has been played to its end.
    pub(super) fn pass(&mut self, fixture: &Fixture, policy: &Policy) {
        match &fixture.origin {
            Origin::Programme { next, .. } => self.go_to(*next, policy),
            Origin::TryOut(tried) => _ = self.try_out.take_if(|level| Arc::ptr_eq(level, tried)),
            Origin::Director | Origin::Heat { .. } => {}
        }
    }
}
