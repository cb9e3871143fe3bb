//! A snapshot as JSON, with the standings worked out, so that pages only draw.

use std::collections::HashMap;
use std::sync::Arc;

use escape_protocol::{
    Board, Dir, Figure, Gunnery, HunterKind, Name, Phase, Player, PlayerKind, Pos, Record,
    RouteMap, Snapshot, Stage, Start, Status, TEAMS, Text, ThingKind,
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
    /// Each player's id, cell and heading (`None` when stopped): the leader first, and those who
    /// only wait last.
    order: Vec<(u32, Option<Cell>, Option<Dir>)>,
    /// Only those that the page does not have yet.
    cards: Vec<Card>,
    hunters: Vec<(HunterKind, Option<Cell>)>,
    teams: Vec<Team>,
    blaster: bool,
    things: Vec<(ThingKind, Cell, Dir)>,
    portals: Vec<[Cell; 2]>,
    /// In fog, runs of cells eastward.
    lit: Option<Vec<(Cell, u16)>>,
}

/// What seldom changes about a player.
#[derive(Clone, PartialEq, Serialize)]
struct Card {
    id: u32,
    name: Name,
    kind: PlayerKind,
    glyph: char,
    badge: u8,
    /// The team's, if there are teams.
    colour: Option<String>,
    ready: bool,
    connected: bool,
    total: i64,
    status: Status,
    gunnery: Option<Gunnery>,
    #[serde(flatten)]
    record: Record,
}

impl Card {
    fn of(player: &Player, snapshot: &Snapshot) -> Self {
        let profile = &player.profile;
        Self {
            id: player.id.0,
            name: profile.name.clone(),
            kind: profile.kind,
            glyph: profile.badge.glyph(),
            badge: profile.badge.0,
            colour: profile.team.and_then(team_colour),
            ready: profile.ready,
            connected: profile.connected,
            total: profile.total,
            status: player.status,
            gunnery: snapshot.gunnery(player.id),
            record: player.record,
        }
    }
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

/// Sends snapshots to one page, and the board and the players' cards only when they change.
#[derive(Default)]
pub(super) struct Framer {
    board: Option<Arc<Board>>,
    portals: usize,
    routes: RouteMap,
    cards: HashMap<u32, Card>,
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

    /// Forgets those who have left, as the page does.
    fn changed_cards(&mut self, snapshot: &Snapshot) -> Vec<Card> {
        let known = std::mem::take(&mut self.cards);
        let cards = snapshot.players.iter().map(|player| Card::of(player, snapshot));
        self.cards = cards.map(|card| (card.id, card)).collect();
        self.cards.values().filter(|&card| known.get(&card.id) != Some(card)).cloned().collect()
    }

    fn frame<'a>(&mut self, snapshot: &'a Snapshot) -> Frame<'a> {
        let extras = snapshot.extras.as_deref();
        let at = |figure: Option<Figure>| figure.map(|figure| cell(figure.at));
        let waiting = snapshot.players.iter().filter(|player| player.status == Status::Waiting);
        let order = self.routes.standings(snapshot).into_iter().chain(waiting).map(|player| {
            let heading = player.figure.filter(|figure| figure.stepped).map(|figure| figure.dir);
            (player.id.0, at(player.figure), heading)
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
            order: order.collect(),
            cards: self.changed_cards(snapshot),
            hunters: snapshot
                .hunters
                .iter()
                .map(|hunter| (hunter.kind, at(hunter.figure)))
                .collect(),
            teams: (0..).zip(&snapshot.teams).filter_map(team).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use escape_protocol::{Badge, Profile, SeatId};

    use super::*;

    fn player(id: u32) -> Player {
        let (name, kind, badge) = (Name::fitted("ada"), PlayerKind::Person, Badge(0));
        let profile =
            Profile { name, kind, badge, team: None, ready: false, connected: true, total: 0 };
        let (status, record) = (Status::Racing, Record::default());
        Player { id: SeatId(id), profile, status, figure: None, record }
    }

    #[test]
    fn a_card_is_sent_when_it_changes_and_when_its_player_comes_back() {
        let mut framer = Framer::default();
        let mut sent = |players: &[Player]| {
            let snapshot = Snapshot { players: players.to_vec(), ..Snapshot::default() };
            let frame = framer.frame(&snapshot);
            assert_eq!(frame.order.len(), players.len());
            frame.cards.iter().map(|card| card.id).collect::<Vec<_>>()
        };
        let caught = Player { status: Status::Caught, ..player(2) };
        assert_eq!(sent(&[player(1)]), [1]);
        assert_eq!(sent(&[player(1), player(2)]), [2]);
        assert_eq!(sent(&[player(1), caught.clone()]), [2]);
        assert_eq!(sent(std::slice::from_ref(&caught)), [0; 0]);
        assert_eq!(sent(&[player(1), caught]), [1]);
    }
}
