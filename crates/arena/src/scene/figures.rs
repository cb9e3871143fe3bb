//! Players and hunters in snapshots.

use escape_game::{self as game, Match, PlayerId};
use escape_protocol::{Figure, Hunter, HunterKind, Player, Profile, Record, Status};

use super::Member;
use super::convert::{wire_cell, wire_dir, wire_status};

/// Where scores climb every round, sending them live would cost more than the moves do.
pub(super) fn team_scores(game: &Match) -> Vec<i64> {
    let mut scores = game.team_scores();
    if !game.rules().mode.goal_counts() && !game.is_over() {
        scores.fill(0);
    }
    scores
}

/// Only a `placed` match shows its places.
pub(super) fn player(member: &Member, game: Option<&Match>, placed: bool) -> Player {
    let profile = member.profile.clone();
    let Some((game, id)) = game.zip(member.player) else {
        let record = Record::default();
        return Player { id: member.seat, profile, status: Status::Waiting, figure: None, record };
    };
    let player = game.player(id);
    Player {
        id: member.seat,
        profile: Profile { team: player.entrant.team, ..profile },
        status: wire_status(player.state),
        figure: Some(figure(player.figure)),
        record: record(game, id, placed),
    }
}

fn record(game: &Match, id: PlayerId, placed: bool) -> Record {
    let player = game.player(id);
    let tally = player.tally;
    let is_steady =
        tally.finishes > 0 || !player.is_still_in() || game.is_over() || game.wave().is_some();
    let ranked = placed && !game.rules().practice;
    Record {
        score: if is_steady { game.score(id) } else { 0 },
        place: ranked.then(|| game.standing(id).place as u8),
        finishes: tally.finishes,
        best_time: tally.best_time,
        caught: tally.caught,
        efficiency: tally.efficiency,
    }
}

pub(super) fn hunters(game: &Match, shown: impl Fn(game::Pos) -> bool) -> Vec<Hunter> {
    let hunter = |hunter: &game::Hunter| {
        let kind = match hunter.kind {
            game::HunterKind::Star => HunterKind::Star,
            game::HunterKind::Killer => HunterKind::Killer,
        };
        let is_seen = !hunter.away && shown(hunter.figure.at);
        Hunter { kind, figure: is_seen.then(|| figure(hunter.figure)) }
    };
    game.hunters().iter().map(hunter).collect()
}

fn figure(figure: game::Figure) -> Figure {
    Figure { at: wire_cell(figure.at), dir: wire_dir(figure.dir), stepped: figure.stepped }
}
