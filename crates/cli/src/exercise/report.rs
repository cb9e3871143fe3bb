//! Exercises and their outcomes, as text or as JSON.

use std::sync::Arc;

use escape_exercises::{Exercise, Outcome, Shown, sentence_of};
use escape_game::{HunterKind, PlayerId, Pos, Round};
use escape_pages::exercises::Block;
use serde_json::json;

use crate::output::{say, say_json, say_table};

const WIDTH: usize = 76;

pub(super) fn say_list(exercises: &[Arc<Exercise>], as_json: bool) -> anyhow::Result<()> {
    if as_json {
        let line = |it: &Exercise| {
            let goal = it.goal_in_words();
            json!({ "name": it.name, "lesson": it.lesson, "title": it.title, "goal": goal })
        };
        return exercises.iter().try_for_each(|exercise| say_json(&line(exercise)));
    }
    let row = |it: &Arc<Exercise>| [it.lesson.to_string(), it.name.clone(), it.title.clone()];
    say_table(["lesson", "name", "title"], 3, exercises.iter().map(row))?;
    say("\nTo read one: escape exercise NAME")
}

pub(super) fn plain(blocks: &[Block]) -> String {
    let block = |it: &Block| {
        if it.is_code {
            textwrap::indent(&it.text, "    ")
        } else {
            textwrap::fill(&it.text, WIDTH)
        }
    };
    blocks.iter().map(block).collect::<Vec<_>>().join("\n\n")
}

/// Its title, its text and its goal.
pub(crate) fn task_text(exercise: &Exercise) -> String {
    let goal = textwrap::fill(&format!("Goal: {}", exercise.goal_in_words()), WIDTH);
    format!(
        "{} (lesson {})\n\n{}\n\n{goal}",
        exercise.title,
        exercise.lesson,
        plain(&exercise.text)
    )
}

pub(super) fn say_outcome(
    exercise: &Exercise,
    outcome: &Outcome,
    as_json: bool,
) -> anyhow::Result<()> {
    let failure = outcome.shown.as_ref().filter(|_| !outcome.is_passed());
    let warnings = outcome.warnings.iter().map(sentence_of);
    if as_json {
        return say_json(&json!({
            "name": exercise.name,
            "passed": outcome.is_passed(),
            "cases": outcome.cases,
            "failed": outcome.cases - outcome.cases_passed,
            "reason": Some(&outcome.reason).filter(|it| !it.is_empty()),
            "case": failure.map(|shown| shown.number),
            "round": failure.map(|shown| shown.round),
            "warnings": Vec::from_iter(warnings),
        }));
    }
    if let Some(shown) = failure {
        say(format!("Case {}, round {}:\n{}", shown.number, shown.round, picture(shown)))?;
        say_thought(shown)?;
        say("")?;
    }
    say(outcome.tally())?;
    let mut sentences =
        Some(outcome.reason.clone()).filter(|it| !it.is_empty()).into_iter().chain(warnings);
    sentences.try_for_each(|sentence| say(textwrap::fill(&sentence, WIDTH)))
}

/// The board in the round that matters.
fn picture(Shown { watched, round, cells, .. }: &Shown) -> String {
    let mut recording = watched.played.recording.clone();
    recording.rounds.truncate(*round as usize);
    let game = recording.replay(|_| ());
    let mut rows: Vec<Vec<_>> = game
        .board()
        .lines()
        .iter()
        .map(|line| line.replace(['Y', 'Z'], " ").chars().collect())
        .collect();
    let mut draw = |at: Pos, sign: char, covers: &str| {
        let cell = at.indexes().and_then(|(row, col)| rows.get_mut(row)?.get_mut(col));
        if let Some(cell) = cell.filter(|cell| covers.is_empty() || covers.contains(**cell)) {
            *cell = sign;
        }
    };
    cells.iter().for_each(|&at| draw(at, 'o', " "));
    let notes = watched.played.annotations.at(Round(*round));
    notes.iter().flat_map(|note| &note.marks).for_each(|&at| draw(at, '.', " "));
    for hunter in game.hunters() {
        draw(hunter.figure.at, if hunter.kind == HunterKind::Star { '*' } else { 'K' }, "");
    }
    for id in game.ids().collect::<Vec<_>>().into_iter().rev() {
        draw(game.player(id).figure.at, if id == PlayerId(0) { 'P' } else { 'R' }, "");
    }
    let legend =
        [('P', "you"), ('R', "your rival"), ('o', "the ringed cells"), ('.', "marked by you")];
    let legend =
        legend.into_iter().filter(|(sign, _)| rows.iter().flatten().any(|cell| cell == sign));
    let legend: Vec<_> = legend.map(|(sign, meaning)| format!("{sign} {meaning}")).collect();
    let columns: String = (0..game.board().cols()).map(|col| (col % 10).to_string()).collect();
    let rows = rows
        .iter()
        .enumerate()
        .map(|(row, cells)| format!("{row:>2} {}", String::from_iter(cells)));
    let lines = [format!("   {columns}")].into_iter().chain(rows).chain([legend.join(", ")]);
    textwrap::indent(&lines.collect::<Vec<_>>().join("\n"), "  ")
}

fn say_thought(Shown { watched, round, .. }: &Shown) -> anyhow::Result<()> {
    let Some(thought) = watched.thoughts.get(*round as usize) else { return Ok(()) };
    let named = thought
        .seen(watched.played.game.board())
        .into_iter()
        .chain(thought.values.memory.iter().cloned());
    let notes =
        watched.played.annotations.at(Round(*round)).iter().filter(|it| !it.note.is_empty());
    let mut lines = (named.map(|(name, value)| format!("{name}: {value}")))
        .chain(notes.map(|it| format!("note: {}", it.note)))
        .chain(thought.printed.iter().map(|line| format!("> {line}")));
    lines.try_for_each(|line| say(format!("  {line}")))
}
