//! The part of the teacher's report that the whole class may see: no code, no id, no name behind
//! a generated one, and nobody's assistance.

use escape_protocol::control::{
    ClassReport, HeatReport, HeatState, LeagueReport, PlayerReport, RoomReport, TournamentReport,
    Trouble,
};
use escape_protocol::{DEFAULT_ROOM, Name, PlayerKind, TableLine};
use escape_view::Scoreboard;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use qrcode::{Color, QrCode};
use serde::Serialize;

use crate::room::{ResultLine, Step, Table, steps, team_colour, totals};

/// With more races than this, they take turns.
const MAX_ROOMS: usize = 16;

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Class {
    url: String,
    /// Rows of `#` and space.
    qr: Vec<String>,
    other_ways: Vec<String>,
    /// What a newcomer needs besides the address.
    door_note: Option<&'static str>,
    locked: bool,
    present: Vec<Present>,
    /// Those that are watched.
    pub rooms: Vec<String>,
    tournament: Option<Tournament>,
    league: Option<Table>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Present {
    name: String,
    colour: Option<String>,
    /// Their place points, once a race has counted.
    total: Option<i64>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Tournament {
    heats: Vec<Heat>,
    over: bool,
    /// The qualifying table, or once it is over the one that decided it.
    table: Table,
    podium: Vec<Step>,
    /// Goes beneath the podium.
    remark: Option<String>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Heat {
    number: usize,
    stage: String,
    /// A class in projector.css.
    state: &'static str,
    note: &'static str,
    rows: Vec<ResultLine>,
}

impl Class {
    /// `url` is the play page's. `chosen` is the one room to show, in any letter case. `turn`
    /// counts up as time passes.
    pub fn new(
        report: &ClassReport,
        url: &str,
        other_ways: Vec<String>,
        chosen: Option<&Name>,
        turn: usize,
    ) -> Self {
        let is_chosen =
            |room: &&RoomReport| chosen.is_none_or(|chosen| room.name.folded() == chosen.folded());
        let rooms: Vec<_> = report.rooms.iter().filter(is_chosen).collect();
        let room_url = match chosen {
            Some(chosen) => {
                let name = rooms.first().map_or(chosen, |room| &room.name);
                format!("{url}/?room={}", utf8_percent_encode(name, NON_ALPHANUMERIC))
            }
            None => url.to_owned(),
        };
        let present = |player: &PlayerReport| Present {
            name: player.name.to_string(),
            colour: player.team.and_then(team_colour),
            total: (report.races > 0).then_some(player.place_points),
        };
        Self {
            qr: qr_rows(&room_url),
            url: room_url,
            other_ways,
            door_note: door_note(report),
            locked: report.locked,
            present: rooms.iter().flat_map(|room| people_in(room)).map(present).collect(),
            rooms: worth_watching(rooms, chosen.is_some(), turn),
            tournament: report.tournament.as_ref().filter(|_| chosen.is_none()).map(tournament),
            league: report.league.as_ref().map(league),
        }
    }
}

fn people_in(room: &RoomReport) -> impl Iterator<Item = &PlayerReport> {
    room.players.iter().filter(|player| {
        player.kind != PlayerKind::House && player.trouble != Some(Trouble::Disconnected)
    })
}

fn worth_watching(mut rooms: Vec<&RoomReport>, is_chosen: bool, turn: usize) -> Vec<String> {
    let is_main = |room: &RoomReport| &*room.name == DEFAULT_ROOM;
    // A watcher keeps a room open, so one that everyone has left must be let go.
    let is_seated = |room: &RoomReport| room.players.iter().any(|it| it.kind != PlayerKind::House);
    rooms.retain(|room| {
        is_chosen && is_seated(room) || is_main(room) || people_in(room).next().is_some()
    });
    // A student or two in a room of their own must not take the class's half of the screen.
    let size = |room: &RoomReport| people_in(room).count();
    let class =
        rooms.iter().filter(|room| !room.is_students_own).map(|room| size(room)).max().unwrap_or(0);
    rooms.retain(|room| {
        !room.is_students_own || class == 0 || size(room) > 1 && 2 * size(room) >= class
    });
    if rooms.len() > MAX_ROOMS {
        let first = turn * MAX_ROOMS % rooms.len();
        rooms.rotate_left(first);
        rooms.sort_by_key(|room| !room.is_racing());
        rooms.truncate(MAX_ROOMS);
    }
    // So that heat-2 comes before heat-10.
    rooms.sort_by_key(|room| (!is_main(room), room.name.len(), room.name.clone()));
    rooms.iter().map(|room| room.name.to_string()).collect()
}

fn door_note(report: &ClassReport) -> Option<&'static str> {
    if report.locked {
        Some("The class is locked.")
    } else if report.roster.is_some() {
        Some("Have your personal code ready.")
    } else if report.code.is_some() {
        Some("Ask the teacher for the join code.")
    } else {
        None
    }
}

fn most_improved(name: &Name) -> String {
    format!("Most improved: {name}")
}

fn league(league: &LeagueReport) -> Table {
    let note = league.most_improved.as_ref().map(most_improved).unwrap_or_default();
    Table { note, ..totals(Scoreboard::new(&league.top, None)) }
}

fn tournament(report: &TournamentReport) -> Tournament {
    let board = Scoreboard::new(report.outcome.as_ref().unwrap_or(&report.qualifying), None);
    Tournament {
        heats: report.heats.iter().map(heat).collect(),
        over: report.over,
        podium: if report.over { steps(board.podium()) } else { Vec::new() },
        table: totals(board),
        remark: report.most_improved.as_ref().map(most_improved),
    }
}

fn heat(heat: &HeatReport) -> Heat {
    let row =
        |place, name: &Name| ResultLine { place, name: name.to_string(), ..ResultLine::default() };
    let placed = |line: &TableLine| row((line.place_points > 0).then_some(line.place), &line.name);
    let rows: Vec<_> = match &heat.results {
        Some(results) => results.lines.iter().map(placed).collect(),
        None => heat.players.iter().map(|(name, _)| row(None, name)).collect(),
    };
    let state = match heat.state {
        HeatState::Pending => "pending",
        HeatState::Finished => "finished",
        HeatState::Void => "void",
    };
    let note = if rows.is_empty() { "is yet to be drawn" } else { "" };
    Heat { number: heat.heat, stage: heat.stage.to_string(), state, note, rows }
}

fn qr_rows(url: &str) -> Vec<String> {
    let Ok(code) = QrCode::new(url) else { return Vec::new() };
    let row = |row: &[Color]| {
        row.iter().map(|&module| if module == Color::Dark { '#' } else { ' ' }).collect()
    };
    code.to_colors().chunks(code.width()).map(row).collect()
}
