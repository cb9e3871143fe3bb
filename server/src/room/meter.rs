//! How one student's link has been lately.

use escape_protocol::LinkQuality;

#[derive(Default)]
pub(super) struct LinkMeter {
    /// As the client last reported it. Only the client sees both ends of a trip.
    delay_ms: Option<u16>,
    /// A bit for each of the latest turns, which is about a race of them. It is set for a late one.
    late: u64,
    turns: u8,
}

impl LinkMeter {
    pub(super) fn note_delay(&mut self, delay_ms: Option<u16>) {
        self.delay_ms = delay_ms.or(self.delay_ms);
    }

    pub(super) fn note_turn(&mut self, was_late: bool) {
        self.late = self.late << 1 | u64::from(was_late);
        self.turns = (self.turns + 1).min(u64::BITS as u8);
    }

    /// `None` until there is something to say.
    pub(super) fn quality(&self) -> Option<LinkQuality> {
        (self.delay_ms.is_some() || self.turns > 0)
            .then(|| LinkQuality::new(self.delay_ms, self.turns.into(), self.late.count_ones()))
    }
}
