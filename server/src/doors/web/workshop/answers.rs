//! The workshop's findings, in words for the student.

use std::cmp::{Ordering, Reverse};
use std::hash::Hasher;

use escape_arena::{Played, Rating};
use escape_game::{Board, Course, Level, Match, PlayerId, Sketch};
use escape_pages::room::{Tone, Words};
use escape_pages::workshop::{
    Answer, Attempt, BoardFault, Checked, Drawing, LevelResult, PilotFault, Standard,
};
use escape_protocol::counted;
use fnv::FnvHasher;

use crate::workshop;

const PILOT: PlayerId = PlayerId(0);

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

pub(super) fn attempt(attempt: &workshop::Attempt, course: &Course, last: &[Standard]) -> Answer {
    let mut levels = Vec::new();
    let mut standards = Vec::new();
    let mut changes = Vec::new();
    for (level, Played { game, .. }) in course.levels().zip(&attempt.races) {
        let now = standard(level, game);
        let before = last.iter().find(|before| before.level == now.level);
        let change = before.map(|before| merit(&now).cmp(&merit(before)));
        levels.push(LevelResult {
            name: level.name().into(),
            outcome: outcome(game),
            caught: game.player(PILOT).tally.caught,
            change: change_in_words(change),
        });
        standards.push(now);
        changes.extend(change);
    }
    let is_whole = attempt.fault.is_none() && !attempt.ran_out_of_time;
    Answer::Attempt(Attempt {
        verdict: verdict(attempt, &changes),
        fault: (attempt.fault.clone())
            .map(|fault| PilotFault { line: fault.line, message: fault.message }),
        levels,
        printed: attempt.printed.clone(),
        // A typing mistake must not take away what the next attempt is compared with.
        standards: if is_whole { standards } else { Vec::new() },
    })
}

fn standard(level: &Level, game: &Match) -> Standard {
    let mut hasher = FnvHasher::default();
    hasher.write(&serde_json::to_vec(level).expect("a level is plain data"));
    Standard {
        level: format!("{:x}", hasher.finish()),
        score: game.score(PILOT),
        steps_to_go: game.steps_to_go(PILOT),
    }
}

/// As the rules rank players. More is better.
fn merit(standard: &Standard) -> (i64, Reverse<u32>) {
    (standard.score, Reverse(standard.steps_to_go.unwrap_or(u32::MAX)))
}

fn outcome(game: &Match) -> String {
    let tally = game.player(PILOT).tally;
    let to_go = game.steps_to_go(PILOT).map(|steps| format!(", {steps} to go")).unwrap_or_default();
    let mode = game.rules().mode;
    match tally.first_finish {
        _ if mode.has_laps() => format!("{}{to_go}", counted(tally.finishes, "lap")),
        Some(round) => format!("home in round {}", round.0),
        None if mode.goal_counts() => format!("not home{to_go}"),
        None => format!("score {}", game.score(PILOT)),
    }
}

fn change_in_words(change: Option<Ordering>) -> Words {
    match change {
        Some(Ordering::Greater) => Words("better".into(), Tone::Good),
        Some(Ordering::Less) => Words("worse".into(), Tone::Bad),
        Some(Ordering::Equal) => Words("the same".into(), Tone::Quiet),
        None => Words(String::new(), Tone::Plain),
    }
}

fn verdict(attempt: &workshop::Attempt, changes: &[Ordering]) -> String {
    let count = |wanted| changes.iter().filter(|&&change| change == wanted).count();
    let levels = counted(attempt.races.len(), "level");
    if attempt.fault.is_some() && attempt.races.is_empty() {
        "The pilot has a mistake, so it did not start.".into()
    } else if attempt.fault.is_some() {
        format!("The pilot stopped with an error on level {}.", attempt.races.len())
    } else if attempt.ran_out_of_time {
        format!("The pilot is too slow: it had played {levels} when its time was up.")
    } else if changes.is_empty() {
        format!("The pilot played {levels}. Change it, and run it again to compare.")
    } else {
        format!(
            "Against your last attempt it is better on {}, worse on {} and the same on {}.",
            counted(count(Ordering::Greater), "level"),
            count(Ordering::Less),
            count(Ordering::Equal),
        )
    }
}
