//! A roster's league. Students' screens, the projector and the gradebook all get it here.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::history::{History, Part};
use crate::members::{MemberId, Roster};
use crate::totals::{Ranked, TieBreak, Total, rank};

/// The last place that the whole class may see.
const TOP_PLACES: usize = 5;
/// However many are tied.
const TOP_LINES: usize = 8;

type Parts = BTreeMap<MemberId, Part>;

#[derive(Default)]
pub struct League {
    /// How many of the roster's lessons have a race that counts.
    pub lessons: usize,
    /// How many of each student's count.
    pub counted: usize,
    /// Those who have raced, best first. The place points of each are their league points.
    pub ranking: Vec<Ranked<MemberId>>,
    pub most_improved: Option<MemberId>,
}

impl League {
    pub fn new(roster: &Roster, history: &History) -> Self {
        let members: Vec<_> = roster.members.iter().map(|member| member.id).collect();
        let raced = || history.lessons.iter().filter(|it| it.lesson.races > 0);
        let own = raced().filter(|it| it.lesson.roster.as_ref() == Some(&roster.name));
        let own: Vec<_> = own.map(|it| &it.parts).collect();
        Self::among(&members, roster.best, &own, &raced().map(|it| &it.parts).collect::<Vec<_>>())
    }

    /// `all` holds the roster's `own` lessons, and those that its students had elsewhere.
    fn among(members: &[MemberId], best: Option<u32>, own: &[&Parts], all: &[&Parts]) -> Self {
        let two_in_three = own.len() - own.len() / 3;
        let counted = best.map_or(two_in_three, |best| own.len().min(best as usize));
        let over_best = |&member: &MemberId| {
            let parts = || all.iter().filter_map(|parts| parts.get(&member).copied());
            let mut points: Vec<_> = parts().filter_map(Part::league_points).collect();
            // An excused absence neither helps nor hurts.
            let usual = mean(&points)?;
            points.extend(parts().filter(|&part| part == Part::Excused).map(|_| usual));
            points.sort_by_key(|&points| Reverse(points));
            let place_points = points.iter().take(counted).sum();
            Some((member, Total { place_points, ..parts().filter_map(Part::total).sum() }))
        };
        let totals = members.iter().filter_map(over_best).filter(|_| counted > 0);
        Self {
            lessons: own.len(),
            counted,
            ranking: rank(totals, TieBreak::None),
            most_improved: most_improved(members, own),
        }
    }

    pub fn line(&self, member: MemberId) -> Option<&Ranked<MemberId>> {
        self.ranking.iter().find(|line| line.who == member)
    }

    /// Never more than the upper half, or the rest could be told by who is left out.
    pub fn top(&self) -> impl Iterator<Item = &Ranked<MemberId>> {
        let last_place = self.ranking.last().map_or(0, |line| line.place);
        let lowest_shown = TOP_PLACES.min(self.ranking.len() / 2);
        let is_shown = move |line: &&Ranked<MemberId>| {
            line.place as usize <= lowest_shown && line.place < last_place
        };
        self.ranking.iter().take_while(is_shown).take(TOP_LINES)
    }
}

fn mean(points: &[i64]) -> Option<i64> {
    let count = points.len() as i64;
    (2 * points.iter().sum::<i64>() + count).checked_div(2 * count)
}

/// Whose league points rose most, from their earlier lessons to the latest.
fn most_improved(members: &[MemberId], lessons: &[&Parts]) -> Option<MemberId> {
    let (latest, earlier) = lessons.split_last()?;
    let gain = |&member: &MemberId| {
        let points = |parts: &&Parts| parts.get(&member)?.league_points();
        let before = mean(&earlier.iter().filter_map(points).collect::<Vec<_>>())?;
        Some((points(latest)? - before, Reverse(member)))
    };
    let (gain, Reverse(member)) = members.iter().filter_map(gain).max()?;
    (gain > 0).then_some(member)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ABSENT: i64 = -1;
    const EXCUSED: i64 = -2;

    /// Each lesson has the league points of members 0, 1, 2 and so on.
    fn league(best: Option<u32>, lessons: &[&[i64]]) -> League {
        let part = |points| match points {
            ABSENT => Part::Absent,
            EXCUSED => Part::Excused,
            _ => Part::Present { total: Total::default(), league_points: Some(points) },
        };
        let parts = |points: &&[i64]| -> Parts {
            (0..).zip(*points).map(|(id, &points)| (MemberId(id), part(points))).collect()
        };
        let members: Vec<_> = (0..lessons[0].len() as i64).map(MemberId).collect();
        let lessons: Vec<_> = lessons.iter().map(parts).collect();
        let lessons: Vec<_> = lessons.iter().collect();
        League::among(&members, best, &lessons, &lessons)
    }

    fn points(league: &League) -> Vec<(i64, i64)> {
        league.ranking.iter().map(|line| (line.who.0, line.total.place_points)).collect()
    }

    #[test]
    fn an_absence_is_forgiven_by_counting_the_best_lessons() {
        let term: [&[i64]; 3] =
            [&[100, 70, 10, ABSENT], &[ABSENT, 70, 10, ABSENT], &[100, 70, 40, ABSENT]];
        assert_eq!(points(&league(None, &term)), [(0, 200), (1, 140), (2, 50)]);
        assert_eq!(points(&league(Some(9), &term)), [(1, 210), (0, 200), (2, 60)]);
        assert_eq!(league(None, &term).most_improved, Some(MemberId(2)));
        assert_eq!(league(None, &term[..2]).most_improved, None);
    }

    #[test]
    fn an_excused_lesson_is_worth_the_students_usual_one() {
        let term: [&[i64]; 2] = [&[70, 70, EXCUSED], &[EXCUSED, ABSENT, EXCUSED]];
        assert_eq!(points(&league(None, &term)), [(0, 140), (1, 70)]);
    }

    #[test]
    fn the_top_never_holds_the_bottom() {
        let shown = |points: &[i64]| league(None, &[points]).top().count();
        assert_eq!(shown(&[100]), 0);
        assert_eq!(shown(&[55, 55, 55]), 0);
        assert_eq!(shown(&[100, 10]), 1);
        assert_eq!(shown(&[100, 10, 10, 10, 10, 10]), 1);
        assert_eq!(shown(&(0..30).collect::<Vec<_>>()), TOP_PLACES);
    }
}
