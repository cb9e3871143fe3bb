//! From one frame to the next in few bytes, which matters over SSH.
//!
//! ratatui's backends go along the rows and restate both colours whenever either changes. In a
//! race nearly every changed cell is a lone figure, so here the cells go out grouped by their
//! look, and each colour is stated about once a frame.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const CLEAR: &str = "\x1b[0m\x1b[2J";
/// Terminals that know these brackets show the frame whole, without tearing.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[0m\x1b[?2026l";

const EMPHASES: [(Modifier, &str); 4] = [
    (Modifier::BOLD, "1"),
    (Modifier::DIM, "2"),
    (Modifier::UNDERLINED, "4"),
    (Modifier::REVERSED, "7"),
];
/// The first of the codes for text colours, and for background colours.
const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;

/// What can be seen of a cell's style.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Look {
    /// `None` for a blank, which any text colour will draw.
    foreground: Option<Color>,
    background: Color,
    emphasis: Modifier,
}

impl Look {
    fn of(cell: &Cell) -> Self {
        let shows_on_blanks = Modifier::UNDERLINED | Modifier::REVERSED;
        if cell.symbol() == " " && !cell.modifier.intersects(shows_on_blanks) {
            return Self { background: cell.bg, ..Self::default() };
        }
        Self { foreground: Some(cell.fg), background: cell.bg, emphasis: cell.modifier }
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
pub(super) fn redraw(shown: Option<&Buffer>, frame: &Buffer) -> String {
    let changes = match shown {
        Some(shown) => shown.diff(frame),
        None => Buffer::empty(frame.area).diff(frame),
    };
    let clear = if shown.is_some() { "" } else { CLEAR };
    if changes.is_empty() {
        return clear.into();
    }

    let mut groups: Vec<(Look, Vec<_>)> = Vec::new();
    for change @ (_, _, cell) in changes {
        let look = Look::of(cell);
        match groups.iter_mut().find(|(other, _)| *other == look) {
            Some((_, cells)) => cells.push(change),
            None => groups.push((look, vec![change])),
        }
    }
    // Emphasis can only be taken off by starting afresh, so the plain cells go first.
    groups.sort_by_key(|(look, _)| look.emphasis.bits());

    let mut pen = Pen::default();
    for (look, cells) in groups {
        pen.take_on(look);
        for (x, y, cell) in cells {
            pen.put(x, y, cell.symbol());
        }
    }
    format!("{clear}{BEGIN_FRAME}{}{END_FRAME}", pen.codes)
}

impl Pen {
    fn take_on(&mut self, look: Look) {
        let mut parameters = Vec::new();
        if !look.emphasis.contains(self.emphasis) {
            parameters.push("0".to_owned());
            self.foreground = Color::Reset;
            self.background = Color::Reset;
            self.emphasis = Modifier::empty();
        }
        let added = look.emphasis - self.emphasis;
        let emphases = EMPHASES.iter().filter(|(emphasis, _)| added.contains(*emphasis));
        parameters.extend(emphases.map(|(_, code)| code.to_string()));
        self.emphasis = look.emphasis;
        if let Some(foreground) = look.foreground.filter(|&wanted| wanted != self.foreground) {
            parameters.push(colour(foreground, FOREGROUND));
            self.foreground = foreground;
        }
        if look.background != self.background {
            parameters.push(colour(look.background, BACKGROUND));
            self.background = look.background;
        }
        if !parameters.is_empty() {
            let _ = write!(self.codes, "\x1b[{}m", parameters.join(";"));
        }
    }

    fn put(&mut self, x: u16, y: u16, symbol: &str) {
        let _ = match self.cursor {
            Some(cursor) if cursor == (x, y) => Ok(()),
            Some((col, row)) if row == y && col < x => write!(self.codes, "\x1b[{}C", x - col),
            _ => write!(self.codes, "\x1b[{};{}H", y + 1, x + 1),
        };
        self.codes += symbol;
        // Terminals disagree about the width of anything else.
        self.cursor = symbol.is_ascii().then_some((x + 1, y));
    }
}

/// The first sixteen go by their own codes, which terminals with no more than that understand.
fn colour(colour: Color, base: u8) -> String {
    match colour {
        Color::Indexed(index @ 0..8) => format!("{}", base + index),
        Color::Indexed(index @ 8..16) => format!("{}", base + 60 + index - 8),
        Color::Indexed(index) => format!("{};5;{index}", base + 8),
        Color::Rgb(red, green, blue) => format!("{};2;{red};{green};{blue}", base + 8),
        _ => format!("{}", base + 9),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;

    const AREA: Rect = Rect::new(0, 0, 12, 3);
    const COLOURS: [(Color, vt100::Color); 5] = [
        (Color::Reset, vt100::Color::Default),
        (Color::Indexed(3), vt100::Color::Idx(3)),
        (Color::Indexed(12), vt100::Color::Idx(12)),
        (Color::Indexed(200), vt100::Color::Idx(200)),
        (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
    ];

    fn frames() -> impl Strategy<Value = Buffer> {
        let colours = || prop::sample::select(COLOURS.map(|(ours, _)| ours).to_vec());
        let emphases = vec![Modifier::empty(), Modifier::BOLD, Modifier::REVERSED];
        let style = (colours(), colours(), prop::sample::select(emphases))
            .prop_map(|(fg, bg, emphasis)| Style::reset().fg(fg).bg(bg).add_modifier(emphasis));
        let row = prop::collection::vec(("[ a★林]{1,3}", style), 0..6);
        prop::collection::vec(row, 3).prop_map(|rows| {
            let mut frame = Buffer::empty(AREA);
            for (y, words) in (0..).zip(rows) {
                let mut x = 0;
                for (text, style) in words {
                    x = frame.set_stringn(x, y, text, usize::MAX, style).0;
                }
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
            let mut terminal = vt100::Parser::default();
            terminal.process(redraw(None, &old).as_bytes());
            terminal.process(redraw(Some(&old), &new).as_bytes());
            for at in AREA.positions() {
                let shown = terminal.screen().cell(at.y, at.x).unwrap();
                let is_hidden = at.x > 0 && new[(at.x - 1, at.y)].symbol() == "林";
                prop_assert_eq!(shown.contents().trim(), new[at].symbol().trim());
                let look = Look::of(&new[at]);
                if let Some(foreground) = look.foreground.filter(|_| !is_hidden) {
                    prop_assert!(COLOURS.contains(&(foreground, shown.fgcolor())));
                    prop_assert!(COLOURS.contains(&(look.background, shown.bgcolor())));
                    prop_assert_eq!(shown.bold(), look.emphasis == Modifier::BOLD);
                    prop_assert_eq!(shown.inverse(), look.emphasis == Modifier::REVERSED);
                }
            }
        }
    }

    #[test]
    fn a_colour_is_stated_once_and_the_first_sixteen_by_their_own_codes() {
        let mut frame = Buffer::empty(AREA);
        for (x, index) in [(0, 1), (2, 12), (4, 1), (6, 12)] {
            frame[(x, 0)].set_char('a').set_fg(Color::Indexed(index));
        }
        let expected = "\x1b[31m\x1b[1;1Ha\x1b[3Ca\x1b[94m\x1b[1;3Ha\x1b[3Ca";
        let codes = redraw(Some(&Buffer::empty(AREA)), &frame);
        assert_eq!(codes, format!("{BEGIN_FRAME}{expected}{END_FRAME}"));
    }
}
