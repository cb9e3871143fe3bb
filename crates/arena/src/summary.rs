//! Many games, summed up.

use std::collections::BTreeMap;

use escape_game::{Match, Placing, PlayerId, Pos, TeamPlacing};

/// An interval from fewer degrees of freedom would be too wide to say anything.
const MIN_FREEDOM: usize = 4;
/// A difference is called real if luck alone would give it less often than this.
const SIGNIFICANCE: f64 = 0.05;

/// One player, or one team, over all games.
#[derive(Clone, Debug, Default)]
pub struct SummaryLine {
    /// The player's name, or that of the team's first member.
    pub name: String,
    /// Games won outright.
    pub wins: u64,
    /// Games whose first place they shared.
    pub draws: u64,
    /// Catches in all games.
    pub caught: u64,
    finishes: f64,
    /// Kept apart by level, since what a level is worth says nothing of how well anyone played.
    scores: BTreeMap<LevelKey, Scores>,
    /// For each row, the games in which this one placed better.
    ahead_of: Vec<u64>,
}

/// Tells the levels of a script apart: their points, and a drawn board's route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct LevelKey {
    points: u32,
    route: Option<(Pos, u32)>,
}

impl LevelKey {
    fn of(game: &Match) -> Self {
        let route = (game.board().goal(), game.lap_length());
        Self {
            points: game.rules().points,
            route: game.rules().generated.is_none().then_some(route),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Scores {
    count: usize,
    sum: f64,
    sum_of_squares: f64,
}

impl SummaryLine {
    fn games(&self) -> usize {
        self.scores.values().map(|scores| scores.count).sum()
    }

    fn add_score(&mut self, level: LevelKey, score: f64) {
        let scores = self.scores.entry(level).or_default();
        scores.count += 1;
        scores.sum += score;
        scores.sum_of_squares += score * score;
    }

    /// From 0 to 1.
    pub fn finish_rate(&self) -> f64 {
        self.finishes / self.games() as f64
    }

    /// Over all games.
    pub fn mean_score(&self) -> f64 {
        self.scores.values().map(|scores| scores.sum).sum::<f64>() / self.games() as f64
    }

    /// Half the width of the mean's 95% confidence interval; `None` with too few games. Only the
    /// spread within a level counts, since other seeds would play the same levels.
    pub fn margin(&self) -> Option<f64> {
        let freedom = self.games() - self.scores.len();
        let spread = |it: &Scores| (it.sum_of_squares - it.sum * it.sum / it.count as f64).max(0.0);
        let variance = self.scores.values().map(spread).sum::<f64>() / freedom as f64;
        let error = (variance / self.games() as f64).sqrt();
        (freedom >= MIN_FREEDOM).then(|| student_t(freedom as f64) * error)
    }
}

/// Half the width of the 95% confidence interval of the mean of `values`; `None` with too few.
pub fn margin_of(values: &[f64]) -> Option<f64> {
    let mut line = SummaryLine::default();
    for &value in values {
        line.add_score(LevelKey { points: 0, route: None }, value);
    }
    line.margin()
}

/// The 97.5th percentile of Student's t, as a series in 1/freedom.
fn student_t(freedom: f64) -> f64 {
    1.96 + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3)
}

/// Every player, or every team, over all games.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// In the order of the players' ids, or of the teams.
    pub rows: Vec<SummaryLine>,
}

/// A player or a team in one game.
struct Side {
    members: Vec<PlayerId>,
    score: i64,
    place: usize,
    won: bool,
}

impl Summary {
    /// Counts a game, with a row for each player.
    pub fn add(&mut self, game: &Match) {
        let side =
            |(id, Placing { score, place, won, .. })| Side { members: vec![id], score, place, won };
        self.add_sides(game, &game.ids().zip(game.placings()).map(side).collect::<Vec<_>>());
    }

    /// Counts a game, with a row for each team.
    pub fn add_teams(&mut self, game: &Match) {
        let side = |(team, TeamPlacing { score, place, won })| Side {
            members: game.ids().filter(|&id| game.player(id).entrant.team == Some(team)).collect(),
            score,
            place,
            won,
        };
        self.add_sides(game, &(0..).zip(game.team_placings()).map(side).collect::<Vec<_>>());
    }

    fn add_sides(&mut self, game: &Match, sides: &[Side]) {
        self.rows.resize_with(sides.len(), SummaryLine::default);
        let is_draw = game.is_draw();
        for (side, row) in sides.iter().zip(&mut self.rows) {
            for &id in side.members.iter().rev() {
                let player = game.player(id);
                row.name.clone_from(&player.entrant.name);
                row.caught += u64::from(player.tally.caught);
                row.finishes += f64::from(player.tally.finishes.min(1)) / side.members.len() as f64;
            }
            row.wins += u64::from(side.won && !is_draw);
            row.draws += u64::from(side.won && is_draw);
            row.add_score(LevelKey::of(game), side.score as f64);
            row.ahead_of.resize(sides.len(), 0);
            for (count, other) in row.ahead_of.iter_mut().zip(sides) {
                *count += u64::from(side.place < other.place);
            }
        }
    }

    /// How two rows did against each other, game by game.
    pub fn compare(&self, one: usize, other: usize) -> Option<Comparison> {
        Some(Comparison {
            ahead: *self.rows.get(one)?.ahead_of.get(other)?,
            behind: *self.rows.get(other)?.ahead_of.get(one)?,
        })
    }
}

/// Two players in the same games, where both met the same boards and hunters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The games in which the first placed better.
    pub ahead: u64,
    /// The games in which the second did.
    pub behind: u64,
}

impl Comparison {
    /// Whether two equal players would be this far apart less than one time in twenty.
    pub fn is_real(self) -> bool {
        self.chance_of_luck() < SIGNIFICANCE
    }

    /// The two-sided sign test, in logarithms so that many games do not overflow it.
    fn chance_of_luck(self) -> f64 {
        let games = self.ahead + self.behind;
        let mut log_chance = -(games as f64) * std::f64::consts::LN_2;
        let mut tail = 0.0;
        for wins in 0..=self.ahead.min(self.behind) {
            tail += log_chance.exp();
            log_chance += ((games - wins) as f64 / (wins + 1) as f64).ln();
        }
        (2.0 * tail).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(scores: impl IntoIterator<Item = (u32, u32)>) -> SummaryLine {
        let mut row = SummaryLine::default();
        for (points, score) in scores {
            row.add_score(LevelKey { points, route: None }, (points + score).into());
        }
        row
    }

    #[test]
    fn the_margin_is_the_t_interval() {
        // Scores of 1 to 10: mean 5.5, standard error 0.9574, t(9) = 2.262.
        let margin = row((1..=10).map(|score| (0, score))).margin().unwrap();
        assert!((margin - 2.166).abs() < 0.001);
        assert_eq!(row([(0, 1), (0, 2)]).margin(), None);
    }

    #[test]
    fn the_levels_points_do_not_widen_the_margin() {
        let margin = |step: u32| row((0..45).map(|game| (game % 9 * step, game / 9))).margin();
        assert!((margin(1).unwrap() - margin(500).unwrap()).abs() < 1e-6);
    }

    #[test]
    fn a_difference_is_real_by_the_sign_test() {
        // From a table of the binomial distribution.
        let chance = Comparison { ahead: 15, behind: 5 }.chance_of_luck();
        assert!((chance - 0.0414).abs() < 0.0001);
        let is_real = |(ahead, behind)| Comparison { ahead, behind }.is_real();
        assert_eq!([(0, 0), (5, 0), (14, 6), (5050, 4950)].map(is_real), [false; 4]);
        assert_eq!([(0, 6), (5200, 4800)].map(is_real), [true; 2]);
    }
}
