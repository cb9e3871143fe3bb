//! Many games, summed up.

use escape_game::{Course, Level, Match, Strength};

use crate::Arena;

/// One player over all games.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub name: String,
    pub wins: u64,
    pub draws: u64,
    pub caught: u64,
    games: f64,
    finishes: f64,
    score: f64,
    score_squared: f64,
}

impl Row {
    /// From 0 to 1.
    pub fn finish_rate(&self) -> f64 {
        self.finishes / self.games
    }

    pub fn mean_score(&self) -> f64 {
        self.score / self.games
    }

    /// Half the width of the mean's 95% confidence interval; `None` for a single game.
    pub fn margin(&self) -> Option<f64> {
        let freedom = self.games - 1.0;
        let variance = (self.score_squared - self.score * self.mean_score()).max(0.0) / freedom;
        (freedom >= 1.0).then(|| student_t(freedom) * (variance / self.games).sqrt())
    }
}

/// The 97.5th percentile of Student's t: tabled for few games, then a series in 1/freedom.
fn student_t(freedom: f64) -> f64 {
    let series = 1.96 + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3);
    [12.706, 4.303, 3.182, 2.776].get(freedom as usize - 1).copied().unwrap_or(series)
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub rows: Vec<Row>,
}

impl Summary {
    pub fn add(&mut self, game: &Match) {
        self.rows.resize_with(game.players().len(), Row::default);
        let (winners, draw) = game.winners();
        for (id, row) in game.ids().zip(&mut self.rows) {
            let (player, score) = (game.player(id), game.score(id) as f64);
            row.name.clone_from(&player.entrant.name);
            *(if draw { &mut row.draws } else { &mut row.wins }) +=
                u64::from(winners.contains(&id));
            row.caught += u64::from(player.tally.caught);
            row.games += 1.0;
            row.finishes += f64::from(player.tally.finishes.min(1));
            row.score += score;
            row.score_squared += score * score;
        }
    }
}

/// How hard a level is for house bots.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Rating {
    /// 0 when every bot runs the shortest route unhindered, 100 when none finishes: the share of
    /// the bots' rounds that were not needed.
    pub difficulty: f64,
    pub finish_rate: f64,
    pub catches_per_player: f64,
}

impl Rating {
    const GAMES: u64 = 100;
    const BOTS: usize = 6;

    pub fn of(level: &Level, cores: usize) -> std::io::Result<Self> {
        let house = (0..Self::BOTS).map(Strength::mixed).collect();
        let silent: crate::Listener = std::sync::Arc::new(|_| ());
        let arena = Arena::new(Vec::new(), house, &silent);
        let course = Course::new(String::new(), [level.clone()]);
        let (arena, course) = arena.zip(course).ok_or(std::io::ErrorKind::InvalidInput)?;

        let (mut pace, mut finishes, mut catches) = (0.0, 0.0, 0.0);
        arena.play((&course, 0), Self::GAMES, cores, |_, game| {
            for tally in game.players().iter().map(|player| player.tally) {
                if let Some(round) = tally.first_finish {
                    pace += f64::from(game.board().shortest()) / f64::from(round.0);
                    finishes += 1.0;
                }
                catches += f64::from(tally.caught);
            }
            std::io::Result::Ok(())
        })?;
        let runs = Self::GAMES as f64 * Self::BOTS as f64;
        Ok(Self {
            difficulty: 100.0 * (1.0 - pace / runs),
            finish_rate: finishes / runs,
            catches_per_player: catches / runs,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_the_t_interval() {
        // Scores of 1 to 10: mean 5.5, standard error 0.9574, t(9) = 2.262.
        let row = Row { games: 10.0, score: 55.0, score_squared: 385.0, ..Row::default() };
        assert!((row.margin().unwrap() - 2.166).abs() < 0.001);
        assert_eq!(Row { games: 1.0, ..Row::default() }.margin(), None);
    }
}
