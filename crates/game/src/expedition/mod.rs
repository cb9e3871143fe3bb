//! The expedition: a solo adventure over a branching map. All of it, dice included, is one value
//! that can be saved. A move that the situation does not allow is ignored.

mod advice;
mod combat;
mod encounter;
mod hero;
mod lore;
mod map;

use escape_base::counted;
use serde::{Deserialize, Serialize};

pub use self::advice::BossWarning;
pub(crate) use self::combat::COMBAT;
pub use self::encounter::{Encounter, Spoils};
pub use self::hero::{Attributes, CRITICAL_FACTOR, Equipment, Hero};
use self::lore::LORE;
pub use self::lore::{Choice, Effect, Tale};
pub use self::map::{ACTS, Column, LANES, Place, STOPS_PER_ACT, Stop};
use crate::{Dice, Match, Plan, PlayerId, ThingKind};

const LOG_LINES: usize = 200;
const POINT_PRICE: u32 = 20;
const BANDAGE_PRICE: u32 = 10;

/// What the hero is doing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Situation {
    /// Between stops.
    Travelling,
    /// In an encounter.
    Fighting {
        /// The lane being taken; `None` when a cleared encounter is played again.
        lane: Option<usize>,
        /// The numbers of both sides.
        encounter: Encounter,
        /// The seed of its match.
        seed: u64,
    },
    /// Faced with a choice.
    Deciding(Tale),
    /// In a shop.
    Shopping,
    /// Past the last boss.
    Won,
}

/// Something that a shop sells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ware {
    /// An attribute point.
    Point,
    /// Half of full health.
    Bandage,
    /// Something to carry.
    Equipment(Equipment),
}

/// A whole adventure, as one value that can be saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expedition {
    hero: Hero,
    map: Vec<Column>,
    /// The lane taken at each stop passed.
    path: Vec<usize>,
    situation: Situation,
    dice: Dice,
    /// Titles of the events that have happened; none happens twice.
    told: Vec<String>,
    points_bought: u32,
    deaths: u32,
    log: Vec<String>,
}

impl Expedition {
    /// A new hero before the first stop of a new map.
    pub fn new(name: String, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let map = map::draw(&mut dice);
        let log = vec![format!("{name} sets out. Three bosses hold the way.")];
        Self {
            hero: Hero::new(name),
            map,
            path: Vec::new(),
            situation: Situation::Travelling,
            dice,
            told: Vec::new(),
            points_bought: 0,
            deaths: 0,
            log,
        }
    }

    /// The player's character.
    pub fn hero(&self) -> &Hero {
        &self.hero
    }

    /// Every column of stops, first to last.
    pub fn map(&self) -> &[Column] {
        &self.map
    }

    /// The lane taken at each stop passed.
    pub fn path(&self) -> &[usize] {
        &self.path
    }

    /// What the hero is doing.
    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    /// How many fights were lost.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// What has happened, oldest first.
    pub fn log(&self) -> &[String] {
        &self.log
    }

    /// From 0: the act of the next stop, or the last.
    pub fn act(&self) -> usize {
        self.path.len().min(self.map.len().saturating_sub(1)) / STOPS_PER_ACT
    }

    fn place(&self, column: usize, lane: usize) -> Option<&Place> {
        self.map.get(column)?.get(lane)?.as_ref()
    }

    /// The lanes that can be taken next, and what is on each.
    pub fn ways(&self) -> Vec<(usize, Stop)> {
        let here = self.path.last().and_then(|&lane| self.place(self.path.len() - 1, lane));
        let lanes = here.map_or((0..LANES).collect(), |place| place.onward.clone());
        lanes
            .into_iter()
            .filter_map(|lane| Some((lane, self.place(self.path.len(), lane)?.stop)))
            .collect()
    }

    fn note(&mut self, line: String) {
        self.log.push(line);
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    /// Goes to the next stop by one of [`Self::ways`].
    pub fn travel(&mut self, lane: usize) {
        let way = self.ways().into_iter().find(|&(way, _)| way == lane);
        let Some((_, stop)) = way.filter(|_| self.situation == Situation::Travelling) else {
            return;
        };
        match stop {
            Stop::Encounter => return self.fight(Some(lane), self.path.len(), None),
            Stop::Boss(boss) => return self.fight(Some(lane), self.path.len(), Some(boss)),
            Stop::Shop => self.situation = Situation::Shopping,
            Stop::Rest => {
                self.hero.heal(self.hero.health_from_rest());
                self.note(format!("You rest. Health is now {}.", self.hero.health));
            }
            Stop::Event => {
                let untold: Vec<_> =
                    LORE.events.iter().filter(|tale| !self.told.contains(&tale.title)).collect();
                let tale =
                    if untold.is_empty() { &LORE.events[0] } else { self.dice.pick(&untold) };
                self.told.push(tale.title.clone());
                self.situation = Situation::Deciding(tale.clone());
            }
        }
        self.path.push(lane);
    }

    /// The column of the latest encounter cleared.
    fn last_encounter(&self) -> Option<usize> {
        let was_encounter = |&column: &usize| {
            self.place(column, self.path[column]).is_some_and(|place| place.stop == Stop::Encounter)
        };
        (0..self.path.len()).rfind(was_encounter)
    }

    /// Whether there is a cleared encounter to play again just now.
    pub fn can_train(&self) -> bool {
        self.situation == Situation::Travelling && self.last_encounter().is_some()
    }

    /// Plays the latest cleared encounter again, as hard and as rewarding as it was.
    pub fn train(&mut self) {
        if let Some(column) = self.last_encounter().filter(|_| self.can_train()) {
            self.fight(None, column, None);
        }
    }

    /// What a fight at the next stop would be like.
    pub fn outlook(&self) -> Encounter {
        Encounter {
            stops_passed: self.path.len() as u8,
            boss: None,
            hero: self.hero.attributes(),
            health: self.hero.health,
        }
    }

    fn fight(&mut self, lane: Option<usize>, stops_passed: usize, boss: Option<ThingKind>) {
        let encounter = Encounter { stops_passed: stops_passed as u8, boss, ..self.outlook() };
        self.situation = Situation::Fighting { lane, encounter, seed: self.dice.seed() };
    }

    /// The match to play, while fighting.
    pub fn plan(&self) -> Option<Plan> {
        let Situation::Fighting { encounter, seed, .. } = self.situation else { return None };
        Some(encounter.plan(seed))
    }

    /// Takes in the match of [`Self::plan`], once it is over.
    pub fn conclude(&mut self, game: &Match) {
        let Situation::Fighting { lane, encounter, .. } = self.situation else { return };
        let forgone = self.forgone(game);
        self.situation = Situation::Travelling;
        let me = game.player(PlayerId(0));
        if me.tally.finishes == 0 {
            return self.fall();
        }
        let Spoils { experience, coins, .. } = encounter.spoils(me.gunnery.kills.into());
        self.hero.health = game.health(PlayerId(0)).unwrap_or(1);
        self.apply(&Effect {
            text: format!("You get out, having felled {}.", me.gunnery.kills),
            experience,
            coins,
            ..Effect::default()
        });
        if let Some(forgone) = forgone {
            self.note(forgone.to_string());
        }
        self.path.extend(lane);
        if self.path.len() >= self.map.len() {
            self.situation = Situation::Won;
        } else if encounter.boss.is_some() {
            self.hero.heal(i32::from(u16::MAX));
            self.note("The way to the next act is open, and you are whole again.".into());
        }
    }

    fn fall(&mut self) {
        let coins = self.hero.coins / 3;
        let experience = self.hero.experience / 2;
        self.hero.coins -= coins;
        self.hero.experience -= experience;
        self.hero.health = self.hero.attributes().max_health;
        self.deaths += 1;
        let coins = counted(coins, "coin");
        self.note(format!(
            "You fall, and wake at the last stop, less {coins} and {experience} experience."
        ));
    }

    fn apply(&mut self, effect: &Effect) {
        self.hero.improve(effect.bonus);
        self.hero.heal(effect.health);
        self.hero.coins = self.hero.coins.saturating_add(effect.coins);
        self.note(format!("{} ({effect})", effect.text));
        if self.hero.learn(effect.experience) > 0 {
            self.note(format!(
                "Level {}! You have {} to assign.",
                self.hero.level,
                counted(self.hero.points, "attribute point")
            ));
        }
    }

    /// Whether the hero has this many coins.
    pub fn can_afford(&self, price: u32) -> bool {
        self.hero.coins >= price
    }

    fn pay(&mut self, price: u32) -> bool {
        self.hero.coins.checked_sub(price).map(|left| self.hero.coins = left).is_some()
    }

    /// Takes one of the choices of a tale; `false` if the hero cannot afford it.
    pub fn decide(&mut self, nth: usize) -> bool {
        let Situation::Deciding(tale) = &self.situation else { return false };
        let Some(choice) = tale.choices.get(nth).cloned().filter(|choice| self.pay(choice.price))
        else {
            return false;
        };
        let mishap = choice.mishap.filter(|&(chance, _)| self.dice.percent(chance));
        self.apply(&mishap.map_or(choice.outcome, |(_, effect)| effect));
        self.situation = Situation::Travelling;
        true
    }

    /// What the shop sells, each with its price.
    pub fn wares(&self) -> Vec<(Ware, u32)> {
        let stock = LORE
            .equipment
            .get(self.act())
            .into_iter()
            .flatten()
            .filter(|item| !self.hero.equipment.contains(item));
        let always =
            [(Ware::Point, POINT_PRICE + 5 * self.points_bought), (Ware::Bandage, BANDAGE_PRICE)];
        always
            .into_iter()
            .chain(stock.map(|item| (Ware::Equipment(item.clone()), item.price)))
            .collect()
    }

    /// Buys one of [`Self::wares`]; `false` if the hero cannot afford it.
    pub fn buy(&mut self, nth: usize) -> bool {
        let wanted =
            self.wares().into_iter().nth(nth).filter(|_| self.situation == Situation::Shopping);
        let Some((ware, price)) = wanted.filter(|&(_, price)| self.pay(price)) else {
            return false;
        };
        self.note(format!("You buy {ware} for {price} coins."));
        match ware {
            Ware::Point => {
                self.hero.points += 1;
                self.points_bought += 1;
            }
            Ware::Bandage => self.hero.heal(i32::from(self.hero.attributes().max_health) / 2),
            Ware::Equipment(item) => self.hero.equip(item),
        }
        true
    }

    /// Goes back to the map.
    pub fn leave_shop(&mut self) {
        if self.situation == Situation::Shopping {
            self.situation = Situation::Travelling;
        }
    }

    /// Spends a point on one of [`Attributes::UPGRADES`].
    pub fn assign(&mut self, nth: usize) {
        if let Some((&upgrade, points)) =
            Attributes::UPGRADES.get(nth).zip(self.hero.points.checked_sub(1))
        {
            self.hero.points = points;
            self.hero.improve(upgrade);
        }
    }
}

impl std::fmt::Display for Ware {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Point => f.write_str("an attribute point"),
            Self::Bandage => f.write_str("a bandage (heals half)"),
            Self::Equipment(item) => write!(f, "{} ({}: {})", item.name, item.slot, item.bonus),
        }
    }
}
