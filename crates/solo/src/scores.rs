//! Entering and showing high scores.

use escape_client::ui::{Canvas, Column, Menu, Rect, Sheet};
use escape_client::{Closed, Ink, Key};
use escape_protocol::counted;

use crate::Solo;
use crate::chart::Chart;
use crate::store::Listed;

impl Solo {
    /// Shows the high scores, a chart at a time.
    pub async fn high_scores(&mut self) -> Result<(), Closed> {
        self.show_scores(None).await
    }

    /// Enters `total` on `chart` and the `parts` on theirs. A player who `stays` is asked for their
    /// name and shown the chart.
    pub(crate) async fn enter_scores(
        &mut self,
        mut parts: Vec<(Chart, i64)>,
        chart: Chart,
        total: i64,
        stays: bool,
    ) -> anyhow::Result<()> {
        let question = format!("{}. Your name, for the high scores", counted(total, "point"));
        let answer = if stays { self.ask_name(&question).await } else { Ok(None) };
        if let Ok(Some(name)) = &answer {
            self.name = name.clone();
        }
        parts.push((chart.clone(), total));
        let added = self.store.add_scores(&self.name, &parts);
        // Only now, so that closing the terminal at the question does not lose the score.
        answer?;
        match added {
            Ok(()) if stays => Ok(self.show_scores(Some(&chart)).await?),
            Ok(()) => Ok(()),
            Err(why) => Ok(self.tell("Score not kept", &why.to_string()).await?),
        }
    }

    async fn show_scores(&mut self, first: Option<&Chart>) -> Result<(), Closed> {
        let charts = match self.store.charts() {
            Ok(charts) => charts,
            Err(why) => return self.tell("No high scores", &why.to_string()).await,
        };
        let is_first = |chart: &Chart| first.is_some_and(|first| first.key == chart.key);
        let mut pager = Menu { cursor: charts.iter().position(is_first).unwrap_or(0) };
        loop {
            let chart = charts.get(pager.cursor);
            let best = chart.and_then(|chart| self.store.best(chart).ok()).unwrap_or_default();
            let page = format!("{}/{}", charts.len().min(pager.cursor + 1), charts.len());
            self.tty
                .draw(&self.preferences.current, |canvas| draw(canvas, chart, &page, &best))
                .await?;
            match self.tty.key().await? {
                Some(Key::Char('0'..='9')) | None => {}
                Some(Key::Enter) => return Ok(()),
                Some(key)
                    if pager.on_key(key, charts.len(), &self.preferences.current).is_some() =>
                {
                    return Ok(());
                }
                Some(_) => {}
            }
        }
    }
}

fn draw(canvas: &mut Canvas, chart: Option<&Chart>, page: &str, best: &[Listed<i64>]) {
    canvas.title("Escape!  High scores", page);
    let none_yet = "None yet. Play the campaign or a score attack to an end.";
    canvas.centred(3, chart.map_or(none_yet, |chart| &chart.title), Ink::Accent);
    let mut sheet = Sheet::new([
        Column::right("", 3),
        Column::left("", 14),
        Column::right("", 7),
        Column::right("", 11),
    ]);
    for (place, Listed { name, when, value }) in (1..).zip(best) {
        let ink = if place == 1 { Ink::Star } else { Ink::Text };
        let cells = [format!("{place}."), name.clone(), value.to_string(), when.clone()];
        sheet.push(cells.map(|cell| canvas.line(cell, ink)));
    }
    let body = canvas.body();
    let area = Rect::new((body.width - sheet.width()) / 2, 5, sheet.width(), body.bottom() - 5);
    sheet.without_scrolling().draw(canvas, area, 0);
    canvas.footer("arrows , . other scripts and boards  Enter goes on", Ink::Dim);
}
