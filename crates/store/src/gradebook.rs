//! A roster's whole term, for its teacher.

use crate::history::PastClass;
use crate::league::League;
use crate::members::{Member, Roster};
use crate::query::Class;
use crate::totals::Total;

/// Every student against every class.
#[derive(Clone, Debug)]
pub struct Gradebook {
    /// Those of the roster in which a race counts, oldest first.
    pub classes: Vec<Class>,
    /// How many of each student's classes the league counts.
    pub counted: usize,
    /// One for each student, in the roster's order.
    pub lines: Vec<GradebookLine>,
}

/// One student's term.
#[derive(Clone, Debug)]
pub struct GradebookLine {
    pub member: Member,
    /// For each class, `None` if they were absent.
    pub classes: Vec<Option<Total>>,
    /// Over all their classes.
    pub total: Total,
    /// The place points of their best classes.
    pub league_points: i64,
    /// From 1 and shared on a tie, once they have raced.
    pub league_place: Option<u32>,
    /// As the projector says.
    pub is_most_improved: bool,
}

impl Gradebook {
    pub(crate) fn new(roster: Roster, past: &[PastClass]) -> Self {
        let attendees: Vec<_> = past.iter().map(|class| &class.attendees).collect();
        let league = League::new(&roster, &attendees);
        let line = |member: Member| {
            let classes: Vec<_> = attendees.iter().map(|it| it.get(&member.id).copied()).collect();
            let standing = league.line(member.id);
            GradebookLine {
                total: classes.iter().flatten().copied().sum(),
                league_points: standing.map_or(0, |line| line.total.place_points),
                league_place: standing.map(|line| line.place),
                is_most_improved: league.most_improved == Some(member.id),
                classes,
                member,
            }
        };
        Self {
            classes: past.iter().map(|past| past.class.clone()).collect(),
            counted: league.counted,
            lines: roster.members.into_iter().map(line).collect(),
        }
    }
}
