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
    Racing,
    Shooting,
}

/// A column of numbers, and how to fill it in for a line and for its player, who may have left.
type Figures = (Column, fn(&ScoreLine, Option<&Player>, &Scene) -> Option<String>);

pub(super) fn race(
    app: &App,
    scene: &Scene,
    canvas: &Canvas,
    board: &Scoreboard,
    columns: Columns,
) -> Sheet {
    let has_points = board.lines.iter().any(|line| line.place_points.is_some());
    let is_in_laps = app.viewer.counts_laps();
    let mut figures = vec![score(if is_in_laps { "Laps" } else { "Score" })];
    if !has_points || columns != Columns::Brief && !is_in_laps {
        figures.push(total());
    }
    figures.extend(has_points.then(points));
    match columns {
        Columns::Brief => {}
        Columns::Racing => figures.extend(racing()),
        Columns::Shooting => figures.extend(shooting()),
    }
    sheet(app, scene, canvas, board, "This race", &figures)
}

pub(super) fn standings(app: &App, scene: &Scene, canvas: &Canvas, board: &Scoreboard) -> Sheet {
    let races: Figures = (Column::right("Races", 5), |line, _, _| Some(line.races.to_string()));
    let mut figures = vec![points()];
    if board.has_tie_breakers() {
        figures.extend(tie_breakers());
    } else {
        figures.push(races);
    }
    sheet(app, scene, canvas, board, &board.title, &figures)
}

fn sheet(
    app: &App,
    scene: &Scene,
    canvas: &Canvas,
    board: &Scoreboard,
    title: &str,
    figures: &[Figures],
) -> Sheet {
    let who = [Column::right("", 3), Column::left(title, NAMEPLATE_WIDTH)];
    let numbers = figures.iter().map(|(column, _)| column.clone());
    // Wins and laps take the room of who is ready, for which no heat waits.
    let readiness_column = (!board.has_tie_breakers()).then(|| Column::left("", 5));
    let mut sheet = Sheet::new(who.into_iter().chain(numbers).chain(readiness_column));
    for line in &board.lines {
        let player = scene.player(line.seat);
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
    canvas.line(or_dash(line.place.map(|place| format!("{place}."))), ink)
}

fn score(title: &str) -> Figures {
    (Column::right(title, 5), |line, _, _| Some(line.score?.to_string()))
}

fn total() -> Figures {
    (Column::right("Total", 6), |_, player, _| Some(player?.total.to_string()))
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
        (Column::right("Best time", 10), |_, player, scene| {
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
