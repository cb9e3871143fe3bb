//! Scores and places.

use crate::{Match, PlayerId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub score: i64,
    /// From 1. Equal scores share a place.
    pub place: usize,
}

/// The place that `score` takes among `scores`.
pub(crate) fn place_of(score: i64, scores: impl IntoIterator<Item = i64>) -> usize {
    1 + scores.into_iter().filter(|&other| other > score).count()
}

impl Match {
    pub fn score(&self, id: PlayerId) -> i64 {
        let player = self.player(id);
        if player.forfeited { 0 } else { (self.rules().score)(self, player) }
    }

    pub fn standing(&self, id: PlayerId) -> Standing {
        let ahead = self.ids().filter(|&other| self.merit(other) > self.merit(id)).count();
        Standing { score: self.score(id), place: ahead + 1 }
    }

    /// Very late finishes all score 1 in a race, but the earlier one still places higher.
    fn merit(&self, id: PlayerId) -> (i64, i64) {
        let finish = self.player(id).tally.first_finish.filter(|_| !self.rules().finishers_return);
        (self.score(id), finish.map_or(i64::MIN, |round| -i64::from(round.0)))
    }

    /// A score for each team; empty without teams.
    pub fn team_scores(&self) -> Vec<i64> {
        let scores_of = |team| -> Vec<i64> {
            let members = self.ids().filter(|&id| self.player(id).entrant.team == Some(team));
            members.map(|id| self.score(id)).collect()
        };
        let teams: Vec<_> = (0..self.settings().teams).map(scores_of).collect();
        let largest = teams.iter().map(Vec::len).max().unwrap_or(0);
        teams.iter().map(|scores| (self.rules().team_score)(scores, largest)).collect()
    }

    /// Who is in front, and whether that is a draw between several players or teams. Nobody is
    /// in front in practice, or before anyone has scored.
    pub fn winners(&self) -> (Vec<PlayerId>, bool) {
        if self.settings().practice {
            return (Vec::new(), false);
        }
        let teams = self.team_scores();
        let leads = |score| score > 0 && place_of(score, teams.iter().copied()) == 1;
        let wins = |&id: &PlayerId| match self.player(id).entrant.team {
            Some(team) => leads(teams[usize::from(team)]),
            None => self.score(id) > 0 && self.standing(id).place == 1,
        };
        let winners: Vec<_> = self.ids().filter(wins).collect();
        let leading_teams = teams.iter().filter(|&&score| leads(score)).count();
        let draw = if teams.is_empty() { winners.len() > 1 } else { leading_teams > 1 };
        (winners, draw)
    }
}
