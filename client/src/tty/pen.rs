//! From one frame to the next in few bytes, which matters over SSH.
//!
//! ratatui's backends go along the rows and restate both colours whenever either changes. In a
//! race nearly every changed cell is a lone figure, so here the cells go out grouped by their
//! look, and each colour is stated about once a frame.

use ratatui::style::{Color, Modifier, Style};

use crate::frame::{Cell, Frame};

const CLEAR: &str = "\x1b[0m\x1b[2J";
/// Terminals that know these brackets show the frame whole, without tearing.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[0m\x1b[?2026l";

const EMPHASES: [(Modifier, u16); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];
/// The first of the codes for text colours, and for background colours.
const FOREGROUND: u16 = 30;
const BACKGROUND: u16 = 40;

/// What can be seen of a cell's style.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Look {
    /// `None` for a blank, which any text colour will draw.
    foreground: Option<Color>,
    background: Color,
    emphasis: Modifier,
}

impl Look {
    fn of(cell: &Cell, colours: &[Color]) -> Self {
        let background = cell.background.colour(colours);
        let emphasis = cell.emphasis();
        if cell.is_blank() && !emphasis.intersects(Modifier::UNDERLINED | Modifier::REVERSED) {
            return Self { background, ..Self::default() };
        }
        Self { foreground: Some(cell.foreground.colour(colours)), background, emphasis }
    }
}

/// The codes so far, and the state that they leave the terminal in.
#[derive(Default)]
struct Pen {
    codes: String,
    /// Column and row, where they are certain.
    cursor: Option<(u16, u16)>,
    foreground: Color,
    background: Color,
    emphasis: Modifier,
}

/// The codes that turn `shown` into `frame`. With nothing known to be shown, they clear first.
pub(super) fn redraw(shown: Option<&Frame>, frame: &Frame, colours: &[Color]) -> String {
    let changes = match shown {
        Some(shown) => frame.changes_from(shown),
        None => frame.changes_from(&Frame::new(frame.area(), Style::reset())),
    };
    let clear = if shown.is_some() { "" } else { CLEAR };
    if changes.is_empty() {
        return clear.into();
    }

    let mut groups: Vec<(Look, Vec<_>)> = Vec::new();
    for &(x, y, cell) in &changes {
        let look = Look::of(cell, colours);
        let known = groups.iter().position(|(other, _)| *other == look);
        let group = known.unwrap_or_else(|| {
            groups.push((look, Vec::with_capacity(changes.len().min(64))));
            groups.len() - 1
        });
        groups[group].1.push((x, y, cell.width));
    }
    // Emphasis can only be taken off by starting afresh, so the plain cells go first.
    groups.sort_by_key(|(look, _)| look.emphasis.bits());

    let mut pen = Pen { codes: String::with_capacity(16 * changes.len()), ..Pen::default() };
    pen.codes.extend([clear, BEGIN_FRAME]);
    for (look, cells) in groups {
        pen.take_on(look);
        for (x, y, width) in cells {
            pen.put(x, y, width, frame);
        }
    }
    pen.codes + END_FRAME
}

impl Pen {
    fn take_on(&mut self, look: Look) {
        let mut parameters = Vec::new();
        if !look.emphasis.contains(self.emphasis) {
            parameters.push(0);
            self.foreground = Color::Reset;
            self.background = Color::Reset;
            self.emphasis = Modifier::empty();
        }
        let added = look.emphasis - self.emphasis;
        let emphases = EMPHASES.iter().filter(|(emphasis, _)| added.contains(*emphasis));
        parameters.extend(emphases.map(|&(_, code)| code));
        self.emphasis = look.emphasis;
        if let Some(foreground) = look.foreground.filter(|&wanted| wanted != self.foreground) {
            add_colour(&mut parameters, foreground, FOREGROUND);
            self.foreground = foreground;
        }
        if look.background != self.background {
            add_colour(&mut parameters, look.background, BACKGROUND);
            self.background = look.background;
        }
        if !parameters.is_empty() {
            self.command(&parameters, 'm');
        }
    }

    fn put(&mut self, x: u16, y: u16, width: u8, frame: &Frame) {
        if width > 1 {
            // A terminal that draws it narrow would leave what was beside it.
            self.go_to(x, y);
            self.codes.extend(std::iter::repeat_n(' ', width.into()));
            self.cursor = None;
        }
        self.go_to(x, y);
        let before = self.codes.len();
        frame.push_symbol(x, y, &mut self.codes);
        // Terminals disagree about the width of anything but ASCII.
        self.cursor = (self.codes.len() == before + 1).then_some((x + 1, y));
    }

    fn go_to(&mut self, x: u16, y: u16) {
        match self.cursor {
            Some(cursor) if cursor == (x, y) => {}
            Some((col, row)) if row == y && col < x => self.command(&[x - col], 'C'),
            _ => self.command(&[y + 1, x + 1], 'H'),
        }
    }

    fn command(&mut self, parameters: &[u16], letter: char) {
        self.codes.push('\x1b');
        for (nth, &number) in parameters.iter().enumerate() {
            self.codes.push(if nth == 0 { '[' } else { ';' });
            self.codes += itoa::Buffer::new().format(number);
        }
        self.codes.push(letter);
    }
}

/// The first sixteen go by their own codes, which terminals with no more than that understand.
fn add_colour(parameters: &mut Vec<u16>, colour: Color, base: u16) {
    match colour {
        Color::Indexed(index @ 0..8) => parameters.push(base + u16::from(index)),
        Color::Indexed(index @ 8..16) => parameters.push(base + 60 + u16::from(index - 8)),
        Color::Indexed(index) => parameters.extend([base + 8, 5, index.into()]),
        Color::Rgb(red, green, blue) => {
            parameters.extend([base + 8, 2, red.into(), green.into(), blue.into()]);
        }
        _ => parameters.push(base + 9),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use ratatui::layout::Rect;
    use ratatui::text::Line;

    use super::*;

    const AREA: Rect = Rect::new(0, 0, 12, 3);
    const COLOURS: [(Color, vt100::Color); 5] = [
        (Color::Reset, vt100::Color::Default),
        (Color::Indexed(3), vt100::Color::Idx(3)),
        (Color::Indexed(12), vt100::Color::Idx(12)),
        (Color::Indexed(200), vt100::Color::Idx(200)),
        (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
    ];

    /// With a wide letter and one of two characters, written over each other.
    fn frames() -> impl Strategy<Value = Frame> {
        let colours = || (0..COLOURS.len() as u8).prop_map(Color::Indexed);
        let emphases = vec![Modifier::empty(), Modifier::BOLD, Modifier::REVERSED];
        let style = (colours(), colours(), prop::sample::select(emphases))
            .prop_map(|(fg, bg, emphasis)| Style::reset().fg(fg).bg(bg).add_modifier(emphasis));
        let word = (0..AREA.width, 0..AREA.height, "([ a★林]|e\u{301}|e\u{300}){1,4}", style);
        prop::collection::vec(word, 0..16).prop_map(|words| {
            let mut frame = Frame::new(AREA, Style::reset());
            for (x, y, text, style) in words {
                frame.write(x, y, &Line::styled(text, style));
            }
            frame
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn a_terminal_ends_up_showing_the_new_frame(old in frames(), new in frames()) {
            let colours = COLOURS.map(|(ours, _)| ours);
            let mut terminal = vt100::Parser::default();
            terminal.process(redraw(None, &old, &colours).as_bytes());
            terminal.process(redraw(Some(&old), &new, &colours).as_bytes());
            for y in 0..AREA.height {
                let mut x = 0;
                while let Some(cell) = new.cell(x, y) {
                    let shown = terminal.screen().cell(y, x).unwrap();
                    let mut symbol = String::new();
                    new.push_symbol(x, y, &mut symbol);
                    prop_assert_eq!(shown.contents().trim(), symbol.trim());
                    let look = Look::of(cell, &colours);
                    if let Some(foreground) = look.foreground {
                        prop_assert!(COLOURS.contains(&(foreground, shown.fgcolor())));
                        prop_assert!(COLOURS.contains(&(look.background, shown.bgcolor())));
                        prop_assert_eq!(shown.bold(), look.emphasis == Modifier::BOLD);
                        prop_assert_eq!(shown.inverse(), look.emphasis == Modifier::REVERSED);
                    }
                    x += u16::from(cell.width);
                }
            }
        }
    }

    #[test]
    fn a_colour_is_stated_once_and_the_first_sixteen_by_their_own_codes() {
        let mut frame = Frame::new(AREA, Style::reset());
        for (x, slot) in [(0, 0), (2, 1), (4, 0), (6, 1)] {
            frame.put(x, 0, 'a', Style::new().fg(Color::Indexed(slot)));
        }
        let expected = "\x1b[31m\x1b[1;1Ha\x1b[3Ca\x1b[94m\x1b[1;3Ha\x1b[3Ca";
        let codes =
            redraw(Some(&Frame::new(AREA, Style::reset())), &frame, &[1, 12].map(Color::Indexed));
        assert_eq!(codes, format!("{BEGIN_FRAME}{expected}{END_FRAME}"));
    }
}
