//! A question with a line to type in. Enter accepts the default.

use unicode_width::UnicodeWidthStr;

use super::{Canvas, Rect};
use crate::{Ink, Key};

const WIDTH: u16 = 52;
const MAX_CHARS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Answer(String),
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct Prompt {
    question: String,
    default: String,
    text: String,
    complaint: String,
}

impl Prompt {
    pub fn new(question: impl Into<String>, default: impl Into<String>) -> Self {
        Self {
            question: question.into(),
            default: default.into(),
            text: String::new(),
            complaint: String::new(),
        }
    }

    /// Says why the last answer would not do. What was typed stays, to be mended.
    pub fn complain(&mut self, why: impl ToString) {
        self.complaint = why.to_string();
    }

    pub(crate) fn on_key(&mut self, key: Key) -> Option<Typed> {
        match key {
            Key::Enter if self.text.trim().is_empty() => {
                return Some(Typed::Answer(self.default.clone()));
            }
            Key::Enter => return Some(Typed::Answer(self.text.trim().into())),
            Key::Escape => return Some(Typed::Cancelled),
            Key::Backspace | Key::Delete => _ = self.text.pop(),
            Key::Char(c) if self.text.len() < MAX_CHARS => self.text.push(c),
            _ => {}
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let width = WIDTH.min(canvas.area().width.saturating_sub(4));
        let rows = |text: &str| textwrap::wrap(text, usize::from(width)).len() as u16;
        let inside = canvas.window("", width, rows(&self.question) + rows(&self.complaint) + 3);
        let y = canvas.paragraph(inside, &self.question, Ink::Accent) + 1;

        let mut tail = self.text.chars();
        while tail.as_str().width() + 3 > usize::from(width) && tail.next().is_some() {}
        let x = canvas.text(inside.x, y, &format!("> {}", tail.as_str()), Ink::Text);
        canvas.put(x, y, '_', Ink::Accent);
        if self.text.is_empty() {
            canvas.text(
                x + 1,
                y,
                &super::fit(&self.default, usize::from(width.saturating_sub(3))),
                Ink::Dim,
            );
        }
        let y = canvas.paragraph(Rect { y: y + 1, ..inside }, &self.complaint, Ink::Killer);
        canvas.text(inside.x, y, "Enter accepts   Esc cancels", Ink::Dim);
    }
}
