//! Keeping a room's word on whether its race counts up to date.

use super::host::{Host, Initiator};
use super::state::Room;

impl Room {
    /// Asks the class what the race under way, or else the next, is worth. A race keeps the grounds
    /// that it had at its first round.
    pub(super) fn review_stakes(&mut self, host: &dyn Host) {
        let initiator =
            |is_teachers| if is_teachers { Initiator::Teacher } else { Initiator::Students };
        let (known, stakes) = if self.phase.wait().is_some() {
            let is_teachers = self.policy.hold
                || self.teachers_cup.is_some()
                    && self.teachers_cup == self.programme.cup(&self.policy);
            let racers: Vec<_> = self.present().map(|seat| seat.id).collect();
            let stakes =
                host.stakes(None, host.grounds(&self.name, initiator(is_teachers)), &racers);
            (&mut self.shown.stakes, stakes)
        } else if let Some(race) = self.phase.running_mut() {
            let grounds = match race.fixture.heat() {
                _ if !race.is_yet_to_begin() => race.stakes.grounds,
                Some(_) => host.grounds(&self.name, Initiator::Tournament),
                None => host.grounds(&self.name, initiator(race.is_teachers)),
            };
            let stakes = host.stakes(Some(race.key), grounds, &race.seats());
            (&mut race.stakes, stakes)
        } else {
            return;
        };
        let before = std::mem::replace(known, stakes);
        if (before.of_next_race(), before.remark()) != (stakes.of_next_race(), stakes.remark()) {
            self.set_scenery();
        }
    }
}
