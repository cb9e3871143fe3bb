//! Players, hunters and commands, between the rules' types and the wire's.

use escape_game::{self as game, Match, PlayerId, State};
use escape_protocol::{
    Command, Dir, Figure, Hunter, HunterKind, Player, Pos, Profile, Record, SeatId, Status,
};

/// Where scores climb every round, sending them live would cost more than the moves do.
pub(super) fn team_scores(game: &Match) -> Vec<i64> {
    let mut scores = game.team_scores();
    if !game.settings().mode.goal_counts() && !game.is_over() {
        scores.fill(0);
    }
    scores
}

pub(super) fn player(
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

/// A command from the wire, as the rules take it.
pub fn command(command: Command) -> game::Command {
    match command {
        Command::Go(dir) => game::Command::Go(game::Dir::ALL[dir as usize]),
        Command::Stop => game::Command::Stop,
        Command::Fire => game::Command::Fire,
        Command::Warp => game::Command::Warp,
    }
}
