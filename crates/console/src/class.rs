//! The class as last reported, and the teacher's cursor in it.

use std::fmt::Display;
use std::time::Duration;

use escape_client::ui::Menu;
use escape_client::{Ink, Key};
use escape_protocol::control::{ClassReport, RoomReport};
use escape_protocol::{Name, SeatId};
use escape_view::lesson::{Presence, Student, students};
use tokio::time::Instant;

use crate::page::Page;

/// Entries side by side in the overview.
pub(crate) const COLUMNS: usize = 3;
const REMARK_LASTS: Duration = Duration::from_secs(6);

/// Something that the cursor can be on.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Entry {
    Room(Name),
    /// By their place among [`students`].
    Student(usize, Name, Option<SeatId>),
}

#[derive(Default)]
pub(crate) struct Class {
    pub(crate) report: ClassReport,
    pub(crate) entries: Vec<Entry>,
    pub(crate) cursor: usize,
    pub(crate) page: Option<Page>,
    /// What came of the last key.
    pub(crate) answer: Option<Answer>,
}

pub(crate) struct Answer {
    pub(crate) words: String,
    pub(crate) ink: Ink,
    /// Without one it stays until the next command, since it may hold a code to read out.
    expiry: Option<Instant>,
}

impl Class {
    /// The cursor stays on the same player while others come and go.
    pub(crate) fn update(&mut self, report: ClassReport) {
        let selected = self.selected().cloned();
        self.entries = entries(&report);
        let found = self.entries.iter().position(|entry| match (entry, &selected) {
            (Entry::Student(_, name, id), Some(Entry::Student(_, picked, picked_id))) => {
                (name, id) == (picked, picked_id)
            }
            _ => Some(entry) == selected.as_ref(),
        });
        self.cursor = found.unwrap_or(self.cursor).min(self.entries.len().saturating_sub(1));
        self.report = report;
        self.answer.take_if(|answer| answer.expiry.is_some_and(|expiry| expiry <= Instant::now()));
    }

    pub(crate) fn confirm(&mut self, words: impl Display) {
        self.answer = Some(Answer { words: words.to_string(), ink: Ink::Accent, expiry: None });
    }

    /// Of a slip that changed nothing, and so is soon of no interest.
    pub(crate) fn remark(&mut self, words: impl Into<String>) {
        let expiry = Some(Instant::now() + REMARK_LASTS);
        self.answer = Some(Answer { words: words.into(), ink: Ink::Star, expiry });
    }

    pub(crate) fn refuse(&mut self, why: impl Display) {
        let words = format!("Not done: {why}");
        self.answer = Some(Answer { words, ink: Ink::Killer, expiry: None });
    }

    pub(crate) fn selected(&self) -> Option<&Entry> {
        self.entries.get(self.cursor)
    }

    /// The room that is picked, or that of the player who is.
    pub(crate) fn selected_room(&self) -> Option<&RoomReport> {
        match (self.selected()?, self.selected_student().map(|student| student.presence)) {
            (Entry::Room(room), _) => self.room(room),
            (_, Some(Presence::Seated(_, room))) => Some(room),
            _ => None,
        }
    }

    pub(crate) fn selected_student(&self) -> Option<Student<'_>> {
        match self.selected()? {
            Entry::Student(place, ..) => students(&self.report).get(*place).copied(),
            Entry::Room(_) => None,
        }
    }

    pub(crate) fn steer(&mut self, key: Key) {
        let (key, steps) = match key {
            Key::Left => (Key::Up, 1),
            Key::Right | Key::Tab => (Key::Down, 1),
            Key::Up | Key::Down if self.entries.len() > COLUMNS => (key, COLUMNS),
            _ => (key, 1),
        };
        let mut menu = Menu { cursor: self.cursor };
        for _ in 0..steps {
            menu.steer(key, self.entries.len());
        }
        self.cursor = menu.cursor;
    }

    pub(crate) fn room(&self, name: &Name) -> Option<&RoomReport> {
        self.report.rooms.iter().find(|room| room.name == *name)
    }
}

/// Each room with those in it, and then those who are here without a seat.
fn entries(report: &ClassReport) -> Vec<Entry> {
    let students = students(report);
    let those = |is_wanted: &dyn Fn(Presence) -> bool| {
        let wanted = students.iter().enumerate().filter(|(_, it)| is_wanted(it.presence));
        Vec::from_iter(wanted.map(|(place, it)| Entry::Student(place, it.name.clone(), it.id)))
    };
    let mut entries = Vec::new();
    for room in &report.rooms {
        entries.push(Entry::Room(room.name.clone()));
        entries
            .extend(those(&|it| matches!(it, Presence::Seated(_, own) if own.name == room.name)));
    }
    entries.extend(those(&|it| matches!(it, Presence::InWorkshop | Presence::Removed)));
    entries
}
