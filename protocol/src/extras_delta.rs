//! The difference between two snapshots' extras, which wire 2 sends in place of the whole.

use serde::{Deserialize, Serialize};

use crate::{Dir, Extras, Gunnery, Pos, Thing};

/// Applied in order. A `u16` is a place in the list of gunnery. Add variants only at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ExtrasChange {
    /// Four bits (lowest first) for what became of each thing, then the things that are new.
    Things(Vec<u8>, Vec<Thing>),
    /// Short for one more shot.
    Shot(u16),
    Gunnery(u16, Gunnery),
    Sealed(bool),
    Lit(Option<Vec<(Pos, u16)>>),
}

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

/// `None` if the two differ in what holds for a whole match, or in who is in it.
pub(crate) fn changes(old: &Extras, new: &Extras) -> Option<Vec<ExtrasChange>> {
    let Extras { portals, blaster, things, gunnery, sealed, lit } = new;
    let has_same_seats = old.gunnery.iter().map(|it| it.0).eq(gunnery.iter().map(|it| it.0));
    if old.portals != *portals || old.blaster != *blaster || !has_same_seats {
        return None;
    }
    let mut changes = Vec::new();
    changes.extend((old.things != *things).then(|| thing_fates(&old.things, things)));
    for (index, (&(_, was), &(_, is))) in (0..).zip(old.gunnery.iter().zip(gunnery)) {
        if is == with_shot(was) {
            changes.push(ExtrasChange::Shot(index));
        } else if is != was {
            changes.push(ExtrasChange::Gunnery(index, is));
        }
    }
    changes.extend((old.sealed != *sealed).then_some(ExtrasChange::Sealed(*sealed)));
    changes.extend((old.lit != *lit).then(|| ExtrasChange::Lit(lit.clone())));
    Some(changes)
}

fn with_shot(gunnery: Gunnery) -> Gunnery {
    Gunnery { shots: gunnery.shots.wrapping_add(1), ..gunnery }
}

/// Things keep their order, and new ones come last.
fn thing_fates(old: &[Thing], new: &[Thing]) -> ExtrasChange {
    let mut fates = vec![0; old.len().div_ceil(2)];
    let mut kept = 0;
    for (index, &thing) in old.iter().enumerate() {
        let gives_next =
            |&fate: &u8| new.get(kept).is_some_and(|&it| after(thing, fate) == Some(it));
        let fate = (0..GONE).find(gives_next);
        kept += usize::from(fate.is_some());
        fates[index / 2] |= fate.unwrap_or(GONE) << (index % 2 * 4);
    }
    ExtrasChange::Things(fates, new[kept..].to_vec())
}

impl ExtrasChange {
    /// `None` if it does not fit.
    pub(crate) fn apply(self, extras: &mut Extras) -> Option<()> {
        match self {
            Self::Things(fates, added) => {
                if fates.len() != extras.things.len().div_ceil(2) {
                    return None;
                }
                let fates = fates.iter().flat_map(|pair| [pair & 0xf, pair >> 4]);
                let kept =
                    extras.things.iter().zip(fates).filter_map(|(&it, fate)| after(it, fate));
                extras.things = kept.chain(added).collect();
            }
            Self::Shot(index) => {
                let (_, gunnery) = extras.gunnery.get_mut(usize::from(index))?;
                *gunnery = with_shot(*gunnery);
            }
            Self::Gunnery(index, gunnery) => {
                extras.gunnery.get_mut(usize::from(index))?.1 = gunnery
            }
            Self::Sealed(sealed) => extras.sealed = sealed,
            Self::Lit(lit) => extras.lit = lit,
        }
        Some(())
    }
}
