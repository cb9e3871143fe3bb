//! High scores: one chart for each script and each board, turn-based play apart.

use std::hash::Hasher;

use escape_client::ui::{Canvas, Column, Menu, Rect, Sheet};
use escape_client::{Closed, Ink, Key};
use escape_game::{Course, GameMode, Ground, Layout, Level, Rules, StarRule};
use escape_protocol::counted;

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

/// What sets a level's chart apart. Stored scores are found by the hash of these very words, so
/// they must never change, and a rule that came later adds to them only where it is in force.
fn contents(level: &Level) -> String {
    let Rules { mode, stars, killers, points, star_rule, lives, blaster, fog, decoys, .. } =
        *level.rules();
    let ground = match level.ground() {
        Ground::Drawn(board) => board.to_string(),
        Ground::Generated(Layout::Maze) => "Maze".into(),
        Ground::Generated(Layout::Arena) => "Arena".into(),
    };
    let star_rule = match star_rule {
        StarRule::Hunt => "Hunt",
        StarRule::Wander => "Wander",
    };
    let [lives, fog] = [lives, fog.map(u32::from)]
        .map(|limit| limit.map_or("None".into(), |limit| format!("Some({limit})")));
    let attack = if mode == GameMode::ScoreAttack { " score attack" } else { "" };
    let decoys = if decoys { " decoys" } else { "" };
    format!(
        "{ground} {stars} {killers} {points} {star_rule} {lives} {blaster} {fog}{attack}{decoys}\n"
    )
}

impl Chart {
    fn new(contents: &str, title: String, turn_based: bool) -> Self {
        let pace = if turn_based { ", turn-based" } else { "" };
        Self { key: fingerprint(&format!("{contents}{pace}")), title: title + pace }
    }

    pub(crate) fn of_level(level: &Level, turn_based: bool) -> Self {
        let Rules { mode, stars, killers, .. } = level.rules();
        let game = if *mode == GameMode::ScoreAttack { "Score attack on" } else { "Board" };
        let title = format!("{game} {} (stars {stars}, killers {killers})", level.name());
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
    /// Shows the high scores, a chart at a time.
    pub async fn high_scores(&mut self) -> Result<(), Closed> {
        self.show_scores(None).await
    }

    /// Asks for the player's name, enters `total` on `chart` and the `parts` on theirs, and shows it.
    pub(crate) async fn enter_scores(
        &mut self,
        mut parts: Vec<(Chart, i64)>,
        chart: Chart,
        total: i64,
    ) -> anyhow::Result<()> {
        let question = format!("{}. Your name, for the high scores", counted(total, "point"));
        if let Some(name) = self.ask_name(&question).await? {
            self.name = name;
        }
        parts.push((chart.clone(), total));
        match self.store.add_scores(&self.name, &parts) {
            Ok(()) => Ok(self.show_scores(Some(&chart)).await?),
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

#[cfg(test)]
mod tests {
    use escape_setup::MatchOptions;

    use super::*;

    #[test]
    fn a_chart_keeps_the_key_that_the_first_release_gave_it() {
        let mut options = MatchOptions::default();
        options.mode = Some(GameMode::Solo);
        options.board = Some("maze".into());
        options.fog = Some(6);
        let key =
            |options: &MatchOptions| Chart::of_course(&options.load().unwrap().course, true).key;
        assert_eq!(key(&options), "d567374acf3c8e88");

        let campaign = key(&options);
        options.mode = Some(GameMode::ScoreAttack);
        options.star_rule = Some(StarRule::Wander);
        assert_ne!(key(&options), campaign);
    }
}
