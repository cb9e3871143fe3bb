//! A list to pick from: number keys pick; arrows and `,` `.` `<` `>` move.

use ratatui::widgets::{List, ListItem};

use super::{Canvas, Paint, Rect};
use crate::{Action, Ink, Key, Preset};

/// How many items have a number key: 1 to 9, and then 0.
const NUMBERED: usize = 10;

/// What a key on a [`Menu`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The item with this index.
    Picked(usize),
    /// None of them.
    Back,
}

/// A cursor in a list that its owner keeps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    /// The index of the item that Enter picks.
    pub cursor: usize,
}

impl Menu {
    /// Moves the cursor if `key` is one that does.
    pub fn steer(&mut self, key: Key, count: usize) -> bool {
        let count = count.max(1);
        let moved_to = match key {
            Key::Up | Key::Char(',' | '<') => Some(self.cursor + count - 1),
            Key::Down | Key::Char('.' | '>') => Some(self.cursor + 1),
            _ => None,
        };
        self.cursor = moved_to.map_or(self.cursor.min(count - 1), |cursor| cursor % count);
        moved_to.is_some()
    }

    /// Moves the cursor, picks one of `count` items, or backs out.
    pub fn on_key(&mut self, key: Key, count: usize, preset: &Preset) -> Option<Choice> {
        let picked = match (key, preset.action(key)) {
            _ if self.steer(key, count) => return None,
            (Key::Enter, _) => self.cursor,
            (Key::Char('0'), _) => NUMBERED - 1,
            (Key::Char(digit @ '1'..='9'), _) => digit as usize - '1' as usize,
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

    /// Draws `items` with their numbers.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, items: &[impl AsRef<str>]) {
        let numbered = |(index, item): (usize, &_)| {
            let marker = if index == self.cursor.min(items.len() - 1) { '>' } else { ' ' };
            let item: &str = AsRef::as_ref(item);
            match index < NUMBERED {
                true => format!("{marker} {}  {item}", (index + 1) % NUMBERED),
                false => format!("{marker}    {item}"),
            }
        };
        let items: Vec<_> = items.iter().enumerate().map(numbered).collect();
        self.draw_plain(canvas, area, &items);
    }

    /// Draws `items` as they are.
    pub fn draw_plain(&self, canvas: &mut Canvas, area: Rect, items: &[impl AsRef<str>]) {
        let item = |index: usize| {
            let is_chosen = index == self.cursor.min(items.len() - 1);
            let style =
                if is_chosen { canvas.highlight(Ink::Accent) } else { Ink::Text.on(canvas) };
            ListItem::new(canvas.line(items[index].as_ref(), style)).style(style)
        };
        let list = List::new(self.window(items.len(), area.height).map(item));
        canvas.render(list, area);
    }
}
