//! Totals and standings over races. Every screen, `status` and `escape results` gets them here.

use std::cmp::Reverse;
use std::iter::Sum;

use escape_protocol::{Name, PlayerKind, SeatId, Table, TableLine, TieBreaker};
use serde::{Deserialize, Serialize};

/// What some races came to for one student. Summing gives the total of them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Total {
    /// On one scale in every mode, so standings go by these.
    pub place_points: i64,
    /// On each mode's own scale.
    pub score: i64,
    pub races: i64,
    /// Races won, alone, in a draw or with a team.
    pub wins: i64,
    /// In a rally, laps.
    pub finishes: i64,
    pub caught: i64,
}

impl Sum for Total {
    fn sum<I: Iterator<Item = Self>>(totals: I) -> Self {
        totals.fold(Self::default(), |sum, more| Self {
            place_points: sum.place_points + more.place_points,
            score: sum.score + more.score,
            races: sum.races + more.races,
            wins: sum.wins + more.wins,
            finishes: sum.finishes + more.finishes,
            caught: sum.caught + more.caught,
        })
    }
}

/// What parts two students with the same place points.
#[derive(Clone, Copy)]
pub enum TieBreak {
    /// Nothing: they share the place.
    None,
    WinsThenLaps,
}

impl TieBreak {
    /// As a class is told it.
    pub fn words(self) -> &'static str {
        match self {
            Self::None => "",
            Self::WinsThenLaps => "Ties go to more wins, then more laps.",
        }
    }

    fn merit(self, total: &Total) -> [i64; 3] {
        match self {
            Self::None => [total.place_points, 0, 0],
            Self::WinsThenLaps => [total.place_points, total.wins, total.finishes],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranked<Who> {
    pub who: Who,
    /// From 1, and shared on a tie.
    pub place: u32,
    pub total: Total,
}

impl<Who> Ranked<Who> {
    pub fn line(&self, seat: SeatId, name: Name, kind: PlayerKind) -> TableLine {
        TableLine {
            seat,
            name,
            kind,
            place: self.place.try_into().unwrap_or(u16::MAX),
            place_points: self.total.place_points,
            score: self.total.score,
            races: self.total.races.try_into().unwrap_or(u32::MAX),
            // The rules have said who won a single race. Over several, the leader has.
            won: self.place == 1
                && if self.total.races == 1 {
                    self.total.wins > 0
                } else {
                    self.total.place_points > 0
                },
        }
    }
}

/// Gives each line of `table` its wins and laps, so that a class can see why a tie went as it did.
pub fn show_tie_breakers(table: &mut Table, ranking: &[Ranked<SeatId>]) {
    let tie_breaker = |line: &TableLine| {
        let ranked = ranking.iter().find(|ranked| ranked.who == line.seat);
        let total = ranked.map(|ranked| ranked.total).unwrap_or_default();
        TieBreaker { wins: total.wins as u32, laps: total.finishes as u32 }
    };
    table.tie_breakers = table.lines.iter().map(tie_breaker).collect();
}

/// Best first. Those who share a place stay in the order in which they were given.
pub fn rank<Who>(
    totals: impl IntoIterator<Item = (Who, Total)>,
    tie_break: TieBreak,
) -> Vec<Ranked<Who>> {
    let mut totals: Vec<_> = totals.into_iter().collect();
    totals.sort_by_key(|(_, total)| Reverse(tie_break.merit(total)));
    let mut ranking: Vec<Ranked<Who>> = Vec::with_capacity(totals.len());
    for (who, total) in totals {
        let is_level =
            |above: &&Ranked<Who>| tie_break.merit(&above.total) == tie_break.merit(&total);
        let shared = ranking.last().filter(is_level).map(|above| above.place);
        let place = shared.unwrap_or(ranking.len() as u32 + 1);
        ranking.push(Ranked { who, place, total });
    }
    ranking
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_shares_a_place_unless_the_stated_tie_break_parts_it() {
        let total = |place_points, wins| Total { place_points, wins, ..Total::default() };
        let totals =
            [('a', total(0, 0)), ('b', total(90, 0)), ('c', total(90, 1)), ('d', total(0, 0))];
        let places = |tie_break| -> Vec<_> {
            rank(totals, tie_break).into_iter().map(|line| (line.place, line.who)).collect()
        };
        assert_eq!(places(TieBreak::None), [(1, 'b'), (1, 'c'), (3, 'a'), (3, 'd')]);
        assert_eq!(places(TieBreak::WinsThenLaps), [(1, 'c'), (2, 'b'), (3, 'a'), (3, 'd')]);
    }
}
