//! What has lately happened: the event log, and bursts of debris.

use std::collections::VecDeque;
use std::time::Duration;

use escape_protocol::Pos;
use escape_view::{Event, EventKind};
use tokio::time::{Instant, sleep_until};

const LOG_LINES: usize = 50;
const MAX_BURSTS: usize = 32;
const BURST_FRAMES: u8 = 4;
const FRAME: Duration = Duration::from_millis(90);
/// In a crowd someone is caught nearly every round, and their debris would hide the hunters.
const CROWD: usize = 8;

#[derive(Default)]
pub(crate) struct Feed {
    /// Newest last.
    pub(crate) log: VecDeque<Event>,
    /// Where, and how many frames old.
    pub(crate) bursts: VecDeque<(Pos, u8)>,
    next_frame: Option<Instant>,
}

impl Feed {
    pub(crate) fn add(&mut self, events: Vec<Event>, players: usize) {
        for event in events {
            let is_catch = matches!(event.kind, EventKind::Caught | EventKind::Out);
            let bursts = is_catch && (event.is_you || players <= CROWD);
            self.bursts.extend(event.at.filter(|_| bursts).map(|at| (at, 0)));
            self.log.push_back(event);
        }
        self.bursts.drain(..self.bursts.len().saturating_sub(MAX_BURSTS));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    /// Resolves when the bursts have aged by a frame; never while there is none. Safe to cancel.
    pub(crate) async fn animate(&mut self) {
        if self.bursts.is_empty() {
            return std::future::pending().await;
        }
        sleep_until(*self.next_frame.get_or_insert_with(|| Instant::now() + FRAME)).await;
        self.next_frame = None;
        for (_, age) in &mut self.bursts {
            *age += 1;
        }
        self.bursts.retain(|&(_, age)| age < BURST_FRAMES);
    }
}
