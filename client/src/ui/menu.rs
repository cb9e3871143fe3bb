//! A list to pick from: number keys pick; arrows and `,` `.` `<` `>` move.

use super::{Canvas, Rect, fit};
use crate::{Action, Ink, Key, Preset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Picked(usize),
    Back,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    pub cursor: usize,
}

impl Menu {
    /// Moves the cursor if `key` is one that does.
    pub fn steer(&mut self, key: Key, count: usize) -> bool {
        let count = count.max(1);
        let (moved, cursor) = match key {
            Key::Up | Key::Char(',' | '<') => (true, self.cursor + count - 1),
            Key::Down | Key::Char('.' | '>') => (true, self.cursor + 1),
            _ => (false, self.cursor.min(count - 1)),
        };
        self.cursor = cursor % count;
        moved
    }

    pub fn on_key(&mut self, key: Key, count: usize, preset: &Preset) -> Option<Choice> {
        let picked = match (key, preset.action(key)) {
            _ if self.steer(key, count) => return None,
            (Key::Enter, _) => self.cursor,
            (Key::Char(digit @ '0'..='9'), _) => (digit as usize - '0' as usize + 9) % 10,
            (Key::Escape, _) | (_, Some(Action::Quit)) => return Some(Choice::Back),
            (Key::Left, _) | (_, Some(Action::Up)) => return self.on_key(Key::Up, count, preset),
            (Key::Right, _) | (_, Some(Action::Down)) => {
                return self.on_key(Key::Down, count, preset);
            }
            _ => return None,
        };
        (picked < count).then(|| {
            self.cursor = picked;
            Choice::Picked(picked)
        })
    }

    /// The part of `count` items that fits `rows`, with the cursor in it.
    pub fn window(&self, count: usize, rows: u16) -> std::ops::Range<usize> {
        let rows = usize::from(rows);
        let first = self.cursor.saturating_sub(rows / 2).min(count.saturating_sub(rows));
        first..count.min(first + rows)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, items: &[impl AsRef<str>]) {
        for (y, index) in (area.y..).zip(self.window(items.len(), area.height)) {
            let number = if index < 10 { ((index + 1) % 10).to_string() } else { " ".into() };
            let chosen = index == self.cursor.min(items.len() - 1);
            let line =
                format!("{} {number}  {}", if chosen { '>' } else { ' ' }, items[index].as_ref());
            let style = if chosen {
                canvas.highlight(Ink::Accent)
            } else {
                super::Paint::on(Ink::Text, canvas)
            };
            canvas.text(area.x, y, &fit(&line, area.width.into()), style);
        }
    }
}
