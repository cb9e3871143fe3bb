//! What a race achieved, and what that is worth from 0 to 100.
//!
//! Where there is an X, a mark is the bot's pace as a share of the quickest possible, so it rests
//! on no other bot's luck. A score has no best possible, so there the house bots set the scale.

use escape_game::{
    BotStrength, Command, Dir, Entrant, GameMode, HouseBot, Match, Order, Plan, PlayerId,
    Recording, Rules,
};

use crate::marks::ME;

pub(super) const HOUSE_BOTS: [BotStrength; 4] =
    [BotStrength::Rookie, BotStrength::Scout, BotStrength::Ace, BotStrength::Champion];

/// What the first player did in one race.
#[derive(Clone, Copy)]
pub(super) struct Achievement {
    /// Steps made good in each round; in a mode without an X, the score.
    amount: f64,
    has_acted: bool,
}

impl Achievement {
    pub(super) fn of(recording: &Recording) -> Self {
        // The furthest, since a catch just before the end would otherwise undo a whole race.
        let mut furthest = 0;
        let game = recording.replay(|game| furthest = furthest.max(game.progress(ME)));
        let mode = game.rules().mode;
        let amount = if mode.goal_counts() {
            let finish = game.player(ME).tally.first_finish.filter(|_| !mode.has_laps());
            let rounds = finish.map(|round| round.0).or(game.round_limit());
            furthest as f64 / f64::from(rounds.unwrap_or(game.round().0).max(1))
        } else {
            game.score(ME) as f64
        };
        let acts = |order: &Order| matches!(*order, Order::Command(ME, it) if it != Command::Stop);
        Self { amount, has_acted: recording.rounds.iter().flatten().any(acts) }
    }

    pub(super) fn of_house_bot(bot: BotStrength, plan: &Plan, company: &[BotStrength]) -> Self {
        let mut bot = HouseBot::new(bot, ME, plan.seed());
        Self::of_playing(plan, company, |game| bot.decide(game))
    }

    /// Of the shortest way, with nothing to fear on it.
    fn unhindered(plan: &Plan) -> Self {
        let max_rounds = plan.round_limit(1);
        let rules = Rules { practice: true, max_rounds, ..plan.rules().clone() };
        let harmless = Plan::new(plan.board().clone(), rules, plan.seed());
        Self::of_playing(harmless.as_ref().unwrap_or(plan), &[], shortest_way)
    }

    fn of_playing(
        plan: &Plan,
        company: &[BotStrength],
        mut decide: impl FnMut(&Match) -> Option<Command>,
    ) -> Self {
        let mut recording =
            Recording::new(plan.clone(), vec![Entrant::default(); 1 + company.len()]);
        let mut game = recording.opening();
        let mut others: Vec<_> = (company.iter().zip((1..).map(PlayerId)))
            .map(|(&strength, id)| (id, HouseBot::new(strength, id, plan.seed())))
            .collect();
        while !game.is_over() {
            let theirs = others.iter_mut().map(|(id, bot)| (*id, bot.decide(&game)));
            let orders: Vec<_> = (std::iter::once((ME, decide(&game))).chain(theirs))
                .filter_map(|(id, command)| Some(Order::Command(id, command?)))
                .collect();
            game.step(&orders);
            recording.rounds.push(orders);
        }
        Self::of(&recording)
    }
}

fn shortest_way(game: &Match) -> Option<Command> {
    let board = game.board();
    let me = game.player(ME);
    let steps = |dir| board.steps_to_go(board.through(me.figure.at.step(dir)), me.keys());
    let ways = Dir::ALL.into_iter().filter_map(|dir| Some((dir, steps(dir)?)));
    ways.min_by_key(|&(_, steps)| steps).map(|(dir, _)| Command::Go(dir))
}

/// One level's scale. Each figure is a mean over the level's races.
pub(super) enum Scale {
    Pace { unhindered: f64 },
    Score { standing_still: f64, best_house_bot: f64 },
}

impl Scale {
    pub(super) fn new(mode: GameMode, plans: &[Plan], company: &[BotStrength]) -> Self {
        let amount =
            |race: &dyn Fn(&Plan) -> Achievement| mean(plans.iter().map(|plan| race(plan).amount));
        if mode.goal_counts() {
            return Self::Pace { unhindered: amount(&Achievement::unhindered) };
        }
        let house =
            HOUSE_BOTS.map(|bot| amount(&|plan| Achievement::of_house_bot(bot, plan, company)));
        Self::Score {
            standing_still: amount(&|plan| Achievement::of_playing(plan, company, |_| None)),
            best_house_bot: house.into_iter().fold(0.0, f64::max),
        }
    }

    pub(super) fn mark(&self, races: &[Achievement]) -> f64 {
        let amount = mean(races.iter().map(|race| race.amount));
        if amount <= 0.0 || !races.iter().any(|race| race.has_acted) {
            return 0.0;
        }
        let (floor, ceiling) = match *self {
            Self::Pace { unhindered } => (0.0, unhindered),
            Self::Score { standing_still, best_house_bot } => (standing_still, best_house_bot),
        };
        // A bot that plays and scores has done something, even if standing still scores more.
        if amount >= ceiling {
            100.0
        } else if amount <= floor {
            1.0
        } else {
            (100.0 * (amount - floor) / (ceiling - floor)).max(1.0)
        }
    }
}

pub(super) fn explanation<'a>(scales: impl Iterator<Item = &'a Scale> + Clone) -> &'static str {
    let is_pace = |scale: &Scale| matches!(scale, Scale::Pace { .. });
    if scales.clone().all(is_pace) {
        "A mark is a bot's speed towards the X, as a percentage of the best possible. Getting no \
         nearer marks 0, and taking the shortest way without ever being caught or held up marks 100."
    } else if scales.clone().any(is_pace) {
        "Standing still marks 0. Taking the shortest way to the X without ever being caught or held \
         up marks 100, and so does matching the best house bot's score on a level without an X."
    } else {
        "Standing still marks 0, and matching the best house bot's score marks 100."
    }
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    values.sum::<f64>() / count
}
