//! High scores: one chart for each script and each board, turn-based play apart.

use std::hash::Hasher;

use escape_client::ui::{Canvas, Menu, fit};
use escape_client::{Closed, Ink, Key};
use escape_game::{Course, Ground, Level, Settings};

use crate::Solo;
use crate::store::Listed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chart {
    /// From the contents, so that an edited board starts a new chart and a moved one does not.
    pub(crate) key: String,
    pub(crate) title: String,
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub(crate) fn fingerprint(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}

fn contents(level: &Level) -> String {
    let Settings { stars, killers, points, star_rule, lives, blaster, fog, .. } = level.settings();
    let ground = match level.ground() {
        Ground::Drawn(board) => board.to_string(),
        Ground::Generated(layout) => format!("{layout:?}"),
    };
    format!("{ground} {stars} {killers} {points} {star_rule:?} {lives:?} {blaster} {fog:?}\n")
}

impl Chart {
    fn new(contents: &str, title: String, turn_based: bool) -> Self {
        let pace = if turn_based { ", turn-based" } else { "" };
        Self { key: fingerprint(&format!("{contents}{pace}")), title: title + pace }
    }

    pub(crate) fn of_level(level: &Level, turn_based: bool) -> Self {
        let Settings { stars, killers, .. } = level.settings();
        let title = format!("Board {} (stars {stars}, killers {killers})", level.name());
        Self::new(&contents(level), title, turn_based)
    }

    pub(crate) fn of_course(course: &Course, turn_based: bool) -> Self {
        match course.level_count() {
            1 => Self::of_level(course.level(0), turn_based),
            _ => Self::new(
                &course.levels().map(contents).collect::<String>(),
                format!("Script {}", course.name()),
                turn_based,
            ),
        }
    }
}

impl Solo {
    pub async fn high_scores(&mut self) -> Result<(), Closed> {
        self.show_scores(None).await
    }

    pub(crate) async fn show_scores(&mut self, first: Option<&Chart>) -> Result<(), Closed> {
        let charts = match self.store.charts() {
            Ok(charts) => charts,
            Err(why) => return self.tell("No high scores", &why).await,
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
    canvas.centred(
        3,
        chart.map_or("None yet. Play the campaign to an end.", |chart| &chart.title),
        Ink::Accent,
    );
    for (place, (name, day, score)) in (1..).zip(best) {
        let line = format!("{place:>2}. {} {score:>7}  {day}", fit(name, 14));
        canvas.centred(4 + place, &line, if place == 1 { Ink::Star } else { Ink::Text });
    }
    canvas.footer("arrows , . other scripts and boards  Enter goes on", Ink::Dim);
}
