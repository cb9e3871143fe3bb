//! What there is to say of the last race, besides its table. Each part gives the room that is left.

use escape_protocol::Scene;
use escape_view::{Award, Review};

use super::results::{self, Columns};
use super::{common_hints, joined};
use crate::ui::{Canvas, Hint, Paint, Rect, key_bar};
use crate::{App, Ink};

/// With fewer rows than this to spare, only the viewer's own award is shown.
const ROWS_FOR_A_TABLE: u16 = 4;

pub(super) fn say(canvas: &mut Canvas, area: Rect, text: &str, paint: impl Paint) -> Rect {
    let y = canvas.paragraph(Rect { x: 1, width: area.width - 1, ..area }, text, paint);
    Rect { y, height: area.bottom().saturating_sub(y), ..area }
}

/// The viewer's place, why, and what to try.
pub(super) fn own(canvas: &mut Canvas, area: Rect, review: &Review) -> Rect {
    review.own.iter().fold(area, |area, (text, tone)| say(canvas, area, text, *tone))
}

pub(super) fn team_scores(canvas: &mut Canvas, area: Rect, review: &Review) -> Rect {
    let mine = review.board.lines.iter().find(|line| line.is_you).and_then(|line| line.team);
    review.teams.iter().fold(area, |area, team| {
        let yours = if Some(team.team) == mine { " (your team)" } else { "" };
        say(canvas, area, &format!("{}{yours}", team.words), canvas.team(team.team).bold())
    })
}

pub(super) fn teams(canvas: &mut Canvas, area: Rect, review: &Review) -> Rect {
    review.teams.iter().fold(area, |area, team| {
        let area = say(canvas, area, &team.words, canvas.team(team.team).bold());
        say(canvas, area, &team.members.join(", "), Ink::Text)
    })
}

pub(super) fn awards(canvas: &mut Canvas, mut area: Rect, review: &Review) -> Rect {
    let has_room = area.height >= review.awards.len() as u16 + ROWS_FOR_A_TABLE;
    for Award { title, name, reason, is_yours } in &review.awards {
        if area.height > 0 && (has_room || *is_yours) {
            let (name, ink) = if *is_yours { ("YOU!", Ink::Goal) } else { (&**name, Ink::Text) };
            let parts = [
                (format!("{title}: "), Ink::Star),
                (name.into(), ink),
                (format!(" ({reason})"), Ink::Dim),
            ];
            canvas.write(1, area.y, &joined(parts.map(|(text, ink)| canvas.line(text, ink))));
            area = Rect { y: area.y + 1, height: area.height - 1, ..area };
        }
    }
    area
}

/// The whole screen, for a player who has asked to see it again.
pub(super) fn again(app: &App, scene: &Scene, canvas: &mut Canvas, review: &Review) {
    canvas.title(&format!("Last race  {}", review.heading), &review.verdict);
    let mut area = canvas.body();
    for part in [own, team_scores, awards] {
        area = part(canvas, area, review);
    }
    let sheet = results::race(app, scene, canvas, &review.board, Columns::Brief);
    sheet.without_scrolling().draw(canvas, area, 0);
    let hints = [Hint::new("Backspace", "back")].into_iter().chain(common_hints(canvas.preset));
    canvas.footer(&key_bar(&Vec::from_iter(hints)), Ink::Dim);
}
