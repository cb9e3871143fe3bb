//! Exercises and their outcomes, as the workshop and the teacher's page show them.

use escape_arena::{Entry, GAME_NAMES, LANGUAGE, Played, Thought, Watched};
use escape_game::{Entrant, Fault, Pos, Recording};
use escape_pages::exercises::{
    Checking, Mind, PilotFault, Playback, Reference, ReferenceEntry, Task,
};
use escape_pages::replay::frames;
use escape_protocol::SeatId;

use crate::check::Outcome;
use crate::exercise::Exercise;

const ME: Option<SeatId> = Some(SeatId(0));

impl Exercise {
    /// All that a student may see of it.
    pub fn task(&self) -> Task {
        let example = self.example.get_or_init(|| {
            let opening = self
                .plan(0)
                .map(|plan| Played::from(Recording::new(plan, vec![Entrant::default()])));
            opening.map(|played| frames(played.scenes(""), ME)).unwrap_or_default()
        });
        Task {
            name: self.name.clone(),
            title: self.title.clone(),
            lesson: self.lesson,
            text: self.text.clone(),
            goal: self.goal_in_words(),
            hints: self.hints.clone(),
            start: self.start.clone(),
            builds_on: self.builds_on.clone(),
            lacks: self.lacks.iter().map(|helper| helper.name()).collect(),
            example: example.clone(),
        }
    }
}

impl Outcome {
    pub fn for_page(&self) -> Checking {
        Checking {
            is_passed: self.is_passed(),
            tally: self.tally(),
            reason: self.reason.clone(),
            fault: self.fault.as_ref().map(pilot_fault),
            warnings: self.warnings.iter().map(pilot_fault).collect(),
            case: self.shown.as_ref().map(|shown| shown.number),
            playback: self
                .shown
                .as_ref()
                .map(|shown| playback(&shown.watched, shown.round, &shown.cells)),
        }
    }
}

pub fn pilot_fault(fault: &Fault) -> PilotFault {
    PilotFault { line: fault.line, message: fault.message.clone() }
}

/// A replay that opens at `round`, with rings on `cells`.
pub fn playback(watched: &Watched, round: u32, cells: &[Pos]) -> Playback {
    let mind = |thought: &Thought| Mind {
        saw: thought.seen(watched.played.game.board()),
        variables: thought.values.variables.clone(),
        memory: thought.values.memory.clone(),
        printed: thought.printed.clone(),
        command: thought.command,
    };
    Playback {
        frames: frames(watched.played.scenes(""), ME),
        minds: watched.thoughts.iter().map(mind).collect(),
        round,
        rings: cells.iter().map(|&cell| cell.into()).collect(),
    }
}

/// What a pilot can use.
pub fn reference() -> Reference {
    let entry = |&Entry { name, meaning, example, helper }| ReferenceEntry {
        name,
        meaning,
        example,
        helper: helper.map(|it| it.name()),
    };
    Reference {
        game: GAME_NAMES.iter().map(entry).collect(),
        language: LANGUAGE.iter().map(entry).collect(),
    }
}
