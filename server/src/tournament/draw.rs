//! Dealing entrants into heats.

use escape_game::Dice;
use escape_protocol::SeatId;

use crate::class::{Bracket, FINALISTS, Heat};

/// As many as race the final.
const HEAT_SIZE: usize = FINALISTS;

pub(super) fn heats_in_a_stage(entrants: usize) -> usize {
    entrants.div_ceil(HEAT_SIZE)
}

/// Draws every stage that has not begun, in heats whose sizes differ by one at most. A heat that
/// the teacher has already voided stays void.
pub(super) fn draw_remaining(bracket: &mut Bracket, entrants: &[SeatId]) {
    let voided: Vec<_> = bracket.heats.iter().map(|heat| (heat.stage, heat.void)).collect();
    let final_is_void = voided.last().is_some_and(|&(_, void)| void);
    bracket.heats.retain(|heat| heat.stage < bracket.stages_begun);
    let count = heats_in_a_stage(entrants.len());
    for stage in bracket.stages_begun..bracket.schedule.qualifiers {
        let mut dice = Dice::new(bracket.seed.wrapping_add(stage as u64));
        let mut order = entrants.to_vec();
        order.sort_by_cached_key(|_| dice.seed());
        let mut was_void = voided.iter().filter(|&&(its, _)| its == stage).map(|&(_, void)| void);
        bracket.heats.extend((0..count).map(|nth| Heat {
            stage,
            runners: order.iter().copied().skip(nth).step_by(count).collect(),
            void: was_void.next().unwrap_or(false),
        }));
    }
    let stage = bracket.schedule.qualifiers;
    bracket.heats.push(Heat { stage, runners: Vec::new(), void: final_is_void });
}

#[cfg(test)]
mod tests {
    use escape_setup::MatchOptions;

    use super::*;
    use crate::class::Schedule;

    fn drawn(entrants: u32) -> Bracket {
        let course = MatchOptions::default().load().unwrap().course;
        let schedule = Schedule { qualifiers: 2, rounds_per_race: 400 };
        let mut bracket = Bracket::new(course, 1, schedule, Vec::new());
        draw_remaining(&mut bracket, &(0..entrants).map(SeatId).collect::<Vec<_>>());
        bracket
    }

    fn stage(bracket: &Bracket, stage: usize) -> Vec<Vec<SeatId>> {
        let heats = bracket.heats.iter().filter(|heat| heat.stage == stage);
        heats.map(|heat| heat.runners.clone()).collect()
    }

    #[test]
    fn any_number_of_entrants_gets_even_heats_with_everyone_once_a_stage() {
        for entrants in 2..70 {
            let heats = stage(&drawn(entrants), 0);
            let sizes = || heats.iter().map(Vec::len);
            assert!(sizes().max() <= sizes().min().map(|size| (size + 1).min(HEAT_SIZE)));
            let mut everyone = heats.concat();
            everyone.sort_unstable();
            assert!(everyone.into_iter().eq((0..entrants).map(SeatId)));
        }
    }

    #[test]
    fn a_latecomer_changes_only_the_stages_that_have_not_begun() {
        let mut bracket = drawn(16);
        let first = stage(&bracket, 0);
        bracket.stages_begun = 1;
        draw_remaining(&mut bracket, &(0..17).map(SeatId).collect::<Vec<_>>());
        assert_eq!(stage(&bracket, 0), first);
        assert!(stage(&bracket, 1).concat().contains(&SeatId(16)));
        assert_eq!(bracket.heats.len(), 2 + 3 + 1);
    }
}
