//! The screens of a room. They paint what [`escape_view`] says, and decide nothing about the game.

mod between;
mod legend;
mod lobby;
mod podium;
mod race;
mod results;
mod review;
mod standings;
mod viewport;
mod yard;

use escape_protocol::{Player, PlayerKind};

use self::between::between_races;
use self::race::race;
pub(crate) use self::viewport::draw as viewport;
use crate::settings::Piece;
use crate::ui::{Canvas, Hint, Line, Paint, Style};
use crate::{Action, App, Ink, Preferences, Preset};

/// A badge, a space and the widest name.
const NAMEPLATE_WIDTH: u16 = 16;

/// How a player is drawn on this screen. Teammates are underlined, so teams work without colour.
fn badge(app: &App, canvas: &Canvas, player: &Player) -> (char, Style) {
    let glyph = player.badge.glyph();
    let style = canvas.rival(player);
    match app.me() {
        Some(me) if me.id == player.id => (canvas.preset.glyph(Piece::You), Ink::You.on(canvas)),
        Some(me) if me.team.is_some() && me.team == player.team => (glyph, style.underlined()),
        _ => (glyph, style),
    }
}

/// A badge and a name.
fn nameplate(app: &App, canvas: &Canvas, player: &Player) -> Line<'static> {
    let (glyph, badge_style) = badge(app, canvas, player);
    let style = match player.team {
        _ if !player.connected => Ink::Dim.on(canvas),
        Some(team) => canvas.team(team),
        None if app.me().is_some_and(|me| me.id == player.id) => Ink::Accent.on(canvas),
        None => Ink::Text.on(canvas),
    };
    joined([
        canvas.line(glyph, badge_style),
        canvas.line(plate_name(&player.name, player.kind), style),
    ])
}

/// After a space. A bot's name gives way to the mark that it is one.
fn plate_name(name: &str, kind: PlayerKind) -> String {
    let mark = escape_view::label("", kind);
    let width = usize::from(NAMEPLATE_WIDTH) - 2 - mark.len();
    format!(" {}{mark}", crate::ui::fit(name, width).trim_end())
}

/// Five columns at most.
fn readiness(canvas: &Canvas, player: &Player) -> Line<'static> {
    match player.kind {
        _ if !player.connected => canvas.line("away", Ink::Dim),
        PlayerKind::House | PlayerKind::Bot => canvas.line("bot", Ink::Dim),
        PlayerKind::Person if player.ready => canvas.line("ready", Ink::Goal),
        PlayerKind::Person => Line::default(),
    }
}

fn joined(parts: impl IntoIterator<Item = Line<'static>>) -> Line<'static> {
    parts.into_iter().flatten().collect()
}

/// A value, or a dash where there is none.
fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

/// The keys that work on every screen.
fn common_hints(preset: &Preset) -> [Hint; 3] {
    [(Action::Help, "help"), (Action::Settings, "settings"), (Action::Quit, "quit")]
        .map(|(action, label)| preset.hint(action, label))
}

impl App {
    /// Draws whichever screen the room calls for.
    pub fn draw(&mut self, canvas: &mut Canvas, preferences: &Preferences) {
        match self.viewer.scene() {
            None => canvas.dialog("Escape!", "Joining...", "Ctrl-C quits"),
            Some(scene)
                if self.is_looking_back
                    && let Some(last) = self.viewer.review() =>
            {
                review::again(self, scene, canvas, &last);
            }
            Some(_) if let Some(own) = &self.yard => yard::draw(self, own, canvas),
            Some(scene) if self.shows_board() => {
                self.camera = Some(race(self, scene, canvas));
            }
            Some(scene) => (self.page, self.scroll) = between_races(self, scene, canvas),
        }
        self.has_only_stepped = false;
        canvas.corner(&self.aside, Ink::Goal);
        if let Some(alert) = &self.alert {
            canvas.centred(1, &format!(" {alert} "), canvas.highlight(Ink::Killer));
        }
        let notice = self.scene().and_then(|scene| scene.notice.as_ref());
        if let Some(notice) = notice.filter(|notice| !notice.is_empty()) {
            canvas.dialog("Paused", notice, "");
        }
        if let Some(sidebar) = &self.sidebar {
            sidebar.draw(canvas, preferences);
        }
        if self.confirming_quit {
            let key = canvas.preset.key_for(Action::Quit);
            let question = format!("Quit? {key} again confirms; any other key stays. ");
            canvas.footer(&question, canvas.highlight(Ink::Accent));
        }
    }
}
