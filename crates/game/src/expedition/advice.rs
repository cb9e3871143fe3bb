//! What a hero should be told: what walking past a fight cost, and how the next boss would go.

use std::fmt;

use escape_base::counted;

use super::encounter::Spoils;
use super::{Encounter, Expedition, Situation, Stop};
use crate::{Match, PlayerId, Target, ThingKind};

/// A hero is too weak if they must land more than this many hits for each blow that they can take.
const HITS_PER_BLOW: u32 = 2;

/// Why the hero is likely to lose to the next boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BossWarning {
    pub boss: ThingKind,
    /// About how many hits would fell it.
    hits_to_win: u32,
    /// How many of its blows would fell the hero.
    blows_to_lose: u32,
}

impl fmt::Display for BossWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hits = counted(self.hits_to_win, "hit");
        let blows = counted(self.blows_to_lose, "blow");
        write!(f, "Too weak for the boss: it takes {hits}, and you fall to {blows}.")
    }
}

impl Expedition {
    /// What the enemies still standing in the match of [`Self::plan`] would earn; `None` when
    /// there are none.
    pub fn forgone(&self, game: &Match) -> Option<Spoils> {
        let Situation::Fighting { encounter, .. } = self.situation else { return None };
        let hunters = game.hunters().iter().filter(|hunter| !hunter.away);
        let others = game.things().iter().filter(|thing| Target::Thing(thing.kind).is_enemy());
        let enemies = (hunters.count() + others.count()) as u32;
        let kills = u32::from(game.player(PlayerId(0)).gunnery.kills);
        let earned = encounter.spoils(kills);
        let possible = encounter.spoils(kills + enemies);
        (enemies > 0).then_some(Spoils {
            enemies,
            experience: possible.experience - earned.experience,
            coins: possible.coins - earned.coins,
        })
    }

    /// A warning if the boss is at most two stops away, and the hero as they are now is too weak.
    pub fn boss_warning(&self) -> Option<BossWarning> {
        let mut ahead = (self.path.len()..).zip(self.map.get(self.path.len()..)?).take(2);
        let (column, boss) = ahead.find_map(|(column, places)| {
            places.iter().flatten().find_map(|place| match place.stop {
                Stop::Boss(boss) => Some((column, boss)),
                Stop::Encounter | Stop::Event | Stop::Rest | Stop::Shop => None,
            })
        })?;
        let fight = Encounter { stops_passed: column as u8, boss: Some(boss), ..self.outlook() };
        let boss_health = u32::from(fight.enemy_health(true));
        let hits_to_win = (100 * boss_health).div_ceil(fight.hero.damage_of_a_hundred().max(1));
        let blows_to_lose = u32::from(fight.health.div_ceil(fight.damage(2)));
        (hits_to_win > HITS_PER_BLOW * blows_to_lose).then_some(BossWarning {
            boss,
            hits_to_win,
            blows_to_lose,
        })
    }
}
