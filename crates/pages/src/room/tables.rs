//! The view's scoreboards and podiums, as a page's tables.

use escape_protocol::counted;
use escape_view::{PodiumStep, ScoreLine, Scoreboard, Viewer};

use super::changes::{ResultLine, Step, Table};
use super::parts::team_colour;

fn table(
    board: Scoreboard,
    mut columns: Vec<&'static str>,
    cells: impl Fn(&ScoreLine) -> Vec<String>,
) -> Table {
    if board.has_tie_breakers() {
        // The pages give the last cell the most weight, so the points stay there.
        columns.splice(..0, ["wins", "laps"]);
    }
    let tie_breakers = |line: &ScoreLine| {
        line.tie_breaker.into_iter().flat_map(|it| [it.wins.to_string(), it.laps.to_string()])
    };
    let row = |line: &ScoreLine| ResultLine {
        id: line.seat.0,
        place: line.place,
        name: line.label(),
        cells: tie_breakers(line).chain(cells(line)).collect(),
        team_colour: line.team.and_then(team_colour),
        is_finalist: line.is_finalist,
    };
    let rows = board.lines.iter().map(row).collect();
    Table { title: board.title, note: board.tie_break, columns, rows }
}

fn number(number: Option<i64>) -> String {
    number.map_or_else(String::new, |number| number.to_string())
}

pub(super) fn results(viewer: &Viewer) -> Option<Table> {
    let board = viewer.results().or_else(|| Some(viewer.review()?.board))?;
    let columns = [&board.columns[..], &["points"]].concat();
    Some(table(board, columns, |line| [&line.figures[..], &[number(line.place_points)]].concat()))
}

pub fn totals(board: Scoreboard) -> Table {
    table(board, vec!["points"], |line| vec![number(line.place_points)])
}

pub(super) fn standings(viewer: &Viewer) -> Option<Table> {
    let overall = viewer.overall()?;
    let Some(race) = viewer.results().filter(|_| !overall.is_final) else {
        return Some(totals(overall));
    };
    if overall.is_of_one_race() {
        return None;
    }
    let cells = |line: &ScoreLine| {
        // A house bot's seat may have been another's.
        let raced =
            race.lines.iter().find(|raced| (raced.seat, &raced.name) == (line.seat, &line.name));
        let gain = raced.and_then(|raced| raced.place_points);
        vec![gain.map_or_else(String::new, |gain| format!("+{gain}")), number(line.place_points)]
    };
    Some(table(overall, vec!["race", "total"], cells))
}

pub fn steps(podium: Vec<PodiumStep>) -> Vec<Step> {
    let step = |step: PodiumStep| Step {
        place: step.place,
        names: step.names,
        note: step.place_points.map_or_else(String::new, |points| counted(points, "point")),
    };
    podium.into_iter().map(step).collect()
}
