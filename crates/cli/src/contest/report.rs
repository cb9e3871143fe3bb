//! A contest's ranking: as a table, as JSON, and beside the final on a page.

use escape_arena::Played;
use escape_grade::{Entrants, Rating};
use escape_protocol::counted;
use serde::Serialize;

use crate::output::{say, say_json, say_table};

/// The class sees the page, so it shows nobody at the bottom.
const RANKS_ON_THE_PAGE: usize = 8;

/// An entry that could not play has only a file and an error.
#[derive(Default, Serialize)]
struct Line<'a> {
    file: &'a str,
    name: Option<&'a str>,
    rank: Option<usize>,
    rating: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    clear_of: Option<usize>,
    failed: usize,
    error: Option<String>,
}

pub(super) fn say_lines(field: &Entrants, ratings: &[Rating]) -> anyhow::Result<()> {
    for rating in ratings {
        let entrant = &field.entrants[rating.entrant];
        let [mean, low, high] = [rating.mean, rating.interval.0, rating.interval.1]
            .map(|it| Some((10.0 * it).round() / 10.0));
        say_json(&Line {
            file: &entrant.file,
            name: Some(&entrant.name),
            rank: Some(rating.rank),
            rating: mean,
            low,
            high,
            clear_of: rating.is_clear_of,
            failed: rating.failed,
            error: None,
        })?;
    }
    field.refused.iter().try_for_each(|it| {
        say_json(&Line { file: &it.file, error: Some(it.reason.to_string()), ..Line::default() })
    })
}

pub(super) fn say_ranking(
    field: &Entrants,
    ratings: &[Rating],
    games: usize,
    seed: u64,
) -> anyhow::Result<()> {
    let line = |rating: &Rating| {
        let (low, high) = rating.interval;
        [
            rating.rank.to_string(),
            field.entrants[rating.entrant].name.to_string(),
            clear_of(rating),
            format!("{:.0}", rating.mean),
            format!("{low:.0} to {high:.0}"),
            rating.failed.to_string(),
        ]
    };
    say_table(
        ["rank", "name", "really ahead of", "points", "95% range", "failed"],
        3,
        ratings.iter().map(line),
    )?;
    say("\nPoints are the mean of a bot's place points, from 100 for first to 10 for last.")?;
    say(
        "A gap that is not listed under \"really ahead of\" may be luck; more --games would tell.",
    )?;
    say(format!("{} each; --seed {seed} plays the same again.", counted(games, "race")))
}

fn clear_of(rating: &Rating) -> String {
    rating.is_clear_of.map_or("-".into(), |rank| format!("rank {rank} and below"))
}

/// One file that needs no server. The ranking is folded away, so as not to spoil the race.
pub(super) fn page(field: &Entrants, ratings: &[Rating], last: &Played) -> String {
    let line = |rating: &Rating| {
        let name = html_escape::encode_text(&*field.entrants[rating.entrant].name);
        format!("<tr><td>{}<th>{name}<td>{:.0}\n", rating.rank, rating.mean)
    };
    let shown = ratings.iter().take(RANKS_ON_THE_PAGE.min(ratings.len().div_ceil(2).max(3)));
    let viewer = escape_pages::replay::replay_viewer(last.scenes("The final"), None);
    format!(
        "<!doctype html>
<html lang=\"en\">
<meta charset=\"utf-8\">
<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">
<title>Escape! The final</title>
<main>
<h1>The final</h1>
{viewer}
<details><summary>The best over all races</summary>
<table><tr><td>Rank<td>Name<td>Points\n{}</table></details>
</main>
<style>{}</style>
</html>
",
        shown.map(line).collect::<String>(),
        include_str!("final.css")
    )
}
