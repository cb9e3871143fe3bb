//! Awards. Each goes to the best of those who earned it and have been named least, so that they
//! reach the whole class, and none is given that nobody earned.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use escape_protocol::{Feat, PlayerKind, SeatId};

use super::Finisher;
use super::story::{PlayerStory, Story};

/// About a second.
const LEAST_IMPROVEMENT: u32 = 7;
const LEAST_COMEBACK: u16 = 2;
const PODIUM_PLACES: usize = 3;

/// How often each player has been named, for an award or a place in the top three.
#[derive(Clone, Debug, Default)]
pub struct Honours(BTreeMap<SeatId, u32>);

/// A player's feat, if they have one, and its merit. It is given their place, and a lap's length.
type Judge = fn(&PlayerStory, u16, u32) -> Option<(Feat, i64)>;

/// The rarest first, as a player has only one award in a race.
const JUDGES: [Judge; 5] = [comeback, decoy, improvement, clean_lap, escape];

impl Honours {
    pub fn count(&self, seat: SeatId) -> u32 {
        self.0.get(&seat).copied().unwrap_or(0)
    }

    pub fn forget(&mut self, seat: SeatId) {
        self.0.remove(&seat);
    }

    fn add(&mut self, seat: SeatId) {
        *self.0.entry(seat).or_default() += 1;
    }

    pub(super) fn award(
        &mut self,
        story: &Story,
        field: &[Finisher],
        lap: u32,
    ) -> Vec<(SeatId, Feat)> {
        let is_ranked =
            |it: &&Finisher| it.kind != PlayerKind::House && it.placing.place_points > 0;
        let mut field: Vec<_> = field.iter().filter(is_ranked).collect();
        // Where many tie for first, as survivors do, no screen names them all.
        let top: Vec<_> = field.iter().filter(|it| it.placing.place <= PODIUM_PLACES).collect();
        for named in top.iter().filter(|_| top.len() <= PODIUM_PLACES) {
            self.add(named.seat);
        }
        let mut awards = Vec::new();
        for judge in JUDGES {
            let claim = |it: &&Finisher| {
                let player = &story.players[it.player?.index()];
                let (feat, merit) = judge(player, it.placing.place as u16, lap)?;
                Some(((Reverse(self.count(it.seat)), merit, it.placing.place), it.seat, feat))
            };
            if let Some((_, seat, feat)) = field.iter().filter_map(claim).max_by_key(|it| it.0) {
                self.add(seat);
                field.retain(|it| it.seat != seat);
                awards.push((seat, feat));
            }
        }
        awards
    }
}

fn comeback(player: &PlayerStory, place: u16, _: u32) -> Option<(Feat, i64)> {
    let gain = player.lowest_place.checked_sub(place).filter(|&gain| gain >= LEAST_COMEBACK)?;
    Some((Feat::Comeback { from: player.lowest_place, to: place }, gain.into()))
}

fn decoy(player: &PlayerStory, _: u16, _: u32) -> Option<(Feat, i64)> {
    let hunters = Some(player.best_decoy).filter(|&hunters| hunters > 0)?;
    Some((Feat::Decoy { hunters }, hunters.into()))
}

fn improvement(player: &PlayerStory, _: u16, _: u32) -> Option<(Feat, i64)> {
    let rounds = Some(player.improvement()).filter(|&rounds| rounds >= LEAST_IMPROVEMENT)?;
    Some((Feat::Improved { rounds }, rounds.into()))
}

fn clean_lap(player: &PlayerStory, _: u16, shortest: u32) -> Option<(Feat, i64)> {
    let steps = player.laps.iter().filter(|lap| lap.catches == 0).map(|lap| lap.steps).min()?;
    // A lap that wandered is not clean, even if nothing caught it.
    let extra_steps =
        Some(steps.saturating_sub(shortest)).filter(|&extra| 4 * extra <= shortest)?;
    Some((Feat::CleanLap { extra_steps }, -i64::from(extra_steps)))
}

fn escape(player: &PlayerStory, _: u16, _: u32) -> Option<(Feat, i64)> {
    let hunters = Some(player.best_escape).filter(|&hunters| hunters > 0)?;
    Some((Feat::Escape { hunters }, hunters.into()))
}
