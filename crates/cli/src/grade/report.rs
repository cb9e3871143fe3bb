//! What `escape grade` says at its end.

use escape_protocol::counted;
use escape_store::Marks;
use escape_teaching::markbook::{Changes, Markbook, Row};
use escape_teaching::marking::Outcome;
use textwrap::Options;
use textwrap::WordSplitter::NoHyphenation;

use crate::output::{say, say_table};

const WIDTH: usize = 79;

pub(super) fn say_all(book: &Markbook, outcome: Option<&Outcome>) -> anyhow::Result<()> {
    let line = |row: &Row| [row.name.clone(), row.mark.status.clone(), row.mark.text()];
    say_table(["name", "status", "mark"], 2, book.rows.iter().map(line))?;
    say("")?;
    if let Some(Outcome { scale, changes: Changes { changed, kept }, is_regrade, .. }) = outcome {
        say(textwrap::fill(&scale.to_string(), WIDTH))?;
        for (name, before, after) in changed {
            say(format!("{name} earned {before} before, and {after} now."))?;
        }
        if !kept.is_empty() && !is_regrade {
            say(format!(
                "Kept {} from before. A new assignment needs an --out of its own.",
                counted(kept.len(), "mark")
            ))?;
        }
    }
    say(format!("Wrote {} and a page of feedback for each row.", book.sheet_path().display()))?;
    if let Some(roster) = &book.roster {
        say(format!(
            "The gradebook of {roster} has these marks as \"{}\".",
            Marks::heading_for(&book.assignment)
        ))?;
    }
    // A flag must stay whole, to be copied.
    let layout = Options::new(WIDTH)
        .initial_indent("- ")
        .subsequent_indent("  ")
        .break_words(false)
        .word_splitter(NoHyphenation);
    let item = |line: &String| textwrap::fill(line, &layout);
    match &needing_a_look(book, outcome)[..] {
        [] => say("\nNothing needs your eye."),
        lines => say(format!(
            "\nThese need your eye:\n{}",
            lines.iter().map(item).collect::<Vec<_>>().join("\n")
        )),
    }
}

fn needing_a_look(book: &Markbook, outcome: Option<&Outcome>) -> Vec<String> {
    // One cause, such as a missing compiler, is said once for all whom it struck.
    let mut causes: Vec<(Vec<&str>, String)> = Vec::new();
    for row in &book.rows {
        let cause = if row.needs_a_look(&book.rows) {
            row.note(&book.rows)
        } else if row.is_missing() && row.mark.overridden.is_none() {
            "No work of theirs was found, so there is no mark.".into()
        } else {
            continue;
        };
        match causes.iter_mut().find(|(_, known)| *known == cause) {
            Some((names, _)) => names.push(&row.name),
            None => causes.push((vec![&row.name], cause)),
        }
    }
    if let Some(names) = outcome
        .filter(|it| it.has_other_races)
        .map(|it| &it.changes.kept)
        .filter(|names| !names.is_empty())
    {
        let cause = "These marks are from other races than today's. Mark the whole class again to compare them.";
        causes.push((names.iter().map(String::as_str).collect(), cause.into()));
    }
    let hint = book.rows.iter().find(|row| row.is_unmatched()).map(|row| {
        format!(
            "To say whose an entry is, add --match \"{}=WHO\". A group's is WHO,WHO.",
            row.file()
        )
    });
    causes
        .iter()
        .map(|(names, cause)| format!("{}: {cause}", names.join(", ")))
        .chain(hint)
        .collect()
}
