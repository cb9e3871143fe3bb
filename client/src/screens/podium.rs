//! The podium of a cup or tournament.

use escape_protocol::counted;
use escape_view::{PodiumStep, ordinal};
use unicode_width::UnicodeWidthStr;

use crate::Ink;
use crate::ui::{Canvas, Rect, fit};

const HEIGHT: u16 = 6;
const STEP_WIDTH: u16 = 24;
/// The standings below it name everyone, and must keep this many rows.
const ROWS_BELOW: u16 = 6;

/// Draws it at the top of `area` if there is room, and gives what is left.
pub(super) fn draw(canvas: &mut Canvas, steps: &[PodiumStep], area: Rect) -> Rect {
    if steps.is_empty() || area.height < HEIGHT + ROWS_BELOW || area.width < 3 * STEP_WIDTH {
        return area;
    }
    let left = (area.width - 3 * STEP_WIDTH) / 2;
    // The winners stand in the middle.
    for (step, column) in steps.iter().zip([1, 0, 2]) {
        let x = left + column * STEP_WIDTH;
        draw_step(canvas, step, Rect::new(x, area.y, STEP_WIDTH - 1, HEIGHT - 1));
    }
    Rect { y: area.y + HEIGHT, height: area.height - HEIGHT, ..area }
}

fn draw_step(canvas: &mut Canvas, step: &PodiumStep, area: Rect) {
    let centred = |text: &str| {
        let indent = usize::from(area.width).saturating_sub(text.width()) / 2;
        fit(&format!("{:indent$}{text}", ""), area.width.into())
    };
    let top = area.bottom() - 4_u16.saturating_sub(step.place);
    let ink = if step.place == 1 { Ink::Star } else { Ink::Text };
    let points = step.place_points.map(|points| format!(", {}", counted(points, "point")));
    let label = ordinal(step.place) + &points.unwrap_or_default();
    for y in top..area.bottom() {
        canvas.text(area.x, y, &centred(if y == top { &label } else { "" }), canvas.highlight(ink));
    }

    let names = names(step, usize::from(top - area.y));
    for (y, name) in (top - names.len() as u16..).zip(names) {
        canvas.text(area.x, y, &centred(&name), if step.has_you { Ink::Goal } else { Ink::Accent });
    }
}

fn names(step: &PodiumStep, rows: usize) -> Vec<String> {
    if step.names.len() <= rows {
        return step.names.clone();
    }
    let more = format!("and {} more, below", step.names.len() - (rows - 1));
    step.names[..rows - 1].iter().cloned().chain([more]).collect()
}
