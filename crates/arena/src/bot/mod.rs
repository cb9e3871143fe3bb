//! A contender in one match. It is shown scenes and gives commands, the same way whether the match
//! is headless or live, and whether it is a program or a pilot.

mod program;

use std::sync::Arc;

use escape_protocol::{Scene, SeatId, Status};

use self::program::Program;
use crate::answer::Answer;
use crate::messages::{Briefing, Lineup, Message};
use crate::pilot::{Helper, RunningPilot, Values};
use crate::process::{BotLog, Stopwatch};
use crate::timeouts::Allowance;
use crate::trace::{Frame, Results};
use crate::{Contender, Failure};

/// A running contender, with what it has been told so far.
pub(crate) struct Bot {
    backend: Backend,
    log: Arc<BotLog>,
    lineup: Lineup,
    /// What a watched pilot held after its latest round.
    pub(crate) values: Values,
}

enum Backend {
    Program(Box<Program>),
    Pilot(Box<RunningPilot>),
    Failed(Failure),
    /// It stopped when its player had nothing left to do.
    Done,
}

/// One round as a bot is told it.
pub(crate) struct Question {
    /// Before the first round, and whenever the board or the bot's index has changed.
    briefing: Option<Briefing>,
    pub(crate) frame: Frame,
    /// Whether its player is off the board for the rest of the match.
    is_done: bool,
}

impl Bot {
    /// Does not wait, so that bots start in parallel.
    pub(crate) fn start(contender: &Contender, log: Arc<BotLog>, allowance: Allowance) -> Self {
        let stopwatch = Stopwatch::new(allowance.per_match);
        let started = match contender {
            Contender::Outside(command) => {
                let program = Program::start(command, log.clone(), allowance.timeouts, stopwatch);
                program.map(Box::new).map(Backend::Program)
            }
            Contender::Pilot(pilot) => {
                RunningPilot::start(pilot, log.clone(), stopwatch).map(Box::new).map(Backend::Pilot)
            }
            Contender::Broken(_) => Ok(Backend::Failed(Failure::not_loaded())),
        };
        let backend = started.unwrap_or_else(|error| Backend::Failed(Failure::not_run(&error)));
        Self { backend, log, lineup: Lineup::default(), values: Values::default() }
    }

    /// Readies a pilot for a new match, in which its [`Self::values`] are kept. Gives `false` for
    /// any other bot, which has to be started again for each.
    pub(crate) fn watch(&mut self, lacks: &[Helper], total_steps: Option<u64>) -> bool {
        let Backend::Pilot(pilot) = &mut self.backend else { return false };
        pilot.watch(lacks, total_steps);
        self.lineup = Lineup::default();
        true
    }

    /// Reads the scene that the seat `me` sees.
    pub(crate) fn look(&mut self, scene: &Scene, me: SeatId) -> Question {
        self.lineup.follow(scene);
        let is_done = scene.player(me).is_some_and(|me| {
            me.status == Status::Out || (me.status == Status::Finished && !scene.info.has_laps)
        });
        Question {
            is_done,
            briefing: self.lineup.fresh_briefing(scene, me),
            frame: self.lineup.frame(scene),
        }
    }

    /// After a failure the bot's process has ended, and it only fails again. Once its player is done,
    /// a bot may stop in any way without failing.
    pub(crate) async fn ask(&mut self, question: Question) -> Result<Answer, Failure> {
        let answer = match &mut self.backend {
            Backend::Program(program) => program.ask(question.briefing, question.frame).await,
            Backend::Pilot(pilot) => {
                let answer = pilot.ask(question.briefing, question.frame).await;
                self.values = std::mem::take(&mut pilot.values);
                answer
            }
            Backend::Failed(failure) => Err(failure.clone()),
            Backend::Done => Ok(Answer::default()),
        };
        if let Err(failure) = &answer {
            if question.is_done {
                self.backend = Backend::Done;
                return Ok(Answer::default());
            }
            self.log.report(failure);
            self.backend = Backend::Failed(failure.clone());
        }
        answer
    }

    /// The results that `scene` shows, and the index of `me` in them.
    pub(crate) fn results(&mut self, scene: &Scene, me: SeatId) -> (Results, Option<usize>) {
        self.lineup.follow(scene);
        (self.lineup.results(scene), self.lineup.index(me))
    }

    /// Tells a program the last round and the results, and lets it exit.
    pub(crate) async fn end(mut self, last: &Scene, results: &Results) {
        if let Backend::Program(program) = &mut self.backend {
            program.tell(&Message::Round(&self.lineup.frame(last)));
            program.tell(&Message::End(results));
            program.wind_down().await;
        }
    }
}
