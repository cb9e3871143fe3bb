//! House bots: they know the way, and look a few rounds ahead to dodge.

mod champion;
mod forecast;
mod odds;

use serde::{Deserialize, Serialize};

use self::forecast::Forecast;
use crate::dice::Stream;
use crate::{Command, Dice, Dir, HunterKind, HunterState, Match, Player, PlayerId, Status};

/// How far away a bot bothers to shoot.
const RANGE: u32 = 12;
/// How near a killer comes before a bot drops its decoy.
const DECOY_RANGE: u32 = 7;

/// How well a house bot plays.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum BotStrength {
    /// Looks one round ahead, and often daydreams.
    Rookie,
    /// Looks two rounds ahead.
    Scout,
    /// Looks five rounds ahead, and never daydreams.
    Ace,
    /// Knows the odds of every hunter's turn. It plays only when asked for.
    Champion,
}

struct Temperament {
    /// Rounds that it looks ahead.
    foresight: usize,
    /// Per cent of rounds in which it does not think, and just carries on.
    daydreams: u32,
    /// Per cent of rounds in which it stops for a breath.
    dawdles: u32,
    /// The most rounds that it waits on the start.
    reaction: u32,
}

impl BotStrength {
    /// The strength of the `nth` bot, from 0, when none is asked for: rookie, scout and ace in turn.
    pub fn mixed(nth: usize) -> Self {
        [Self::Rookie, Self::Scout, Self::Ace][nth % 3]
    }

    /// Its name in flags and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What the `nth` house bot, from 0, is called.
    pub fn bot_name(self, nth: usize) -> String {
        format!("{}-{}", self.name(), nth + 1)
    }

    fn temperament(self) -> Temperament {
        match self {
            Self::Rookie => Temperament { foresight: 1, daydreams: 30, dawdles: 22, reaction: 12 },
            Self::Scout => Temperament { foresight: 2, daydreams: 12, dawdles: 14, reaction: 8 },
            Self::Ace => Temperament { foresight: 5, daydreams: 0, dawdles: 4, reaction: 4 },
            Self::Champion => Temperament { foresight: 5, daydreams: 0, dawdles: 0, reaction: 0 },
        }
    }
}

/// A house bot. Its dice are its own, so a trace needs only the commands that it gave.
#[derive(Clone, Debug)]
pub struct HouseBot {
    strength: BotStrength,
    id: PlayerId,
    dice: Dice,
}

impl HouseBot {
    /// A bot that plays as `id` in the match with this seed.
    pub fn new(strength: BotStrength, id: PlayerId, seed: u64) -> Self {
        Self { strength, id, dice: Dice::on(Stream::HouseBot(id.0), seed) }
    }

    /// The command for the next round; `None` carries on.
    pub fn decide(&mut self, game: &Match) -> Option<Command> {
        let me = game.player(self.id);
        let temperament = self.strength.temperament();
        let on_start = me.shield_ends.is_none() && me.steps == 0;
        if !me.status.is_on_board()
            || (on_start && !self.dice.one_in(temperament.reaction / 2))
            || self.dice.percent(temperament.daydreams)
        {
            return None;
        }

        let is_plain_race = game.goal_is_open() && !game.rules().has_blaster();
        if self.strength == BotStrength::Champion && is_plain_race {
            return champion::race(game, self.id);
        }

        let mut forecast = Forecast::new(game, self.id, temperament.foresight);
        let heading = me.heading();
        let choice = if forecast.is_calm() && self.dice.percent(temperament.dawdles) {
            None
        } else {
            // The first of equally good ways wins: mostly straight on, so that it looks deliberate.
            let mut ways = Dir::ALL.map(Some).to_vec();
            self.dice.shuffle(&mut ways);
            if heading.is_some() && !self.dice.one_in(6) {
                ways.insert(0, heading);
            }
            ways.push(None);
            ways.into_iter().min_by_key(|&way| forecast.cost_of(way)).flatten()
        };
        let steering = (choice != heading).then_some(choice.map_or(Command::Stop, Command::Go));
        if game.rules().has_blaster() {
            self.attack(game, &mut forecast, choice).or(steering)
        } else {
            steering.or_else(|| self.wants_decoy(game).then_some(Command::Fire))
        }
    }

    /// A decoy is worth most with a killer close by.
    fn wants_decoy(&self, game: &Match) -> bool {
        let me = game.player(self.id);
        let is_close = |hunter: &HunterState| {
            hunter.kind == HunterKind::Killer
                && hunter.figure.at.distance(me.figure.at) <= DECOY_RANGE
                && game.can_see(self.id, hunter.figure.at)
        };
        game.has_decoy(self.id)
            && me.status == Status::Racing
            && game.hunters().iter().any(is_close)
    }

    /// Shooting takes the round's command, so it is done only when carrying on is nearly as good
    /// as `choice`. In a race a bot shoots what is ahead; where fighting is the point it also turns
    /// to aim.
    fn attack(
        &self,
        game: &Match,
        forecast: &mut Forecast,
        choice: Option<Dir>,
    ) -> Option<Command> {
        let me = game.player(self.id);
        let hunts = game.rules().combat().is_the_aim;
        let hunters =
            game.hunters().iter().filter(|hunter| !hunter.away).map(|hunter| hunter.figure.at);
        let foes =
            game.things().iter().filter(|thing| thing.kind.is_foe()).map(|thing| thing.figure.at);
        let is_rival = |other: &&Player| other.status == Status::Racing && me.is_rival_of(other);
        let rivals = game.players().iter().filter(is_rival).map(|rival| rival.figure.at);
        let shot =
            |at| game.clear_shot(me.figure.at, at, RANGE).filter(|_| game.can_see(self.id, at));
        let aims: Vec<_> = hunters.chain(foes).chain(rivals).filter_map(shot).collect();

        let affordable = forecast.cost_of(choice) + if hunts { 3 * forecast::ROUND } else { 0 };
        let mut can_go = |way| forecast.cost_of(way) <= affordable;
        if !me.gunnery.can_fire(game.round()) {
            (hunts && aims.contains(&me.figure.dir) && can_go(None)).then_some(Command::Stop)
        } else if aims.contains(&me.figure.dir) {
            can_go(me.heading()).then_some(Command::Fire)
        } else {
            aims.into_iter().find(|&dir| hunts && can_go(Some(dir))).map(Command::Go)
        }
    }
}
