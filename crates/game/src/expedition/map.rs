//! The branching map: three lanes of stops, which meet at a boss at the end of each act.

use serde::{Deserialize, Serialize};

use crate::{Dice, ThingKind};

/// How many ways run side by side.
pub const LANES: usize = 3;
/// The stops of an act, its boss included.
pub const STOPS_PER_ACT: usize = 6;
const BOSSES: [ThingKind; 3] = [ThingKind::Boar, ThingKind::Queen, ThingKind::Monolith];
/// One for each boss.
pub const ACTS: usize = BOSSES.len();
const MIDDLE: usize = 1;

/// What waits at a place on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// A fight.
    Encounter,
    /// A tale.
    Event,
    /// Health comes back.
    Rest,
    /// Coins can be spent.
    Shop,
    /// The fight that ends an act.
    Boss(ThingKind),
}

/// A place on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// What waits there.
    pub stop: Stop,
    /// The lanes of the next column that it leads to.
    pub onward: Vec<usize>,
}

/// The places that lie equally far along, by lane.
pub type Column = [Option<Place>; LANES];

pub(super) fn draw(dice: &mut Dice) -> Vec<Column> {
    use Stop::{Encounter, Event, Rest, Shop};
    // Each column is one of these, shuffled: no way avoids fighting, and each has a choice.
    const COLUMNS: [[Stop; LANES]; STOPS_PER_ACT - 1] = [
        [Encounter, Encounter, Event],
        [Encounter, Event, Event],
        [Encounter, Encounter, Encounter],
        [Encounter, Shop, Event],
        [Rest, Shop, Rest],
    ];
    let mut map = Vec::new();
    for boss in BOSSES {
        for (nth, mut stops) in COLUMNS.into_iter().enumerate() {
            dice.shuffle(&mut stops);
            let mut onward: [Vec<usize>; LANES] = std::array::from_fn(|lane| vec![lane]);
            for upper in 0..LANES - 1 {
                // One diagonal between two lanes, so that paths never cross.
                let (from, to) = dice.pick(&[(upper, upper + 1), (upper + 1, upper)]);
                onward[from].push(to);
                onward[from].sort_unstable();
            }
            let onward = |lane: usize| {
                if nth + 1 == COLUMNS.len() { vec![MIDDLE] } else { onward[lane].clone() }
            };
            map.push(std::array::from_fn(|lane| {
                Some(Place { stop: stops[lane], onward: onward(lane) })
            }));
        }
        map.push([
            None,
            Some(Place { stop: Stop::Boss(boss), onward: (0..LANES).collect() }),
            None,
        ]);
    }
    map
}
