//! The thin task that drives a room: calls and letters in, time in, frames out.

use std::future::{pending, poll_fn};
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;

use escape_protocol::{Farewell, Name};
use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::host::Host;
use super::link::{Letter, Mailbox};
use super::live::LiveRoom;
use crate::tasks::Tasks;

const QUEUE: usize = 1024;
/// Read at one go, so that a crowd arriving together is one delta and not one each.
const BATCH: usize = 64;

type Call = Box<dyn FnOnce(&mut LiveRoom, Instant) + Send>;

/// How the layers above reach a room.
#[derive(Clone)]
pub(crate) struct RoomHandle {
    pub(crate) serial: u32,
    pub(crate) mailbox: Mailbox,
    calls: mpsc::Sender<Call>,
}

struct Queues {
    calls: mpsc::Receiver<Call>,
    letters: mpsc::Receiver<Letter>,
    commands: mpsc::Receiver<Letter>,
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
        let (letter_sender, letters) = mpsc::channel(QUEUE);
        let (command_sender, commands) = mpsc::channel(QUEUE);
        let mailbox = Mailbox { letters: letter_sender, commands: command_sender };
        let handle = Self { serial, mailbox: mailbox.clone(), calls: call_sender };
        let own_tasks = tasks.clone();
        tasks.spawn(async move {
            let mut live = LiveRoom::new(name, serial, beat, host, own_tasks.clone(), mailbox);
            let driven = drive(&mut live, Queues { calls, letters, commands }, &own_tasks);
            if AssertUnwindSafe(driven).catch_unwind().await.is_err() {
                tracing::error!("room {} failed and was closed", live.room.name);
                live.close(Farewell::RoomFailed);
            }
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
        let call: Call = Box::new(|live, now| drop(reply.send(question(live, now))));
        self.calls.send(call).await.ok()?;
        answer.await.ok()
    }
}

async fn drive(live: &mut LiveRoom, mut queues: Queues, tasks: &Tasks) {
    // A token of its own, or every room would queue on one list of waiters.
    let mut stop = pin!(tasks.stop.child_token().cancelled_owned());
    let mut timer = pin!(sleep_until(Instant::now()));
    let mut calls = Vec::new();
    let mut letters = Vec::new();
    while !live.closed {
        let due = live.room.next_due();
        if let Some(due) = due.filter(|&due| due != timer.deadline()) {
            timer.as_mut().reset(due);
        }
        let mut is_due = false;
        // Unbiased, so that a room that cannot keep up with its beat still reads its mail.
        tokio::select! {
            () = &mut timer, if due.is_some() => {
                letters.extend(waiting_in(&mut queues.commands));
                is_due = true;
            }
            _ = queues.calls.recv_many(&mut calls, BATCH) => {}
            _ = queues.letters.recv_many(&mut letters, BATCH) => {}
            Some(command) = queues.commands.recv(), if !live.room.is_ticking() => letters.push(command),
            () = poll_fn(|cx| live.audience.poll_flush(cx)) => {}
            stored = or_never(live.storing.as_mut()) => {
                live.storing = None;
                live.room.outbox.wants_refresh = true;
                live.room.show_results(stored, Instant::now());
            }
            () = or_never(live.director.as_ref().map(|token| token.cancelled())) => {
                live.director = None;
                live.room.set_directed(false, Instant::now());
            }
            () = &mut stop => return live.dismiss(live.host.farewell(), Instant::now()),
        }
        if !letters.is_empty() {
            // A connection's first letter must not overtake the call that welcomes it.
            calls.extend(waiting_in(&mut queues.calls));
        }
        read(live, &mut calls, &mut letters);
        if live.closed {
            return;
        } else if is_due {
            live.room.advance(Instant::now());
        }
        live.settle(Instant::now());

        let has_no_callers = || queues.calls.is_empty();
        if !live.room.is_needed() && live.host.unlist(&live.room.name, live.serial, &has_no_callers)
        {
            live.dismiss(Farewell::Shutdown, Instant::now());
        }
    }
}

fn waiting_in<T>(queue: &mut mpsc::Receiver<T>) -> impl Iterator<Item = T> {
    std::iter::from_fn(|| queue.try_recv().ok()).take(QUEUE)
}

fn read(live: &mut LiveRoom, calls: &mut Vec<Call>, letters: &mut Vec<Letter>) {
    for call in calls.drain(..) {
        if !live.closed {
            call(live, Instant::now());
        }
    }
    for letter in letters.drain(..) {
        match letter {
            Letter::Message(from, message) => live.receive(from, message, Instant::now()),
            Letter::HungUp(from, farewell) => live.hang_up(from, farewell, Instant::now()),
        }
    }
}

async fn or_never<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
