//! Running chosen matches in a room: a tournament's heats, or a solo game's levels.

use std::sync::Arc;

use escape_game::{Order, Recording};
use escape_protocol::{Name, Text};
use tokio::sync::oneshot;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::shared::Class;
use crate::room::{Finished, Fixture, RoomHandle};

/// While a room has a director it stays open and starts nothing by itself.
pub struct Director {
    room: RoomHandle,
    _in_charge: DropGuard,
}

impl Director {
    pub(crate) fn new(class: &Arc<Class>, name: &Name) -> Option<Self> {
        let resigned = CancellationToken::new();
        let room = class.enter(name, resigned.clone(), |live, token, now| live.direct(token, now));
        Some(Self { room: room.ok()?, _in_charge: resigned.drop_guard() })
    }

    /// Starts a match in place of any other. The receiver fails if it is itself replaced.
    pub async fn run(&self, fixture: Fixture) -> oneshot::Receiver<Finished> {
        let (report, finished) = oneshot::channel();
        self.room.ask(move |live, now| live.run(fixture, report, now)).await;
        finished
    }

    /// Stops the room's clocks behind a notice, or starts them again.
    pub async fn pause(&self, notice: Option<Text>) {
        self.room.ask(move |live, now| live.room.pause(notice, now)).await;
    }

    /// Switches between real time and a world that moves only on a command.
    pub async fn set_turn_based(&self, turn_based: bool) {
        self.room.ask(move |live, now| live.room.set_turn_based(turn_based, now)).await;
    }

    /// Adds an order to the next round.
    pub async fn order(&self, order: Order) {
        self.room.ask(move |live, _| live.room.order(order)).await;
    }

    /// The match so far.
    pub async fn recording(&self) -> Option<Recording> {
        self.room.ask(|live, _| live.room.recording()).await.flatten()
    }
}
