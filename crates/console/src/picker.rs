//! A list to pick from. Typing narrows it, and what matches nothing is taken as typed.

use escape_client::ui::{Canvas, Menu, Rect};
use escape_client::{Ink, Key};

pub(crate) const NO_CHANGE: &str = "No change";

const WIDTH: u16 = 72;
const MAX_ROWS: u16 = 18;
const MAX_TYPED_BYTES: usize = 400;

pub(crate) enum Picked<T> {
    Item(T),
    Typed(String),
    Nothing,
}

pub(crate) struct Picker<T> {
    title: String,
    /// A line with no item leaves things as they are.
    items: Vec<(String, Option<T>)>,
    takes_text: bool,
    typed: String,
    menu: Menu,
}

impl<T: Clone> Picker<T> {
    /// Each item has its label.
    pub(crate) fn new(
        title: impl Into<String>,
        items: impl IntoIterator<Item = (String, T)>,
    ) -> Self {
        let items = items.into_iter().map(|(label, item)| (label, Some(item))).collect();
        Self {
            title: title.into(),
            items,
            takes_text: true,
            typed: String::new(),
            menu: Menu::default(),
        }
    }

    /// One that takes nothing but its items.
    pub(crate) fn menu(
        title: impl Into<String>,
        items: impl IntoIterator<Item = (String, T)>,
    ) -> Self {
        Self { takes_text: false, ..Self::new(title, items) }
    }

    /// Puts the cursor on a first line that picks nothing, so that a stray Enter is harmless.
    pub(crate) fn beginning_with_no_change(mut self, label: &str) -> Self {
        // In brackets, so that it is not what a typed word finds.
        self.items.insert(0, (format!("({label})"), None));
        self
    }

    fn matches(&self) -> Vec<&(String, Option<T>)> {
        let typed = self.typed.trim().to_lowercase();
        self.items.iter().filter(|(label, _)| label.to_lowercase().starts_with(&typed)).collect()
    }

    pub(crate) fn on_key(&mut self, key: Key) -> Option<Picked<T>> {
        match key {
            Key::Escape => return Some(Picked::Nothing),
            Key::Enter => {
                return Some(match self.matches().get(self.menu.cursor) {
                    Some((_, Some(item))) => Picked::Item(item.clone()),
                    Some((_, None)) => Picked::Nothing,
                    None if self.takes_text => Picked::Typed(self.typed.trim().into()),
                    None => return None,
                });
            }
            Key::Up | Key::Down => {
                self.menu.steer(key, self.matches().len());
                return None;
            }
            Key::Backspace | Key::Delete => _ = self.typed.pop(),
            Key::Char(c) | Key::Pasted(c) if self.typed.len() < MAX_TYPED_BYTES => {
                self.typed.push(if c.is_whitespace() { ' ' } else { c });
            }
            _ => return None,
        }
        self.menu.cursor = 0;
        None
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let rows = MAX_ROWS.min(self.items.len() as u16).max(1);
        let inside = canvas.window(&self.title, WIDTH, rows + 2);
        let typed = escape_client::ui::fit(&format!("> {}_", self.typed), inside.width.into());
        canvas.text(inside.x, inside.y, &typed, Ink::Text);

        let list = Rect { y: inside.y + 1, height: inside.height - 2, ..inside };
        let labels: Vec<_> = self.matches().into_iter().map(|(label, _)| label).collect();
        self.menu.draw_plain(canvas, list, &labels);
        let keys = match labels.len() {
            0 if !self.takes_text => "Nothing begins with that  Esc cancels".into(),
            0 => "Enter takes what you typed  Esc cancels".into(),
            count => format!(
                "{}/{count}  arrows move  typing narrows  Enter picks  Esc cancels",
                self.menu.cursor + 1
            ),
        };
        canvas.text(inside.x, list.bottom(), &keys, Ink::Dim);
    }
}
