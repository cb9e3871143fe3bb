//! What each player's events add up to, which the results must match.

use escape_game::{GameMode, Order, Pos, Round, Rules};

use super::{Verdict, require};
use crate::trace::{Check, Frame, Marksmanship, PlayerResult, PlayerState, Results};

/// A player who stays within a step of one cell for this many rounds has stalled.
const STALL_ROUNDS: u32 = 50;

#[derive(Default)]
pub(super) struct PlayerTotals {
    name: String,
    first_finish: Option<Round>,
    finishes: u32,
    catches: u32,
    has_left: bool,
    /// The cell that they have stayed near, and since when.
    anchor: Option<(Pos, Round)>,
    stall: Option<(Pos, Round)>,
}

impl PlayerTotals {
    pub(super) fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub(super) fn round(&mut self, player: &PlayerState, frame: &Frame) {
        self.has_left |= frame.commands.contains(&Order::Leave(player.id));
        let stays = |&(at, _): &(Pos, _)| player.state.is_on_board() && at.distance(player.at) <= 1;
        let (at, since) = self.anchor.filter(stays).unwrap_or((player.at, frame.round));
        self.anchor = Some((at, since));
        if frame.round.0.saturating_sub(since.0) >= STALL_ROUNDS {
            self.stall.get_or_insert((at, since));
        }
    }

    pub(super) fn count_catch(&mut self) {
        self.catches += 1;
    }

    pub(super) fn count_finish(&mut self, round: Round) {
        self.finishes += 1;
        self.first_finish.get_or_insert(round);
    }

    pub(super) fn stall(&self) -> Option<String> {
        let (at, since) = self.stall?;
        let name = &self.name;
        Some(format!("{name} stalled at {at} for {STALL_ROUNDS} rounds or more from round {since}"))
    }

    pub(super) fn agrees_with(
        &self,
        result: &PlayerResult,
        shooting: Marksmanship,
        rules: &Rules,
    ) -> Verdict {
        let score = self.score(shooting, rules).unwrap_or(result.score);
        let agrees = result.finished == self.first_finish
            && result.finishes == self.finishes
            && result.deaths == self.catches
            && result.score == score
            && result.blaster.unwrap_or_default() == shooting;
        require(agrees, Check::Results, || {
            format!(
                "the result of {} does not match the events: finishes {}, catches {}, score {score}",
                result.name, self.finishes, self.catches
            )
        })
    }

    /// `None` where the events alone do not give it.
    fn score(&self, shooting: Marksmanship, rules: &Rules) -> Option<i64> {
        if rules.mode == GameMode::Race {
            let points = i64::from(rules.points) + i64::from(shooting.points) + 500;
            Some(self.first_finish.map_or(0, |round| (points - i64::from(round.0)).max(1)))
        } else if self.has_left {
            None
        } else if rules.mode == GameMode::ScoreAttack {
            Some(shooting.points.into())
        } else {
            rules.mode.has_laps().then_some(self.finishes.into())
        }
    }
}

/// A higher score must have a better place, unless it was made without a move.
pub(super) fn ranks_by_score(results: &Results) -> Verdict {
    let ranked =
        || results.players.iter().filter(|it| it.place.is_some() && it.place_points != Some(0));
    ranked().try_for_each(|one| {
        let holds = ranked().all(|other| one.score <= other.score || one.place < other.place);
        require(holds, Check::Results, || format!("{} is not placed above a lower score", one.name))
    })
}
