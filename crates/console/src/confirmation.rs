//! A question with a safe answer and a drastic one. Only an arrow key reaches the drastic one, so
//! no word can give it.

use escape_client::ui::{Canvas, Menu, Rect};
use escape_client::{Ink, Key};
use escape_view::lesson::Question;

const WIDTH: u16 = 58;

pub(crate) struct Confirmation {
    question: Question,
    is_drastic: bool,
}

impl Confirmation {
    pub(crate) fn new(question: Question) -> Self {
        Self { question, is_drastic: false }
    }

    /// Once it is answered, whether drastically.
    pub(crate) fn on_key(&mut self, key: Key) -> Option<bool> {
        match key {
            Key::Enter => return Some(self.is_drastic),
            Key::Escape => return Some(false),
            Key::Down | Key::Right => self.is_drastic = true,
            _ => self.is_drastic = false,
        }
        None
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let Question { title, text, safe, drastic } = &self.question;
        let width = WIDTH.min(canvas.area().width - 4);
        let rows = textwrap::wrap(text, usize::from(width)).len() as u16;
        let inside = canvas.window(title, width, rows + 5);
        let answers = Rect { y: inside.bottom() - 4, height: 2, ..inside };
        canvas.paragraph(Rect { height: answers.y - inside.y, ..inside }, text, Ink::Text);

        let cursor = usize::from(self.is_drastic);
        let marked =
            |nth| format!("{} {}", if nth == cursor { '>' } else { ' ' }, [safe, drastic][nth]);
        Menu { cursor }.draw_plain(canvas, answers, &[0, 1].map(marked));
        canvas.text(inside.x, inside.bottom() - 1, "arrows choose  Enter answers", Ink::Dim);
    }
}
