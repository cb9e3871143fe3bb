//! The one translation from a match to what the wire says of it, for rooms and replays alike.

mod extras;
mod figures;

use std::sync::Arc;
use std::time::Duration;

use escape_game::{Match, Plan, PlayerId};
use escape_protocol::{
    Badge, Board, Brief, Details, Name, Phase, PlayerDetails, PlayerKind, Profile, Scene, SeatId,
    Snapshot, Stage, Start, Text,
};

use self::extras::extras;
pub use self::extras::through_fog;
pub use self::figures::command;
use self::figures::{cell, hunters, team_scores};

/// Someone in a room, as the room knows them. The match says the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
#[non_exhaustive]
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
    stage: Arc<Stage>,
    board: Arc<Board>,
    brief: Arc<Brief>,
}

impl Scenery {
    /// For `plan`, and for the match on it once there is one.
    pub fn new(plan: &Plan, game: Option<&Match>, heading: Heading) -> Self {
        let mode = plan.settings().mode;
        let stage = Stage {
            room: heading.room,
            title: heading.title,
            caption: heading.caption,
            mode: mode.name().into(),
            aim: mode.aim().into(),
            goal_counts: mode.goal_counts(),
            ranked: !plan.settings().practice,
            round_limit: game.and_then(Match::round_limit),
            lives: plan.lives(),
            tick_ms: heading.tick.as_millis() as u32,
            bulletin: heading.bulletin,
        };
        let board = game.map_or(plan.board(), Match::board);
        let board = Board {
            lines: board.lines().iter().map(Text::from).collect(),
            start: cell(board.start()),
            goal: cell(board.goal()),
        };
        let mut brief = Brief::default();
        brief.mode = stage.mode.clone();
        brief.aim = stage.aim.clone();
        brief.lesson = heading.lesson;
        Self { stage: stage.into(), board: board.into(), brief: brief.into() }
    }

    /// What watchers see, which outside fog is what everyone does.
    pub fn scene(&self, phase: Phase, game: Option<&Match>, members: &[Member]) -> Scene {
        self.showing(!game.is_some_and(Match::is_foggy), phase, game, members)
    }

    fn showing(&self, all: bool, phase: Phase, game: Option<&Match>, members: &[Member]) -> Scene {
        let placed = matches!(phase, Phase::Results(_));
        let player = |member: &Member| {
            figures::player(member.seat, member.profile.clone(), game.zip(member.player), placed)
        };
        let snapshot = Snapshot {
            stage: self.stage.clone(),
            board: self.board.clone(),
            phase,
            notice: None,
            round: game.map_or(0, |game| game.round().0),
            players: members.iter().map(player).collect(),
            hunters: game.map(|game| hunters(game, |_| all)).unwrap_or_default(),
            extras: game.and_then(|game| extras(game, runners(members), |_| all)),
            teams: game.map(team_scores).unwrap_or_default(),
        };
        let mut details = Details::default();
        details.brief = Some(self.brief.clone());
        for member in members {
            let mut player = PlayerDetails::default();
            player.total_place_points = member.total_place_points;
            details.players.insert(member.seat, player);
        }
        Scene::new(snapshot, details)
    }
}

fn runners(members: &[Member]) -> impl Iterator<Item = (SeatId, PlayerId)> {
    members.iter().filter_map(|member| Some((member.seat, member.player?)))
}

/// A match with nothing hidden, with each player's index as their seat.
pub fn spectate(game: &Match, title: &str, tick: Duration) -> Scene {
    let mut badges = Vec::new();
    let member = |id: PlayerId| {
        let name = Name::fitted(&game.player(id).entrant.name);
        let badge = *badges.push_mut(Badge::pick(&name, &badges));
        let profile = Profile {
            name,
            kind: PlayerKind::Person,
            badge,
            team: None,
            ready: false,
            connected: true,
            total: game.score(id),
        };
        Member::new(SeatId(id.0.into()), profile, Some(id))
    };
    let members: Vec<_> = game.ids().map(member).collect();
    let heading = Heading { title: title.into(), tick, ..Heading::default() };
    let phase = if game.is_over() { Phase::Results(Start::Held) } else { Phase::Race };
    Scenery::new(game.plan(), Some(game), heading).showing(true, phase, Some(game), &members)
}
