//! Where each student is, and whether they need the teacher.

use escape_protocol::control::{ClassReport, PlayerReport, RoomReport, Trouble, Unseated};
use escape_protocol::{DEFAULT_ROOM, Name, PlayerKind, SeatId, Status, counted};

use crate::teams::team_name;
use crate::words::Tone;

/// The rounds of shield and the lives that help a student, unless the teacher gives others.
pub const USUAL_HELP: (u16, u16) = (20, 2);

/// Someone who is in the lesson, was in it, or should be.
#[derive(Clone, Copy)]
pub struct Student<'a> {
    /// On screen.
    pub name: &'a Name,
    /// `None` for someone who is absent.
    pub id: Option<SeatId>,
    /// Their id on a roster.
    pub member: Option<i64>,
    pub presence: Presence<'a>,
    is_in_workshop: bool,
}

#[derive(Clone, Copy)]
pub enum Presence<'a> {
    Seated(&'a PlayerReport, &'a RoomReport),
    InWorkshop,
    /// Until the teacher readmits them.
    Removed,
    Left,
    Absent,
}

/// Those with a seat, but for house bots.
pub fn players(report: &ClassReport) -> impl Iterator<Item = &PlayerReport> {
    report.rooms.iter().flat_map(|room| &room.players).filter(|it| it.kind != PlayerKind::House)
}

/// Whether the teacher has begun a lesson, or any student has come to one.
pub fn is_on(report: &ClassReport) -> bool {
    let has_anyone = players(report).next().is_some() || !report.in_workshop.is_empty();
    report.begun || report.races > 0 || has_anyone || !report.left.is_empty()
}

/// Those with a seat come first, room by room.
pub fn students(report: &ClassReport) -> Vec<Student<'_>> {
    let student = |name, id, member, presence| Student {
        name,
        id,
        member,
        presence,
        is_in_workshop: report.in_workshop.contains(name),
    };
    let seated = report.rooms.iter().flat_map(|room| {
        let players = room.players.iter().filter(|it| it.kind != PlayerKind::House);
        players.map(move |it| student(&it.name, it.student, it.member, Presence::Seated(it, room)))
    });
    let unseated = report.unseated.iter().filter_map(|it| {
        let presence = match it.state {
            Unseated::Kicked => Presence::Removed,
            Unseated::InWorkshop if players(report).any(|player| player.name == it.name) => {
                return None;
            }
            Unseated::InWorkshop => Presence::InWorkshop,
            Unseated::Left => Presence::Left,
            Unseated::Absent => Presence::Absent,
        };
        Some(student(&it.name, it.student, it.member, presence))
    });
    seated.chain(unseated).collect()
}

impl Student<'_> {
    /// In a word or two.
    pub fn state(&self) -> (&'static str, Tone) {
        let (player, room) = match self.presence {
            Presence::Seated(player, room) => (player, room),
            Presence::InWorkshop => return ("workshop", Tone::Plain),
            Presence::Removed => return ("removed", Tone::Quiet),
            Presence::Left => return ("left", Tone::Quiet),
            Presence::Absent => return ("absent", Tone::Quiet),
        };
        match (player.trouble, player.state) {
            (Some(Trouble::Disconnected | Trouble::Idle), _) if self.is_in_workshop => {
                ("workshop", Tone::Plain)
            }
            (Some(Trouble::Disconnected), _) => ("offline", Tone::Bad),
            (Some(Trouble::Lagging), _) => ("lagging", Tone::Bad),
            _ if player.kind == PlayerKind::Bot => ("bot", Tone::Plain),
            _ if !room.is_racing() && player.ready => ("ready", Tone::Good),
            _ if !room.is_racing() => ("waiting", Tone::Plain),
            (_, Status::Waiting) => ("next race", Tone::Plain),
            _ if &*room.phase == "countdown" => ("starting", Tone::Plain),
            (Some(Trouble::Idle), _) => ("idle", Tone::Notable),
            (Some(Trouble::Stuck), _) => ("stuck", Tone::Notable),
            (None, Status::Finished) => ("finished", Tone::Good),
            (None, Status::Out) => ("out", Tone::Quiet),
            (None, Status::Shielded | Status::Racing | Status::Caught) => ("racing", Tone::Plain),
        }
    }

    /// A sentence for when they are picked.
    pub fn detail(&self) -> String {
        let name = self.name;
        let (player, room) = match self.presence {
            Presence::Seated(player, room) => (player, &room.name),
            Presence::InWorkshop => return format!("{name} is in the workshop."),
            Presence::Removed => return format!("{name} is out until you readmit them."),
            Presence::Left => return format!("{name} came to this lesson, and has left."),
            Presence::Absent => return format!("{name} has not come to this lesson."),
        };
        let PlayerReport { chosen_name, extra_shield, extra_lives, .. } = player;
        let mut words = name.to_string();
        if let Some(chosen) = chosen_name {
            words += &format!(" ({chosen})");
        }
        if &**room != DEFAULT_ROOM {
            words += &format!(" in room {room}");
        }
        if let Some(team) = player.team {
            words += &format!(", team {}", team_name(team));
        }
        words += &format!(": {}", counted(player.place_points, "point"));
        if *extra_shield > 0 || *extra_lives > 0 {
            words += &format!(", shield +{extra_shield}, lives +{extra_lives}");
        }
        words
    }
}
