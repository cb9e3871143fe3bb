//! Figures over a whole script, in which the same players meet on every level.

use escape_game::{Match, PlayerId};
use escape_protocol::ROUND_LENGTH;
use escape_scene::{Finisher, Honours, results, seat_of, spectate};

use super::figures::{Observer, rank_correlation};

/// One for each seed.
pub(super) struct Cups(Vec<Cup>);

/// Its lists have an entry for each player.
#[derive(Clone, Default)]
struct Cup {
    honours: Honours,
    points: Vec<f64>,
    longest_stalls: Vec<u32>,
}

impl Cups {
    pub(super) fn new(count: usize) -> Self {
        Self(vec![Cup::default(); count])
    }

    /// Gives out the race's awards as a room would.
    pub(super) fn add(&mut self, nth: usize, game: &Match, observer: &Observer) {
        let cup = &mut self.0[nth];
        let scene = spectate(game, "", ROUND_LENGTH);
        let field = Finisher::all(game, &scene.players);
        results(game, &scene.info, &field, Some((&observer.story, &mut cup.honours)));
        cup.points.resize(field.len(), 0.0);
        cup.longest_stalls.resize(field.len(), 0);
        for (player, (finisher, stall)) in field.iter().zip(&observer.stalls).enumerate() {
            cup.points[player] += f64::from(finisher.placing.place_points);
            cup.longest_stalls[player] = cup.longest_stalls[player].max(stall.longest);
        }
    }

    /// The weakest have a `skill` of 0.
    pub(super) fn summary(&self, skill: impl Fn(PlayerId) -> f64) -> String {
        let (mut weak, mut named, mut stalls, mut correlation) = (0.0, 0.0, 0.0, 0.0);
        for cup in &self.0 {
            let ids = (0..cup.points.len() as u16).map(PlayerId);
            correlation += rank_correlation(&Vec::from_iter(ids.clone().map(&skill)), &cup.points);
            for id in ids.filter(|&id| skill(id) == 0.0) {
                weak += 1.0;
                named += f64::from(cup.honours.count(seat_of(id)).min(1));
                stalls += f64::from(cup.longest_stalls[id.index()]);
            }
        }
        format!(
            "Over all the levels, skill and place have a correlation of {:.2}.\n\
             Of the weakest third, {:.1}% are named at least once, and their longest time without \
             getting any further is {:.2} s on average.",
            correlation / self.0.len() as f64,
            100.0 * named / weak,
            stalls / weak * ROUND_LENGTH.as_secs_f64(),
        )
    }
}
