//! A roster's league. Students' screens, the projector and the gradebook all get it here.

use std::cmp::Reverse;

use crate::history::Attendees;
use crate::members::{MemberId, Roster};
use crate::totals::{Ranked, TieBreak, Total, rank};

/// The last place that the whole class may see.
const TOP_PLACES: usize = 5;
/// However many are tied.
const TOP_LINES: usize = 8;

#[derive(Default)]
pub struct League {
    /// How many classes there have been.
    pub classes: usize,
    /// How many of each student's count.
    pub counted: usize,
    /// Those who have raced, best first, each over their best classes.
    pub ranking: Vec<Ranked<MemberId>>,
    pub most_improved: Option<MemberId>,
}

impl League {
    /// `classes` are oldest first.
    pub fn new(roster: &Roster, classes: &[&Attendees]) -> Self {
        let members: Vec<_> = roster.members.iter().map(|member| member.id).collect();
        Self::among(&members, roster.best, classes)
    }

    fn among(members: &[MemberId], best: Option<u32>, classes: &[&Attendees]) -> Self {
        let two_in_three = classes.len() - classes.len() / 3;
        let counted = best.map_or(two_in_three, |best| classes.len().min(best as usize));
        let over_best = |&member: &MemberId| {
            let mut totals: Vec<_> = totals_of(member, classes).collect();
            totals.sort_by_key(|total| Reverse((total.place_points, total.races)));
            (member, totals.into_iter().take(counted).sum::<Total>())
        };
        let totals = members.iter().map(over_best).filter(|(_, total)| total.races > 0);
        Self {
            classes: classes.len(),
            counted,
            ranking: rank(totals, TieBreak::None),
            most_improved: most_improved(members, classes),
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

fn totals_of(member: MemberId, classes: &[&Attendees]) -> impl Iterator<Item = Total> {
    classes.iter().filter_map(move |class| class.get(&member).copied())
}

/// Whose place points for a race rose most, from their earlier classes to the latest.
fn most_improved(members: &[MemberId], classes: &[&Attendees]) -> Option<MemberId> {
    let (latest, earlier) = classes.split_last()?;
    let tenths_a_race = |total: Total| (total.place_points * 10).checked_div(total.races);
    let gain = |&member: &MemberId| {
        let before = tenths_a_race(totals_of(member, earlier).sum())?;
        Some((tenths_a_race(*latest.get(&member)?)? - before, Reverse(member)))
    };
    let (gain, Reverse(member)) = members.iter().filter_map(gain).max()?;
    (gain > 0).then_some(member)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each class is a race, with the place points of members 0, 1, 2 and so on; -1 is absent.
    fn league(best: Option<u32>, classes: &[&[i64]]) -> League {
        let attendees = |points: &&[i64]| -> Attendees {
            let present = (0..).zip(*points).filter(|(_, points)| **points >= 0);
            let total = |place_points| Total { place_points, races: 1, ..Total::default() };
            present.map(|(id, &points)| (MemberId(id), total(points))).collect()
        };
        let members: Vec<_> = (0..classes[0].len() as i64).map(MemberId).collect();
        let classes: Vec<_> = classes.iter().map(attendees).collect();
        League::among(&members, best, &classes.iter().collect::<Vec<_>>())
    }

    fn points(league: &League) -> Vec<(i64, i64)> {
        league.ranking.iter().map(|line| (line.who.0, line.total.place_points)).collect()
    }

    #[test]
    fn an_absence_is_forgiven_by_counting_the_best_classes() {
        let term: [&[i64]; 3] = [&[100, 70, 10, -1], &[-1, 70, 10, -1], &[100, 70, 40, -1]];
        assert_eq!(points(&league(None, &term)), [(0, 200), (1, 140), (2, 50)]);
        assert_eq!(points(&league(Some(9), &term)), [(1, 210), (0, 200), (2, 60)]);
        assert_eq!(league(None, &term).most_improved, Some(MemberId(2)));
        assert_eq!(league(None, &term[..2]).most_improved, None);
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
