//! The lesson under way, and what can be played in it.

use std::collections::BTreeMap;

use escape_protocol::control::{
    ClassReport, HeatState, RoomReport, TournamentReport, Trouble, USUAL_FREEZE,
};
use escape_view::Scoreboard;
use escape_view::lesson::{
    Presence, Student, USUAL_HELP, heat_state, is_on, notices, rosters_in_order, students,
};
use serde::Serialize;
use serde_json::{Map, Value};

use super::answers::{Done, Question};
use crate::room::{Table, Tone, totals};

/// All that changes by itself. The page asks for it twice a second.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Status {
    /// Whether to carry on the last lesson. Until that is answered there is none.
    pub question: Option<Question>,
    pub lesson: Option<Lesson>,
    /// The one under way, or the last.
    pub marking: Option<Marking>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Marking {
    pub roster: String,
    pub assignment: String,
    pub done: usize,
    /// 0 until the entries have been read.
    pub total: usize,
    pub outcome: Option<Done>,
    pub has_failed: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    is_begun: bool,
    /// Also if students have come without the teacher.
    is_on: bool,
    roster: Option<String>,
    /// The likeliest first.
    rosters: Vec<String>,
    playing: String,
    /// What the rooms are doing.
    doing: String,
    is_racing: bool,
    races: u32,
    /// The play page's.
    url: Option<String>,
    commands: Vec<String>,
    projector: Option<String>,
    host: String,
    addresses: Vec<(String, String)>,
    notices: Vec<String>,
    /// By name.
    students: Vec<StudentCard>,
    standings: Vec<Table>,
    tournament: Option<Tournament>,
    hold: bool,
    frozen: Option<String>,
    locked: bool,
    aliases: bool,
    code: Option<String>,
    workshop: bool,
    for_bots: bool,
    /// It changes with every hand-in.
    hand_ins: u32,
    options: BTreeMap<String, String>,
    usual_freeze: &'static str,
    usual_help: (u16, u16),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StudentCard {
    /// None for someone who is absent.
    id: Option<u32>,
    /// Their id on a roster.
    member: Option<i64>,
    name: String,
    presence: CardPresence,
    state: &'static str,
    tone: Tone,
    detail: String,
    room: Option<String>,
    link: Option<String>,
    has_poor_link: bool,
    is_helped: bool,
    /// What they typed, if the filter took it for rude.
    filtered_name: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum CardPresence {
    Seated,
    /// Their seat is kept for them.
    Offline,
    InWorkshop,
    Removed,
    Left,
    Absent,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tournament {
    is_over: bool,
    /// A line for each step, and one for the most improved.
    podium: Vec<String>,
    qualifying: Table,
    heats: Vec<Heat>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Heat {
    heat: usize,
    stage: String,
    state: &'static str,
    players: Vec<String>,
}

impl Lesson {
    /// `warnings` are the host's own.
    pub fn new(report: &ClassReport, warnings: Vec<String>) -> Self {
        let ways = report.ways_in.iter().filter(|way| Some(*way) != report.projector.as_ref());
        let (urls, commands): (Vec<_>, _) =
            ways.map(ToString::to_string).partition(|it| it.starts_with("http"));
        let mut students: Vec<_> = students(report).iter().map(StudentCard::new).collect();
        students.sort_by_cached_key(|card| card.name.to_lowercase());
        let warning = report.warning.iter().map(ToString::to_string);
        let standings = report.rooms.iter().filter_map(|room| room.standings.as_ref());
        let standings = standings.filter(|table| !table.lines.is_empty());
        Self {
            is_begun: report.begun,
            is_on: is_on(report),
            roster: report.roster.as_ref().map(ToString::to_string),
            rosters: rosters_in_order(report).iter().map(ToString::to_string).collect(),
            playing: report.playing.to_string(),
            doing: doing(report),
            is_racing: report.rooms.iter().any(RoomReport::is_racing),
            races: report.races,
            url: urls.into_iter().next(),
            commands,
            projector: report.projector.as_ref().map(ToString::to_string),
            host: report.host.to_string(),
            addresses: report
                .addresses
                .iter()
                .map(|it| (it.host.to_string(), it.about.to_string()))
                .collect(),
            notices: warning.chain(warnings).chain(notices(report)).collect(),
            students,
            standings: standings.map(|table| totals(Scoreboard::new(table, None))).collect(),
            tournament: report.tournament.as_ref().map(Tournament::new),
            hold: report.hold,
            frozen: report.frozen.as_ref().map(ToString::to_string),
            locked: report.locked,
            aliases: report.aliases,
            code: report.code.as_ref().map(ToString::to_string),
            workshop: report.workshop.open,
            for_bots: report.for_bots,
            hand_ins: report.workshop.hand_ins.iter().map(|work| work.version).sum(),
            options: report.options.clone(),
            usual_freeze: USUAL_FREEZE,
            usual_help: USUAL_HELP,
        }
    }
}

fn doing(report: &ClassReport) -> String {
    let room = report.rooms.iter().max_by_key(|room| (room.is_racing(), room.players.len()));
    let (phase, board) = room.map_or(("", ""), |room| (&*room.phase, &*room.board));
    let heats = report.tournament.iter().filter(|it| !it.over).flat_map(|it| &it.heats);
    let stage = heats.into_iter().find(|heat| heat.state == HeatState::Pending);
    match phase {
        _ if report.frozen.is_some() => "Every screen is frozen.".into(),
        _ if let Some(heat) = stage => {
            format!("Tournament: {}. Its heats start by themselves.", heat.stage)
        }
        "countdown" => format!("Counting down to {board}."),
        "race" => format!("Racing on {board}."),
        "results" if report.hold => {
            format!("Showing the results of {board}. The next race waits for you.")
        }
        "results" => format!("Showing the results of {board}."),
        _ if report.hold => "The race waits for you to start it.".into(),
        _ => "A race starts when students are ready, or when you start it.".into(),
    }
}

impl StudentCard {
    fn new(student: &Student) -> Self {
        let (presence, seat) = match student.presence {
            Presence::Seated(player, room)
                if player.trouble == Some(Trouble::Disconnected)
                    && student.state().1 == escape_view::Tone::Bad =>
            {
                (CardPresence::Offline, Some((player, room)))
            }
            Presence::Seated(player, room) => (CardPresence::Seated, Some((player, room))),
            Presence::InWorkshop => (CardPresence::InWorkshop, None),
            Presence::Removed => (CardPresence::Removed, None),
            Presence::Left => (CardPresence::Left, None),
            Presence::Absent => (CardPresence::Absent, None),
        };
        let player = seat.map(|(player, _)| player);
        let link = player.and_then(|player| player.link);
        let (state, tone) = student.state();
        Self {
            id: student.id.map(|id| id.0),
            member: student.member,
            name: student.name.to_string(),
            presence,
            state,
            tone: tone.into(),
            detail: student.detail(),
            room: seat.map(|(_, room)| room.name.to_string()),
            link: link.map(|link| link.to_string()),
            has_poor_link: link.is_some_and(|link| link.poor),
            is_helped: player.is_some_and(|it| it.extra_shield > 0 || it.extra_lives > 0),
            filtered_name: player.and_then(|it| Some(it.filtered_name.as_ref()?.to_string())),
        }
    }
}

impl Tournament {
    fn new(tournament: &TournamentReport) -> Self {
        let steps = tournament.podium.iter().map(|(place, name)| format!("{place}. {name}"));
        let improved = tournament.most_improved.iter().map(|name| format!("Most improved: {name}"));
        let heats = tournament.heats.iter().map(|heat| Heat {
            heat: heat.heat,
            stage: heat.stage.to_string(),
            state: heat_state(tournament, heat),
            players: heat.players.iter().map(|(name, _)| name.to_string()).collect(),
        });
        Self {
            is_over: tournament.over,
            podium: steps.chain(improved).collect(),
            qualifying: totals(Scoreboard::new(&tournament.qualifying, None)),
            heats: heats.collect(),
        }
    }
}

/// What can be played.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    pub choices: Vec<Choice>,
    /// Those that have no pictures.
    pub options: Vec<MatchOption>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub option: &'static str,
    pub name: &'static str,
    pub line: String,
    pub pictures: Vec<Picture>,
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    pub change: Map<String, Value>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    pub lines: Vec<String>,
    /// The characters that stand for something.
    pub marks: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchOption {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// Each as it is shown, and as `match` takes it.
    #[cfg_attr(test, ts(type = "[string, unknown][]"))]
    pub values: Vec<(String, Value)>,
}
