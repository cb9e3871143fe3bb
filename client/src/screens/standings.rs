//! The panel beside the board: live standings, and the event log.

use escape_protocol::Scene;

use super::{nameplate, or_dash};
use crate::ui::{Canvas, Column, Rect, Sheet, fit};
use crate::{App, Ink};

pub(super) const MIN_WIDTH: u16 = 25;
pub(super) const MAX_WIDTH: u16 = 36;
const PLACE_WIDTH: u16 = 2;
const NOTE_WIDTH: u16 = 9;
const LOG_ROWS: u16 = 6;

pub(super) fn panel(app: &App, scene: &Scene, canvas: &mut Canvas, area: Rect) {
    let area = Rect { x: area.x + 1, width: area.width - 1, ..area };
    let mut y = area.y;
    canvas.text(area.x, y, "Standings", Ink::Accent);
    for team in app.viewer.teams() {
        y += 1;
        let line = format!("{:>2} Team {:<9}{:>7}", team.place, team.name, team.score);
        canvas.text(area.x, y, &line, canvas.team(team.team).bold());
    }

    let count = app.viewer.standings().len() as u16;
    let height = count.min(area.bottom().saturating_sub(y + LOG_ROWS + 2));
    sheet(app, scene, canvas, area.width).draw(canvas, Rect { y: y + 1, height, ..area }, 0);

    y += height + 2;
    canvas.text(area.x, y, "Events", Ink::Accent);
    for (y, event) in (y + 1..area.bottom()).zip(app.feed.log.iter().rev()) {
        let ink = if event.is_you { Ink::Text } else { Ink::Dim };
        canvas.text(area.x, y, &fit(&event.text, usize::from(canvas.area().width - area.x)), ink);
    }
}

fn sheet(app: &App, scene: &Scene, canvas: &Canvas, width: u16) -> Sheet {
    let mut sheet = Sheet::new([
        Column::right("", PLACE_WIDTH),
        Column::left("", width - PLACE_WIDTH - NOTE_WIDTH - 2),
        Column::right("", NOTE_WIDTH),
    ]);
    for line in app.viewer.standings() {
        let Some(player) = scene.player(line.seat) else { continue };
        let place = canvas.line(or_dash(line.place), Ink::Dim);
        let (note, tone) = app.viewer.note(line);
        sheet.push([place, nameplate(app, canvas, player), canvas.line(note, tone)]);
        if line.is_you {
            sheet.pin_last();
        }
    }
    sheet.without_scrolling()
}
