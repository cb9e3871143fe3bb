//! A race: the status lines around the field, and the side panel where there is space for it.

use escape_protocol::{Phase, Player, Snapshot, Status};

use super::{common_keys, field, legend, standings, team_name};
use crate::settings::Piece;
use crate::ui::{Canvas, Rect};
use crate::{Action, App, Ink};

/// The field keeps at least this, or its board's width, before the panel gets any.
const FIELD_WIDTH: u16 = 75;

pub(crate) fn race(app: &mut App, canvas: &mut Canvas) {
    let Some(snapshot) = app.snapshot.clone() else { return };
    let (order, mut area) = (app.terrain.routes.standings(&snapshot), canvas.body());
    let has_panel = area.width > FIELD_WIDTH.max(80) + standings::WIDTH / 2
        && area.width >= app.terrain.cols.min(FIELD_WIDTH) + standings::WIDTH;
    if has_panel {
        area.width = (area.width - standings::WIDTH).min(app.terrain.cols.max(FIELD_WIDTH) + 4);
        standings::panel(
            app,
            canvas,
            Rect { x: area.width, width: standings::WIDTH, ..area },
            &snapshot,
            &order,
        );
    }

    let me = app.me().cloned();
    let still_in =
        |player: &&Player| player.status.is_on_board() || player.status == Status::Caught;
    let chosen = app.following.and_then(|id| snapshot.player(id));
    let leader = order.iter().copied().find(|player| player.status.is_on_board());
    let focus = me.as_ref().filter(still_in).or(chosen).or(leader);
    field::draw(app, canvas, area, &snapshot, focus);
    // On a board that needs every row, the legend may cover the last one until the race begins.
    if snapshot.is_blaster() && (app.terrain.rows() < area.height || snapshot.round == 0) {
        legend::draw(canvas, area.width, area.bottom() - 1);
    }

    if let Some(hud) = &app.hud {
        canvas.title(&hud.left, &format!("{}{}", heading(app, canvas), hud.right));
        return canvas.footer(&hud.keys, Ink::Dim);
    }
    let stage = &snapshot.stage;
    canvas.title(
        &format!("{}: {}", stage.caption, stage.title),
        &status(app, canvas, &snapshot, &order),
    );
    match news(canvas, &snapshot, me.as_ref(), focus) {
        Some((news, ink)) => canvas.footer(&format!(" {news} "), canvas.highlight(ink)),
        None => canvas.footer(&keys(canvas, snapshot.is_blaster()), Ink::Dim),
    }
}

fn keys(canvas: &Canvas, blaster: bool) -> String {
    let [fire, warp] = [Action::Fire, Action::Warp].map(|action| canvas.preset.key_for(action));
    let more =
        if blaster { format!("steer  {fire} fire  {warp} warp") } else { "or arrows steer".into() };
    let [up, left, down, right, stop] =
        [Action::Up, Action::Left, Action::Down, Action::Right, Action::Stop]
            .map(|a| canvas.preset.key_for(a));
    format!("{up} {left} {down} {right} {more}  {stop} stop  {}", common_keys(canvas))
}

fn heading(app: &App, canvas: &Canvas) -> String {
    match app.me().map(|me| me.status).filter(|status| status.is_on_board()) {
        None => String::new(),
        Some(status) => {
            let way = app
                .heading()
                .map_or("stopped".into(), |dir| format!("{} {dir:?}", canvas.preset.arrow(dir)));
            let gunnery = app
                .snapshot
                .as_ref()
                .zip(app.me())
                .and_then(|(snapshot, me)| snapshot.gunnery(me.id));
            let condition = match gunnery {
                Some(gunnery) if gunnery.stunned => "STUNNED  ",
                _ if status == Status::Shielded => "shielded  ",
                Some(gunnery) if gunnery.rapid => "rapid  ",
                Some(gunnery) if !gunnery.can_warp => "no warp  ",
                _ => "",
            };
            format!("{condition}{way}  ")
        }
    }
}

fn status(app: &App, canvas: &Canvas, snapshot: &Snapshot, order: &[&Player]) -> String {
    let mut line = heading(app, canvas);
    if let Some((me, seat)) =
        app.me().zip(app.seat.as_ref()).filter(|(me, _)| me.status != Status::Waiting)
    {
        let gunnery = snapshot.gunnery(me.id).unwrap_or_default();
        if gunnery.points > 0 {
            line += &format!("+{}  ", gunnery.points);
        }
        if let Some(team) = me.profile.team {
            line += &format!("{}  ", team_name(team));
        }
        if !snapshot.stage.goal_counts {
            line += &format!(
                "{} left  ",
                order.iter().filter(|player| player.status.is_on_board()).count()
            );
        } else if let Some(lives) = snapshot.stage.lives {
            let lives = lives
                .saturating_add(seat.extra_lives.into())
                .saturating_add(gunnery.repairs)
                .saturating_sub(me.record.caught);
            line += &format!("lives {lives}  ");
        }
        if me.record.finishes > 0 {
            line += &format!("score {}  ", me.record.score);
        }
        let place = order.iter().position(|player| player.id == me.id);
        if let Some(place) =
            place.filter(|_| snapshot.stage.goal_counts && snapshot.stage.ranked && order.len() > 1)
        {
            line += &format!("place {}/{}  ", place + 1, order.len());
        }
    }
    let limit = snapshot.stage.round_limit.map_or(String::new(), |limit| format!("/{limit}"));
    format!("{line}round {}{limit}", snapshot.round)
}

/// What the player most needs to know, when that is not the keys.
fn news(
    canvas: &Canvas,
    snapshot: &Snapshot,
    me: Option<&Player>,
    focus: Option<&Player>,
) -> Option<(String, Ink)> {
    let follow = canvas.preset.key_for(Action::Follow);
    let watching =
        focus.map_or(String::new(), |p| format!("Watching {} ({follow}: next).", p.profile.name));
    let only_house_bots_left = snapshot.players.iter().all(|player| {
        player.profile.kind == escape_protocol::PlayerKind::House
            || Some(player.id) == me.map(|me| me.id)
    });
    let onward = if only_house_bots_left { "Enter skips to the results." } else { &watching };
    Some(match (snapshot.phase, me.map(|me| me.status)) {
        (_, None) => (format!("{watching} {}", common_keys(canvas)), Ink::Dim),
        (_, Some(Status::Waiting)) => (format!("You join the next race. {watching}"), Ink::Accent),
        (Phase::Countdown(seconds), _) => {
            let you = canvas.preset.glyph(Piece::You);
            (
                format!("Get ready: {seconds}   You are {you}. {}. Steer now.", snapshot.stage.aim),
                Ink::Accent,
            )
        }
        (_, Some(Status::Caught)) => {
            ("Caught! You are back at the start in a moment.".into(), Ink::Killer)
        }
        (_, Some(Status::Finished)) => {
            (format!("You escaped! Score {}. {onward}", me?.record.score), Ink::Goal)
        }
        (_, Some(Status::Out)) => (format!("You are out. {onward}"), Ink::Killer),
        _ => return None,
    })
}
