//! The sidebar that opens over a running game. Every change shows at once.

mod configure;
mod help;
mod presets;

use strum::{Display, VariantArray};

use self::configure::Setting;
use self::presets::Task;
use crate::ui::{Canvas, Menu, Paint, Prompt, Rect, Typed, fit};
use crate::{Action, Ink, Key, Preferences};

pub(crate) const WIDTH: u16 = 37;
const LABEL_WIDTH: usize = 17;

/// A page of the sidebar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Tab {
    /// Every setting.
    Configure,
    /// Whole sets of settings.
    Presets,
    /// How to play, and the keys.
    Help,
}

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
    Done,
    Say(String, Ink),
}

impl Step {
    fn refused(why: impl ToString) -> Self {
        Self::Say(why.to_string(), Ink::Killer)
    }
}

pub(crate) struct Sidebar {
    tab: Tab,
    menu: Menu,
    asking: Option<Asking>,
    message: Option<(String, Ink)>,
    closed: bool,
}

impl Sidebar {
    pub(crate) fn new(tab: Tab) -> Self {
        Self { tab, menu: Menu::default(), asking: None, message: None, closed: false }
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
            Step::Done => self.message = None,
            Step::Say(words, ink) => self.message = Some((words, ink)),
        }
        if preferences.current != before
            && let Err(error) = preferences.keep_current(&before)
        {
            self.message = Some((error.to_string(), Ink::Killer));
        }
        true
    }

    fn navigate(&mut self, key: Key, preferences: &mut Preferences) -> Step {
        let count = self.rows(preferences).len();
        match (key, preferences.current.action(key), self.tab) {
            (Key::Tab, ..) => {
                *self = Self::new(Tab::VARIANTS[(self.tab as usize + 1) % Tab::VARIANTS.len()])
            }
            (Key::Char(digit @ '1'..='3'), ..) => {
                *self = Self::new(Tab::VARIANTS[digit as usize - '1' as usize])
            }
            (Key::Escape, ..) | (Key::Enter, _, Tab::Help) => self.closed = true,
            _ if self.menu.steer(key, count) => {}
            (_, Some(Action::Help), tab) if tab != Tab::Help => *self = Self::new(Tab::Help),
            (_, Some(Action::Settings | Action::Help | Action::Quit), _) => self.closed = true,
            (_, _, Tab::Configure) => {
                return configure::on_key(self.menu.cursor, key, &mut preferences.current);
            }
            (_, _, Tab::Presets) => return presets::on_key(self.menu.cursor, key, preferences),
            (_, _, Tab::Help) => return Step::Ignored,
        }
        Step::Done
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, preferences: &Preferences) {
        let body = canvas.body();
        let inside = canvas.frame(Rect { x: body.width - WIDTH, width: WIDTH, ..body }, "");
        let mut x = inside.x;
        for &tab in Tab::VARIANTS {
            let style =
                if tab == self.tab { canvas.highlight(Ink::Accent) } else { Ink::Dim.on(canvas) };
            x = canvas.text(x, body.y, &format!(" {tab} "), style) + 1;
        }

        let (message, ink) = match (&self.asking, &self.message) {
            (Some(Asking::Key(_)), _) => ("Press the new key, or Esc.", Ink::Accent),
            (_, Some((message, ink))) => (&**message, *ink),
            (_, None) => ("", Ink::Text),
        };
        let said = match message {
            "" => 0,
            _ => textwrap::wrap(message, usize::from(inside.width)).len() as u16,
        };
        let height = inside.height.saturating_sub(said);
        let line = |(label, value): (String, String)| {
            if value.is_empty() { label } else { fit(&label, LABEL_WIDTH) + &value }
        };
        let lines: Vec<_> = self.rows(preferences).into_iter().map(line).collect();
        self.menu.draw_plain(canvas, Rect { height, ..inside }, &lines);
        canvas.paragraph(
            Rect { y: inside.y + height, height: inside.height - height, ..inside },
            message,
            ink,
        );

        let keys = match self.tab {
            Tab::Configure => "left right Enter change  ",
            Tab::Presets => "Enter use  Del delete  ",
            Tab::Help => "",
        };
        canvas.footer(&format!("up down move  {keys}Tab next tab  Esc close"), Ink::Dim);
        if let Some(Asking::Setting(_, prompt) | Asking::Task(_, prompt)) = &self.asking {
            prompt.draw(canvas);
        }
    }
}

fn answer(mut asking: Asking, key: Key, preferences: &mut Preferences) -> Step {
    let (typed, prompt) = match &mut asking {
        Asking::Key(_) if key == Key::Escape => return Step::Done,
        Asking::Key(action) => {
            let rebound = preferences.current.keys.rebind(*action, key);
            return rebound.map_or_else(Step::refused, |()| Step::Done);
        }
        Asking::Setting(setting, prompt) => {
            let set =
                |text| Ok(setting.set(text, &mut preferences.current).map(|()| Step::Done)?);
            (type_into(prompt, key, set), prompt)
        }
        Asking::Task(task, prompt) => {
            let carry_out =
                |text: String| Ok(Step::Say(task.carry_out(&text, preferences)?, Ink::Goal));
            (type_into(prompt, key, carry_out), prompt)
        }
    };
    match typed {
        Some(Ok(step)) => return step,
        Some(Err(why)) => prompt.complain(why),
        None => {}
    }
    Step::Ask(asking)
}

/// `None` while the answer is still being typed.
fn type_into(
    prompt: &mut Prompt,
    key: Key,
    accept: impl FnOnce(String) -> anyhow::Result<Step>,
) -> Option<anyhow::Result<Step>> {
    Some(match prompt.on_key(key)? {
        Typed::Answer(text) => accept(text),
        Typed::Cancelled => Ok(Step::Done),
    })
}
