//! What can be done to one student.

use std::sync::Arc;

use escape_protocol::{DisconnectReason, Name, PlayerKind, SeatId};

use super::error::ClassError;
use super::shared::Class;
use super::student::{Attendance, Student};
use crate::room::{Assist, LiveRoom, Occupant};

impl Class {
    /// The student who goes by `name` and has a seat, and their room.
    fn find_seated(&self, name: &Name) -> Result<(SeatId, Name), ClassError> {
        let found = self.read(|state| {
            let id = state.register.named(name)?;
            Some((id, state.register.room_of(id)?))
        });
        found.ok_or_else(|| ClassError::Nobody(name.clone()))
    }

    /// Any student, seated or not. Without an `id`, the one who holds `name` comes first.
    fn find(&self, name: &Name, id: Option<SeatId>) -> Result<SeatId, ClassError> {
        self.read(|state| {
            let register = &state.register;
            let is_student =
                |&id: &_| register.get(id).is_some_and(|it| it.kind != PlayerKind::House);
            let found = match id.or_else(|| register.named(name)) {
                Some(id) => Vec::from_iter(Some(id).filter(is_student)),
                None => register.unseated_named(name),
            };
            match found[..] {
                [id] => Ok(id),
                [] => Err(ClassError::Unknown(name.clone())),
                _ => Err(ClassError::Namesakes(name.clone())),
            }
        })
    }

    /// Gives the name that was free. A kicked student can be renamed too, as their results stay.
    pub(crate) async fn rename(
        &self,
        name: &Name,
        id: Option<SeatId>,
        to: Name,
    ) -> Result<Name, ClassError> {
        let id = self.find(name, id)?;
        let given = self.change(|state| state.register.rename(id, to));
        if self.read(|state| !state.work.hand_ins.is_empty()) {
            // The list of hand-ins has the old name.
            self.stored().await;
            self.change(|state| state.read_at = None);
        }
        self.refresh_rooms().await;
        given.ok_or_else(|| ClassError::Unknown(name.clone()))
    }

    pub(crate) async fn assist(&self, name: &Name, assist: Assist) -> Result<(), ClassError> {
        let (id, room) = self.find_seated(name)?;
        self.change(|state| state.register.get_mut(id).map(|it| it.seating.assist = assist));
        self.ask(&room, LiveRoom::refresh).await;
        Ok(())
    }

    /// Gives whether the room is one of the teacher's, as it is if this opens it.
    pub(crate) async fn move_to(
        self: &Arc<Self>,
        name: &Name,
        room: &Name,
    ) -> Result<bool, ClassError> {
        let (id, from) = self.find_seated(name)?;
        if from != *room
            && self.ask(room, |live, now| live.room.make_space(now)).await == Some(false)
        {
            return Err(ClassError::RoomFull(room.clone()));
        }
        let is_open = self.directory.lock().get(room).is_some();
        if !is_open {
            self.make_teachers_room(room);
        }
        self.relocate(id, room).await.ok_or(ClassError::NoRoomToSpare)?;
        self.ask(&from, LiveRoom::refresh).await;
        Ok(self.read(|state| state.is_teachers_room(room)))
    }

    /// Moves a student with their connection. They stay where they were if no room can be opened.
    pub(crate) async fn relocate(self: &Arc<Self>, id: SeatId, to: &Name) -> Option<()> {
        let from = self.read(|state| state.register.room_of(id))?;
        if from == *to {
            return Some(());
        }
        let class = self.clone();
        let to = to.clone();
        // Done by the old room in one step, so that the student is never in nobody's hands.
        let send_over = move |live: &mut LiveRoom, now| {
            let occupant = live.release(id, now)?;
            let entered = class.enter(&to, occupant, LiveRoom::adopt);
            entered.map_err(|occupant| live.adopt(occupant, now)).ok()
        };
        self.ask(&from, send_over).await??.ask(|_, _| ()).await
    }

    /// Gives the name to readmit them by, which is numbered if someone else holds `name`.
    pub(crate) async fn kick(
        self: &Arc<Self>,
        name: &Name,
        id: Option<SeatId>,
    ) -> Result<Name, ClassError> {
        let id = self.find(name, id)?;
        let link = self.unseat(id, Attendance::Kicked).await.and_then(|occupant| occupant.link);
        if let Some(link) = link {
            link.close(&self.tasks, DisconnectReason::Kicked);
        }
        let kicked = self.change(|state| {
            let register = &mut state.register;
            // Their room did not have them, so it is the next that would have to let them go.
            if register.is_seated(id) {
                return Err(ClassError::BetweenRooms(name.clone()));
            }
            register.set_attendance(id, Attendance::Kicked);
            let numbered = register.get(id).filter(|_| register.named(name) != Some(id));
            Ok(numbered.map_or(name, |student| &student.name).clone())
        });
        self.refresh_rooms().await;
        kicked
    }

    pub(crate) async fn readmit(self: &Arc<Self>, name: &Name) -> Result<(), ClassError> {
        let kicked = self.read(|state| {
            let id = state.register.named(name)?;
            (state.register.attendance(id) == Some(Attendance::Kicked)).then_some(id)
        });
        let id = kicked.ok_or_else(|| ClassError::NotKicked(name.clone()))?;
        let had_no_seat = |student: &Student| student.seating.was_kicked_unseated;
        if self.read(|state| state.register.get(id).is_some_and(had_no_seat)) {
            self.change(|state| state.register.set_attendance(id, Attendance::Lapsed));
        } else {
            self.hold_seat(id)?;
        }
        self.refresh_rooms().await;
        Ok(())
    }

    pub(super) async fn unseat(
        self: &Arc<Self>,
        id: SeatId,
        attendance: Attendance,
    ) -> Option<Occupant> {
        let room = self.read(|state| state.register.room_of(id))?;
        let class = self.clone();
        let release = move |live: &mut LiveRoom, now| {
            let occupant = live.release(id, now)?;
            class.change(|state| state.register.set_attendance(id, attendance));
            Some(occupant)
        };
        self.ask(&room, release).await?
    }

    /// Gives a student who has no seat one in their last room, to wait for their token.
    pub(super) fn hold_seat(self: &Arc<Self>, id: SeatId) -> Result<(), ClassError> {
        let found = self.read(|state| {
            Some((state.register.who(id)?, state.register.get(id)?.seating.room.clone()))
        });
        let Some((who, room)) = found else { return Ok(()) };
        let entered = self.enter(&room, Occupant { who, link: None }, LiveRoom::adopt);
        entered.map_err(|_| ClassError::NoRoomToSpare)?;
        self.change(|state| state.register.set_attendance(id, Attendance::Seated));
        Ok(())
    }

    /// Enrols one of a tournament's bots. It has no seat until [`Self::seat_bot`].
    pub(crate) fn enrol_bot(&self, name: &Name, room: &Name) -> SeatId {
        self.change(|state| {
            let id = state.register.enrol(name, PlayerKind::Bot, room);
            // Its name is settled now, since the draw shows it.
            state.register.set_attendance(id, Attendance::Seated);
            state.register.set_attendance(id, Attendance::Lapsed);
            id
        })
    }

    /// Unless it has a seat, or was kicked.
    pub(crate) fn seat_bot(self: &Arc<Self>, id: SeatId) {
        if self.read(|state| state.register.attendance(id)).is_some_and(Attendance::is_gone) {
            let _ = self.hold_seat(id);
        }
    }

    /// For someone who has no connection to be told on, such as a bot whose tournament is over.
    pub(crate) async fn unseat_absentee(self: &Arc<Self>, id: SeatId) {
        self.unseat(id, Attendance::Lapsed).await;
    }
}
