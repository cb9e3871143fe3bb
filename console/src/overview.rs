//! The main screen: how to join, every room and player, and the keys.

use escape_client::ui::{Canvas, Paint, Rect, fit};
use escape_client::{Ink, Key};
use escape_protocol::control::{ClassStatus, PlayerStatus, Reply, RoomStatus, Trouble};
use escape_protocol::{Name, PlayerKind, Status, counted};

use crate::Screen;

const COLUMNS: usize = 3;
const KEYS: [&str; 3] = [
    "Play:   s start h hold f freeze r restart b board p script t try m mode o other",
    "Player: arrows pick  w watch  n rename  v move  k kick/readmit  a assist",
    "Class:  u tournament  l lock  c code  g generated names  x reset  y quit",
];

/// Something that the cursor can be on.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Entry {
    Room(Name),
    /// A player, and their room.
    Player(Name, Name),
    Kicked(Name),
}

impl Screen {
    /// The cursor stays on the same player while others come and go.
    pub(crate) fn update(&mut self, status: ClassStatus) {
        let selected = self.selected().cloned();
        let in_room = |room: &RoomStatus| {
            let members = room.players.iter().filter(|player| player.kind != PlayerKind::House);
            let players =
                members.map(|player| Entry::Player(player.name.clone(), room.name.clone()));
            std::iter::once(Entry::Room(room.name.clone())).chain(players).collect::<Vec<_>>()
        };
        self.entries = status
            .rooms
            .iter()
            .flat_map(in_room)
            .chain(status.kicked.iter().cloned().map(Entry::Kicked))
            .collect();
        let found = self.entries.iter().position(|entry| Some(entry) == selected.as_ref());
        self.cursor.cursor =
            found.unwrap_or(self.cursor.cursor).min(self.entries.len().saturating_sub(1));
        self.status = status;
    }

    pub(crate) fn selected(&self) -> Option<&Entry> {
        self.entries.get(self.cursor.cursor)
    }

    pub(crate) fn steer(&mut self, key: Key) -> bool {
        let (key, steps) = match key {
            Key::Left => (Key::Up, 1),
            Key::Right | Key::Tab => (Key::Down, 1),
            Key::Up | Key::Down if self.entries.len() > COLUMNS => (key, COLUMNS),
            _ => (key, 1),
        };
        (0..steps).all(|_| self.cursor.steer(key, self.entries.len()))
    }

    fn room(&self, name: &Name) -> Option<&RoomStatus> {
        self.status.rooms.iter().find(|room| room.name == *name)
    }

    fn player(&self, name: &Name, room: &Name) -> Option<&PlayerStatus> {
        self.room(room)?.players.iter().find(|player| player.name == *name)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let (area, status) = (canvas.area(), &self.status);
        canvas.title(&format!("Escape! {}", status.playing), &switches(status));
        let mut y = 1;
        for (nth, way) in status.ways_in.iter().take(4).enumerate() {
            let label = if way.ends_with("/projector") {
                "Projector:"
            } else if nth == 0 {
                "Students type:"
            } else {
                "or:"
            };
            let x = canvas.text(1, y, &format!("{label:>14}  "), Ink::Dim);
            canvas.text(x, y, way, Ink::Goal);
            y += 1;
        }
        if let Some(warning) = &status.warning {
            y = canvas.paragraph(Rect::new(1, y, area.width - 2, 3), warning, Ink::Killer);
        }

        let bottom = area.height - KEYS.len() as u16 - 3;
        self.draw_entries(
            canvas,
            Rect::new(1, y + 1, area.width - 1, bottom.saturating_sub(y + 1)),
        );
        canvas.text(1, bottom, &self.detail().unwrap_or_default(), Ink::Text);
        self.draw_reply(canvas, bottom + 1);
        for (y, keys) in (bottom + 3..).zip(KEYS) {
            canvas.text(1, y, keys, Ink::Dim);
        }
    }

    pub(crate) fn draw_reply(&self, canvas: &mut Canvas, y: u16) {
        let area = Rect::new(1, y, canvas.area().width - 2, 2);
        match &self.reply {
            Some(Reply::Ok { message }) => canvas.paragraph(area, message, Ink::Accent),
            Some(Reply::Error { message }) => {
                canvas.paragraph(area, &format!("Not done: {message}"), Ink::Killer)
            }
            _ => y,
        };
    }

    fn draw_entries(&self, canvas: &mut Canvas, area: Rect) {
        if self.entries.is_empty() {
            canvas.text(area.x, area.y, "Nobody has joined yet.", Ink::Text);
        }
        let width = usize::from(area.width) / COLUMNS;
        let rows = escape_client::ui::Menu { cursor: self.cursor.cursor / COLUMNS };
        let rows = rows.window(self.entries.len().div_ceil(COLUMNS), area.height);
        for (index, entry) in
            self.entries.iter().enumerate().filter(|(index, _)| rows.contains(&(index / COLUMNS)))
        {
            let (text, ink) = self.label(entry);
            let style =
                if index == self.cursor.cursor { canvas.highlight(ink) } else { ink.on(canvas) };
            let (x, y) = (index % COLUMNS * width, index / COLUMNS - rows.start);
            canvas.text(area.x + x as u16, area.y + y as u16, &fit(&text, width - 1), style);
        }
    }

    fn label(&self, entry: &Entry) -> (String, Ink) {
        match entry {
            Entry::Kicked(name) => (format!("{name:14} kicked"), Ink::Dim),
            Entry::Room(name) => (
                format!("[{name}] {}", self.room(name).map_or("", |room| &room.phase)),
                Ink::Accent,
            ),
            Entry::Player(name, room) => {
                let (note, ink) = self.player(name, room).map_or(("", Ink::Dim), note);
                (format!("{name:14} {note}"), ink)
            }
        }
    }

    fn detail(&self) -> Option<String> {
        Some(match self.selected()? {
            Entry::Kicked(name) => format!("{name} was kicked; k readmits."),
            Entry::Room(name) => {
                let RoomStatus { phase, round, board, watchers, players, .. } = self.room(name)?;
                format!(
                    "Room {name}: {phase} on {board}, round {round}, {}, {watchers} watching",
                    counted(players.len(), "player")
                )
            }
            Entry::Player(name, room) => {
                let PlayerStatus { chosen_name, team, total, extra_shield, extra_lives, .. } =
                    self.player(name, room)?;
                let real = chosen_name.as_ref().map_or(String::new(), |real| format!(" ({real})"));
                let helped = *extra_shield > 0 || *extra_lives > 0;
                let help = if helped {
                    format!(", shield +{extra_shield}, lives +{extra_lives}")
                } else {
                    String::new()
                };
                let team = team.and_then(|team| escape_protocol::TEAMS.get(usize::from(team)));
                let team = team.map_or(String::new(), |(team, _)| format!(", team {team}"));
                format!("{name}{real} in {room}{team}: total {total}{help}")
            }
        })
    }
}

fn note(player: &PlayerStatus) -> (&'static str, Ink) {
    match (player.trouble, player.state) {
        (Some(Trouble::Disconnected), _) => ("OFFLINE", Ink::Killer),
        (Some(Trouble::Lagging), _) => ("LAGGING", Ink::Killer),
        (Some(Trouble::Idle), _) => ("IDLE", Ink::Star),
        (Some(Trouble::Stuck), _) => ("STUCK", Ink::Star),
        _ if player.ready => ("ready", Ink::Goal),
        (_, Status::Waiting) => ("waiting", Ink::Text),
        (_, Status::Finished) => ("finished", Ink::Goal),
        (_, Status::Out) => ("out", Ink::Dim),
        (_, Status::Shielded | Status::Racing | Status::Caught) => ("racing", Ink::Text),
    }
}

fn switches(status: &ClassStatus) -> String {
    let over = status.tournament.as_ref().map(|tournament| tournament.over);
    let switches = [
        (status.hold, "HOLD"),
        (status.frozen.is_some(), "FROZEN"),
        (status.locked, "LOCKED"),
        (over == Some(false), "TOURNAMENT"),
        (over == Some(true), "u shows the podium"),
    ];
    let on = switches.into_iter().filter(|&(on, _)| on).map(|(_, word)| word.to_owned());
    on.chain(status.code.iter().map(|code| format!("code {code}"))).collect::<Vec<_>>().join("  ")
}
