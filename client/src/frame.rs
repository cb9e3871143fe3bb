//! A screenful of cells.
//!
//! A server draws two frames a round for every SSH visitor. Clearing and comparing ratatui's own
//! cells, which each own a string, was over a quarter of that cost, so these are eight bytes.

use std::collections::BTreeMap;

use ratatui::buffer::{self, Buffer, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::settings::Slot;

/// In place of the glyph of a cell that has several characters, such as a letter and its accent.
const CLUSTER: char = '\0';
const UNTOUCHED: buffer::Cell = buffer::Cell::new("");

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Cell {
    glyph: char,
    pub(crate) foreground: Slot,
    pub(crate) background: Slot,
    /// The low bits of a [`Modifier`], which are all that we use.
    emphasis: u8,
    /// In columns, or 0 if a wide cell before it covers it.
    pub(crate) width: u8,
}

impl Cell {
    const BLANK: Self =
        Self { glyph: ' ', foreground: Slot::NONE, background: Slot::NONE, emphasis: 0, width: 1 };

    pub(crate) fn is_blank(&self) -> bool {
        self.glyph == ' '
    }

    pub(crate) fn emphasis(&self) -> Modifier {
        Modifier::from_bits_truncate(self.emphasis.into())
    }

    /// All its fields, in their order, so that cells compare in one step.
    fn bits(&self) -> u64 {
        let rest = [self.foreground.0, self.background.0, self.emphasis, self.width];
        u64::from(self.glyph) | u64::from(u32::from_le_bytes(rest)) << 32
    }

    /// What `style` leaves unsaid stays as it is.
    fn painted(self, glyph: char, width: u8, style: Style) -> Self {
        Self {
            glyph,
            foreground: style.fg.map_or(self.foreground, Slot::from),
            background: style.bg.map_or(self.background, Slot::from),
            emphasis: ((self.emphasis() | style.add_modifier) - style.sub_modifier).bits() as u8,
            width,
        }
    }
}

/// Everything that is drawn on it is clipped.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    area: Rect,
    cells: Vec<Cell>,
    /// By the index of their cell.
    clusters: BTreeMap<usize, String>,
}

impl Frame {
    /// A blank screen.
    pub(crate) fn new(area: Rect, style: Style) -> Self {
        let cells = vec![Cell::BLANK.painted(' ', 1, style); area.area() as usize];
        Self { area, cells, clusters: BTreeMap::new() }
    }

    /// For a blank frame: takes all but `area` from another of its size.
    pub(crate) fn copy_around(&mut self, area: Rect, other: &Self) {
        let mut copy = other.clone();
        let area = area.intersection(self.area);
        for y in area.top()..area.bottom() {
            let Some(first) = self.index(area.x, y) else { continue };
            let row = first..first + usize::from(area.width);
            // A wide letter may reach across either edge.
            for edge in [row.start, row.end] {
                if copy.cells.get(edge).is_some_and(|cell| cell.width == 0) {
                    copy.erase_wide_cell(edge);
                }
            }
            copy.cells[row.clone()].copy_from_slice(&self.cells[row]);
        }
        *self = copy;
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    fn index(&self, x: u16, y: u16) -> Option<usize> {
        let Rect { width, height, .. } = self.area;
        (x < width && y < height).then(|| usize::from(y) * usize::from(width) + usize::from(x))
    }

    pub(crate) fn cell(&self, x: u16, y: u16) -> Option<&Cell> {
        self.cells.get(self.index(x, y)?)
    }

    /// Adds a cell's characters to `text`.
    pub(crate) fn push_symbol(&self, x: u16, y: u16, text: &mut String) {
        let Some(index) = self.index(x, y) else { return };
        match self.cells[index].glyph {
            CLUSTER => text.extend(self.clusters.get(&index).map(String::as_str)),
            glyph => text.push(glyph),
        }
    }

    /// For a glyph that is one column wide.
    pub(crate) fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(index) = self.index(x, y) {
            self.set(index, glyph, 1, style);
        }
    }

    #[inline]
    fn set(&mut self, index: usize, glyph: char, width: u8, style: Style) {
        if self.cells[index].width != 1 {
            self.erase_wide_cell(index);
        }
        self.cells[index] = self.cells[index].painted(glyph, width, style);
    }

    /// All of it, since a terminal cannot show a part.
    #[cold]
    fn erase_wide_cell(&mut self, part: usize) {
        let first = self.cells[..=part].iter().rposition(|cell| cell.width > 0).unwrap_or(part);
        let width = self.cells[first].width.into();
        for cell in self.cells[first..].iter_mut().take(width) {
            *cell = Cell { glyph: ' ', width: 1, ..*cell };
        }
    }

    /// Gives the column after it, or `None` if it does not fit.
    fn put_symbol(&mut self, x: u16, y: u16, symbol: &str, style: Style) -> Option<u16> {
        let width = u8::try_from(symbol.cell_width()).ok()?;
        if width == 0 {
            return Some(x);
        }
        let end = x.checked_add(width.into()).filter(|&end| end <= self.area.width)?;
        let index = self.index(x, y)?;
        let glyph = symbol.parse().unwrap_or(CLUSTER);
        if glyph == CLUSTER {
            self.clusters.insert(index, symbol.into());
        }
        self.set(index, glyph, width, style);
        for covered in index + 1..index + usize::from(width) {
            self.set(covered, ' ', 0, style);
        }
        Some(end)
    }

    /// Gives the column after as much of the line as fits.
    pub(crate) fn write(&mut self, mut x: u16, y: u16, line: &Line) -> u16 {
        for span in line {
            let style = line.style.patch(span.style);
            if is_plain(&span.content) {
                for byte in span.content.bytes().take(self.area.width.saturating_sub(x).into()) {
                    self.put(x, y, byte.into(), style);
                    x += 1;
                }
                continue;
            }
            for grapheme in span.styled_graphemes(style) {
                let Some(next) = self.put_symbol(x, y, grapheme.symbol, style) else { return x };
                x = next;
            }
        }
        x
    }

    /// Cells that the widget does not touch stay as they are.
    pub(crate) fn render(&mut self, widget: impl Widget, area: Rect) {
        let area = area.intersection(self.area);
        let mut drawn = Buffer::filled(area, UNTOUCHED);
        widget.render(area, &mut drawn);
        let mut next = (0, 0);
        for (at, cell) in area.positions().zip(&drawn.content) {
            if (at.y, at.x) < next || *cell == UNTOUCHED {
                continue;
            }
            let style = Style::reset().fg(cell.fg).bg(cell.bg).add_modifier(cell.modifier);
            let symbol = if cell.symbol().is_empty() { " " } else { cell.symbol() };
            next = (at.y, self.put_symbol(at.x, at.y, symbol, style).unwrap_or(at.x));
        }
    }

    /// The column and row of each cell to draw on a screen of the same size that shows `old`.
    pub(crate) fn changes_from(&self, old: &Self) -> Vec<(u16, u16, &Cell)> {
        let has_new_clusters = self.clusters != old.clusters;
        let columns = usize::from(self.area.width.max(1));
        let mut changes = Vec::with_capacity(256);
        for (y, (row, old_row)) in
            (0..).zip(self.cells.chunks(columns).zip(old.cells.chunks(columns)))
        {
            for (x, (cell, was)) in row.iter().zip(old_row).enumerate() {
                let differs =
                    cell.bits() != was.bits() || has_new_clusters && cell.glyph == CLUSTER;
                if differs && cell.width > 0 {
                    changes.push((x as u16, y, cell));
                }
            }
        }
        changes
    }
}

/// Whether it is all printable ASCII, of which each byte takes one column.
pub(crate) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
}
