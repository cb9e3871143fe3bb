//! From the rules' types to the wire's: snapshots for clients, and status for the teacher.

use std::sync::Arc;
use std::time::Duration;

use escape_game::{self as game, Match, Plan, PlayerId, State};
use escape_protocol::control::{PlayerStatus, RoomStatus, Trouble};
use escape_protocol::{
    Badge, Board, Command, Dir, Figure, Hunter, HunterKind, Name, Phase, Player, PlayerKind, Pos,
    Profile, Record, SeatId, Snapshot, Stage, Start, Status, Text,
};

use super::extras::extras;
use super::{Fixture, Room, Seat};

/// The parts of a snapshot that seldom change, shared so that comparing them costs nothing.
#[derive(Default)]
pub(super) struct Scenery {
    stage: Arc<Stage>,
    board: Arc<Board>,
}

impl Room {
    pub(super) fn set_scenery(&mut self) {
        let race = self.race.as_ref();
        let fixture = race.map_or_else(|| self.next_fixture(), |race| race.fixture.clone());
        let mut stage = stage(&fixture.plan, &fixture.title, self.policy.tick);
        (stage.room, stage.caption) = (self.name.to_string().into(), fixture.caption.clone());
        stage.bulletin.clone_from(&self.bulletin);
        if let Some(race) = race {
            stage.round_limit = race.game.round_limit();
        }
        if matches!(self.phase, Phase::Results(_)) && !self.directed {
            let Fixture { caption, title, .. } = self.next_fixture();
            stage.bulletin.push(format!("Next: {caption}, {title}").into());
        }
        let board = board(race.map_or(fixture.plan.board(), |race| race.game.board()));
        self.scenery = Arc::new(Scenery { stage: Arc::new(stage), board });
        self.changed = true;
    }

    /// What watchers see, which outside fog is what everyone does.
    pub(crate) fn snapshot(&self) -> Snapshot {
        let clear = self.foggy_game().is_none();
        let game = self.race.as_ref().map(|race| &race.game);
        let placed = matches!(self.phase, Phase::Results(_));
        let seated = |seat: &Seat| {
            let part = game.zip(seat.run.as_ref().map(|run| run.player));
            player(seat.id, seat.profile.clone(), part, placed)
        };
        Snapshot {
            stage: self.scenery.stage.clone(),
            board: self.scenery.board.clone(),
            phase: self.phase,
            notice: self.notice().cloned(),
            round: game.map_or(0, |game| game.round().0),
            players: self.seats.iter().map(seated).collect(),
            hunters: game.map(|game| hunters(game, |_| clear)).unwrap_or_default(),
            extras: game.and_then(|game| extras(game, self.runners(), |_| clear)),
            teams: game.map(team_scores).unwrap_or_default(),
        }
    }

    pub(super) fn status(&self, watchers: usize, lagging: impl Fn(SeatId) -> bool) -> RoomStatus {
        let (snapshot, game) = (self.snapshot(), self.race.as_ref().map(|race| &race.game));
        let status = |(seat, player): (&Seat, Player)| PlayerStatus {
            chosen_name: Some(seat.own_name()).filter(|name| *name != player.profile.name),
            name: player.profile.name,
            kind: player.profile.kind,
            state: player.status,
            ready: player.profile.ready,
            team: player.profile.team,
            total: player.profile.total,
            trouble: lagging(seat.id).then_some(Trouble::Lagging).or(seat.trouble(game)),
            extra_shield: seat.extra_shield,
            extra_lives: seat.extra_lives,
        };
        RoomStatus {
            name: self.name.clone(),
            phase: self.phase.name().into(),
            round: snapshot.round,
            board: snapshot.stage.title.clone(),
            watchers,
            players: self.seats.iter().zip(snapshot.players).map(status).collect(),
        }
    }
}

/// A match with nothing hidden, with each player's index as their seat.
pub fn spectate(game: &Match, title: &str, tick: Duration) -> Snapshot {
    let mut badges = Vec::new();
    let mut seated = |id: PlayerId| {
        let name = Name::fitted(&game.player(id).entrant.name);
        let (badge, kind) = (Badge::pick(&name, &badges), PlayerKind::Person);
        badges.push(badge);
        let (team, total) = (None, game.score(id));
        let profile = Profile { name, kind, badge, team, ready: false, connected: true, total };
        player(SeatId(id.0.into()), profile, Some((game, id)), game.is_over())
    };
    Snapshot {
        stage: Arc::new(Stage {
            round_limit: game.round_limit(),
            ..stage(game.plan(), title, tick)
        }),
        board: board(game.board()),
        phase: if game.is_over() { Phase::Results(Start::Held) } else { Phase::Race },
        notice: None,
        round: game.round().0,
        players: game.ids().map(&mut seated).collect(),
        hunters: hunters(game, |_| true),
        extras: extras(game, game.ids().map(|id| (SeatId(id.0.into()), id)), |_| true),
        teams: team_scores(game),
    }
}

fn stage(plan: &Plan, title: &str, tick: Duration) -> Stage {
    let mode = plan.settings().mode;
    Stage {
        title: title.into(),
        mode: mode.name().into(),
        aim: mode.aim().into(),
        goal_counts: mode.goal_counts(),
        ranked: !plan.settings().practice,
        lives: plan.lives(),
        tick_ms: tick.as_millis() as u32,
        ..Stage::default()
    }
}

fn board(board: &game::Board) -> Arc<Board> {
    let lines = board.lines().iter().map(Text::from).collect();
    Arc::new(Board { lines, start: cell(board.start()), goal: cell(board.goal()) })
}

/// Where scores climb every round, sending them live would cost more than the moves do.
fn team_scores(game: &Match) -> Vec<i64> {
    let mut scores = game.team_scores();
    if !game.settings().mode.goal_counts() && !game.is_over() {
        scores.fill(0);
    }
    scores
}

fn player(
    id: SeatId,
    mut profile: Profile,
    part: Option<(&Match, PlayerId)>,
    placed: bool,
) -> Player {
    let Some((game, index)) = part else {
        return Player {
            id,
            profile,
            status: Status::Waiting,
            figure: None,
            record: Record::default(),
        };
    };
    let (player, tally) = (game.player(index), game.player(index).tally);
    let settled = tally.finishes > 0 || !player.is_still_in() || game.is_over();
    let ranked = placed && !game.settings().practice;
    profile.team = player.entrant.team;
    let record = Record {
        score: if settled { game.score(index) } else { 0 },
        place: ranked.then(|| game.standing(index).place as u8),
        finishes: tally.finishes,
        best_time: tally.best_time,
        caught: tally.caught,
        efficiency: tally.efficiency,
    };
    let status = match player.state {
        State::Shielded => Status::Shielded,
        State::Racing => Status::Racing,
        State::Caught => Status::Caught,
        State::Finished => Status::Finished,
        State::Out => Status::Out,
    };
    Player { id, profile, status, figure: Some(figure(player.figure)), record }
}

pub(super) fn hunters(game: &Match, shown: impl Fn(game::Pos) -> bool) -> Vec<Hunter> {
    let hunter = |hunter: &game::Hunter| {
        let kind = match hunter.kind {
            game::HunterKind::Star => HunterKind::Star,
            game::HunterKind::Killer => HunterKind::Killer,
        };
        Hunter {
            kind,
            figure: (!hunter.away && shown(hunter.figure.at)).then(|| figure(hunter.figure)),
        }
    };
    game.hunters().iter().map(hunter).collect()
}

fn figure(figure: game::Figure) -> Figure {
    Figure { at: cell(figure.at), dir: Dir::ALL[figure.dir as usize], stepped: figure.stepped }
}

pub(super) fn cell(at: game::Pos) -> Pos {
    Pos { row: at.row as u16, col: at.col as u16 }
}

pub(super) fn command(command: Command) -> game::Command {
    match command {
        Command::Go(dir) => game::Command::Go(game::Dir::ALL[dir as usize]),
        Command::Stop => game::Command::Stop,
        Command::Fire => game::Command::Fire,
        Command::Warp => game::Command::Warp,
    }
}
