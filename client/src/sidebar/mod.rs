//! The sidebar that opens over a running game. Every change shows at once.

mod configure;
mod help;
mod presets;

use self::configure::Setting;
use self::presets::Task;
use crate::ui::{Canvas, Menu, Paint, Prompt, Rect, Typed, fit};
use crate::{Action, Closed, Ink, Key, Preferences, Tty};

const WIDTH: u16 = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Configure,
    Presets,
    Help,
}

const TABS: [(Tab, &str); 3] =
    [(Tab::Configure, "Configure"), (Tab::Presets, "Presets"), (Tab::Help, "Help")];

/// What the next keys are for.
enum Asking {
    Setting(Setting, Prompt),
    Task(Task, Prompt),
    Key(Action),
}

/// What a key on a tab came to.
enum Step {
    Ignored,
    Ask(Asking),
    /// Something to say, if only that it could not be done.
    Done(Result<String, String>),
}

pub(crate) struct Sidebar {
    tab: Tab,
    menu: Menu,
    asking: Option<Asking>,
    message: Result<String, String>,
    closed: bool,
}

impl Sidebar {
    pub(crate) fn new(tab: Tab) -> Self {
        Self { tab, menu: Menu::default(), asking: None, message: Ok(String::new()), closed: false }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.closed
    }

    fn rows(&self, preferences: &Preferences) -> Vec<(String, String)> {
        match self.tab {
            Tab::Configure => configure::rows(&preferences.current),
            Tab::Presets => presets::rows(preferences),
            Tab::Help => help::rows(&preferences.current),
        }
    }

    /// `false` for a key that it has no use for, which then steers the game behind.
    pub(crate) fn on_key(&mut self, key: Key, preferences: &mut Preferences) -> bool {
        let before = preferences.current.clone();
        let step = match self.asking.take() {
            Some(asking) => answer(asking, key, preferences),
            None => self.navigate(key, preferences),
        };
        match step {
            Step::Ignored => return false,
            Step::Ask(asking) => self.asking = Some(asking),
            Step::Done(message) => self.message = message,
        }
        if preferences.current != before
            && let Err(error) = preferences.keep_current()
        {
            self.message = Err(error.to_string());
        }
        true
    }

    fn navigate(&mut self, key: Key, preferences: &mut Preferences) -> Step {
        let count = self.rows(preferences).len();
        match (key, preferences.current.action(key), self.tab) {
            (Key::Tab, ..) => *self = Self::new(TABS[(self.tab as usize + 1) % TABS.len()].0),
            (Key::Char(digit @ '1'..='3'), ..) => {
                *self = Self::new(TABS[digit as usize - '1' as usize].0)
            }
            (Key::Escape, ..) | (Key::Enter, _, Tab::Help) => self.closed = true,
            _ if self.menu.steer(key, count) => {}
            (_, Some(Action::Help), tab) if tab != Tab::Help => *self = Self::new(Tab::Help),
            (_, Some(Action::Settings | Action::Help | Action::Quit), _) => self.closed = true,
            (_, _, Tab::Configure) => {
                return configure::on_key(self.menu.cursor, key, &mut preferences.current);
            }
            (_, _, Tab::Presets) => return presets::on_key(self.menu.cursor, key, preferences),
            _ => return Step::Ignored,
        }
        Step::Done(Ok(String::new()))
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, preferences: &Preferences) {
        let body = canvas.body();
        let inside = canvas.frame(Rect { x: body.width - WIDTH, width: WIDTH, ..body }, "");
        let mut x = inside.x;
        for (tab, name) in TABS {
            let style =
                if tab == self.tab { canvas.highlight(Ink::Accent) } else { Ink::Dim.on(canvas) };
            x = canvas.text(x, body.y, &format!(" {name} "), style) + 1;
        }

        let (message, ink) = match (&self.asking, &self.message) {
            (Some(Asking::Key(_)), _) => ("Press the new key, or Esc.", Ink::Accent),
            (_, Ok(message)) => (&**message, Ink::Goal),
            (_, Err(message)) => (&**message, Ink::Killer),
        };
        let said = if message.is_empty() {
            0
        } else {
            textwrap::wrap(message, usize::from(inside.width)).len() as u16
        };
        let (rows, height) = (self.rows(preferences), inside.height.saturating_sub(said));
        let width = usize::from(inside.width);
        for (y, index) in (inside.y..).zip(self.menu.window(rows.len(), height)) {
            let (label, value) = &rows[index];
            let line = if value.is_empty() { label.clone() } else { fit(label, 17) + value };
            let style = if index == self.menu.cursor {
                canvas.highlight(Ink::Accent)
            } else {
                Ink::Text.on(canvas)
            };
            canvas.text(inside.x, y, &fit(&line, width), style);
        }
        canvas.paragraph(
            Rect { y: inside.y + height, height: inside.height - height, ..inside },
            message,
            ink,
        );

        let keys = ["left right Enter change  ", "Enter use  Del delete  ", ""][self.tab as usize];
        canvas.footer(&format!("up down move  {keys}Tab next tab  Esc close"), Ink::Dim);
        if let Some(Asking::Setting(_, prompt) | Asking::Task(_, prompt)) = &self.asking {
            prompt.draw(canvas);
        }
    }
}

fn answer(mut asking: Asking, key: Key, preferences: &mut Preferences) -> Step {
    let typed = match &mut asking {
        Asking::Key(_) if key == Key::Escape => Some(Typed::Cancelled),
        Asking::Key(action) => {
            return Step::Done(
                preferences.current.keys.rebind(*action, key).map(|()| String::new()),
            );
        }
        Asking::Setting(_, prompt) | Asking::Task(_, prompt) => prompt.on_key(key),
    };
    let (outcome, prompt) = match (typed, &mut asking) {
        (Some(Typed::Answer(text)), Asking::Setting(setting, prompt)) => {
            (setting.set(text, &mut preferences.current), prompt)
        }
        (Some(Typed::Answer(text)), Asking::Task(task, prompt)) => {
            (task.carry_out(&text, preferences), prompt)
        }
        (Some(_), _) => return Step::Done(Ok(String::new())),
        (None, _) => return Step::Ask(asking),
    };
    match outcome {
        Ok(message) => Step::Done(Ok(message)),
        Err(why) => {
            prompt.complain(why);
            Step::Ask(asking)
        }
    }
}

/// The sidebar by itself, over a sample of a race that shows what each change does.
pub async fn settings_screen(
    tty: &mut Tty,
    preferences: &mut Preferences,
    tab: Tab,
) -> Result<(), Closed> {
    let mut sidebar = Sidebar::new(tab);
    while !sidebar.is_closed() {
        let paint = |canvas: &mut Canvas| {
            help::sample(canvas);
            sidebar.draw(canvas, preferences);
        };
        tty.draw(&preferences.current, paint).await?;
        if let Some(key) = tty.key().await? {
            sidebar.on_key(key, preferences);
        }
    }
    Ok(())
}
