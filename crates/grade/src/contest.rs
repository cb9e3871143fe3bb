//! Races a field of bots against each other, and says how sure the order is.

use std::io;
use std::sync::Arc;

use escape_arena::{Arena, Comparison, Played, Timeouts, ensure_ends, margin_of};
use escape_game::{BotStrength, Course, Dice, PlayerId};
use rayon::prelude::*;
use tokio_util::sync::CancellationToken;

use crate::entrants::Entrant;
use crate::marking::TIME_PER_RACE;

/// As in a live tournament. More would make the hunters' targets mostly luck.
const HEAT_SIZE: usize = 8;

/// The races that a field is to run.
pub struct Contest<'a> {
    pub course: &'a Course,
    pub seed: u64,
    /// For each entrant.
    pub games: usize,
    /// They race in every heat, and cost nobody a point.
    pub house_bots: Vec<BotStrength>,
    pub timeouts: Timeouts,
    /// Stops the races and ends the bots' processes.
    pub cancel: CancellationToken,
}

/// How one entrant did.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// Their place in the field.
    pub entrant: usize,
    /// From 1, and shared on a tie.
    pub rank: usize,
    /// Their mean place points.
    pub mean: f64,
    /// Where the mean would probably stay over many more races.
    pub interval: (f64, f64),
    /// The best rank that they are ahead of by more than luck.
    pub is_clear_of: Option<usize>,
    /// The races that they were dropped from.
    pub failed: usize,
}

impl Contest<'_> {
    /// Best first. In game `i` the field is drawn into new heats, which all play level `i` with
    /// `seed + i`. `on_game` is called after each. Call it outside any async runtime.
    pub fn run(&self, field: &[Entrant], on_game: impl Fn() + Sync) -> io::Result<Vec<Rating>> {
        ensure_ends(self.course)?;
        let game = |game| self.play_game(field, game).inspect(|_| on_game());
        let games: Vec<_> =
            (0..self.games).into_par_iter().with_max_len(1).map(game).collect::<io::Result<_>>()?;
        let points: Vec<Vec<_>> = (0..field.len())
            .map(|entrant| games.iter().map(|game| game[entrant].0).collect())
            .collect();

        let rate = |entrant: usize| {
            let own: Vec<_> = points[entrant].iter().map(|&points| f64::from(points)).collect();
            let mean = own.iter().sum::<f64>() / own.len() as f64;
            let margin = margin_of(&own).unwrap_or(100.0);
            let sum = |points: &Vec<u32>| points.iter().sum::<u32>();
            Rating {
                entrant,
                rank: 1 + points.iter().filter(|other| sum(other) > sum(&points[entrant])).count(),
                mean,
                interval: ((mean - margin).max(0.0), (mean + margin).min(100.0)),
                is_clear_of: None,
                failed: games.iter().filter(|game| game[entrant].1).count(),
            }
        };
        let mut ratings: Vec<_> = (0..field.len()).map(rate).collect();
        ratings.sort_by_key(|rating| rating.rank);
        for index in 0..ratings.len() {
            let is_beaten = |other: &&Rating| {
                let pairs = || points[ratings[index].entrant].iter().zip(&points[other.entrant]);
                let ahead = pairs().filter(|(own, theirs)| own > theirs).count() as u64;
                let behind = pairs().filter(|(own, theirs)| own < theirs).count() as u64;
                other.rank > ratings[index].rank
                    && ahead > behind
                    && Comparison { ahead, behind }.is_real()
            };
            // From the bottom up, so that it holds for every rank from there down.
            let best =
                ratings[index + 1..].iter().rev().take_while(is_beaten).last().map(|it| it.rank);
            let is_shared = |rank: &usize| {
                ratings.iter().filter(|it| it.rank == *rank).all(|it| is_beaten(&it))
            };
            let next = |rank| ratings.iter().map(|it| it.rank).find(|&other| other > rank);
            ratings[index].is_clear_of = best.filter(is_shared).or(best.and_then(next));
        }
        Ok(ratings)
    }

    /// One more race, among the best of `ratings`.
    pub fn play_final(&self, field: &[Entrant], ratings: &[Rating]) -> io::Result<Played> {
        let finalists: Vec<_> =
            ratings.iter().take(HEAT_SIZE).map(|rating| rating.entrant).collect();
        self.play_heat(field, &finalists, self.games)
    }

    /// Each entrant's place points, and whether they were dropped.
    fn play_game(&self, field: &[Entrant], game: usize) -> io::Result<Vec<(u32, bool)>> {
        let mut dice = Dice::new(self.seed.wrapping_add(game as u64));
        let mut order: Vec<_> = (0..field.len()).collect();
        order.sort_by_cached_key(|_| dice.seed());
        let heats = field.len().div_ceil(HEAT_SIZE);
        let mut outcomes = vec![(0, false); field.len()];
        for heat in 0..heats {
            let runners: Vec<_> = order.iter().copied().skip(heat).step_by(heats).collect();
            let played = self.play_heat(field, &runners, game)?;
            let placings = &played.game.placings()[..runners.len()];
            for (id, (&entrant, own)) in (0..).zip(runners.iter().zip(placings)) {
                let has_failed = played.failures.contains_key(&PlayerId(id));
                outcomes[entrant] = (own.points_among(placings.iter().copied()), has_failed);
            }
        }
        Ok(outcomes)
    }

    fn play_heat(&self, field: &[Entrant], runners: &[usize], game: usize) -> io::Result<Played> {
        let bots = runners.iter().map(|&entrant| field[entrant].bot.contender().clone()).collect();
        let mut arena =
            Arena::new(bots, self.house_bots.clone(), &(Arc::new(|_: &str| ()) as _))
                .ok_or_else(|| io::Error::other("there are too many house bots; ask for fewer"))?;
        for (player, &entrant) in arena.entrants_mut().iter_mut().zip(runners) {
            player.name = field[entrant].name.to_string();
        }
        arena.timeouts = self.timeouts;
        arena.time_per_match = Some(TIME_PER_RACE);
        arena.cancel = self.cancel.clone();
        let plan = self.course.level(game).plan(self.seed.wrapping_add(game as u64));
        let played = arena.play_one(plan)?;
        played.ensure_ran()?;
        Ok(played)
    }
}
