//! A table that uses the width of the screen before it scrolls, and never hides the viewer's row.

use ratatui::layout::{Constraint, HorizontalAlignment};
use ratatui::widgets::{Row, Table};

use super::{Canvas, Line, Rect};
use crate::Ink;

/// One column of a [`Sheet`].
#[derive(Clone, Debug)]
pub struct Column {
    title: String,
    width: u16,
    alignment: HorizontalAlignment,
}

impl Column {
    /// For words.
    pub fn left(title: impl Into<String>, width: u16) -> Self {
        Self { title: title.into(), width, alignment: HorizontalAlignment::Left }
    }

    /// For numbers.
    pub fn right(title: impl Into<String>, width: u16) -> Self {
        Self { alignment: HorizontalAlignment::Right, ..Self::left(title, width) }
    }
}

/// Rows under a heading. What does not fit below goes on beside, and only then scrolls.
#[derive(Clone, Debug)]
pub struct Sheet {
    columns: Vec<Column>,
    rows: Vec<Vec<Line<'static>>>,
    pinned: Option<usize>,
    scrolls: bool,
}

impl Sheet {
    /// It has a heading if any column has a title.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self {
            columns: columns.into_iter().collect(),
            rows: Vec::new(),
            pinned: None,
            scrolls: true,
        }
    }

    /// Adds a row, with a cell for each column.
    pub fn push(&mut self, cells: impl IntoIterator<Item = Line<'static>>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Keeps the row that was last added in sight, in place of the last that fits.
    pub(crate) fn pin_last(&mut self) {
        self.pinned = self.rows.len().checked_sub(1);
    }

    /// Cuts off what does not fit, for a screen whose arrows are busy.
    pub fn without_scrolling(self) -> Self {
        Self { scrolls: false, ..self }
    }

    /// Of one copy of its columns.
    pub fn width(&self) -> u16 {
        self.columns.iter().map(|column| column.width + 1).sum::<u16>().saturating_sub(1)
    }

    /// Draws it scrolled by `scroll` rows, and gives how far it could be.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scroll: usize) -> usize {
        let pitch = self.width() + 1;
        let across = usize::from((area.width + 1) / pitch).max(1);
        let mut down = usize::from(area.height.saturating_sub(self.has_heading().into()));
        if self.scrolls && down > 1 && self.rows.len() > across * down {
            down -= 1;
            canvas.text(area.x, area.bottom() - 1, "(up and down show more)", Ink::Dim);
        }
        let scroll = scroll.min(self.rows.len().saturating_sub(across * down));
        let shown = self.shown(scroll, across * down);
        for (nth, rows) in (0..).zip(shown.chunks(down.max(1))) {
            let part = Rect { x: area.x + nth * pitch, width: self.width(), ..area };
            canvas.render(self.table(canvas, rows), part.intersection(area));
        }
        scroll
    }

    fn has_heading(&self) -> bool {
        self.columns.iter().any(|column| !column.title.is_empty())
    }

    /// The indexes of the rows that are in sight.
    fn shown(&self, first: usize, most: usize) -> Vec<usize> {
        let mut shown: Vec<_> = (first..self.rows.len()).take(most).collect();
        let below = self.pinned.filter(|&pinned| pinned >= first + most);
        if let Some((last, pinned)) = shown.last_mut().zip(below) {
            *last = pinned;
        }
        shown
    }

    fn table(&self, canvas: &Canvas, rows: &[usize]) -> Table<'static> {
        let aligned = |(cell, column): (Line<'static>, &Column)| cell.alignment(column.alignment);
        let row = |cells: Vec<_>| Row::new(cells.into_iter().zip(&self.columns).map(aligned));
        let widths = self.columns.iter().map(|column| Constraint::Length(column.width));
        let table = Table::new(rows.iter().map(|&index| row(self.rows[index].clone())), widths);
        if !self.has_heading() {
            return table;
        }
        let titles = self.columns.iter().map(|column| canvas.line(&column.title, Ink::Dim));
        table.header(row(titles.collect()))
    }
}
