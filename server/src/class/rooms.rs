//! Reaching the class's rooms.

use std::sync::Arc;

use escape_protocol::{DEFAULT_ROOM, Name, RoomInfo, SeatId};
use futures_util::future::join_all;
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::shared::Class;
use crate::room::{LiveRoom, RoomHandle};

impl Class {
    /// Hands `call` to a room, opening the room if need be. Queueing under the directory's lock
    /// means that a room cannot close with a newcomer on the way.
    pub(crate) fn enter<T: Send + 'static>(
        self: &Arc<Self>,
        name: &Name,
        cargo: T,
        call: impl FnOnce(&mut LiveRoom, T, Instant) + Send + 'static,
    ) -> Result<RoomHandle, T> {
        if self.tasks.stop.is_cancelled() {
            return Err(cargo);
        }
        let open =
            |serial, beat| RoomHandle::open(name.clone(), serial, beat, self.clone(), &self.tasks);
        let mut directory = self.directory.lock();
        match directory.get_or_open(name, self.tick, open) {
            Some(room) => room.deliver(cargo, call).map(|()| room),
            None => Err(cargo),
        }
    }

    /// The room that someone means by `typed`. It is spelled as whoever opened it did.
    pub(crate) fn room_called(&self, typed: Name) -> Name {
        if typed.folded() == DEFAULT_ROOM {
            return Name::fitted(DEFAULT_ROOM);
        }
        self.directory.lock().spelling_of(&typed).unwrap_or(typed)
    }

    pub(super) fn is_overloaded(&self) -> bool {
        self.punctuality.lock().is_overloaded(Instant::now())
    }

    /// Whether a student may go to this room. Another of their own would slow everyone further.
    pub(super) fn can_bear(&self, name: &Name) -> bool {
        !self.is_overloaded()
            || self.directory.lock().get(name).is_some()
            || self.read(|state| state.is_teachers_room(name))
    }

    /// Races in this room count until it closes, as they do in the main room.
    pub(crate) fn make_teachers_room(&self, name: &Name) {
        self.change(|state| {
            if !state.is_teachers_room(name) {
                state.settings_mut().rooms.insert(name.clone());
            }
        });
    }

    /// Asks an open room something. `None` if there is no such room.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        name: &Name,
        question: impl FnOnce(&mut LiveRoom, Instant) -> T + Send + 'static,
    ) -> Option<T> {
        let room = self.directory.lock().get(name)?;
        room.ask(question).await
    }

    /// Answers come in the order of the rooms' names.
    pub(crate) async fn ask_all<T: Send + 'static>(
        &self,
        question: impl Fn(&mut LiveRoom, Instant) -> T + Clone + Send + 'static,
    ) -> Vec<T> {
        let rooms = self.directory.lock().handles();
        let answers = join_all(rooms.iter().map(|room| room.ask(question.clone()))).await;
        answers.into_iter().flatten().collect()
    }

    /// Like [`Self::ask`], but opens the room if need be.
    pub(crate) async fn open_and_ask<T: Send + 'static>(
        self: &Arc<Self>,
        name: &Name,
        question: impl FnOnce(&mut LiveRoom, Instant) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.enter(name, reply, |live, reply, now| live.answer(question, reply, now)).ok()?;
        answer.await.ok()
    }

    /// The students who are connected, in any room.
    pub(crate) async fn present(&self) -> Vec<SeatId> {
        self.ask_all(|live, _| live.present()).await.concat()
    }

    /// Has every room show the class as it now is.
    pub(crate) async fn refresh_rooms(&self) {
        self.ask_all(LiveRoom::refresh).await;
    }

    pub(crate) fn count_rooms(&self) -> usize {
        self.directory.lock().count()
    }

    /// For anyone who asks. A student may have named a room after themselves, so a class with a
    /// roster shows only the first.
    pub(crate) fn list_rooms(&self) -> Vec<RoomInfo> {
        let mut rooms = self.directory.lock().list();
        if self.has_roster() {
            rooms.retain(|room| &*room.name == DEFAULT_ROOM);
        }
        rooms
    }
}
