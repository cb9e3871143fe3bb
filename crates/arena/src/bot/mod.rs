//! A contender in one match. It is shown scenes and gives commands, the same way whether the match
//! is headless or live, and whether it is a program or a pilot.

mod program;

use std::sync::Arc;

use escape_protocol::{Scene, SeatId};

use self::program::Program;
use crate::answer::Answer;
use crate::pilot::RunningPilot;
use crate::process::{BotLog, Stopwatch};
use crate::timeouts::Allowance;
use crate::told::{Briefing, Lineup, Message};
use crate::trace::{Frame, Results};
use crate::{Contender, Failure};

/// A running contender, with what it has been told so far.
pub(crate) struct Bot {
    runner: Runner,
    log: Arc<BotLog>,
    lineup: Lineup,
}

enum Runner {
    Program(Box<Program>),
    Pilot(Box<RunningPilot>),
    Failed(Failure),
}

/// One round as a bot is told it.
pub(crate) struct Question {
    /// Before the first round, and whenever the board or the bot's index has changed.
    briefing: Option<Briefing>,
    frame: Frame,
}

impl Bot {
    /// Does not wait, so that bots start in parallel.
    pub(crate) fn start(contender: &Contender, log: Arc<BotLog>, allowance: Allowance) -> Self {
        let stopwatch = Stopwatch::new(allowance.per_match);
        let started = match contender {
            Contender::Outside(command) => {
                let program = Program::start(command, log.clone(), allowance.patience, stopwatch);
                program.map(Box::new).map(Runner::Program)
            }
            Contender::Pilot(pilot) => {
                RunningPilot::start(pilot, log.clone(), stopwatch).map(Box::new).map(Runner::Pilot)
            }
            Contender::Broken(_) => Ok(Runner::Failed(Failure::not_loaded())),
        };
        let runner = started.unwrap_or_else(|error| Runner::Failed(Failure::not_started(&error)));
        Self { runner, log, lineup: Lineup::default() }
    }

    /// Reads the scene that the seat `me` sees.
    pub(crate) fn look(&mut self, scene: &Scene, me: SeatId) -> Question {
        self.lineup.follow(scene);
        Question {
            briefing: self.lineup.fresh_briefing(scene, me),
            frame: self.lineup.frame(scene),
        }
    }

    /// After a failure the bot's process has ended, and it only fails again.
    pub(crate) async fn ask(&mut self, question: Question) -> Result<Answer, Failure> {
        let answer = match &mut self.runner {
            Runner::Program(program) => program.ask(question.briefing, question.frame).await,
            Runner::Pilot(pilot) => pilot.ask(question.briefing, question.frame).await,
            Runner::Failed(failure) => Err(failure.clone()),
        };
        if let Err(failure) = &answer {
            self.log.report(failure);
            self.runner = Runner::Failed(failure.clone());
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
        if let Runner::Program(program) = &mut self.runner {
            program.tell(&Message::Round(&self.lineup.frame(last)));
            program.tell(&Message::End(results));
            program.wind_down().await;
        }
    }
}
