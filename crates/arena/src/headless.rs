//! Matches at full speed, on all cores.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use escape_game::{
    BotStrength, Course, Entrant, GameMode, HouseBot, Level, MAX_PLAYERS, Match, Order, Plan,
    PlayerId, Ranking, Recording,
};
use escape_scene::{Observer, seat_of};
use futures_util::future::join_all;
use rayon::prelude::*;
use tokio_util::sync::CancellationToken;

use crate::answer::Answer;
use crate::bot::Bot;
use crate::process::BotLog;
use crate::timeouts::Allowance;
use crate::trace::NoteView;
use crate::{Contender, Failure, Listener, Played, Takeover, Timeouts};

/// Games of house bots that a thread plays before results are handed on, in order.
const BATCH: u64 = 16;

/// Headless play would never come to the end of an endless match.
pub fn ensure_ends(course: &Course) -> io::Result<()> {
    if course.levels().any(never_ends) {
        return Err(io::Error::other("an endless match would never finish; add --max-rounds N"));
    }
    Ok(())
}

pub(crate) fn never_ends(level: &Level) -> bool {
    level.rules().mode == GameMode::Endless && level.rules().max_rounds.is_none()
}

/// Who plays: the contenders in order, then the house bots.
pub struct Arena {
    contenders: Vec<(Contender, Arc<BotLog>)>,
    house: Vec<BotStrength>,
    entrants: Vec<Entrant>,
    /// How long each of a program's answers is waited for.
    pub timeouts: Timeouts,
    /// How long a contender may think in one match, not counting answers that take under 40 ms.
    pub time_per_match: Option<Duration>,
    /// Stops the games and ends the bots' processes.
    pub cancel: CancellationToken,
}

impl Arena {
    /// `listener` gets what the bots print, and advice about their mistakes. `None` with more than
    /// [`MAX_PLAYERS`].
    pub fn new(
        contenders: Vec<Contender>,
        house: Vec<BotStrength>,
        listener: &Listener,
    ) -> Option<Self> {
        if contenders.len() + house.len() > MAX_PLAYERS {
            return None;
        }
        let house_names = house.iter().enumerate().map(|(nth, strength)| strength.bot_name(nth));
        let mut entrants: Vec<Entrant> = Vec::new();
        for name in contenders.iter().map(Contender::name).chain(house_names) {
            let numbered = (2..).map(|number| format!("{name}#{number}"));
            let mut names = std::iter::once(name.clone()).chain(numbered);
            let free = names.find(|name| entrants.iter().all(|other| other.name != *name))?;
            entrants.push(Entrant::named(free));
        }
        let logs = entrants.iter().map(|entrant| BotLog::new(&entrant.name, listener.clone()));
        Some(Self {
            contenders: contenders.into_iter().zip(logs).collect(),
            house,
            entrants,
            timeouts: Timeouts::default(),
            time_per_match: None,
            cancel: CancellationToken::new(),
        })
    }

    /// The players, in order, so that they can be renamed or given teams.
    pub fn entrants_mut(&mut self) -> &mut [Entrant] {
        &mut self.entrants
    }

    /// Game `i` plays the course's level `i` with `seed + i`. Games reach `deliver` in that order
    /// whatever the number of threads.
    pub fn play_course<E: From<io::Error>>(
        &self,
        course: &Course,
        seed: u64,
        games: u64,
        cores: usize,
        mut deliver: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        ensure_ends(course)?;
        // Every program gets a core to itself if there is one, so that other games cannot slow it.
        let programs = self.contenders.iter().filter(|(it, _)| matches!(it, Contender::Outside(_)));
        let threads = (cores / programs.count().max(1)).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(io::Error::other)?;
        let batch = threads as u64 * if self.contenders.is_empty() { BATCH } else { 1 };

        let play =
            |nth: u64| self.play_one(course.level(nth as usize).plan(seed.wrapping_add(nth)));
        for first in (0..games).step_by(batch as usize) {
            let numbers = first..games.min(first.saturating_add(batch));
            let played: Vec<_> = pool.install(|| numbers.into_par_iter().map(play).collect());
            played.into_iter().try_for_each(|played| deliver(played?))?;
        }
        Ok(())
    }

    /// Plays one match on this thread, which must not be an async runtime's. Being cancelled is
    /// the error [`io::ErrorKind::Interrupted`].
    pub fn play_one(&self, plan: Plan) -> io::Result<Played> {
        self.finish(Recording::new(plan, self.entrants.clone()), None)
    }

    /// Plays on from a moment of a recorded match. The other players repeat their commands.
    pub fn play_from(&self, takeover: &Takeover) -> io::Result<Played> {
        let mut recording = Recording { ranking: Ranking::default(), ..takeover.recording.clone() };
        recording.rounds.truncate(takeover.round.0 as usize);
        self.finish(recording, Some(takeover))
    }

    fn finish(&self, recording: Recording, takeover: Option<&Takeover>) -> io::Result<Played> {
        let playing = self.cancel.run_until_cancelled(self.play_on(recording.into(), takeover));
        let played = crate::runtime()?.block_on(playing);
        played.filter(|played| played.game.is_over()).ok_or(io::ErrorKind::Interrupted.into())
    }

    async fn play_on(&self, mut played: Played, takeover: Option<&Takeover>) -> Played {
        let mut ids = (takeover.map_or(0, |takeover| takeover.player.0)..).map(PlayerId);
        let allowance = Allowance { timeouts: self.timeouts, per_match: self.time_per_match };
        let bots = self.contenders.iter().map(|(it, log)| Bot::start(it, log.clone(), allowance));
        let seats: Vec<_> = bots.zip(&mut ids).map(|(bot, id)| Seat { id, bot }).collect();
        let mut seats = (!seats.is_empty())
            .then(|| Seats { observer: Observer::new(&played.game), playing: seats });
        let seed = played.game.plan().seed();
        let mut house: Vec<_> = (self.house.iter().zip(ids))
            .map(|(&strength, id)| (id, HouseBot::new(strength, id, seed)))
            .collect();

        while !played.game.is_over() && !self.cancel.is_cancelled() {
            let mut orders = takeover.map(|it| it.others_orders(&played.game)).unwrap_or_default();
            if let Some(seats) = &mut seats {
                orders.extend(seats.ask(&mut played).await);
            }
            for (id, bot) in &mut house {
                orders.extend(bot.decide(&played.game).map(|command| Order::Command(*id, command)));
            }
            played.game.step(&orders);
            played.recording.rounds.push(orders);
        }
        if let Some(seats) = seats.filter(|_| played.game.is_over()) {
            seats.end(&played.game).await;
        }
        played
    }
}

/// The contenders of one match that have not been dropped.
struct Seats {
    observer: Observer,
    playing: Vec<Seat>,
}

struct Seat {
    id: PlayerId,
    bot: Bot,
}

impl Seats {
    /// Asks all at once, and gives their orders for the next round.
    async fn ask(&mut self, played: &mut Played) -> Vec<Order> {
        let game = &played.game;
        self.observer.follow(game);
        let asked = self.playing.iter_mut().map(|seat| seat.ask(game, &self.observer));
        let answers = join_all(asked).await;

        let mut orders = Vec::new();
        for (id, answer) in self.playing.iter().map(|seat| seat.id).zip(answers) {
            match answer {
                Ok(Answer { command, note, marks }) => {
                    let command = command.filter(|_| game.player(id).status.is_on_board());
                    orders.extend(command.map(|command| Order::Command(id, command)));
                    let note = NoteView { player: id, note: note.into(), marks };
                    played.annotations.add(game.round(), note);
                }
                Err(failure) => {
                    orders.push(Order::Leave(id));
                    played.failures.insert(id, failure);
                }
            }
        }
        self.playing.retain(|seat| !played.failures.contains_key(&seat.id));
        orders
    }

    async fn end(mut self, game: &Match) {
        self.observer.follow(game);
        join_all(self.playing.into_iter().map(|seat| seat.end(game, &self.observer))).await;
    }
}

impl Seat {
    async fn ask(&mut self, game: &Match, observer: &Observer) -> Result<Answer, Failure> {
        let question = self.bot.look(&observer.seen_by(game, self.id), seat_of(self.id));
        self.bot.ask(question).await
    }

    async fn end(mut self, game: &Match, observer: &Observer) {
        let scene = observer.seen_by(game, self.id);
        let (mut results, _) = self.bot.results(&scene, seat_of(self.id));
        // A scene has only as much of a name as fits on a screen.
        for (outcome, player) in results.players.iter_mut().zip(game.players()) {
            outcome.name.clone_from(&player.entrant.name);
        }
        self.bot.end(&scene, &results).await;
    }
}
