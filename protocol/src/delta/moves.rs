//! One round's moves, coded close to their entropy.
//!
//! Each figure that is shown answers up to three questions, players first and then hunters.
//!
//! ```text
//! 1. Does it step differently than it did last round?
//! 2. If it was moving: does it turn back or stop, rather than turn aside?  If not: is it S or W?
//! 3. Which of the two that are left: right, stop, E or W, rather than left, back, N or S?
//! ```
//!
//! The answers go through a binary arithmetic coder, with fixed odds for each kind of figure.

use super::round::{Step, step_of};
use crate::{Dir, Figure, HunterKind, Scene};

/// The chance of a yes, in 256ths. These are part of the wire.
type Chance = u32;
const EVEN: Chance = 128;

#[derive(Clone, Copy)]
struct StepModel {
    changes: Chance,
    turns_back_or_stops: Chance,
    stops: Chance,
}

const PLAYER: StepModel = StepModel { changes: 48, turns_back_or_stops: 100, stops: 80 };
const STAR: StepModel = StepModel { changes: 32, turns_back_or_stops: 48, stops: 8 };
const KILLER: StepModel = StepModel { changes: 100, turns_back_or_stops: 80, stops: 8 };
const STANDING: StepModel = StepModel { changes: 24, turns_back_or_stops: EVEN, stops: EVEN };

/// Each figure's last step and its model; `None` for one that is not shown.
fn figures(scene: &Scene) -> impl Iterator<Item = Option<(Step, StepModel)>> {
    let players = scene.players.iter().map(|player| (player.figure, PLAYER));
    let hunters = scene.hunters.iter().map(|hunter| match hunter.kind {
        HunterKind::Star => (hunter.figure, STAR),
        HunterKind::Killer => (hunter.figure, KILLER),
    });
    players.chain(hunters).map(|(figure, model): (Option<Figure>, _)| {
        let last = step_of(Some(figure?));
        Some((last, if last.is_some() { model } else { STANDING }))
    })
}

/// The four steps other than `last`, in the order of the answers to questions 2 and 3.
fn other_steps(last: Step) -> [Step; 4] {
    match last {
        Some(dir) => [Some(dir.turned(3)), Some(dir.turned(1)), Some(dir.turned(2)), None],
        None => Dir::ALL.map(Some),
    }
}

/// `steps` has one for each figure of `old`. The result is never empty.
pub(super) fn encode(old: &Scene, steps: &[Step]) -> Vec<u8> {
    let mut encoder = Encoder { range: Range::WHOLE, bytes: Vec::with_capacity(16) };
    for (figure, step) in figures(old).zip(steps) {
        let Some((last, model)) = figure else { continue };
        let choice = other_steps(last).iter().position(|other| other == step);
        encoder.put(choice.is_some(), model.changes);
        if let Some(choice) = choice {
            encoder.put(choice >= 2, model.turns_back_or_stops);
            encoder.put(choice % 2 == 1, if choice >= 2 { model.stops } else { EVEN });
        }
    }
    encoder.finish()
}

/// A step for each figure of `old`. Any bytes are some moves.
pub(super) fn decode(old: &Scene, bytes: &[u8]) -> Vec<Step> {
    let mut decoder = Decoder::new(bytes);
    let step = |figure: Option<(Step, StepModel)>| {
        let (last, model) = figure?;
        if !decoder.take(model.changes) {
            return last;
        }
        let is_later_pair = decoder.take(model.turns_back_or_stops);
        let is_second = decoder.take(if is_later_pair { model.stops } else { EVEN });
        other_steps(last)[2 * usize::from(is_later_pair) + usize::from(is_second)]
    };
    figures(old).map(step).collect()
}

/// The numbers that the answers so far leave open, both ends included.
struct Range {
    low: u32,
    high: u32,
}

impl Range {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The last number that means yes.
    fn split(&self, chance: Chance) -> u32 {
        self.low + (self.high - self.low) / 256 * chance
    }

    fn narrow(&mut self, is_yes: bool, chance: Chance) {
        if is_yes {
            self.high = self.split(chance);
        } else {
            self.low = self.split(chance) + 1;
        }
    }

    /// Takes off the leading byte, once all the numbers have the same.
    fn settled_byte(&mut self) -> Option<u8> {
        let [byte, ..] = self.low.to_be_bytes();
        (self.high >> 24 == u32::from(byte)).then(|| {
            self.low <<= 8;
            self.high = self.high << 8 | 0xff;
            byte
        })
    }
}

struct Encoder {
    range: Range,
    bytes: Vec<u8>,
}

impl Encoder {
    fn put(&mut self, is_yes: bool, chance: Chance) {
        self.range.narrow(is_yes, chance);
        self.bytes.extend(std::iter::from_fn(|| self.range.settled_byte()));
    }

    /// The ends differ in their leading byte, so the higher one, with zeros after it, is in range.
    fn finish(mut self) -> Vec<u8> {
        self.bytes.push(self.range.high.to_be_bytes()[0]);
        self.bytes
    }
}

struct Decoder<'a> {
    range: Range,
    number: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'a> Decoder<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let mut decoder = Self { range: Range::WHOLE, number: 0, bytes: bytes.iter() };
        for _ in 0..4 {
            decoder.read_byte();
        }
        decoder
    }

    fn read_byte(&mut self) {
        self.number = self.number << 8 | u32::from(self.bytes.next().copied().unwrap_or(0));
    }

    fn take(&mut self, chance: Chance) -> bool {
        let is_yes = self.number <= self.range.split(chance);
        self.range.narrow(is_yes, chance);
        while self.range.settled_byte().is_some() {
            self.read_byte();
        }
        is_yes
    }
}
