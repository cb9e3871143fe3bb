//! The workshop's findings, in words for the student.

use std::cmp::Ordering;

use escape_arena::Rating;
use escape_exercises::pilot_fault;
use escape_game::{Board, Fault, Sketch};
use escape_grade::LevelMark;
use escape_pages::room::{Tone, Words};
use escape_pages::workshop::{
    Answer, BoardFault, Checked, Drawing, Estimate, LevelResult, Standard,
};
use escape_protocol::counted;

use crate::workshop;

const MAX_PRINTED_LINES: usize = 100;

pub(super) fn check(version: u32, drawing: Drawing) -> Answer {
    let sketch = &sketch_of(drawing);
    let inspection = workshop::inspect(sketch);
    let board = inspection.board.as_ref();
    let summary = match board {
        Some(board) => format!("The shortest route takes {}.", counted(board.shortest(), "round")),
        None => "It cannot be played yet:".into(),
    };
    let route = board.map(Board::route).unwrap_or_default();
    let fault = |(at, message)| BoardFault { at, message, is_fatal: board.is_none() };
    Answer::Checked(Checked {
        version,
        text: sketch.to_string(),
        summary,
        route: route.into_iter().map(Into::into).collect(),
        faults: inspection.faults.into_iter().map(fault).collect(),
    })
}

pub(super) fn drawing(Sketch { lines, portals, keys_needed: keys }: Sketch) -> Drawing {
    Drawing { lines, portals, keys }
}

/// Portals and keys that have been rubbed out of the grid leave the header too.
fn sketch_of(drawing: Drawing) -> Sketch {
    let is_drawn = |mark: char| drawing.lines.iter().any(|line| line.contains(mark));
    let is_portal = |&digit: &char| drawing.portals.contains(digit) && is_drawn(digit);
    Sketch {
        portals: ('0'..='9').filter(is_portal).collect(),
        keys_needed: if is_drawn('$') { drawing.keys } else { 0 },
        lines: drawing.lines,
    }
}

pub(super) fn rating(rating: Rating) -> Answer {
    let words = format!(
        "Difficulty {:.0} of 100: {:.0}% of house bots finish, after {:.1} catches each.",
        rating.difficulty,
        100.0 * rating.finish_rate,
        rating.catches_per_player,
    );
    Answer::Rated { words }
}

pub(super) fn estimate(estimate: &workshop::Estimate, last: &[Standard]) -> Estimate {
    let (marked, warnings) = match estimate {
        workshop::Estimate::Marked { marked, pilot, .. } => (Some(marked), pilot.warnings()),
        _ => (None, &[][..]),
    };
    let fault = estimate.fault();
    let is_news = |warning: &&Fault| fault.as_ref().is_none_or(|it| it.line != warning.line);
    let levels = marked.iter().flat_map(|marked| &marked.levels);
    let result = |level: &LevelMark| {
        let before = last.iter().find(|before| before.level == level.name);
        LevelResult {
            name: level.name.clone(),
            mark: whole(level.mark),
            caught: level.caught,
            change: change_in_words(before.map(|before| whole(level.mark).cmp(&before.mark))),
        }
    };
    let levels: Vec<_> = levels.map(result).collect();
    let standard = |level: &LevelResult| Standard { level: level.name.clone(), mark: level.mark };
    let overall =
        marked.and_then(|marked| marked.mark).map(|mark| Standard { level: String::new(), mark });
    // A typing mistake must not take away what the next attempt is compared with.
    let standards =
        levels.iter().map(standard).chain(overall).filter(|_| fault.is_none()).collect();
    Estimate {
        verdict: verdict(estimate, last.iter().find(|before| before.level.is_empty())),
        fault: fault.as_ref().map(pilot_fault),
        warnings: warnings.iter().filter(is_news).map(pilot_fault).collect(),
        levels,
        printed: marked
            .iter()
            .flat_map(|marked| &marked.said)
            .take(MAX_PRINTED_LINES)
            .cloned()
            .collect(),
        standards,
    }
}

/// Its marks are compared with nothing, since they are not those of whole races.
pub(super) fn rough_estimate(rough: &workshop::Estimate) -> Estimate {
    let told = estimate(rough, &[]);
    let overall = told.standards.iter().find(|it| it.level.is_empty());
    let verdict = format!(
        "Roughly {} out of 100, from {}. A closer estimate is on its way.",
        overall.map_or(0, |it| it.mark),
        counted(told.levels.len(), "short race")
    );
    Estimate { verdict, standards: Vec::new(), ..told }
}

fn whole(mark: f64) -> u32 {
    mark.round() as u32
}

fn change_in_words(change: Option<Ordering>) -> Words {
    match change {
        Some(Ordering::Greater) => Words("better".into(), Tone::Good),
        Some(Ordering::Less) => Words("worse".into(), Tone::Bad),
        Some(Ordering::Equal) => Words("the same".into(), Tone::Quiet),
        None => Words(String::new(), Tone::Plain),
    }
}

fn verdict(estimate: &workshop::Estimate, last: Option<&Standard>) -> String {
    let marked = match estimate {
        workshop::Estimate::Unstarted(_) => {
            return "The pilot has a mistake, so it did not start.".into();
        }
        workshop::Estimate::OutOfTime => {
            return "The pilot is too slow to finish its races. Have it think less.".into();
        }
        workshop::Estimate::Marked { marked, .. } => marked,
    };
    let races = counted(marked.races_run(), "race");
    let words =
        format!("Estimated mark: {} out of 100, over {races}.", marked.mark.unwrap_or_default());
    match (marked.worst().filter(|race| race.failure().is_some()), last) {
        (Some(race), _) => format!("The pilot stopped with an error on {}.", race.level),
        (None, Some(last)) => format!("{words} Your last attempt got {}.", last.mark),
        (None, None) => format!("{words} Change the pilot, and run it again to compare."),
    }
}
