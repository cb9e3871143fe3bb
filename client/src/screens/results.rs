//! The tables between races: one race's results, and the standings over several.

use escape_protocol::{Player, Scene};
use escape_view::{ScoreLine, Scoreboard};

use super::{NAMEPLATE_WIDTH, nameplate, or_dash, readiness};
use crate::ui::{Canvas, Column, Line, Sheet};
use crate::{App, Ink};

/// What a table with details needs.
pub(super) const FULL_WIDTH: u16 = 78;

/// How much is said of each player in a race.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Columns {
    Brief,
    /// And who is ready.
    Readiness,
    Racing,
    Shooting,
}

/// A number for a line and for its player, who may have left.
type Figure = fn(&ScoreLine, Option<&Player>, &Scene) -> Option<String>;
/// A column, and how to fill it in.
type Figures = (Column, Figure);

pub(super) fn race(
    app: &App,
    scene: &Scene,
    canvas: &Canvas,
    board: &Scoreboard,
    columns: Columns,
) -> Sheet {
    let has_points = board.lines.iter().any(|line| line.place_points.is_some());
    let own: [Figure; 2] =
        [|line, _, _| line.figures.first().cloned(), |line, _, _| line.figures.get(1).cloned()];
    let column = |title: &&str| {
        Column::right(title[..1].to_uppercase() + &title[1..], title.len().max(4) as u16)
    };
    let mut figures: Vec<Figures> = board.columns.iter().map(column).zip(own).collect();
    figures.extend(has_points.then(points));
    match columns {
        Columns::Brief | Columns::Readiness => {}
        Columns::Racing => figures.extend(racing()),
        Columns::Shooting => figures.extend(shooting()),
    }
    sheet(
        app,
        scene,
        canvas,
        board,
        &figures,
        matches!(columns, Columns::Readiness | Columns::Racing),
    )
}

pub(super) fn standings(app: &App, scene: &Scene, canvas: &Canvas, board: &Scoreboard) -> Sheet {
    let races: Figures = (Column::right("Races", 5), |line, _, _| Some(line.races.to_string()));
    let mut figures = vec![points()];
    if board.has_tie_breakers() {
        figures.extend(tie_breakers());
    } else {
        figures.push(races);
    }
    // Wins and laps take the room of who is ready, for which no heat waits.
    sheet(app, scene, canvas, board, &figures, !board.has_tie_breakers())
}

fn sheet(
    app: &App,
    scene: &Scene,
    canvas: &Canvas,
    board: &Scoreboard,
    figures: &[Figures],
    shows_readiness: bool,
) -> Sheet {
    let who = [Column::right("", 3), Column::left(&board.title, NAMEPLATE_WIDTH)];
    let numbers = figures.iter().map(|(column, _)| column.clone());
    let readiness_column = shows_readiness.then(|| Column::left("", 5));
    let mut sheet = Sheet::new(who.into_iter().chain(numbers).chain(readiness_column));
    for line in &board.lines {
        let player = app.viewer.player_of(line);
        let absent =
            || canvas.line(format!(" {}", super::plate_name(&line.name, line.kind)), Ink::Dim);
        let name = player.map_or_else(absent, |player| nameplate(app, canvas, player));
        let ink = if line.is_you { Ink::Accent } else { Ink::Text };
        let numbers = figures
            .iter()
            .map(|(_, figure)| canvas.line(or_dash(figure(line, player, scene)), ink));
        let state = player.map(|player| readiness(canvas, player)).unwrap_or_default();
        sheet.push([place(canvas, line), name].into_iter().chain(numbers).chain([state]));
        if line.is_you {
            sheet.pin_last();
        }
    }
    sheet
}

fn place(canvas: &Canvas, line: &ScoreLine) -> Line<'static> {
    let ink = if line.is_on_podium() { Ink::Star } else { Ink::Dim };
    let (mark, ink) = if line.is_finalist { ('*', Ink::Goal) } else { ('.', ink) };
    canvas.line(or_dash(line.place.map(|place| format!("{place}{mark}"))), ink)
}

fn points() -> Figures {
    (Column::right("Points", 6), |line, _, _| Some(line.place_points?.to_string()))
}

fn tie_breakers() -> [Figures; 2] {
    [
        (Column::right("Wins", 4), |line, _, _| Some(line.tie_breaker?.wins.to_string())),
        (Column::right("Laps", 4), |line, _, _| Some(line.tie_breaker?.laps.to_string())),
    ]
}

fn racing() -> [Figures; 3] {
    [
        (Column::right("Best time", 9), |_, player, scene| {
            let rounds = f64::from(player?.best_time?);
            Some(format!("{:.1} s", rounds * f64::from(scene.info.tick_ms) / 1000.0))
        }),
        (Column::right("Caught", 7), |line, player, _| {
            line.score.and(player).map(|player| player.caught.to_string())
        }),
        (Column::right("Route", 6), |_, player, _| Some(format!("{}%", player?.efficiency?))),
    ]
}

fn shooting() -> [Figures; 5] {
    [
        (Column::right("Shots", 5), |line, player, _| {
            Some(line.score.and(player)?.shots.to_string())
        }),
        (Column::right("Hits", 4), |line, player, _| {
            Some(line.score.and(player)?.hits.to_string())
        }),
        (Column::right("Aim", 4), |_, player, _| Some(format!("{}%", player?.accuracy()?))),
        (Column::right("Pickups", 7), |line, player, _| {
            Some(line.score.and(player)?.pickups.to_string())
        }),
        (Column::right("Bonus", 5), |line, player, _| {
            Some(line.score.and(player)?.bonus.to_string())
        }),
    ]
}
