//! How far each student has come with the exercises.

use std::collections::{BTreeMap, BTreeSet};

use escape_exercises::Syllabus;
use escape_store::{Attempt, Gradebook, MemberId};

use crate::records::Records;
use crate::tables::Sheet;

/// After failing one exercise for this many seconds, a student needs the teacher.
const STUCK: i64 = 10 * 60;
/// Someone who has run nothing for this long has gone.
const GONE: i64 = 30 * 60;

/// Students against exercises.
pub struct Progress {
    pub syllabus: Syllabus,
    pub lines: Vec<ProgressLine>,
}

pub struct ProgressLine {
    /// On screen.
    pub name: String,
    /// By the exercise's name.
    pub efforts: BTreeMap<String, Effort>,
    /// The exercise that they are stuck on, and for how many minutes.
    pub stuck: Option<(String, i64)>,
}

/// One student's work on one exercise, over all their lessons.
pub struct Effort {
    pub latest: Attempt,
    pub runs: u32,
    pub has_passed: bool,
}

impl Records {
    /// Leaves out the passes of exercises that are no longer there.
    pub(crate) fn keep_to_syllabus(&self, mut book: Gradebook) -> Gradebook {
        let syllabus = self.syllabus();
        for fault in &syllabus.faults {
            self.warn(format!("an exercise is left out, and its passes with it: {fault}"));
        }
        for passed in book.lines.iter_mut().filter_map(|line| line.exercises.as_mut()) {
            passed.retain(|name| syllabus.find(name).is_some());
        }
        book
    }

    /// Of a roster's students, or else of the latest lesson without one in which any was run. `now`
    /// is a timestamp.
    pub fn progress(&self, roster: Option<&str>, now: i64) -> anyhow::Result<Progress> {
        let syllabus = self.syllabus();
        let mut attempts = self.store.attempts()?;
        attempts.retain(|attempt| syllabus.find(&attempt.exercise).is_some());
        let line = |name: &str, is_theirs: &dyn Fn(&Attempt) -> bool| {
            ProgressLine::new(name, attempts.iter().filter(|it| is_theirs(it)), now)
        };
        let lines = if let Some(roster) = roster {
            let of = |id: MemberId| move |attempt: &Attempt| attempt.student == Some(id);
            self.store
                .roster(roster)?
                .members
                .iter()
                .map(|it| line(&it.screen_name, &of(it.id)))
                .collect()
        } else {
            // Without a roster a name means nothing from one lesson to the next.
            let lessons = if attempts.is_empty() { Vec::new() } else { self.store.lessons()? };
            let is_open_to_all =
                |id: &i64| lessons.iter().any(|it| it.id == *id && it.roster.is_none());
            let lesson = attempts.iter().rev().filter_map(|it| it.lesson).find(is_open_to_all);
            let here = attempts.iter().filter(|it| lesson.is_some() && it.lesson == lesson);
            let seats: BTreeSet<_> =
                here.map(|it| (it.name.to_lowercase(), &it.name, it.seat)).collect();
            seats
                .into_iter()
                .map(|(_, name, seat)| line(name, &|it| (it.lesson, it.seat) == (lesson, seat)))
                .collect()
        };
        Ok(Progress { syllabus, lines })
    }
}

impl ProgressLine {
    /// `attempts` are oldest first.
    fn new<'a>(name: &str, attempts: impl Iterator<Item = &'a Attempt>, now: i64) -> Self {
        let mut efforts = BTreeMap::<String, Effort>::new();
        for attempt in attempts {
            let (runs, had_passed) =
                efforts.get(&attempt.exercise).map_or((0, false), |it| (it.runs, it.has_passed));
            let effort = Effort {
                latest: attempt.clone(),
                runs: runs + attempt.runs,
                has_passed: had_passed || attempt.has_passed,
            };
            efforts.insert(attempt.exercise.clone(), effort);
        }
        let current = efforts
            .values()
            .max_by_key(|effort| effort.latest.id)
            .filter(|effort| !effort.has_passed);
        let stuck = current
            .map(|effort| &effort.latest)
            .filter(|it| now - it.first_run >= STUCK && now - it.last_run < GONE);
        let stuck = stuck.map(|attempt| (attempt.exercise.clone(), (now - attempt.first_run) / 60));
        Self { name: name.into(), efforts, stuck }
    }

    pub fn passed(&self) -> usize {
        self.efforts.values().filter(|effort| effort.has_passed).count()
    }
}

impl Progress {
    /// For a terminal: a column for each lesson, with `+` for a pass, `x` for a failure and `.`
    /// for an exercise that is untried.
    pub fn sheet(&self) -> Sheet {
        let lessons = || self.syllabus.exercises.chunk_by(|one, other| one.lesson == other.lesson);
        let row = |line: &ProgressLine| {
            let sign = |name: &str| {
                line.efforts.get(name).map_or('.', |it| if it.has_passed { '+' } else { 'x' })
            };
            let signs = lessons().map(|lesson| lesson.iter().map(|it| sign(&it.name)).collect());
            let stuck =
                line.stuck.as_ref().map(|(exercise, minutes)| format!("{exercise}, {minutes} min"));
            [line.name.clone()]
                .into_iter()
                .chain(signs)
                .chain([stuck.unwrap_or_default(), line.passed().to_string()])
                .collect()
        };
        let numbers = lessons().map(|lesson| lesson[0].lesson.to_string());
        let headings: Vec<_> = ["name".into()]
            .into_iter()
            .chain(numbers)
            .chain(["stuck on".into(), "passed".into()])
            .collect();
        Sheet {
            text_columns: headings.len() - 1,
            headings,
            rows: self.lines.iter().map(row).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times are in minutes.
    fn attempt(id: i64, exercise: &str, [first, last]: [i64; 2], has_passed: bool) -> Attempt {
        let (name, exercise) = (String::new(), exercise.into());
        Attempt {
            id,
            student: None,
            lesson: None,
            seat: 1,
            name,
            exercise,
            runs: 2,
            first_run: 60 * first,
            last_run: 60 * last,
            has_passed,
        }
    }

    #[test]
    fn a_student_is_stuck_on_the_exercise_that_they_have_been_failing_for_ten_minutes() {
        let stuck = |attempts: &[Attempt], minute: i64| {
            ProgressLine::new("", attempts.iter(), 60 * minute).stuck
        };
        let failing = attempt(2, "ripples", [100, 105], false);
        let alone = std::slice::from_ref(&failing);
        assert_eq!(
            [109, 110, 135].map(|minute| stuck(alone, minute)),
            [None, Some(("ripples".into(), 10)), None]
        );

        let moved_on = [failing.clone(), attempt(3, "portals", [106, 106], false)];
        let passed_last_week = [attempt(1, "ripples", [0, 0], true), failing.clone()];
        let failed_last_week = [attempt(1, "ripples", [0, 0], false), failing];
        assert_eq!(
            [&moved_on, &passed_last_week].map(|attempts| stuck(attempts, 112)),
            [None, None]
        );
        assert_eq!(stuck(&failed_last_week, 112), Some(("ripples".into(), 12)));
    }
}
