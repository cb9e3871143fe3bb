//! The class as last reported, and the teacher's cursor in it.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use escape_client::ui::Menu;
use escape_client::{Ink, Key};
use escape_protocol::control::{ClassReport, PlayerReport, RoomReport};
use escape_protocol::{Name, PlayerKind};
use tokio::time::Instant;

/// Entries side by side in the overview.
pub(crate) const COLUMNS: usize = 3;
const REMARK_LASTS: Duration = Duration::from_secs(6);

/// Something that the cursor can be on.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Entry {
    Room(Name),
    Player { name: Name, room: Name },
    Kicked(Name),
}

#[derive(Default)]
pub(crate) struct Class {
    pub(crate) report: ClassReport,
    pub(crate) entries: Vec<Entry>,
    pub(crate) cursor: usize,
    /// On the screen of heats.
    pub(crate) heat: Menu,
    /// On the workshop's screen.
    pub(crate) hand_in: Option<PathBuf>,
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
        self.entries.clear();
        for room in &report.rooms {
            self.entries.push(Entry::Room(room.name.clone()));
            let entry = |player: &PlayerReport| Entry::Player {
                name: player.name.clone(),
                room: room.name.clone(),
            };
            self.entries.extend(students(room).map(entry));
        }
        self.entries.extend(report.kicked.iter().cloned().map(Entry::Kicked));
        let found = self.entries.iter().position(|entry| Some(entry) == selected.as_ref());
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
        match self.selected()? {
            Entry::Room(room) | Entry::Player { room, .. } => self.room(room),
            Entry::Kicked(_) => None,
        }
    }

    pub(crate) fn selected_player(&self) -> Option<&PlayerReport> {
        match self.selected()? {
            Entry::Player { name, room } => self.player(name, room),
            Entry::Room(_) | Entry::Kicked(_) => None,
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

    pub(crate) fn player(&self, name: &Name, room: &Name) -> Option<&PlayerReport> {
        self.room(room)?.players.iter().find(|player| player.name == *name)
    }

    pub(crate) fn students(&self) -> impl Iterator<Item = &PlayerReport> {
        self.report.rooms.iter().flat_map(students)
    }

    pub(crate) fn races_under_way(&self) -> usize {
        self.report.rooms.iter().filter(|room| room.is_racing()).count()
    }
}

fn students(room: &RoomReport) -> impl Iterator<Item = &PlayerReport> {
    room.players.iter().filter(|player| player.kind != PlayerKind::House)
}
