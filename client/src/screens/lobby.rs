//! Before a race: what will be played, how, and who is in.

use escape_protocol::Scene;

use super::{NAMEPLATE_WIDTH, legend, nameplate, readiness};
use crate::ui::{Canvas, Column, Rect, Sheet, key_bar};
use crate::{App, Ink};

const MARGIN: u16 = 2;

pub(super) fn draw(app: &App, scene: &Scene, canvas: &mut Canvas, area: Rect) {
    let viewer = &app.viewer;
    let from = |y: u16| Rect::new(MARGIN, y, area.width - MARGIN, area.bottom().saturating_sub(y));
    let next = format!("{}. {}", viewer.heading(), viewer.aim());
    let mut y = canvas.paragraph(from(area.y + 1), &next, Ink::Text);
    if let Some(lesson) = viewer.lesson() {
        y = canvas.paragraph(from(y), &lesson, Ink::Accent);
    }
    for line in legend::lines(canvas, &viewer.legend(), area.width - MARGIN) {
        canvas.write(MARGIN, y, &line);
        y += 1;
    }
    if viewer.me().is_some() {
        let steering = key_bar(&[canvas.preset.steering_hint("or the arrows steer.")]);
        canvas.text(
            MARGIN,
            y,
            &format!("{steering} You keep going until you turn. Try it now!"),
            Ink::Dim,
        );
        y += 1;
    }

    names(app, scene, canvas).without_scrolling().draw(canvas, from(y + 1), 0);
}

pub(super) fn names(app: &App, scene: &Scene, canvas: &Canvas) -> Sheet {
    let viewer = &app.viewer;
    let mut sheet = Sheet::new([Column::left("", NAMEPLATE_WIDTH), Column::left("", 7)]);
    for player in &scene.players {
        sheet.push([nameplate(app, canvas, player), readiness(canvas, player)]);
        if viewer.me().is_some_and(|me| me.id == player.id) {
            sheet.pin_last();
        }
    }
    sheet
}
