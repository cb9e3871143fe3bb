//! How good a game a script is for a class, by simulation.

mod cup;
mod figures;
mod person;
mod remote;

use escape_emulator::Link;
use escape_game::{BotStrength, Command, Course, Entrant, HouseBot, Match, Order, Plan, PlayerId};
use escape_setup::MatchOptions;

use self::cup::Cups;
use self::figures::{Counts, Observer};
use self::person::{Person, SKILLS};
use self::remote::{Case, Catches, Remote};

#[derive(clap::Args)]
pub(crate) struct Fun {
    /// Races on each level
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..))]
    races: u64,
    /// Players in each race
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u8).range(2..=128))]
    players: u8,
    /// What to measure
    #[arg(long, value_enum, value_delimiter = ',', default_value = "people,bots")]
    measure: Vec<Measure>,
    #[command(flatten)]
    options: MatchOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Measure {
    /// The table for modelled people
    People,
    /// The table for house bots
    Bots,
    /// The places that people gain by using their decoy
    Decoy,
    /// The places that champions gain on aces
    Champion,
    /// The places of equal people on a quiet link and on crowded Wi-Fi
    Links,
}

enum Racer {
    Person(Person),
    Bot(HouseBot),
    Remote(Box<Remote>),
}

impl Racer {
    fn decide(&mut self, game: &Match) -> Option<Command> {
        match self {
            Self::Person(person) => person.decide(game),
            Self::Bot(bot) => bot.decide(game),
            Self::Remote(remote) => remote.decide(game),
        }
    }
}

/// A player's skill, from 0. The three take turns.
fn skill_of(id: PlayerId) -> usize {
    id.index() % SKILLS.len()
}

fn person(id: PlayerId, seed: u64) -> Racer {
    Racer::Person(Person::new(id, SKILLS[skill_of(id)], true, seed))
}

fn house_bot(id: PlayerId, seed: u64) -> Racer {
    Racer::Bot(HouseBot::new(BotStrength::mixed(skill_of(id)), id, seed))
}

impl Fun {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let course = self.options.clone().or_cup().load()?.course;
        for measure in &self.measure {
            match measure {
                Measure::People => self.print_table("Modelled people", &course, person),
                Measure::Bots => self.print_table("House bots", &course, house_bot),
                Measure::Decoy => self.print_decoy_gain(&course),
                Measure::Champion => self.print_champion_gain(&course),
                Measure::Links => self.print_link_places(&course),
            }
        }
        Ok(())
    }

    fn seeds(&self) -> impl Iterator<Item = u64> {
        let first = self.options.seed.unwrap_or(0);
        (0..self.races).map(move |race| first.wrapping_add(race))
    }

    fn race(&self, plan: Plan, racer: impl Fn(PlayerId, u64) -> Racer) -> (Match, Observer) {
        // An endless match has to be stopped by someone.
        let plan = plan.limited_to(5000);
        let mut game = Match::new(plan, vec![Entrant::default(); self.players.into()]);
        let mut racers: Vec<_> = game.ids().map(|id| racer(id, game.plan().seed())).collect();
        let mut observer = Observer::new(&game);
        while !game.is_over() {
            observer.watch(&game);
            let order =
                |(id, racer): (_, &mut Racer)| Some(Order::Command(id, racer.decide(&game)?));
            let orders: Vec<_> = game.ids().zip(&mut racers).filter_map(order).collect();
            game.step(&orders);
            observer.note_round(&game);
        }
        (game, observer)
    }

    fn print_table(&self, title: &str, course: &Course, racer: fn(PlayerId, u64) -> Racer) {
        let mut cups = Cups::new(self.races as usize);
        let mut whole = Counts::default();
        println!("{title}\n\n{}", Counts::HEADER);
        for level in course.levels() {
            let mut counts = Counts::default();
            for (cup, seed) in self.seeds().enumerate() {
                let (game, observer) = self.race(level.plan(seed), racer);
                cups.add(cup, &game, &observer);
                let skills: Vec<_> = game.ids().map(|id| skill_of(id) as f64).collect();
                observer.conclude(&game, &skills, &mut counts);
                observer.conclude(&game, &skills, &mut whole);
            }
            println!("{}", counts.row(level.name()));
        }
        println!("{}\n", whole.row("all"));
        println!("{}\n", cups.summary(|id| skill_of(id) as f64));
    }

    /// The mean places of the chosen players and of the others. Every other group of three is
    /// chosen, so that both sides have the same skills.
    fn compare(&self, plans: Vec<Plan>, racer: impl Fn(PlayerId, u64, bool) -> Racer) -> Places {
        let places_in = |plan: Plan| {
            let parity = plan.seed() as usize % 2;
            let is_chosen = |id: PlayerId| id.index() / SKILLS.len() % 2 == parity;
            let (game, _) = self.race(plan, |id, seed| racer(id, seed, is_chosen(id)));
            let placings = game.placings();
            let mean_place = |chosen| {
                let side = game.ids().filter(|&id| is_chosen(id) == chosen);
                mean(&side.map(|id| placings[id.index()].place as f64).collect::<Vec<_>>())
            };
            (mean_place(true), mean_place(false))
        };
        let (chosen, others) = plans.into_iter().map(places_in).unzip();
        Places { chosen, others }
    }

    fn plans<'a>(&'a self, course: &'a Course) -> impl Iterator<Item = Plan> + 'a {
        course.levels().flat_map(|level| self.seeds().map(|seed| level.plan(seed)))
    }

    fn print_decoy_gain(&self, course: &Course) {
        let plans: Vec<_> = self.plans(course).filter(|plan| plan.rules().has_decoys()).collect();
        if !plans.is_empty() {
            let gain = self.compare(plans, |id, seed, uses_decoy| {
                Racer::Person(Person::new(id, SKILLS[skill_of(id)], uses_decoy, seed))
            });
            println!("People who use their decoy beat those who never do by {gain}.");
        }
    }

    fn print_link_places(&self, course: &Course) {
        println!("| A key acts | Quiet | Crowded | Quiet is ahead by |\n|---|---|---|---|");
        let catches = Catches::default();
        for (label, case) in [
            ("When it arrives", Case::Unpredicted),
            ("Where it is drawn", Case::Predicted),
            ("The same, with hunters taken at face value", Case::PredictedAtFaceValue),
        ] {
            let places = self.compare(self.plans(course).collect(), |id, seed, is_quiet| {
                let person = Person::new(id, SKILLS[skill_of(id)], true, seed);
                let link = if is_quiet { Link::QUIET } else { Link::CROWDED };
                let catches = if !is_quiet && case == Case::Predicted {
                    catches.clone()
                } else {
                    Catches::default()
                };
                // No two players share dice, and the link's are not the person's.
                let seed = !(seed << 8 | u64::from(id.0));
                Racer::Remote(Box::new(Remote::new(person, link, case, seed, catches)))
            });
            let [quiet, crowded] = [&places.chosen, &places.others].map(|side| mean(side));
            println!("| {label} | {quiet:.1} | {crowded:.1} | {places} |");
        }
        let catches = *catches.borrow();
        let all = f64::from(catches.iter().sum::<u32>().max(1));
        let [none, one, more] = catches.map(|count| 100.0 * f64::from(count) / all);
        println!(
            "\nOn the crowded link a catch leaves the figure where it was drawn {none:.1}% of the \
             time, and moves it one cell {one:.1}% and further {more:.1}%."
        );
    }

    fn print_champion_gain(&self, course: &Course) {
        let gain = self.compare(self.plans(course).collect(), |id, seed, is_champion| {
            let strength = if is_champion { BotStrength::Champion } else { BotStrength::Ace };
            Racer::Bot(HouseBot::new(strength, id, seed))
        });
        println!("Champions beat aces by {gain}.");
    }
}

/// Each side's mean place in each race.
struct Places {
    chosen: Vec<f64>,
    others: Vec<f64>,
}

/// By how many places the chosen players beat the others, as a mean with its standard error.
impl std::fmt::Display for Places {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let races = self.others.iter().zip(&self.chosen);
        let gains: Vec<_> = races.map(|(others, chosen)| others - chosen).collect();
        let gain = mean(&gains);
        let squares: Vec<_> = gains.iter().map(|each| (each - gain).powi(2)).collect();
        let error = (mean(&squares) / gains.len() as f64).sqrt();
        write!(f, "{gain:.1} ± {error:.1} places over {} races", gains.len())
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}
