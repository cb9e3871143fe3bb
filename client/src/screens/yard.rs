//! The yard, over whatever the player is waiting for.

use escape_protocol::Pos;
use escape_view::YARD_WORDS;

use crate::settings::Piece;
use crate::ui::{Canvas, Hint, key_bar};
use crate::yard::Yard;
use crate::{Action, App, Ink};

pub(super) fn draw(app: &App, yard: &Yard, canvas: &mut Canvas) {
    let (area, preset) = (canvas.body(), canvas.preset);
    let (rows, cols) = (yard.board.lines.len() as u16, yard.board.lines[0].len() as u16);
    let (left, top) =
        (area.width.saturating_sub(cols) / 2, 1 + area.height.saturating_sub(rows + 2) / 2);
    canvas.title("Try the keys", &app.viewer.heading());
    for (y, line) in (top..).zip(&yard.board.lines) {
        canvas.text(left, y, &line.replace(['X', 'Y'], " "), Ink::Wall);
    }
    let place = |at: Pos| (left + at.col as u16, top + at.row as u16);
    let (x, y) = place(yard.board.goal);
    canvas.put(x, y, preset.glyph(Piece::Goal), Ink::Goal);
    let (x, y) = place(yard.figure.at);
    canvas.put(x, y, preset.glyph(Piece::You), canvas.highlight(Ink::You).bold());
    canvas.centred(top + rows, YARD_WORDS[usize::from(yard.has_finished)], Ink::Accent);
    let call = app.viewer.call();
    let waiting = call.as_ref().map(|it| it.text.clone()).or(app.viewer.news().map(|it| it.text));
    canvas.centred(top + rows + 1, &waiting.unwrap_or_default(), Ink::Text);
    let mut hints =
        vec![preset.steering_hint("or arrows steer"), preset.hint(Action::Stop, "stop")];
    hints.extend(call.and_then(|it| it.offer).map(|_| Hint::new("Enter", "ready")));
    hints.push(preset.hint(Action::Follow, "back"));
    canvas.footer(&key_bar(&hints), Ink::Dim);
}
