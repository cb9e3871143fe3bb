//! A match's placings, as screens are given them.

use escape_game::{Match, Placing, TeamPlacing};
use escape_protocol::{Name, PlayerKind, SeatId, Table, TableLine, Team};

/// The results of `game`, from everyone who took part in it. `None` in practice.
pub fn results_table(
    game: &Match,
    field: impl Iterator<Item = (SeatId, Name, PlayerKind, Placing)>,
) -> Option<Table> {
    if game.rules().practice {
        return None;
    }
    let line = |(seat, name, kind, placing): (_, _, _, Placing)| TableLine {
        seat,
        name,
        kind,
        place: placing.place as u16,
        place_points: placing.place_points.into(),
        score: placing.score,
        races: 1,
        won: placing.won,
    };
    let mut lines: Vec<_> = field.map(line).collect();
    lines.sort_by_key(|line| line.place);
    lines.truncate(Table::MAX_LINES);
    let tie_break = explanation(&lines, game).into();
    Some(Table { tie_break, ..Table::new("Results", lines) })
}

/// Says why places go against the scores, where they do.
fn explanation(lines: &[TableLine], game: &Match) -> String {
    let teams = game.team_placings();
    let has_played =
        |team| game.players().iter().any(|it| it.entrant.team == Some(team) && it.has_played());
    // Only someone who never moved earns no points.
    let is_held_back = |idle: &TableLine| {
        idle.place_points == 0
            && lines.iter().any(|it| it.place < idle.place && it.score <= idle.score)
    };
    let level_with_first = |(number, team): (u8, &TeamPlacing)| {
        let is_level = teams.iter().any(|first| first.won && first.score == team.score);
        is_level && team.place > 1 && has_played(number)
    };
    let idle = lines.iter().any(is_held_back).then_some("Whoever never moved comes last.");
    let distance =
        (0..).zip(&teams).any(level_with_first).then_some("Distance decided between teams.");
    Vec::from_iter(idle.into_iter().chain(distance)).join(" ")
}

pub(crate) fn teams(game: &Match) -> Vec<Team> {
    // Where scores climb every round, sending them live would cost more than the moves do.
    let is_steady = game.rules().mode.goal_counts() || game.is_over();
    let team = |placing: TeamPlacing| Team {
        score: if is_steady { placing.score } else { 0 },
        place: game.is_over().then_some(placing.place as u8),
        won: game.is_over() && placing.won,
    };
    game.team_placings().into_iter().map(team).collect()
}
