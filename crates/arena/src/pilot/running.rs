//! A pilot in one match.

use std::io;
use std::sync::Arc;

use escape_game::Round;

use super::child::ChildPilot;
use super::faults::Stop;
use super::interpreter::Request;
use super::{MAX_TIME, Pilot, faults};
use crate::answer::Answer;
use crate::process::{BotLog, Overrun, Stopwatch};
use crate::told::Briefing;
use crate::trace::Frame;
use crate::{Failure, FailureKind};

pub(crate) struct RunningPilot {
    child: ChildPilot,
    log: Arc<BotLog>,
    stopwatch: Stopwatch,
    /// The script, until it has been compiled.
    source: Option<String>,
}

impl RunningPilot {
    pub(crate) fn start(pilot: &Pilot, log: Arc<BotLog>, stopwatch: Stopwatch) -> io::Result<Self> {
        Ok(Self { child: ChildPilot::start()?, log, stopwatch, source: Some(pilot.source.clone()) })
    }

    /// Does nothing the second time.
    pub(super) async fn compile(&mut self) -> Result<(), Failure> {
        let Some(source) = self.source.take() else { return Ok(()) };
        self.handle(Request::Compile(source), Round(0)).await.map(drop)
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
        self.child.wait_until_started().await;
        let pid = self.child.pid();
        let reply = self.child.handle(&request, &self.log);
        let reply = match self.stopwatch.time(pid, Some(MAX_TIME), reply).await {
            Ok(Some(reply)) => reply,
            Ok(None) => Err(faults::out_of_memory()),
            Err(Overrun::Answer(_)) => Err(faults::out_of_time()),
            Err(Overrun::Match(limit)) => {
                let message = format!("over {limit:?} in one match; think less");
                Err(Stop::new(FailureKind::TooSlow, message))
            }
        };
        reply.map_err(|stop| Failure::of_pilot(stop.kind, round, stop.into_fault()))
    }
}
