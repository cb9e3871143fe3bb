//! A question with a line to type in. Enter accepts the default.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use super::popup::MARGINS;
use super::{Canvas, Rect, fit};
use crate::{Closed, Ink, Key, Preset, Tty};

const WIDTH: u16 = 52;
const MAX_BYTES: usize = 400;

/// How a [`Prompt`] was left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// With Enter: what was typed, trimmed, or else the default.
    Answer(String),
    /// With Escape.
    Cancelled,
}

/// A question, and what has been typed so far.
#[derive(Clone, Debug)]
pub struct Prompt {
    question: String,
    default: String,
    text: String,
    complaint: String,
    /// A box under the answer that Tab ticks, and whether it is ticked.
    tick_box: Option<(String, bool)>,
    /// The tick is for the default, so another answer takes it away.
    is_tick_inherited: bool,
}

impl Prompt {
    /// `default` is the answer if nothing is typed.
    pub fn new(question: impl Into<String>, default: impl Into<String>) -> Self {
        Self {
            question: question.into(),
            default: default.into(),
            text: String::new(),
            complaint: String::new(),
            tick_box: None,
            is_tick_inherited: false,
        }
    }

    pub(crate) fn with_tick_box(self, label: &str, is_ticked: bool) -> Self {
        let is_tick_inherited = is_ticked && !self.default.is_empty();
        Self { tick_box: Some((label.into(), is_ticked)), is_tick_inherited, ..self }
    }

    pub(crate) fn is_ticked(&self) -> bool {
        matches!(self.tick_box, Some((_, true)))
    }

    /// Says why the last answer would not do. What was typed stays, to be mended.
    pub fn complain(&mut self, why: impl ToString) {
        self.complaint = why.to_string();
    }

    /// Asks over `backdrop` until `accept` takes the answer. `None` on Escape.
    pub async fn ask<T, E: Display>(
        &mut self,
        tty: &mut Tty,
        preset: &Preset,
        mut backdrop: impl FnMut(&mut Canvas),
        mut accept: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Closed> {
        loop {
            let paint = |canvas: &mut Canvas| {
                backdrop(canvas);
                self.draw(canvas);
            };
            tty.draw(preset, paint).await?;
            match tty.key().await?.and_then(|key| self.on_key(key)) {
                Some(Typed::Cancelled) => return Ok(None),
                Some(Typed::Answer(text)) => match accept(&text) {
                    Ok(value) => return Ok(Some(value)),
                    Err(why) => self.complain(why),
                },
                None => {}
            }
        }
    }

    /// Types `key`. Pasted text is typed too, but its line breaks answer nothing.
    pub fn on_key(&mut self, key: Key) -> Option<Typed> {
        let is_typed = matches!(key, Key::Char(_) | Key::Pasted(_));
        if key == Key::Tab || (is_typed && self.is_tick_inherited) {
            self.is_tick_inherited = false;
            if let Some((_, ticked)) = &mut self.tick_box {
                *ticked = !*ticked;
            }
        }
        match key {
            Key::Enter if self.text.trim().is_empty() => {
                return Some(Typed::Answer(self.default.clone()));
            }
            Key::Enter => return Some(Typed::Answer(self.text.trim().into())),
            Key::Escape => return Some(Typed::Cancelled),
            Key::Backspace | Key::Delete => _ = self.text.pop(),
            Key::Char(c) | Key::Pasted(c) if self.text.len() < MAX_BYTES => {
                self.text.push(if c.is_whitespace() { ' ' } else { c });
            }
            Key::Char(_)
            | Key::Pasted(_)
            | Key::Tab
            | Key::Up
            | Key::Down
            | Key::Left
            | Key::Right => {}
        }
        None
    }

    /// Draws it in a box in the middle.
    pub fn draw(&self, canvas: &mut Canvas) {
        let width = WIDTH.min(canvas.area().width.saturating_sub(MARGINS));
        let rows = |text: &str| textwrap::wrap(text, usize::from(width)).len() as u16;
        let height =
            rows(&self.question) + rows(&self.complaint) + 3 + u16::from(self.tick_box.is_some());
        let inside = canvas.window("", width, height);
        let mut y = canvas.paragraph(inside, &self.question, Ink::Accent) + 1;
        self.draw_answer(canvas, Rect { y, height: 1, ..inside });

        y = canvas.paragraph(Rect { y: y + 1, ..inside }, &self.complaint, Ink::Killer);
        if let Some((label, is_ticked)) = &self.tick_box {
            let tick = if *is_ticked { 'x' } else { ' ' };
            canvas.text(inside.x, y, &format!("[{tick}] {label} (Tab)"), Ink::Text);
            y += 1;
        }
        canvas.text(inside.x, y, "Enter accepts   Esc cancels", Ink::Dim);
    }

    /// Shows the end of an answer that is too long.
    fn draw_answer(&self, canvas: &mut Canvas, line: Rect) {
        let room = usize::from(line.width.saturating_sub(3));
        let mut tail = self.text.chars();
        while tail.as_str().width() > room {
            tail.next();
        }
        let x = canvas.text(line.x, line.y, &format!("> {}", tail.as_str()), Ink::Text);
        canvas.put(x, line.y, '_', Ink::Accent);
        if self.text.is_empty() {
            canvas.text(x + 1, line.y, &fit(&self.default, room), Ink::Dim);
        }
    }
}
