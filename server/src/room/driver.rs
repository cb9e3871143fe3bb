//! The thin task that drives a room: it waits for a turn, and chooses the thread that takes it.

use std::future::{pending, poll_fn};
use std::pin::Pin;
use std::sync::Arc;

use escape_protocol::{DisconnectReason, Name};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, Sleep, sleep_until};
use tokio_util::sync::WaitForCancellationFutureOwned;

use super::host::Host;
use super::link::{Mailbox, RoomMessage};
use super::live::LiveRoom;
use super::turn::{Call, RoundCost, Turn, Weight};
use crate::tasks::Tasks;

const QUEUE: usize = 1024;
/// Read at one go, so that a crowd arriving together is one delta and not one each.
const BATCH: usize = 64;

/// How the layers above reach a room.
#[derive(Clone)]
pub(crate) struct RoomHandle {
    pub(crate) serial: u32,
    pub(crate) mailbox: Mailbox,
    calls: mpsc::Sender<Call>,
}

impl RoomHandle {
    /// Starts a room's task. The room closes itself once nobody needs it.
    pub(crate) fn open(
        name: Name,
        serial: u32,
        beat: Instant,
        host: Arc<dyn Host>,
        tasks: &Tasks,
    ) -> Self {
        let (call_sender, calls) = mpsc::channel(QUEUE);
        let (message_sender, messages) = mpsc::channel(QUEUE);
        let (command_sender, commands) = mpsc::channel(QUEUE);
        let mailbox = Mailbox { messages: message_sender, commands: command_sender };
        let handle = Self { serial, mailbox: mailbox.clone(), calls: call_sender };
        let inbox = Inbox {
            calls,
            messages,
            commands,
            timer: Box::pin(sleep_until(Instant::now())),
            // A token of its own, or every room would queue on one list of waiters.
            stop: Box::pin(tasks.stop.child_token().cancelled_owned()),
        };
        let room_tasks = tasks.clone();
        let open = move || Box::new(LiveRoom::new(name, serial, beat, host, room_tasks, mailbox));
        let driver_tasks = tasks.clone();
        tasks.spawn(async move {
            let live = driver_tasks.aside_in_turn(open).await;
            drive(live, inbox, &driver_tasks).await;
        });
        handle
    }

    /// Without waiting. Gives `cargo` back if the room is swamped or gone.
    pub(crate) fn deliver<T: Send + 'static>(
        &self,
        cargo: T,
        call: impl FnOnce(&mut LiveRoom, T, Instant) + Send + 'static,
    ) -> Result<(), T> {
        let Ok(place) = self.calls.try_reserve() else { return Err(cargo) };
        place.send(Box::new(|live, now| call(live, cargo, now)));
        Ok(())
    }

    /// `None` if the room has gone.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut LiveRoom, Instant) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        let call: Call = Box::new(|live, now| live.answer(question, reply, now));
        self.calls.send(call).await.ok()?;
        answer.await.ok()
    }
}

async fn drive(mut live: Box<LiveRoom>, mut inbox: Inbox, tasks: &Tasks) {
    let mut cost = RoundCost::default();
    while !live.closed {
        let turn = inbox.next_turn(&mut live).await;
        let weight = turn.weight(cost, Instant::now());
        // With no core to spare, a thread for each late round would only make the next ones later.
        let core = (weight == Weight::Late).then(|| tasks.spare_core()).flatten();
        if weight == Weight::Heavy || core.is_some() {
            let can_wait = !live.room.is_ticking();
            let take = move || {
                let _core = core;
                (turn.take(&mut live, cost), live)
            };
            (cost, live) =
                if can_wait { tasks.aside_in_turn(take).await } else { tasks.aside(take).await };
        } else {
            cost = turn.take(&mut live, cost);
        }

        let has_no_callers = || inbox.calls.is_empty();
        if !live.closed
            && !live.room.is_needed()
            && live.host.unlist(&live.room.name, live.serial, &has_no_callers)
        {
            live.dismiss(DisconnectReason::Shutdown, Instant::now());
        }
    }
}

/// What can wake a room, besides what the room itself is waiting for.
struct Inbox {
    calls: mpsc::Receiver<Call>,
    messages: mpsc::Receiver<RoomMessage>,
    commands: mpsc::Receiver<RoomMessage>,
    timer: Pin<Box<Sleep>>,
    stop: Pin<Box<WaitForCancellationFutureOwned>>,
}

impl Inbox {
    async fn next_turn(&mut self, live: &mut LiveRoom) -> Turn {
        let due = live.room.next_due();
        if let Some(due) = due.filter(|&due| due != self.timer.deadline()) {
            self.timer.as_mut().reset(due);
        }
        let mut turn = Turn::default();
        // Unbiased, so that a room that cannot keep up with its beat still reads its mail.
        tokio::select! {
            () = &mut self.timer, if due.is_some() => {
                turn.messages.extend(waiting_in(&mut self.commands));
                turn.due = due;
            }
            _ = self.calls.recv_many(&mut turn.calls, BATCH) => {}
            _ = self.messages.recv_many(&mut turn.messages, BATCH) => {}
            Some(command) = self.commands.recv(), if !live.room.is_ticking() => {
                turn.messages.push(command);
            }
            () = poll_fn(|cx| live.audience.poll_flush(cx)) => {}
            stored = or_never(live.storing.as_mut()) => {
                turn.calls.push(Box::new(move |live, now| live.finish_storing(stored, now)));
            }
            () = or_never(live.director.as_ref().map(|token| token.cancelled())) => {
                turn.calls.push(Box::new(LiveRoom::lose_director));
            }
            () = &mut self.stop => {
                turn.calls.push(Box::new(|live, now| live.dismiss(live.host.closing_reason(), now)));
            }
        }
        if !turn.messages.is_empty() {
            // A connection's first message must not overtake the call that welcomes it.
            turn.calls.extend(waiting_in(&mut self.calls));
        }
        turn
    }
}

fn waiting_in<T>(queue: &mut mpsc::Receiver<T>) -> impl Iterator<Item = T> {
    std::iter::from_fn(|| queue.try_recv().ok()).take(QUEUE)
}

async fn or_never<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
