//! A roster's whole term, for its teacher.

use std::collections::{BTreeMap, BTreeSet};

use crate::history::{History, LessonResults, Part};
use crate::league::League;
use crate::lessons::Lesson;
use crate::marks::Marks;
use crate::members::{Member, MemberId, Roster};
use crate::totals::Total;

/// Every student against every lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gradebook {
    /// Those that the roster has held, in the order of their numbers.
    pub lessons: Vec<Lesson>,
    /// How many of those have a race that counts.
    pub raced: usize,
    /// How many of each student's lessons the league counts.
    pub counted: usize,
    /// One for each student, in the roster's order.
    pub lines: Vec<GradebookLine>,
    /// For each assignment, oldest first.
    pub homework: Vec<Marks>,
}

/// One student's term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GradebookLine {
    pub member: Member,
    /// For each lesson. `None` if they were not on the roster then.
    pub lessons: Vec<Option<Part>>,
    /// In the lessons that they had on other rosters.
    pub elsewhere: Vec<Part>,
    /// Their place, shared on a tie, and their points, once they have raced.
    pub league: Option<(u32, i64)>,
    /// As the projector says.
    pub is_most_improved: bool,
    /// The names of those that they have passed. `None` if they never ran one.
    pub exercises: Option<BTreeSet<String>>,
}

impl Gradebook {
    pub(crate) fn new(
        roster: Roster,
        history: &History,
        homework: Vec<Marks>,
        passed: &BTreeMap<MemberId, BTreeSet<String>>,
    ) -> Self {
        let league = League::new(&roster, history);
        let is_own = |it: &&LessonResults| it.lesson.roster.as_ref() == Some(&roster.name);
        let (mut own, others): (Vec<_>, Vec<_>) = history.lessons.iter().partition(is_own);
        own.sort_by_key(|it| it.lesson.number);
        let line = |member: Member| {
            let part = |it: &&LessonResults| it.parts.get(&member.id).copied();
            GradebookLine {
                lessons: own.iter().map(part).collect(),
                elsewhere: others.iter().filter_map(part).collect(),
                league: league.line(member.id).map(|line| (line.place, line.total.place_points)),
                is_most_improved: league.most_improved == Some(member.id),
                exercises: passed.get(&member.id).cloned(),
                member,
            }
        };
        Self {
            lessons: own.iter().map(|it| it.lesson.clone()).collect(),
            raced: league.lessons,
            counted: league.counted,
            lines: roster.members.into_iter().map(line).collect(),
            homework,
        }
    }

    /// A student's league points, as a percentage of the most that could be had.
    pub fn league_percent(&self, line: &GradebookLine) -> Option<i64> {
        percent(line.league?.1, 100 * self.counted as i64)
    }
}

impl GradebookLine {
    pub fn exercises_passed(&self) -> Option<i64> {
        Some(self.exercises.as_ref()?.len() as i64)
    }

    /// The exercises that they have passed, as a percentage of all `count`.
    pub fn exercises_percent(&self, count: usize) -> Option<i64> {
        percent(self.exercises_passed()?, count as i64)
    }

    fn parts(&self) -> impl Iterator<Item = Part> {
        self.lessons.iter().flatten().chain(&self.elsewhere).copied()
    }

    /// Over all their lessons. `None` if they never came.
    pub fn total(&self) -> Option<Total> {
        (self.attended() > 0).then(|| self.parts().filter_map(Part::total).sum())
    }

    pub fn attended(&self) -> i64 {
        self.parts().filter_map(Part::total).count() as i64
    }

    pub fn excused(&self) -> i64 {
        self.parts().filter(|&part| part == Part::Excused).count() as i64
    }

    /// The percentage of their lessons that they came to, the excused ones aside. `None` if they
    /// never came.
    pub fn taking_part(&self) -> Option<i64> {
        percent(self.attended(), self.parts().count() as i64 - self.excused())
            .filter(|_| self.attended() > 0)
    }
}

fn percent(part: i64, whole: i64) -> Option<i64> {
    (200 * part + whole).checked_div(2 * whole)
}
