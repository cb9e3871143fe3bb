//! The side panel of a wide terminal: live standings, and the event log.

use escape_protocol::{Player, Snapshot, Status};

use super::{nameplate, team_name};
use crate::ui::{Canvas, Rect, fit};
use crate::{App, Ink};

pub(super) const WIDTH: u16 = 25;
const LOG_ROWS: u16 = 6;

pub(super) fn panel(
    app: &App,
    canvas: &mut Canvas,
    area: Rect,
    snapshot: &Snapshot,
    order: &[&Player],
) {
    let (x, mut y) = (area.x + 1, area.y);
    canvas.text(x, y, "Standings", Ink::Accent);
    for (team, score) in (0..).zip(&snapshot.teams) {
        y += 1;
        canvas.text(x, y, &format!("{:<16}{score:>8}", team_name(team)), canvas.team(team).bold());
    }
    let rows = usize::from(area.bottom().saturating_sub(y + LOG_ROWS + 2));
    let mine = order.iter().position(|player| Some(player.id) == app.me().map(|me| me.id));
    // The last line is one's own if it would otherwise be off the list.
    let shown = (0..order.len().min(rows))
        .map(|nth| mine.filter(|&me| nth + 1 == rows && me > nth).unwrap_or(nth));
    for nth in shown {
        y += 1;
        canvas.text(x, y, &format!("{:>2}", nth + 1), Ink::Dim);
        let (player, end) = (order[nth], nameplate(app, canvas, (x + 3, y), order[nth]));
        let to_go = player.figure.and_then(|figure| app.terrain.routes.steps_left(figure.at));
        let (note, ink) = match player.status {
            _ if player.record.finishes > 0 => (player.record.score.to_string(), Ink::Goal),
            Status::Caught => ("ouch".into(), Ink::Killer),
            Status::Out => ("out".into(), Ink::Dim),
            _ => (
                to_go
                    .filter(|_| snapshot.stage.goal_counts)
                    .map_or(String::new(), |n| n.to_string()),
                Ink::Dim,
            ),
        };
        canvas.text(end, y, &format!("{note:>5}"), ink);
    }

    canvas.text(x, y + 2, "Events", Ink::Accent);
    for (y, line) in (y + 3..area.bottom()).zip(app.feed.log.iter().rev()) {
        canvas.text(x, y, &fit(line, usize::from(canvas.area().width - x)), Ink::Dim);
    }
}
