//! What `escape run` prints for a person.

use escape_arena::{Comparison, Summary, SummaryLine};
use escape_protocol::counted;

use crate::output::{say, say_table};

/// More sentences than this would bury the table.
const MAX_COMPARISONS: usize = 5;

pub(super) fn say_rows(summary: &Summary) -> anyhow::Result<()> {
    let line = |row: &SummaryLine| {
        [
            row.name.clone(),
            row.wins.to_string(),
            row.draws.to_string(),
            format!("{:.0}%", 100.0 * row.finish_rate()),
            format!("{:.1}", row.mean_score()),
            row.margin().map_or("-".into(), |margin| format!("± {margin:.1}")),
            row.caught.to_string(),
        ]
    };
    let heading =
        ["player", "wins", "draws", "finish rate", "mean score", "95% interval", "times caught"];
    say_table(heading, 1, summary.rows.iter().map(line))
}

/// Sets the first player against each of the next few.
pub(super) fn say_comparisons(summary: &Summary, games: u64) -> anyhow::Result<()> {
    for (other, row) in summary.rows.iter().enumerate().skip(1).take(MAX_COMPARISONS) {
        let Some(comparison) = summary.compare(0, other) else { continue };
        let Comparison { ahead, behind, .. } = comparison;
        let first = &summary.rows[0].name;
        let other = &row.name;
        let games = counted(games, "game");
        say(format!(" {first} beat {other} in {ahead} of {games}, and lost to it in {behind}."))?;
        say(if comparison.is_real() {
            let better = if ahead > behind { first } else { other };
            format!("   The difference is real: {better} is better.")
        } else if ahead + behind == 0 {
            "   These games show no difference.".into()
        } else {
            "   That could be luck. Play more games to tell.".into()
        })?;
    }
    Ok(())
}
