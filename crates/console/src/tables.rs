//! Standings, as the server ranked them.

use escape_client::Ink;
use escape_client::ui::{Canvas, Column, Rect, Sheet};
use escape_protocol::Table;
use escape_view::Scoreboard;

use crate::class::Class;
use crate::console::Console;
use crate::remote::Remote;

impl<R: Remote> Console<'_, R> {
    /// Shows the table that `find` gives, as it changes.
    pub(crate) async fn show_table(
        &mut self,
        find: fn(&Class) -> Option<&Table>,
    ) -> anyhow::Result<()> {
        self.show_list(|class, canvas, scroll| draw(find(class), canvas, scroll)).await
    }
}

fn draw(table: Option<&Table>, canvas: &mut Canvas, scroll: usize) -> usize {
    let body = canvas.body();
    canvas.clear(canvas.area());
    canvas.footer("Enter goes back", Ink::Dim);
    let Some(table) = table.filter(|table| !table.lines.is_empty()) else {
        canvas.title("Escape!  Standings", "");
        canvas.text(1, 2, "No race has counted yet.", Ink::Text);
        return 0;
    };
    canvas.title(
        &format!("Escape!  {}", table.title),
        if table.is_final { "final" } else { "so far" },
    );
    let y = canvas.paragraph(Rect::new(1, 1, body.width - 1, 2), &table.tie_break, Ink::Dim);

    let board = Scoreboard::new(table, None);
    let mut columns =
        vec![Column::right("", 4), Column::left("Name", 14), Column::right("Points", 6)];
    columns.extend(match board.has_tie_breakers() {
        true => [Column::right("Wins", 6), Column::right("Laps", 5)],
        false => [Column::right("Score", 6), Column::right("Races", 5)],
    });
    let mut sheet = Sheet::new(columns);
    for (line, shown) in table.lines.iter().zip(board.lines) {
        let ink = if shown.is_on_podium() { Ink::Star } else { Ink::Text };
        let mut cells =
            vec![format!("{}.", line.place), shown.label(), line.place_points.to_string()];
        cells.extend(match shown.tie_breaker {
            Some(tie_breaker) => [tie_breaker.wins.to_string(), tie_breaker.laps.to_string()],
            None => [line.score.to_string(), line.races.to_string()],
        });
        sheet.push(cells.into_iter().map(|cell| canvas.line(cell, ink)));
    }
    sheet.draw(canvas, Rect { y, height: body.bottom() - y, ..body }, scroll)
}
