//! A snapshot as JSON, with the standings worked out, so that pages only draw.

use std::sync::Arc;

use escape_protocol::{
    Board, Dir, Figure, Gunnery, HunterKind, Name, Phase, PlayerKind, Pos, Record, RouteMap,
    Snapshot, Stage, Start, Status, TEAMS, Text, ThingKind,
};
use serde::Serialize;

use super::socket::{Socket, ToPage};

type Cell = [u16; 2];

fn cell(at: Pos) -> Cell {
    [at.row, at.col]
}

#[derive(Serialize)]
pub(super) struct Ground<'a> {
    lines: &'a [Text],
    start: Cell,
    goal: Cell,
}

#[derive(Serialize)]
pub(super) struct Frame<'a> {
    stage: &'a Stage,
    phase: &'static str,
    /// Of the countdown, or until it begins.
    seconds: Option<u8>,
    held: bool,
    notice: Option<&'a Text>,
    round: u32,
    /// The leader first, and those who only wait last.
    players: Vec<Player<'a>>,
    hunters: Vec<(HunterKind, Option<Cell>)>,
    teams: Vec<Team>,
    blaster: bool,
    things: Vec<(ThingKind, Cell, Dir)>,
    portals: Vec<[Cell; 2]>,
    /// In fog, runs of cells eastward.
    lit: Option<Vec<(Cell, u16)>>,
}

#[derive(Serialize)]
struct Player<'a> {
    id: u32,
    name: &'a Name,
    kind: PlayerKind,
    glyph: char,
    badge: u8,
    /// The team's, if there are teams.
    colour: Option<String>,
    ready: bool,
    connected: bool,
    total: i64,
    status: Status,
    at: Option<Cell>,
    /// `None` when stopped.
    heading: Option<Dir>,
    gunnery: Option<Gunnery>,
    #[serde(flatten)]
    record: Record,
}

#[derive(Serialize)]
struct Team {
    name: &'static str,
    colour: String,
    score: i64,
}

pub(super) fn team_colour(team: u8) -> Option<String> {
    TEAMS
        .get(usize::from(team))
        .map(|(_, [red, green, blue])| format!("#{red:02x}{green:02x}{blue:02x}"))
}

/// Sends snapshots to one page, and the board only when it changes.
#[derive(Default)]
pub(super) struct Framer {
    board: Option<Arc<Board>>,
    portals: usize,
    routes: RouteMap,
}

impl Framer {
    pub(super) async fn show(&mut self, snapshot: &Snapshot, socket: &mut Socket) -> Option<()> {
        let board = &snapshot.board;
        if self.board.as_ref() != Some(board) || self.portals != snapshot.portals().len() {
            (self.board, self.portals, self.routes) =
                (Some(board.clone()), snapshot.portals().len(), RouteMap::new(snapshot));
            socket
                .send(&ToPage::Board(Ground {
                    lines: &board.lines,
                    start: cell(board.start),
                    goal: cell(board.goal),
                }))
                .await?;
        }
        socket.send(&ToPage::Room(self.frame(snapshot))).await
    }

    fn frame<'a>(&self, snapshot: &'a Snapshot) -> Frame<'a> {
        let extras = snapshot.extras.as_deref();
        let at = |figure: Option<Figure>| figure.map(|figure| cell(figure.at));
        let waiting = snapshot.players.iter().filter(|player| player.status == Status::Waiting);
        let players =
            self.routes.standings(snapshot).into_iter().chain(waiting).map(|player| Player {
                id: player.id.0,
                name: &player.profile.name,
                kind: player.profile.kind,
                glyph: player.profile.badge.glyph(),
                badge: player.profile.badge.0,
                colour: player.profile.team.and_then(team_colour),
                ready: player.profile.ready,
                connected: player.profile.connected,
                total: player.profile.total,
                status: player.status,
                at: at(player.figure),
                heading: player.figure.filter(|figure| figure.stepped).map(|figure| figure.dir),
                gunnery: snapshot.gunnery(player.id),
                record: player.record,
            });
        let team = |(team, &score): (u8, &i64)| {
            Some(Team { name: TEAMS.get(usize::from(team))?.0, colour: team_colour(team)?, score })
        };
        Frame {
            stage: &snapshot.stage,
            phase: snapshot.phase.name(),
            seconds: match snapshot.phase {
                Phase::Countdown(seconds)
                | Phase::Lobby(Start::In(seconds))
                | Phase::Results(Start::In(seconds)) => Some(seconds),
                _ => None,
            },
            held: matches!(snapshot.phase, Phase::Lobby(Start::Held) | Phase::Results(Start::Held)),
            notice: snapshot.notice.as_ref(),
            round: snapshot.round,
            blaster: snapshot.is_blaster(),
            things: extras
                .iter()
                .flat_map(|extras| &extras.things)
                .map(|thing| (thing.kind, cell(thing.at), thing.dir))
                .collect(),
            portals: snapshot.portals().iter().map(|ends| ends.map(cell)).collect(),
            lit: extras.and_then(|extras| {
                Some(extras.lit.as_ref()?.iter().map(|&(at, length)| (cell(at), length)).collect())
            }),
            players: players.collect(),
            hunters: snapshot
                .hunters
                .iter()
                .map(|hunter| (hunter.kind, at(hunter.figure)))
                .collect(),
            teams: (0..).zip(&snapshot.teams).filter_map(team).collect(),
        }
    }
}
