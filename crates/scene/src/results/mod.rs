//! A match's results, as screens are given them.

mod awards;
mod comments;
mod story;

use escape_game::{Match, Placing, PlayerId, TeamPlacing};
use escape_protocol::{
    Absence, MatchInfo, Measure, Name, Player, PlayerKind, Results, Run, SeatId, Table, TableLine,
    Team,
};

pub use self::awards::Honours;
pub use self::story::Story;

/// Someone who took part in a match.
#[derive(Clone, Debug)]
pub struct Finisher {
    pub seat: SeatId,
    pub name: Name,
    pub kind: PlayerKind,
    pub placing: Placing,
    /// `None` once a newcomer to an endless match has taken their place.
    pub player: Option<PlayerId>,
}

impl Finisher {
    /// For a match outside any room, whose `players` are in the order of their ids.
    pub fn all(game: &Match, players: &[Player]) -> Vec<Self> {
        let finisher = |((id, it), placing): ((_, &Player), _)| Self {
            seat: it.id,
            name: it.name.clone(),
            kind: it.kind,
            placing,
            player: Some(id),
        };
        game.ids().zip(players).zip(game.placings()).map(finisher).collect()
    }
}

/// `None` in practice. With the race's story there are also comments, a route and awards, which are
/// added to the honours.
pub fn results(
    game: &Match,
    info: &MatchInfo,
    field: &[Finisher],
    told: Option<(&Story, &mut Honours)>,
) -> Option<Results> {
    if game.rules().practice {
        return None;
    }
    let mut field = field.to_vec();
    field.sort_by_key(|it| it.placing.place);
    field.truncate(Table::MAX_LINES);
    let lines: Vec<_> = field.iter().map(line).collect();
    let story = told.as_ref().map(|&(story, _)| story);
    let first = field.first().filter(|it| it.placing.won || it.placing.place_points > 0);
    let route = story.zip(first.and_then(|it| it.player)).map(|(story, id)| story.route(id));
    let awards = told.map(|(story, honours)| honours.award(story, &field, game.lap_length()));
    Some(Results {
        heading: info.heading().into(),
        tick_ms: info.tick_ms,
        measure: measure(game),
        runs: field.iter().map(|it| run(it, game, story)).collect(),
        table: Table { tie_break: explanation(game).into(), ..Table::new("Results", lines) },
        teams: teams(game),
        awards: awards.unwrap_or_default(),
        route: route.unwrap_or_default(),
        catches: story.map(Story::catches).unwrap_or_default(),
    })
}

fn measure(game: &Match) -> Measure {
    let mode = game.rules().mode;
    match game.wave() {
        Some(_) => Measure::Hits,
        None if !mode.goal_counts() => Measure::RoundsSurvived,
        None if mode.distance_wins() => Measure::LapsAndSteps,
        None if mode.has_laps() => Measure::Laps,
        None => Measure::Finish,
    }
}

fn line(Finisher { seat, name, kind, placing, .. }: &Finisher) -> TableLine {
    TableLine {
        seat: *seat,
        name: name.clone(),
        kind: *kind,
        place: placing.place as u16,
        place_points: placing.place_points.into(),
        score: placing.score,
        races: 1,
        won: placing.won,
    }
}

fn run(finisher: &Finisher, game: &Match, story: Option<&Story>) -> Run {
    let Some(id) = finisher.player else { return Run::default() };
    let player = game.player(id);
    let absence = match player.has_forfeited() {
        true => Some(Absence::Left),
        false => (finisher.placing.place_points == 0).then_some(Absence::NeverMoved),
    };
    let comment = |story: &Story| comments::comment(&story.players[id.index()], game, id);
    Run {
        team: player.entrant.team,
        absence,
        finish: player.tally.first_finish.map(|round| round.0),
        steps_to_go: game.steps_to_go(id),
        comment: story.filter(|_| absence.is_none()).map(comment),
    }
}

/// Says why teams with equal scores have different places, if any do.
fn explanation(game: &Match) -> &'static str {
    let teams = game.team_placings();
    let has_played =
        |team| game.players().iter().any(|it| it.entrant.team == Some(team) && it.has_played());
    let level_with_first = |(number, team): (u8, &TeamPlacing)| {
        let is_level = teams.iter().any(|first| first.won && first.score == team.score);
        is_level && team.place > 1 && has_played(number)
    };
    if (0..).zip(&teams).any(level_with_first) { "Distance decided between teams." } else { "" }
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
