//! After a race: a line for each player.

use escape_protocol::{Phase, Player, Snapshot, Status};

use super::{call_to_action, columns, nameplate, readiness, team_line, team_name};
use crate::ui::{Canvas, Rect};
use crate::{Action, App, Ink};

const BRIEF_WIDTH: u16 = 40;
const FULL_WIDTH: u16 = 78;

#[derive(Clone, Copy)]
enum View {
    Brief,
    Racing,
    Shooting,
}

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
    // The details key steps through the views that there are, from the one that fits best.
    let views =
        [(crowded, View::Brief), (snapshot.is_blaster(), View::Shooting), (true, View::Racing)];
    let views: Vec<_> =
        views.into_iter().filter_map(|(offered, view)| offered.then_some(view)).collect();
    let view =
        if body.width < FULL_WIDTH { View::Brief } else { views[app.results_view % views.len()] };
    let (details, width) = match view {
        View::Brief => ("", BRIEF_WIDTH),
        View::Racing => ("        Finishes  Best time  Caught  Route", body.width),
        View::Shooting => ("        Shots  Hits Accuracy Pickups Bonus", body.width),
    };
    let heading = &format!("       Name           Score  Total{details}");
    for (index, (x, y)) in columns(app, canvas, list, width, players.len()) {
        canvas.text(x, top, heading, Ink::Dim);
        line(app, canvas, (x, y), players[index], &detail(&snapshot, players[index], view));
    }
    for (y, note) in (list.bottom()..).zip(stage.bulletin.iter().take(3)) {
        canvas.centred(y, note, Ink::Text);
    }
    let details = format!("{} details  ", canvas.preset.key_for(Action::Follow));
    call_to_action(app, canvas, &snapshot, start, if views.len() > 1 { &details } else { "" });
}

fn line(app: &App, canvas: &mut Canvas, (x, y): (u16, u16), player: &Player, detail: &str) {
    let (record, raced) = (player.record, player.status != Status::Waiting);
    let place = record.place.map_or("-".into(), |place| format!("{place}."));
    let podium = record.place.is_some_and(|place| place <= 3) && record.score > 0;
    canvas.text(x, y, &format!("{place:>4}"), if podium { Ink::Star } else { Ink::Dim });
    let x = nameplate(app, canvas, (x + 5, y), player);
    let score = if raced { record.score.to_string() } else { "-".into() };
    let x = canvas.text(x, y, &format!(" {score:>5} {:>6} ", player.profile.total), Ink::Text);
    let (word, ink) = readiness(player);
    canvas.text(x, y, word, ink);

    canvas.text(x + 7, y, if raced { detail } else { "" }, Ink::Text);
}

fn detail(snapshot: &Snapshot, player: &Player, view: View) -> String {
    let percent =
        |percent: Option<u64>| percent.map_or("-".into(), |percent| format!("{percent}%"));
    let (record, gunnery) = (player.record, snapshot.gunnery(player.id).unwrap_or_default());
    match view {
        View::Brief => String::new(),
        View::Racing => {
            let seconds = |rounds| {
                format!("{:.1} s", f64::from(rounds) * f64::from(snapshot.stage.tick_ms) / 1000.0)
            };
            let (best, route) = (
                record.best_time.map_or("-".into(), seconds),
                percent(record.efficiency.map(u64::from)),
            );
            format!("{:>8} {best:>10} {:>7} {route:>6}", record.finishes, record.caught)
        }
        View::Shooting => {
            let escape_protocol::Gunnery { shots, hits, pickups, points, .. } = gunnery;
            format!(
                "{shots:>5} {hits:>5} {:>8} {pickups:>7} {points:>5}",
                percent(gunnery.accuracy())
            )
        }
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
