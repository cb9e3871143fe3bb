//! Matches at full speed, on all cores.

use std::sync::Arc;

use escape_game::{
    Course, Entrant, Event, HouseBot, MAX_PLAYERS, Match, Order, PlayerId, Recording, Round,
    Strength,
};
use futures_util::future::join_all;
use rayon::prelude::*;
use tokio_util::sync::CancellationToken;

use crate::brain::Brain;
use crate::briefing::Briefing;
use crate::trace::{Ending, Positions};
use crate::voice::Voice;
use crate::{Contender, Listener, Patience};

/// Games a thread plays before results are handed on, in order.
const BATCH: u64 = 16;

/// Who plays: the contenders in order, then the house bots.
pub struct Arena {
    contenders: Vec<(Contender, Arc<Voice>)>,
    house: Vec<Strength>,
    entrants: Vec<Entrant>,
    pub patience: Patience,
    /// Stops the games and ends the bots' processes.
    pub cancel: CancellationToken,
}

/// A recorded match that the first contender takes over.
pub struct Takeover {
    pub recording: Recording,
    pub player: PlayerId,
    pub round: Round,
}

impl Arena {
    /// `None` with more than [`MAX_PLAYERS`].
    pub fn new(
        contenders: Vec<Contender>,
        house: Vec<Strength>,
        listener: &Listener,
    ) -> Option<Self> {
        let house_names = house.iter().enumerate().map(|(nth, strength)| strength.bot_name(nth));
        let mut entrants: Vec<Entrant> = Vec::new();
        for name in contenders.iter().map(Contender::name).chain(house_names) {
            let mut names =
                std::iter::once(name.clone()).chain((2..).map(|n| format!("{name}#{n}")));
            let free = names.find(|name| entrants.iter().all(|other| other.name != *name))?;
            entrants.push(Entrant::named(free));
        }
        let voices = entrants.iter().map(|entrant| Voice::new(&entrant.name, listener.clone()));
        (entrants.len() <= MAX_PLAYERS).then_some(Self {
            contenders: contenders.into_iter().zip(voices).collect(),
            house,
            entrants,
            patience: Patience::default(),
            cancel: CancellationToken::new(),
        })
    }

    /// Game `i` plays the course's level `i` with `seed + i`. Games reach `deliver` in that order
    /// whatever the number of threads.
    pub fn play<E: From<std::io::Error>>(
        &self,
        (course, seed): (&Course, u64),
        games: u64,
        cores: usize,
        mut deliver: impl FnMut(Recording, Match) -> Result<(), E>,
    ) -> Result<(), E> {
        // Every outside bot gets a core to itself if there is one, so other games cannot slow it.
        let outside = self.contenders.iter().filter(|(c, _)| matches!(c, Contender::Outside(_)));
        let outside = outside.count();
        let threads = (cores / outside.max(1)).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(std::io::Error::other)?;
        let batch = threads as u64 * if self.contenders.is_empty() { BATCH } else { 1 };

        for first in (0..games).step_by(batch as usize) {
            let play_one = |nth: u64| {
                let plan = course.level(nth as usize).plan(seed.wrapping_add(nth));
                self.finish(Recording::new(plan, self.entrants.clone()), None)
            };
            let numbers = first..games.min(first.saturating_add(batch));
            let played: Vec<_> = pool.install(|| numbers.into_par_iter().map(play_one).collect());
            for game in played {
                let (recording, game) = game?;
                deliver(recording, game)?;
            }
        }
        Ok(())
    }

    /// Plays on from a moment of a recorded match. The other players repeat their commands.
    pub fn take_over(&self, takeover: &Takeover) -> std::io::Result<(Recording, Match)> {
        let mut recording = takeover.recording.clone();
        recording.rounds.truncate(takeover.round.0 as usize);
        self.finish(recording, Some(takeover))
    }

    fn finish(
        &self,
        mut recording: Recording,
        takeover: Option<&Takeover>,
    ) -> std::io::Result<(Recording, Match)> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let played = self.cancel.run_until_cancelled(self.play_on(&mut recording, takeover));
        let game = runtime
            .block_on(played)
            .filter(Match::is_over)
            .ok_or(std::io::ErrorKind::Interrupted)?;
        Ok((recording, game))
    }

    async fn play_on(&self, recording: &mut Recording, takeover: Option<&Takeover>) -> Match {
        let mut game = recording.replay(|_| ());
        let mut ids = takeover.map_or(0, |takeover| takeover.player.0)..;
        let mut seats: Vec<_> = (self.contenders.iter().zip(&mut ids))
            .map(|((contender, voice), id)| {
                Seat::new(
                    &game,
                    PlayerId(id),
                    Brain::start(contender, voice.clone(), self.patience),
                )
            })
            .collect();
        let seed = game.plan().seed();
        let mut house: Vec<_> = (self.house.iter().zip(ids.map(PlayerId)))
            .map(|(&strength, id)| (id, HouseBot::new(strength, id, seed)))
            .collect();

        while !game.is_over() && !self.cancel.is_cancelled() {
            let mut orders = takeover.map(|t| t.others_orders(&game)).unwrap_or_default();
            if !seats.is_empty() {
                let asked = seats.iter_mut().map(|seat| seat.ask(&game));
                orders.extend(join_all(asked).await.into_iter().flatten());
            }
            let decided =
                house.iter_mut().map(|(id, bot)| Some(Order::Command(*id, bot.decide(&game)?)));
            orders.extend(decided.flatten());
            game.step(&orders);
            recording.rounds.push(orders);
        }
        if !game.is_over() || seats.is_empty() {
            return game;
        }
        let (last, ending) = (Positions::seen_by(&game, PlayerId(0)), Ending::of(&game));
        join_all(seats.into_iter().map(|seat| seat.brain.end(&last, &ending))).await;
        game
    }
}

struct Seat {
    id: PlayerId,
    brain: Brain,
    briefing: Briefing,
    dropped: bool,
}

impl Seat {
    fn new(game: &Match, id: PlayerId, mut brain: Brain) -> Self {
        let briefing = Briefing::of(game, id.index());
        brain.brief(&briefing);
        Self { id, brain, briefing, dropped: false }
    }

    async fn ask(&mut self, game: &Match) -> Option<Order> {
        if self.dropped {
            return None;
        }
        if game.events().contains(&Event::Renew) {
            self.briefing = Briefing::of(game, self.id.index());
            self.brain.brief(&self.briefing);
        }
        let answer =
            self.brain.ask(&self.briefing, &Arc::new(Positions::seen_by(game, self.id))).await;
        self.dropped = answer.is_err();
        let Ok(command) = answer else { return Some(Order::Leave(self.id)) };
        let applies = game.player(self.id).state.is_on_board();
        command.filter(|_| applies).map(|command| Order::Command(self.id, command))
    }
}

impl Takeover {
    /// The first round in which `player` is caught.
    pub fn first_catch(recording: &Recording, player: PlayerId) -> Option<Round> {
        let mut first = None;
        recording.replay(|game| {
            let caught = game.players().get(player.index()).is_some_and(|p| p.tally.caught > 0);
            first = first.or(caught.then_some(game.round()));
        });
        first
    }

    fn others_orders(&self, game: &Match) -> Vec<Order> {
        let Some(orders) = self.recording.orders_after(game.round()) else {
            // Nobody else has anything left to do, and some modes have no limit of their own.
            let overtime = game.round().0 as usize - self.recording.rounds.len();
            let done = !game.player(self.player).is_still_in()
                || (game.round_limit().is_none() && overtime >= 500);
            return done.then_some(Order::End).into_iter().collect();
        };
        let of_others = |order: &&Order| match order {
            Order::Command(id, _) | Order::Leave(id) => *id != self.player,
            other => **other != Order::End,
        };
        orders.iter().filter(of_others).cloned().collect()
    }
}
