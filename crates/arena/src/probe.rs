//! One contender in one match after another, with a record of what it saw and did in each round.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use escape_game::{
    Board, BotStrength, Command, Dir, Entrant, HouseBot, Match, Order, Plan, PlayerId, Recording,
};
use escape_scene::{Observer, seat_of};
use parking_lot::Mutex;
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;

use crate::answer::Answer;
use crate::bot::Bot;
use crate::pilot::{Helper, Named, Values};
use crate::process::BotLog;
use crate::timeouts::Allowance;
use crate::trace::{Frame, HunterView, NoteView};
use crate::{Contender, Played, Timeouts};

const ME: PlayerId = PlayerId(0);
/// In one round. The latest are kept, since a crash ends with its cause.
const MAX_PRINTED: usize = 30;
/// For a program in one match, and for a pilot in all.
const TIME_TO_THINK: Duration = Duration::from_secs(15);
/// Of each kind, the nearest first.
const MAX_HUNTERS_SHOWN: usize = 4;

/// It blocks, so use it outside any async runtime.
pub struct Probe {
    contender: Contender,
    /// A pilot's process serves every match, since starting one takes longer than a short match.
    bot: Option<(Bot, Arc<BotLog>)>,
    printed: Arc<Mutex<Vec<String>>>,
    runtime: Runtime,
    /// What a pilot may not call.
    pub lacks: Vec<Helper>,
    /// What a pilot may take in all its matches together.
    pub total_steps: Option<u64>,
    pub timeouts: Timeouts,
    pub cancel: CancellationToken,
}

/// A match that a [`Probe`] has played, in which the contender is the first player.
pub struct Watched {
    pub played: Played,
    /// One for each round that the contender was asked about, from 0.
    pub thoughts: Vec<Thought>,
}

/// A contender's part in one round.
pub struct Thought {
    /// What it was told.
    frame: Frame,
    /// Empty for a program.
    pub values: Values,
    pub printed: Vec<String>,
    /// `None` if it gave none, or failed.
    pub command: Option<Command>,
}

impl Probe {
    /// Starts no process yet.
    pub fn new(contender: Contender) -> io::Result<Self> {
        Ok(Self {
            contender,
            bot: None,
            printed: Arc::default(),
            runtime: crate::runtime()?,
            lacks: Vec::new(),
            total_steps: None,
            timeouts: Timeouts::default(),
            cancel: CancellationToken::new(),
        })
    }

    /// Plays until the match is over, the contender fails, or `goes_on` says no. That is asked after
    /// each round, with the contender's command in it. Being cancelled is the error
    /// [`io::ErrorKind::Interrupted`].
    pub fn play(
        &mut self,
        plan: Plan,
        rival: Option<BotStrength>,
        goes_on: impl FnMut(&Match, Option<Command>) -> bool,
    ) -> io::Result<Watched> {
        let (mut bot, log) = self.ready_bot();
        let playing = self.play_with(&mut bot, &log, plan, rival, goes_on);
        let watched = self.runtime.block_on(self.cancel.run_until_cancelled(playing));
        let watched = watched.ok_or(io::ErrorKind::Interrupted)?;
        watched.played.ensure_ran()?;
        self.bot = Some((bot, log));
        Ok(watched)
    }

    fn ready_bot(&mut self) -> (Bot, Arc<BotLog>) {
        let _within = self.runtime.enter();
        let allowance = Allowance { timeouts: self.timeouts, per_match: Some(TIME_TO_THINK) };
        if let Some((mut bot, log)) = self.bot.take()
            && bot.watch(&self.lacks, self.total_steps)
        {
            return (bot, log);
        }
        let printed = self.printed.clone();
        let keep = move |line: &str| {
            let mut printed = printed.lock();
            if printed.len() == MAX_PRINTED {
                printed.remove(0);
            }
            printed.push(line.strip_prefix("[] ").unwrap_or(line).into());
        };
        let log = BotLog::new("", Arc::new(keep));
        let mut bot = Bot::start(&self.contender, log.clone(), allowance);
        bot.watch(&self.lacks, self.total_steps);
        (bot, log)
    }

    async fn play_with(
        &self,
        bot: &mut Bot,
        log: &BotLog,
        plan: Plan,
        rival: Option<BotStrength>,
        mut goes_on: impl FnMut(&Match, Option<Command>) -> bool,
    ) -> Watched {
        let names = std::iter::once(self.contender.name()).chain(rival.map(|it| it.name().into()));
        let mut rival = rival.map(|strength| HouseBot::new(strength, PlayerId(1), plan.seed()));
        let mut played = Played::from(Recording::new(plan, names.map(Entrant::named).collect()));
        let mut observer = Observer::new(&played.game);
        let mut thoughts = Vec::new();
        self.printed.lock().clear();

        while !played.game.is_over() {
            observer.follow(&played.game);
            log.renew();
            let question = bot.look(&observer.seen_by(&played.game, ME), seat_of(ME));
            let frame = question.frame.clone();
            let answer = bot.ask(question).await;
            if matches!(self.contender, Contender::Outside(_)) {
                // What a program printed comes by another pipe, which must be read first.
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
            let mut printed = std::mem::take(&mut *self.printed.lock());
            let values = std::mem::take(&mut bot.values);
            let Answer { command, note, marks } = match answer {
                Ok(answer) => answer,
                Err(failure) => {
                    printed.pop_if(|line| failure.message.starts_with(&*line));
                    thoughts.push(Thought { frame, values, printed, command: None });
                    played.failures.insert(ME, failure);
                    break;
                }
            };
            thoughts.push(Thought { frame, values, printed, command });
            played
                .annotations
                .add(played.game.round(), NoteView { player: ME, note: note.into(), marks });

            let command = command.filter(|_| played.game.player(ME).status.is_on_board());
            let theirs = rival.as_mut().and_then(|rival| rival.decide(&played.game));
            let orders = [(ME, command), (PlayerId(1), theirs)].into_iter();
            let orders: Vec<_> =
                orders.filter_map(|(id, command)| Some(Order::Command(id, command?))).collect();
            played.game.step(&orders);
            played.recording.rounds.push(orders);
            if !goes_on(&played.game, command) {
                break;
            }
        }
        Watched { played, thoughts }
    }
}

impl Thought {
    /// The parts of `view` that matter on this board.
    pub fn seen(&self, board: &Board) -> Vec<Named> {
        let Frame { players, stars, killers, .. } = &self.frame;
        let Some(me) = players.first() else { return Vec::new() };
        let walls: Vec<_> =
            Dir::ALL.into_iter().filter(|&dir| board.is_wall(me.at.step(dir))).collect();
        let mut seen = vec![
            ("view.me.at", text(&me.at)),
            ("view.me.dir", text(&me.dir)),
            ("view.goal", text(&board.goal())),
            ("walls beside you", text(&walls)),
        ];
        if board.keys_needed() > 0 {
            seen.extend([("view.keys", text(&board.keys())), ("view.me.keys", text(&me.keys))]);
        }
        let shield =
            me.shield.filter(|&rounds| rounds > 0 && !(stars.is_empty() && killers.is_empty()));
        seen.extend(shield.map(|rounds| ("view.me.shield", rounds.to_string())));
        for (name, hunters) in [("nearest stars", stars), ("nearest killers", killers)] {
            let mut hunters: Vec<_> = hunters.iter().collect();
            hunters.sort_by_key(|hunter| hunter.at.distance(me.at));
            let one =
                |hunter: &&HunterView| format!("{} going {}", text(&hunter.at), text(&hunter.dir));
            let nearest: Vec<_> = hunters.iter().take(MAX_HUNTERS_SHOWN).map(one).collect();
            seen.extend((!nearest.is_empty()).then(|| (name, nearest.join(", "))));
        }
        seen.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

/// Cells, directions and lists of them look the same in JSON as in a pilot.
fn text(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace(',', ", ")
}
