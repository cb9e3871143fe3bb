//! One round's moves, packed.
//!
//! ```text
//! bitmap   figures / 8 + 1 bytes; bit i (lowest first) is set if figure i steps differently
//!          than it did last round. Players come first, then hunters.
//! choices  2 bits (lowest first) for each set bit: which of the four other steps it takes,
//!          counting N, E, S, W, stand still, and skipping the one it took last round.
//! ```

use crate::{Dir, Figure};

const STILL: u8 = 4;

fn step_of(figure: Option<Figure>) -> u8 {
    figure.filter(|figure| figure.stepped).map_or(STILL, |figure| figure.dir as u8)
}

fn take_step(figure: &mut Option<Figure>, step: u8) {
    if let Some(figure) = figure {
        figure.stepped = step != STILL;
        if let Some(&dir) = Dir::ALL.get(usize::from(step)) {
            figure.at = figure.at.step(dir);
            figure.dir = dir;
        }
    }
}

pub(crate) struct Packer {
    bytes: Vec<u8>,
    figures: usize,
    choices: usize,
}

impl Packer {
    pub(crate) fn new(figures: usize) -> Self {
        let mut bytes = Vec::with_capacity(figures / 4 + 8);
        bytes.resize(figures / 8 + 1, 0);
        Self { bytes, figures: 0, choices: 0 }
    }

    /// Packs the next figure's step, and gives the figure as unpacking will leave it.
    pub(crate) fn push(&mut self, mut old: Option<Figure>, new: Option<Figure>) -> Option<Figure> {
        let before = step_of(old);
        let now = step_of(new);
        if before != now {
            self.bytes[self.figures / 8] |= 1 << (self.figures % 8);
            if self.choices.is_multiple_of(4) {
                self.bytes.push(0);
            }
            let last = self.bytes.len() - 1;
            self.bytes[last] |= (now - u8::from(now > before)) << (self.choices % 4 * 2);
            self.choices += 1;
        }
        self.figures += 1;
        take_step(&mut old, now);
        old
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

/// Moves `count` figures; `None` if the bytes do not fit them.
pub(crate) fn unpack<'a>(
    bytes: &[u8],
    count: usize,
    figures: impl Iterator<Item = &'a mut Option<Figure>>,
) -> Option<()> {
    let (bitmap, choices) = bytes.split_at_checked(count / 8 + 1)?;
    let mut used = 0usize;
    for (index, figure) in figures.enumerate() {
        let mut step = step_of(*figure);
        if bitmap[index / 8] >> (index % 8) & 1 == 1 {
            let choice = choices.get(used / 4)? >> (used % 4 * 2) & 0b11;
            step = choice + u8::from(choice >= step);
            used += 1;
        }
        take_step(figure, step);
    }
    (choices.len() == used.div_ceil(4)).then_some(())
}
