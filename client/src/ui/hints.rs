//! A screen lists its keys once, and both its key bar and its help are made from the list.

use unicode_width::UnicodeWidthStr;

use super::popup::MARGINS;
use super::{Canvas, Column, Rect, Sheet};
use crate::{Action, Ink, Preset};

/// A key, and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    keys: String,
    label: String,
    help: String,
}

impl Hint {
    /// `label` is a word or two for the key bar. A hint without one is only in the help.
    pub fn new(keys: impl Into<String>, label: impl Into<String>) -> Self {
        Self { keys: keys.into(), label: label.into(), help: String::new() }
    }

    /// Adds the sentence that the help shows.
    pub fn explained(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }
}

impl Preset {
    /// The hint for whichever key does `action`.
    pub fn hint(&self, action: Action, label: &str) -> Hint {
        Hint::new(self.key_for(action), label)
    }

    /// The four keys that steer, as one hint.
    pub fn steering_hint(&self, label: &str) -> Hint {
        let actions = [Action::Up, Action::Left, Action::Down, Action::Right];
        Hint::new(actions.map(|action| self.key_for(action)).join(" "), label)
    }
}

/// Such as `r stop  ? help`.
pub fn key_bar(hints: &[Hint]) -> String {
    let shown = hints.iter().filter(|hint| !hint.label.is_empty());
    shown.map(|hint| format!("{} {}", hint.keys, hint.label)).collect::<Vec<_>>().join("  ")
}

impl Canvas<'_> {
    /// A box that explains each of `hints`, scrolled by `scroll` lines. Gives how far it could be.
    pub fn help(&mut self, title: &str, hints: &[Hint], scroll: usize) -> usize {
        let widest = |part: fn(&Hint) -> &str| {
            hints.iter().map(|hint| part(hint).width() as u16).max().unwrap_or(0)
        };
        let keys = widest(|hint| &hint.keys) + 1;
        let most = self.area().width.saturating_sub(MARGINS + keys + 1);
        let help = widest(|hint| &hint.help).min(most);
        let mut sheet = Sheet::new([Column::left("", keys), Column::left("", help)]);
        for hint in hints {
            sheet.push([self.line(&hint.keys, Ink::Accent), self.line(&hint.help, Ink::Text)]);
        }
        let inside = self.window(title, sheet.width(), hints.len() as u16 + 1);
        self.text(inside.x, inside.bottom().saturating_sub(1), "Enter goes on", Ink::Dim);
        sheet.draw(self, Rect { height: inside.height.saturating_sub(1), ..inside }, scroll)
    }
}
