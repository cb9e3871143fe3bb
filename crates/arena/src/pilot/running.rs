//! A pilot in one match.

use std::io;
use std::sync::Arc;

use escape_game::{Fault, Round};

use super::child::ChildPilot;
use super::engine::MAX_TIME;
use super::faults::Stop;
use super::helper::Helper;
use super::interpreter::{Request, Script};
use super::values::Values;
use super::{Pilot, faults};
use crate::answer::Answer;
use crate::messages::Briefing;
use crate::process::{BotLog, Overrun, Stopwatch};
use crate::trace::Frame;
use crate::{Failure, FailureKind};

pub(crate) struct RunningPilot {
    child: ChildPilot,
    log: Arc<BotLog>,
    stopwatch: Stopwatch,
    script: Script,
    is_compiled: bool,
    warnings: Vec<Fault>,
    /// After the latest round, if it is watched.
    pub(crate) values: Values,
}

impl RunningPilot {
    pub(crate) fn start(pilot: &Pilot, log: Arc<BotLog>, stopwatch: Stopwatch) -> io::Result<Self> {
        let script = Script {
            source: pilot.source.clone(),
            lacks: Vec::new(),
            total_steps: None,
            is_watched: false,
        };
        let (warnings, values) = Default::default();
        Ok(Self {
            child: ChildPilot::start()?,
            log,
            stopwatch,
            script,
            is_compiled: false,
            warnings,
            values,
        })
    }

    /// Begins a match afresh in the same process, and keeps each round's [`Self::values`].
    /// Its time and its steps go on being counted.
    pub(crate) fn watch(&mut self, lacks: &[Helper], total_steps: Option<u64>) {
        self.script.lacks = lacks.to_vec();
        self.script.is_watched = true;
        self.is_compiled = false;
        self.script.total_steps = total_steps;
    }

    /// Gives the script's warnings. Does nothing the second time.
    pub(super) async fn compile(&mut self) -> Result<Vec<Fault>, Failure> {
        if !std::mem::replace(&mut self.is_compiled, true) {
            self.handle(Request::Compile(self.script.clone()), Round(0)).await?;
        }
        Ok(std::mem::take(&mut self.warnings))
    }

    pub(crate) async fn ask(
        &mut self,
        briefing: Option<Briefing>,
        frame: Frame,
    ) -> Result<Answer, Failure> {
        self.compile().await?;
        let round = frame.round;
        self.handle(Request::Play(briefing.map(Box::new), frame), round).await
    }

    async fn handle(&mut self, request: Request, round: Round) -> Result<Answer, Failure> {
        let not_run = |error| Failure::not_run(&error);
        self.child.wait_until_started().await.map_err(not_run)?;
        let pid = self.child.pid();
        let reply = self.child.handle(&request, &self.log);
        let reply = match self.stopwatch.time(pid, Some(MAX_TIME), reply).await {
            Ok(Some(reply)) => {
                self.warnings = reply.warnings.into_iter().map(Stop::into_fault).collect();
                self.values = reply.values.unwrap_or_default();
                reply.answer
            }
            Ok(None) => {
                self.child.ensure_not_killed().await.map_err(not_run)?;
                Err(faults::out_of_memory())
            }
            Err(Overrun::Answer(_)) => Err(faults::out_of_time()),
            Err(Overrun::Match(limit)) => {
                let message = format!("over {limit:?} in one match; think less");
                Err(Stop::new(FailureKind::TooSlow, message))
            }
        };
        reply.map_err(|stop| Failure::of_pilot(stop.kind, round, stop.into_fault()))
    }
}
