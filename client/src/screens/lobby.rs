//! Before a race: who is in, who is ready, and how to play.

use escape_protocol::Phase;

use super::{call_to_action, columns, nameplate, readiness, team_name};
use crate::settings::Piece;
use crate::ui::{Canvas, Rect};
use crate::{Action, App, Ink};

const ENTRY_WIDTH: u16 = 25;

pub(crate) fn lobby(app: &mut App, canvas: &mut Canvas) {
    let Some(snapshot) = app.snapshot.clone() else { return };
    let (Phase::Lobby(start), stage, body) = (snapshot.phase, &snapshot.stage, canvas.body())
    else {
        return;
    };
    let count = snapshot.players.len();
    canvas.title(&format!("Escape!  Lobby of room {}", stage.room), &format!("{count} in"));

    let practice = if stage.ranked { "" } else { " (practice)" };
    let team = app
        .me()
        .and_then(|me| me.profile.team)
        .map(|team| format!(" You are on team {}.", team_name(team)));
    let next = format!(
        "{}: {}. {}{practice}.{}",
        stage.caption,
        stage.title,
        stage.aim,
        team.unwrap_or_default()
    );
    canvas.text(2, 2, &next, Ink::Text);
    legend(canvas, 3);
    // A short aside is in the corner already.
    let (mut y, aside) = (5, Some(&*app.aside).filter(|aside| aside.len() > 20));
    for line in stage.bulletin.iter().map(|line| &**line).chain(aside) {
        canvas.text(2, y, line, Ink::Goal);
        y += 1;
    }
    y += u16::from(y > 5);

    let list = Rect::new(2, y, body.width - 2, body.bottom().saturating_sub(y + 2));
    for (index, place) in columns(app, canvas, list, ENTRY_WIDTH, count) {
        let player = &snapshot.players[index];
        let (x, (word, ink)) = (nameplate(app, canvas, place, player), readiness(player));
        canvas.text(x + 1, place.1, word, ink);
    }
    call_to_action(app, canvas, &snapshot, start, "");
}

fn legend(canvas: &mut Canvas, y: u16) {
    let mut x = 2;
    for (piece, ink, words) in [
        (Piece::You, Ink::You, " is you, "),
        (Piece::Goal, Ink::Goal, " is the way out, "),
        (Piece::Star, Ink::Star, " and "),
        (Piece::Killer, Ink::Killer, " catch you. "),
    ] {
        canvas.put(x, y, canvas.preset.glyph(piece), ink);
        x = canvas.text(x + 1, y, words, Ink::Dim);
    }
    let keys =
        [Action::Up, Action::Left, Action::Down, Action::Right].map(|a| canvas.preset.key_for(a));
    canvas.text(x, y, &format!("Steer: {} or arrows.", keys.join(" ")), Ink::Dim);
}
