//! What `escape grade` says at its end, and the file that it writes for a platform.

use std::path::Path;

use anyhow::ensure;
use escape_grade::Author;
use escape_protocol::counted;
use escape_roster::Person;
use escape_store::{Marks, Roster};
use textwrap::Options;
use textwrap::WordSplitter::NoHyphenation;

use super::marking::Outcome;
use crate::markbook::{Markbook, Row};
use crate::output::{say, say_table};
use crate::platform::{GradeColumn, Platform};
use crate::sheet::SheetFlags;

const WIDTH: usize = 79;

pub(super) fn say_all(book: &Markbook, outcome: Option<&Outcome>) -> anyhow::Result<()> {
    let line = |row: &Row| [row.name.clone(), row.mark.status.clone(), row.mark.text()];
    say_table(["name", "status", "mark"], 2, book.rows.iter().map(line))?;
    say("")?;
    if let Some(Outcome { scale, kept, .. }) = outcome {
        say(textwrap::fill(&scale.to_string(), WIDTH))?;
        if *kept > 0 {
            say(format!(
                "Kept {} from before. A new assignment needs an --out of its own.",
                counted(*kept, "mark")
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
            "Nothing was handed in, so there is no mark.".into()
        } else {
            continue;
        };
        match causes.iter_mut().find(|(_, known)| *known == cause) {
            Some((names, _)) => names.push(&row.name),
            None => causes.push((vec![&row.name], cause)),
        }
    }
    if let Some(names) = outcome.map(|it| &it.on_other_races).filter(|names| !names.is_empty()) {
        let cause = "These marks are from other races than today's. Mark the whole class again to compare them.";
        causes.push((names.iter().map(String::as_str).collect(), cause.into()));
    }
    causes.iter().map(|(names, cause)| format!("{}: {cause}", names.join(", "))).collect()
}

/// Without a roster, only Canvas's download says who a student is in a way that Canvas imports.
pub(super) fn export(
    book: &Markbook,
    roster: Option<&Roster>,
    out: &Path,
    data: &Path,
) -> anyhow::Result<()> {
    let Some(platform) = book.platform else { return Ok(()) };
    let person = |row: &Row| match (roster, &row.author) {
        (Some(roster), author) => {
            let mut person =
                roster.members.iter().find(|it| Some(it.id) == row.student)?.person.clone();
            if let (Some(Author::Canvas { user_id, .. }), true) = (
                author,
                person.platform_id.is_empty()
                    && book.matches.iter().all(|it| Some(&it.author) != author.as_ref()),
            ) {
                person.platform_id.clone_from(user_id);
            }
            Some(person)
        }
        (None, Some(Author::Canvas { name, user_id })) => {
            Some(Person { platform_id: user_id.clone(), ..Person::named(name) })
        }
        (None, _) => None,
    };
    let (people, grades): (Vec<_>, Vec<_>) =
        book.rows.iter().filter_map(|row| Some((person(row)?, row.mark.number()))).unzip();
    ensure!(
        !people.is_empty(),
        "no file was written for the platform, since the entries have none of its ids; add --roster"
    );
    let column = GradeColumn { title: Marks::heading_for(&book.assignment), grades };
    let file = out.join(if let Platform::Canvas = platform { "canvas.csv" } else { "moodle.csv" });
    platform.write(&Vec::from_iter(&people), &[column], &SheetFlags::to(file), data)
}
