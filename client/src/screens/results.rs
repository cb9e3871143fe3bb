//! After a race: a line for each player.

use escape_protocol::{Phase, Player, Snapshot, Status};

use super::{call_to_action, columns, nameplate, readiness, team_line, team_name};
use crate::ui::{Canvas, Rect};
use crate::{Action, App, Ink};

const BRIEF: (&str, u16) = ("       Name           Score  Total", 40);
const FULL: (&str, u16) =
    ("       Name           Score  Total        Finishes  Best time  Caught  Route", 78);

pub(crate) fn results(app: &mut App, canvas: &mut Canvas) {
    let Some(snapshot) = app.snapshot.clone() else { return };
    let (Phase::Results(start), stage, body) = (snapshot.phase, &snapshot.stage, canvas.body())
    else {
        return;
    };
    canvas.title(&format!("Results  {}: {}", stage.caption, stage.title), &verdict(&snapshot));
    let mut players = app.terrain.routes.standings(&snapshot);
    players.extend(snapshot.players.iter().filter(|player| player.status == Status::Waiting));

    let top = team_line(canvas, &snapshot, (2, 1));
    let notes = stage.bulletin.len().min(3) as u16;
    let list = Rect::new(0, top + 1, body.width, body.bottom().saturating_sub(top + 2 + notes));
    let crowded = players.len() > usize::from(list.height);
    let full = body.width >= FULL.1 && (app.detailed || !crowded);
    let (heading, width) = if full { (FULL.0, body.width) } else { BRIEF };
    for (index, (x, y)) in columns(app, canvas, list, width, players.len()) {
        canvas.text(x, top, heading, Ink::Dim);
        line(app, canvas, (x, y), players[index], full.then_some(stage.tick_ms));
    }
    for (y, note) in (list.bottom()..).zip(stage.bulletin.iter().take(3)) {
        canvas.centred(y, note, Ink::Text);
    }
    let details = format!("{} details  ", canvas.preset.key_for(Action::Follow));
    call_to_action(app, canvas, &snapshot, start, if crowded { &details } else { "" });
}

/// With `tick_ms`, the whole scoreboard.
fn line(app: &App, canvas: &mut Canvas, (x, y): (u16, u16), player: &Player, tick_ms: Option<u32>) {
    let (record, raced) = (player.record, player.status != Status::Waiting);
    let place = record.place.map_or("-".into(), |place| format!("{place}."));
    let podium = record.place.is_some_and(|place| place <= 3) && record.score > 0;
    canvas.text(x, y, &format!("{place:>4}"), if podium { Ink::Star } else { Ink::Dim });
    let x = nameplate(app, canvas, (x + 5, y), player);
    let score = if raced { record.score.to_string() } else { "-".into() };
    let x = canvas.text(x, y, &format!(" {score:>5} {:>6} ", player.profile.total), Ink::Text);
    let (word, ink) = readiness(player);
    canvas.text(x, y, word, ink);

    if let Some(tick_ms) = tick_ms.filter(|_| raced) {
        let seconds = |rounds| format!("{:.1} s", f64::from(rounds) * f64::from(tick_ms) / 1000.0);
        let best = record.best_time.map_or("-".into(), seconds);
        let route = record.efficiency.map_or("-".into(), |percent| format!("{percent}%"));
        canvas.text(
            x + 7,
            y,
            &format!("{:>8} {best:>10} {:>7} {route:>6}", record.finishes, record.caught),
            Ink::Text,
        );
    }
}

fn verdict(snapshot: &Snapshot) -> String {
    let best = snapshot.teams.iter().max().filter(|&&best| best > 0);
    let teams = (0..).zip(&snapshot.teams).filter(|&(_, score)| Some(score) == best);
    let mut winners: Vec<_> = teams.map(|(team, _)| format!("Team {}", team_name(team))).collect();
    if snapshot.teams.is_empty() {
        let first =
            snapshot.players.iter().filter(|p| p.record.place == Some(1) && p.record.score > 0);
        winners.extend(first.map(|player| player.profile.name.to_string()));
    }
    match &winners[..] {
        _ if !snapshot.stage.ranked => "Practice: not ranked".into(),
        [] => "Nobody made it".into(),
        [winner] => format!("{winner} wins!"),
        _ => "A draw!".into(),
    }
}
