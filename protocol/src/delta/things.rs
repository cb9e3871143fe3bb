//! What became of Blaster's things in a round, in four bits each, lowest first.

use crate::{Dir, Thing};

const GONE: u8 = 15;

/// What `thing` is after the fate of this number. From 0 to 3 it goes that many cells straight on;
/// from 4 to 7 it faces N, E, S or W; and from 8 to 11 it steps that way too.
fn after(thing: Thing, fate: u8) -> Option<Thing> {
    let faced = Dir::ALL[usize::from(fate % 4)];
    let (dir, steps) = match fate {
        0..4 => (thing.dir, fate),
        4..8 => (faced, 0),
        8..12 => (faced, 1),
        _ => return None,
    };
    Some(Thing { at: (0..steps).fold(thing.at, |at, _| at.step(dir)), dir, ..thing })
}

/// Also gives the things that are new. Things keep their order, and new ones come last.
pub(super) fn fates(old: &[Thing], new: &[Thing]) -> (Vec<u8>, Vec<Thing>) {
    let mut fates = vec![0; old.len().div_ceil(2)];
    let mut kept = 0;
    for (index, &thing) in old.iter().enumerate() {
        let gives_next =
            |&fate: &u8| new.get(kept).is_some_and(|&it| after(thing, fate) == Some(it));
        let fate = (0..GONE).find(gives_next);
        kept += usize::from(fate.is_some());
        fates[index / 2] |= fate.unwrap_or(GONE) << (index % 2 * 4);
    }
    (fates, new[kept..].to_vec())
}

/// `None` if there is not one fate for each thing.
pub(super) fn after_fates(things: &[Thing], fates: &[u8]) -> Option<Vec<Thing>> {
    let each = fates.iter().flat_map(|pair| [pair & 0xf, pair >> 4]);
    let kept = things.iter().zip(each).filter_map(|(&thing, fate)| after(thing, fate));
    (fates.len() == things.len().div_ceil(2)).then(|| kept.collect())
}
