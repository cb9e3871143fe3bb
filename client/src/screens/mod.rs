//! One file for each screen of a room.

mod field;
mod legend;
mod lobby;
mod race;
mod results;
mod standings;
mod terrain;

use escape_protocol::{Player, PlayerKind, Snapshot, Start, TEAMS};

pub(crate) use self::field::draw as field;
pub(crate) use self::lobby::lobby;
pub(crate) use self::race::race;
pub(crate) use self::results::results;
pub(crate) use self::terrain::Terrain;
use crate::settings::Piece;
use crate::ui::{Canvas, Paint, Rect, Style};
use crate::{Action, App, Ink};

/// How a player is drawn on this screen. Teammates are underlined, so teams work without colour.
fn badge(app: &App, canvas: &Canvas, player: &Player) -> (char, Style) {
    let (me, style) = (app.me(), canvas.rival(&player.profile));
    let teammate =
        me.is_some_and(|me| me.profile.team.is_some() && me.profile.team == player.profile.team);
    match me.is_some_and(|me| me.id == player.id) {
        true => (canvas.preset.glyph(Piece::You), Ink::You.on(canvas)),
        false if teammate => (player.profile.badge.glyph(), style.underlined()),
        false => (player.profile.badge.glyph(), style),
    }
}

/// A badge and a name, 16 columns in all. Gives the column after them.
fn nameplate(app: &App, canvas: &mut Canvas, (x, y): (u16, u16), player: &Player) -> u16 {
    let (glyph, style) = badge(app, canvas, player);
    canvas.put(x, y, glyph, style);
    let style = match player.profile.team {
        _ if !player.profile.connected => Ink::Dim.on(canvas),
        Some(team) => canvas.team(team),
        None if app.me().is_some_and(|me| me.id == player.id) => Ink::Accent.on(canvas),
        None => Ink::Text.on(canvas),
    };
    canvas.text(x + 2, y, &format!("{:14}", player.profile.name), style)
}

/// Five columns at most.
fn readiness(player: &Player) -> (&'static str, Ink) {
    match player.profile.kind {
        _ if !player.profile.connected => ("away", Ink::Dim),
        PlayerKind::House | PlayerKind::Bot => ("bot", Ink::Dim),
        PlayerKind::Person if player.profile.ready => ("ready", Ink::Goal),
        PlayerKind::Person => ("", Ink::Dim),
    }
}

fn team_name(team: u8) -> &'static str {
    TEAMS.get(usize::from(team)).map_or("?", |team| team.0)
}

/// The team scores on one line; gives the row after it.
fn team_line(canvas: &mut Canvas, snapshot: &Snapshot, (mut x, y): (u16, u16)) -> u16 {
    for (team, score) in (0..).zip(&snapshot.teams) {
        x = canvas.text(x, y, &format!("{} {score}  ", team_name(team)), canvas.team(team).bold());
    }
    y + u16::from(!snapshot.teams.is_empty())
}

/// Lays `count` entries out in columns, scrolled as far as `app.scroll` can go. Gives each shown
/// entry's index and place, and says so if some are hidden.
fn columns(
    app: &mut App,
    canvas: &mut Canvas,
    area: Rect,
    width: u16,
    count: usize,
) -> Vec<(usize, (u16, u16))> {
    let across = usize::from(area.width / width).max(1);
    let rows = count.div_ceil(across).max(count.min(area.height.into())).max(1);
    let shown = usize::from(area.height).saturating_sub(usize::from(rows > area.height.into()));
    app.scroll = app.scroll.min(rows.saturating_sub(shown));
    if rows > shown {
        canvas.text(area.x, area.bottom().saturating_sub(1), "(up and down show more)", Ink::Dim);
    }
    let place = |index: usize| {
        let row = (index % rows).checked_sub(app.scroll).filter(|&row| row < shown)?;
        Some((index, (area.x + (index / rows) as u16 * width, area.y + row as u16)))
    };
    (0..count).filter_map(place).collect()
}

/// The two bottom lines between races: what starts the next one, and the keys.
fn call_to_action(
    app: &App,
    canvas: &mut Canvas,
    snapshot: &Snapshot,
    start: Start,
    more_keys: &str,
) {
    let present =
        |player: &&Player| player.profile.connected && player.profile.kind != PlayerKind::House;
    let unready =
        snapshot.players.iter().filter(present).filter(|player| !player.profile.ready).count();
    let call = match (start, app.me().map(|me| me.profile.ready)) {
        (Start::Held, _) => "Wait here: the next race will be started for you.".into(),
        (Start::In(seconds), Some(false)) => {
            format!("Starting in {seconds}. Press Enter when you are ready.")
        }
        (Start::In(seconds), _) => {
            format!("Starting in {seconds}, or when {unready} more are ready.")
        }
        (_, None) => "You are watching. The race starts when the players are ready.".into(),
        _ if unready == 1 => "Press Enter to start now.".into(),
        _ => "Press Enter when you are ready.".to_owned(),
    };
    canvas.centred(canvas.area().height - 2, &format!(" {call} "), canvas.highlight(Ink::Accent));
    let ready = if start == Start::Held { "" } else { "Enter ready  " };
    canvas.footer(&format!("{ready}{more_keys}{}", common_keys(canvas)), Ink::Dim);
}

fn common_keys(canvas: &Canvas) -> String {
    let [help, settings, quit] =
        [Action::Help, Action::Settings, Action::Quit].map(|a| canvas.preset.key_for(a));
    format!("{help} help  {settings} settings  {quit} quit")
}
