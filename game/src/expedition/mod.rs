//! The expedition: a solo adventure over a branching map. All of it, dice included, is one value
//! that can be saved. A move that the situation does not allow is ignored.

mod encounter;
mod hero;
mod lore;
mod map;

use serde::{Deserialize, Serialize};

pub use self::encounter::Encounter;
pub use self::hero::{Attributes, Equipment, Hero};
use self::lore::LORE;
pub use self::lore::{Choice, Effect, Tale};
pub use self::map::{Column, LANES, Place, STOPS_PER_ACT, Stop};
use crate::{Dice, Match, Plan, PlayerId, ThingKind};

const LOG_LINES: usize = 200;
const POINT_PRICE: u32 = 20;
const BANDAGE_PRICE: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Situation {
    /// Between stops.
    Travelling,
    /// `lane` is `None` when a cleared encounter is played again.
    Fighting {
        lane: Option<usize>,
        encounter: Encounter,
        seed: u64,
    },
    Deciding(Tale),
    Shopping,
    Won,
}

/// Something that a shop sells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ware {
    Point,
    /// Half of full health.
    Bandage,
    Equipment(Equipment),
}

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
    pub fn new(name: String, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let (map, log) =
            (map::draw(&mut dice), vec![format!("{name} sets out. Three bosses hold the way.")]);
        let (path, told, situation) = (Vec::new(), Vec::new(), Situation::Travelling);
        Self {
            hero: Hero::new(name),
            map,
            path,
            situation,
            dice,
            told,
            points_bought: 0,
            deaths: 0,
            log,
        }
    }

    pub fn hero(&self) -> &Hero {
        &self.hero
    }

    pub fn map(&self) -> &[Column] {
        &self.map
    }

    pub fn path(&self) -> &[usize] {
        &self.path
    }

    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// Oldest first.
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
                self.hero.heal(i32::from(self.hero.attributes().max_health) * 2 / 3);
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
        let me = game.player(PlayerId(0));
        self.situation = Situation::Travelling;
        if me.tally.finishes == 0 {
            let (coins, experience) = (self.hero.coins / 3, self.hero.experience / 2);
            (self.hero.coins, self.hero.experience) =
                (self.hero.coins - coins, self.hero.experience - experience);
            (self.hero.health, self.deaths) = (self.hero.attributes().max_health, self.deaths + 1);
            return self.note(format!("You fall, and wake at the last stop, less {coins} coins and {experience} experience."));
        }
        let (kills, bosses) = (u32::from(me.gunnery.kills), u32::from(encounter.boss.is_some()));
        let experience = kills.saturating_sub(bosses) * encounter.experience(false)
            + bosses * encounter.experience(true);
        let coins = 8 + u32::from(encounter.stops_passed) + 2 * kills + 20 * bosses;
        self.hero.health = game.health(PlayerId(0)).unwrap_or(1);
        self.apply(&Effect {
            text: format!("You get out, having felled {kills}."),
            experience,
            coins,
            ..Effect::default()
        });
        self.path.extend(lane);
        if self.path.len() >= self.map.len() {
            self.situation = Situation::Won;
        } else if bosses > 0 {
            self.hero.heal(i32::from(u16::MAX));
            self.note("The way to the next act is open, and you are whole again.".into());
        }
    }

    fn apply(&mut self, effect: &Effect) {
        self.hero.improve(effect.bonus);
        self.hero.heal(effect.health);
        self.hero.coins = self.hero.coins.saturating_add(effect.coins);
        self.note(format!("{} ({effect})", effect.text));
        if self.hero.learn(effect.experience) > 0 {
            self.note(format!(
                "Level {}! You have {} attribute points to assign.",
                self.hero.level, self.hero.points
            ));
        }
    }

    fn pay(&mut self, price: u32) -> bool {
        self.hero.coins.checked_sub(price).map(|left| self.hero.coins = left).is_some()
    }

    /// `false` if the hero cannot afford it.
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

    /// Each with its price.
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

    /// `false` if the hero cannot afford it.
    pub fn buy(&mut self, nth: usize) -> bool {
        let wanted =
            self.wares().into_iter().nth(nth).filter(|_| self.situation == Situation::Shopping);
        let Some((ware, price)) = wanted.filter(|&(_, price)| self.pay(price)) else {
            return false;
        };
        self.note(format!("You buy {ware} for {price} coins."));
        match ware {
            Ware::Point => {
                (self.hero.points, self.points_bought) =
                    (self.hero.points + 1, self.points_bought + 1)
            }
            Ware::Bandage => self.hero.heal(i32::from(self.hero.attributes().max_health) / 2),
            Ware::Equipment(item) => self.hero.equip(item),
        }
        true
    }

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
