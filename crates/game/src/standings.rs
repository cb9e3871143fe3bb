//! Scores, places and place points.

use std::cmp::Reverse;

use crate::{Match, PlayerId};

const POINTS_FOR_FIRST: u64 = 100;
const POINTS_FOR_LAST: u64 = 10;

/// A player's score, and the place that they would have if the match ended now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// As the mode counts it.
    pub score: i64,
    /// From 1. Players whom the mode cannot tell apart share a place.
    pub place: usize,
}

/// A player's line in [`Match::places`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    /// Whose line it is.
    pub player: PlayerId,
    /// From 1, and shared on a tie.
    pub place: usize,
    /// As the mode counts it.
    pub score: i64,
    /// What the place is worth across races; see [`place_points`].
    pub place_points: u32,
    /// See [`Match::steps_to_go`].
    pub steps_to_go: Option<u32>,
}

/// What a place among `field` players is worth: 100 for the first, falling evenly to 10 for the
/// last. The `tied` players who share a place also share the points of the places that they cover.
pub fn place_points(place: usize, tied: usize, field: usize) -> u32 {
    let rivals = field.saturating_sub(1) as u64;
    // In halves, since a tie counts as half a loss.
    let losses = (2 * place.saturating_sub(1) + tied.saturating_sub(1)) as u64;
    let lost = ((POINTS_FOR_FIRST - POINTS_FOR_LAST) * losses + rivals).checked_div(2 * rivals);
    POINTS_FOR_FIRST.saturating_sub(lost.unwrap_or(0)).max(POINTS_FOR_LAST) as u32
}

/// The place that `score` takes among `scores`.
pub(crate) fn place_of(score: i64, scores: impl IntoIterator<Item = i64>) -> usize {
    1 + scores.into_iter().filter(|&other| other > score).count()
}

impl Match {
    /// The player's score so far, as the mode counts it. A player who left scores 0.
    pub fn score(&self, id: PlayerId) -> i64 {
        let player = self.player(id);
        if player.forfeited { 0 } else { (self.mode().score)(self, player) }
    }

    /// What places are decided by: the score, then whatever the mode breaks ties with.
    fn merit(&self, id: PlayerId) -> (i64, i64) {
        (self.score(id), (self.mode().tie_break)(self, id))
    }

    /// Greater for a player with fewer steps to go.
    pub(crate) fn nearness(&self, id: PlayerId) -> i64 {
        self.steps_to_go(id).map_or(i64::MIN, |steps| -i64::from(steps))
    }

    /// The player's score, and the place that they would have if the match ended now.
    pub fn standing(&self, id: PlayerId) -> Standing {
        let merit = self.merit(id);
        let ahead = self.ids().filter(|&other| self.merit(other) > merit).count();
        Standing { score: self.score(id), place: ahead + 1 }
    }

    /// Every player, leader first: the running order during the match, and the result after it.
    /// While the match runs, of two who are otherwise level the one nearer the X is ahead.
    pub fn places(&self) -> Vec<Placing> {
        let nearness = |id| if self.is_over() { 0 } else { self.nearness(id) };
        let mut order: Vec<_> = self.ids().map(|id| ((self.merit(id), nearness(id)), id)).collect();
        order.sort_by_key(|&(merit, _)| Reverse(merit));

        let mut places = Vec::with_capacity(order.len());
        for level in order.chunk_by(|one, other| one.0 == other.0) {
            let place = places.len() + 1;
            let points = place_points(place, level.len(), order.len());
            places.extend(level.iter().map(|&(_, id)| Placing {
                player: id,
                place,
                score: self.score(id),
                place_points: if self.earns_place_points(id) { points } else { 0 },
                steps_to_go: self.steps_to_go(id),
            }));
        }
        places
    }

    fn earns_place_points(&self, id: PlayerId) -> bool {
        self.player(id).has_tried() && !self.rules().practice
    }

    /// The player's place points: 0 in practice, and for a player who never made a move.
    pub fn place_points(&self, id: PlayerId) -> u32 {
        let own = self.places().into_iter().find(|placing| placing.player == id);
        own.map_or(0, |placing| placing.place_points)
    }

    /// A score for each team; empty without teams.
    pub fn team_scores(&self) -> Vec<i64> {
        let scores_of = |team| -> Vec<i64> {
            let members = self.ids().filter(|&id| self.player(id).entrant.team == Some(team));
            members.map(|id| self.score(id)).collect()
        };
        let teams: Vec<_> = (0..self.rules().teams).map(scores_of).collect();
        let largest = teams.iter().map(Vec::len).max().unwrap_or(0);
        teams.iter().map(|scores| (self.mode().team_score)(scores, largest)).collect()
    }

    /// Who is in front, and whether that is a draw between several players or teams. Nobody is
    /// in front in practice, or before anyone has scored or, where distance wins, has moved.
    pub fn winners(&self) -> (Vec<PlayerId>, bool) {
        if self.rules().practice {
            return (Vec::new(), false);
        }
        let teams = self.team_scores();
        let leads = |score| score > 0 && place_of(score, teams.iter().copied()) == 1;
        let has_earned_it = |id| {
            self.score(id) > 0 || self.rules().mode.distance_wins() && self.player(id).has_tried()
        };
        let wins = |&id: &PlayerId| match self.player(id).entrant.team {
            Some(team) => leads(teams[usize::from(team)]),
            None => has_earned_it(id) && self.standing(id).place == 1,
        };
        let winners: Vec<_> = self.ids().filter(wins).collect();
        let leading_teams = teams.iter().filter(|&&score| leads(score)).count();
        let draw = if teams.is_empty() { winners.len() > 1 } else { leading_teams > 1 };
        (winners, draw)
    }
}
