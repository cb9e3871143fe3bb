//! The one translation from a match to what the wire says of it, for rooms, replays and bots alike.

mod convert;
mod details;
mod extras;
mod figures;
mod fog;
mod observer;
mod pool;

use std::sync::Arc;
use std::time::Duration;

use escape_game::{self as game, Match, Plan, PlayerId};
use escape_protocol::{Board, Brief, MatchInfo, Phase, Profile, Scene, SeatId, Snapshot, Text};

pub use self::convert::command;
pub(crate) use self::convert::{
    game_cell, game_dir, game_state, game_thing, wire_cell, wire_command,
};
pub use self::fog::through_fog;
pub(crate) use self::observer::Observer;
pub use self::observer::{seat_of, spectate};
pub use self::pool::BoardPool;

/// Someone in a room, as the room knows them. The match says the rest.
#[derive(Clone, Debug)]
pub struct Member {
    /// Who they are.
    pub seat: SeatId,
    /// Their name, badge and total.
    pub profile: Profile,
    /// Their place in the match, if they are in it.
    pub player: Option<PlayerId>,
    /// Over the class's races that count.
    pub total_place_points: i64,
}

impl Member {
    /// A member with no place points.
    pub fn new(seat: SeatId, profile: Profile, player: Option<PlayerId>) -> Self {
        Self { seat, profile, player, total_place_points: 0 }
    }
}

/// The words around a match, which the rules do not know.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// The room's name.
    pub room: Text,
    /// The board's name.
    pub title: Text,
    /// Where the match stands in a script or tournament.
    pub caption: Text,
    /// The one new thing that the level teaches.
    pub lesson: Text,
    /// Lines to show between races.
    pub bulletin: Vec<Text>,
    /// The length of a round.
    pub tick: Duration,
}

/// The parts of a scene that seldom change, shared so that comparing them costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    info: Arc<MatchInfo>,
    board: Arc<Board>,
    brief: Arc<Brief>,
}

impl Scenery {
    /// For `plan`, and for the match on it once there is one.
    pub fn new(plan: &Plan, game: Option<&Match>, heading: Heading) -> Self {
        let mode = plan.rules().mode;
        let info = MatchInfo {
            room: heading.room,
            title: heading.title,
            caption: heading.caption,
            mode: mode.name().into(),
            aim: plan.rules().mode.aim().into(),
            goal_counts: mode.goal_counts(),
            ranked: !plan.rules().practice,
            round_limit: game.and_then(Match::round_limit),
            lives: plan.lives(),
            tick_ms: heading.tick.as_millis() as u32,
            bulletin: heading.bulletin,
        };
        let board = game.map_or(plan.board(), Match::board);
        let board = Board {
            lines: board.lines().iter().map(Text::from).collect(),
            start: wire_cell(board.start()),
            goal: wire_cell(board.goal()),
        };
        let brief = details::brief(plan, game, heading.lesson);
        Self { info: info.into(), board: board.into(), brief: brief.into() }
    }

    /// The same scenery, with its board held once among all that use `pool`.
    pub fn pooled(self, pool: &BoardPool) -> Self {
        Self { board: pool.share(self.board), ..self }
    }

    /// What watchers see, which outside fog is what everyone does.
    pub fn scene(&self, phase: Phase, game: Option<&Match>, members: &[Member]) -> Scene {
        let is_clear = !game.is_some_and(Match::is_foggy);
        self.showing(|_| is_clear, phase, game, members)
    }

    /// `shown` decides which hunters, things and decoys are in it.
    fn showing(
        &self,
        shown: impl Fn(game::Pos) -> bool + Copy,
        phase: Phase,
        game: Option<&Match>,
        members: &[Member],
    ) -> Scene {
        let placed = matches!(phase, Phase::Results(_));
        let player = |member: &Member| figures::player(member, game, placed);
        let snapshot = Snapshot {
            stage: self.info.clone(),
            board: self.board.clone(),
            phase,
            notice: None,
            round: game.map_or(0, |game| game.round().0),
            players: members.iter().map(player).collect(),
            hunters: game.map(|game| figures::hunters(game, shown)).unwrap_or_default(),
            extras: game.and_then(|game| extras::extras(game, members, shown)),
            teams: game.map(figures::team_scores).unwrap_or_default(),
        };
        let mut details = details::details(game, members, placed);
        details.brief = Some(self.brief.clone());
        details.decoys = game.map(|game| details::decoys(game, members, shown)).unwrap_or_default();
        Scene::new(snapshot, details)
    }
}

/// The members who are in the match.
fn runners(members: &[Member]) -> impl Iterator<Item = (SeatId, PlayerId)> {
    members.iter().filter_map(|member| Some((member.seat, member.player?)))
}
