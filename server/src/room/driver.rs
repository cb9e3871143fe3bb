//! The thin task that drives a room: mail in, time in, frames out.

use std::future::{pending, poll_fn};
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;

use escape_protocol::{Farewell, Name, ToServer};
use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::link::LinkId;
use super::{Live, Room};
use crate::hub::Hub;

const INBOX: usize = 1024;
/// Mail read at one go, so that a crowd arriving together is one delta and not one each.
const BATCH: usize = 64;

type Call = Box<dyn FnOnce(&mut Live, Instant) + Send>;

pub(super) enum Mail {
    Message(LinkId, ToServer),
    HungUp(LinkId, Option<Farewell>),
    Call(Call),
}

#[derive(Clone)]
pub(crate) struct Inbox {
    mail: mpsc::Sender<Mail>,
    /// Commands have a queue of their own, which a ticking room reads only when a round is due.
    /// Waking it for each one would cost as much as the round does.
    commands: mpsc::Sender<Mail>,
}

impl Inbox {
    pub(super) async fn post(&self, mail: Mail) {
        let is_command =
            matches!(mail, Mail::Message(_, ToServer::Command(_) | ToServer::Answer { .. }));
        let _ = if is_command { &self.commands } else { &self.mail }.send(mail).await;
    }

    /// Without waiting. Gives `cargo` back if the room is swamped or gone.
    pub(crate) fn deliver<T: Send + 'static>(
        &self,
        cargo: T,
        call: impl FnOnce(&mut Live, T, Instant) + Send + 'static,
    ) -> Result<(), T> {
        let Ok(place) = self.mail.try_reserve() else { return Err(cargo) };
        place.send(Mail::Call(Box::new(|live, now| call(live, cargo, now))));
        Ok(())
    }

    /// `None` if the room has gone.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Live, Instant) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.post(Mail::Call(Box::new(|live, now| drop(reply.send(question(live, now)))))).await;
        answer.await.ok()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.mail.same_channel(&other.mail)
    }
}

/// Starts a room's task. The room closes itself once nobody needs it.
pub(crate) fn open(hub: &Arc<Hub>, name: Name, beat: Instant) -> Inbox {
    let ((sender, mut mail), (command_sender, mut commands)) =
        (mpsc::channel(INBOX), mpsc::channel(INBOX));
    let (inbox, policy) = (Inbox { mail: sender, commands: command_sender }, hub.policy());
    let (task_hub, task_inbox) = (hub.clone(), inbox.clone());
    hub.spawn(async move {
        let room = Room::new(name, policy, beat, Instant::now());
        let mut live = Live::new(room, task_hub, task_inbox);
        match AssertUnwindSafe(drive(&mut live, &mut mail, &mut commands)).catch_unwind().await {
            Ok(()) => {}
            Err(_) => {
                tracing::error!("room {} failed and was closed", live.room.name);
                live.close(Farewell::RoomFailed);
            }
        }
    });
    inbox
}

async fn drive(
    live: &mut Live,
    mail: &mut mpsc::Receiver<Mail>,
    commands: &mut mpsc::Receiver<Mail>,
) {
    let hub = live.hub.clone();
    // A token of its own, or every room would queue on one list of waiters.
    let mut stop = pin!(hub.stop.child_token().cancelled_owned());
    let mut timer = pin!(sleep_until(Instant::now()));
    let mut letters = Vec::new();
    while !live.closed {
        let due = live.room.next_due();
        if let Some(due) = due.filter(|&due| due != timer.deadline()) {
            timer.as_mut().reset(due);
        }
        // Unbiased, so that a room that cannot keep up with its beat still reads its mail.
        tokio::select! {
            () = &mut timer, if due.is_some() => {
                letters.extend(std::iter::from_fn(|| commands.try_recv().ok()).take(INBOX));
                read(live, &mut letters);
                live.room.advance(Instant::now());
            }
            _ = mail.recv_many(&mut letters, BATCH) => read(live, &mut letters),
            Some(command) = commands.recv(), if !live.room.is_ticking() => read(live, &mut vec![command]),
            () = poll_fn(|cx| live.audience.poll_flush(cx)) => {}
            _ = or_never(live.storing.as_mut()) => {
                live.storing = None;
                live.room.show_results(true, Instant::now());
            }
            () = or_never(live.director.as_ref().map(|token| token.cancelled())) => {
                live.director = None;
                live.room.set_directed(false, Instant::now());
            }
            () = &mut stop => break,
        }
        live.settle(Instant::now());

        if !live.is_needed() && hub.unlist(&live.room.name, &live.inbox, || mail.is_empty()) {
            break;
        }
    }
    live.dismiss(Farewell::Shutdown, Instant::now());
}

fn read(live: &mut Live, letters: &mut Vec<Mail>) {
    for letter in letters.drain(..) {
        let now = Instant::now();
        match letter {
            _ if live.closed => {}
            Mail::Message(from, message) => live.receive(from, message, now),
            Mail::HungUp(from, farewell) => live.hang_up(from, farewell, now),
            Mail::Call(call) => call(live, now),
        }
    }
}

async fn or_never<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
