//! One round's moves, as wire 1 packs them.
//!
//! ```text
//! bitmap   figures / 8 + 1 bytes; bit i (lowest first) is set if figure i steps differently
//!          than it did last round. Players come first, then hunters.
//! choices  2 bits (lowest first) for each set bit: which of the four other steps it takes,
//!          counting N, E, S, W, stand still, and skipping the one it took last round.
//! ```

use crate::{Dir, Figure, Snapshot};

/// The way that a figure goes in one round; `None` if it stands still.
pub(crate) type Step = Option<Dir>;

const STILL: u8 = 4;

pub(crate) fn step_of(figure: Option<Figure>) -> Step {
    figure.filter(|figure| figure.stepped).map(|figure| figure.dir)
}

pub(crate) fn after_step(figure: Option<Figure>, step: Step) -> Option<Figure> {
    figure.map(|figure| match step {
        Some(dir) => Figure { at: figure.at.step(dir), dir, stepped: true },
        None => Figure { stepped: false, ..figure },
    })
}

fn number(step: Step) -> u8 {
    step.map_or(STILL, |dir| dir as u8)
}

fn last_steps(snapshot: &Snapshot) -> impl Iterator<Item = Step> {
    let players = snapshot.players.iter().map(|player| player.figure);
    players.chain(snapshot.hunters.iter().map(|hunter| hunter.figure)).map(step_of)
}

/// `steps` has one for each figure of `old`.
pub(crate) fn pack(old: &Snapshot, steps: &[Step]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(steps.len() / 4 + 8);
    bytes.resize(steps.len() / 8 + 1, 0);
    let pairs = last_steps(old).map(number).zip(steps.iter().copied().map(number));
    let changes = pairs.enumerate().filter(|(_, (before, now))| before != now);
    for (nth, (index, (before, now))) in changes.enumerate() {
        bytes[index / 8] |= 1 << (index % 8);
        if nth.is_multiple_of(4) {
            bytes.push(0);
        }
        let last = bytes.len() - 1;
        bytes[last] |= (now - u8::from(now > before)) << (nth % 4 * 2);
    }
    bytes
}

/// A step for each figure of `old`; `None` if the bytes do not fit them.
pub(crate) fn unpack(old: &Snapshot, bytes: &[u8]) -> Option<Vec<Step>> {
    let mut steps: Vec<_> = last_steps(old).collect();
    let (bitmap, choices) = bytes.split_at_checked(steps.len() / 8 + 1)?;
    let mut used = 0usize;
    for (index, step) in steps.iter_mut().enumerate() {
        if bitmap[index / 8] >> (index % 8) & 1 == 1 {
            let choice = choices.get(used / 4)? >> (used % 4 * 2) & 0b11;
            let now = choice + u8::from(choice >= number(*step));
            *step = Dir::ALL.get(usize::from(now)).copied();
            used += 1;
        }
    }
    (choices.len() == used.div_ceil(4)).then_some(steps)
}
