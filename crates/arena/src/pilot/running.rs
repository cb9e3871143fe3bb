//! A pilot in one match.

use std::io;
use std::sync::Arc;

use escape_game::Round;

use super::child::ChildPilot;
use super::interpreter::{Request, Stop};
use super::thread::ThreadPilot;
use super::{MAX_TIME, Pilot, faults};
use crate::bot::{Answer, BotLog, Failure, FailureKind, Overrun, Stopwatch};
use crate::told::Briefing;
use crate::trace::Frame;

pub(crate) struct RunningPilot {
    host: Host,
    log: Arc<BotLog>,
    stopwatch: Stopwatch,
    /// The script, until it has been compiled.
    source: Option<String>,
}

enum Host {
    Child(Box<ChildPilot>),
    Thread(ThreadPilot),
}

impl RunningPilot {
    pub(crate) fn start(pilot: &Pilot, log: Arc<BotLog>, stopwatch: Stopwatch) -> io::Result<Self> {
        let host = match ChildPilot::start() {
            Some(child) => Host::Child(Box::new(child?)),
            None => Host::Thread(ThreadPilot::start(log.clone())),
        };
        Ok(Self { host, log, stopwatch, source: Some(pilot.source.clone()) })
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
        let reply = match &mut self.host {
            Host::Thread(thread) => thread.handle(request).await,
            Host::Child(child) => {
                child.wait_until_started().await;
                let pid = child.pid();
                let reply = child.handle(&request, &self.log);
                match self.stopwatch.time(pid, Some(MAX_TIME), reply).await {
                    Ok(Some(reply)) => reply,
                    Ok(None) => Err(faults::out_of_memory()),
                    Err(Overrun::Answer(_)) => Err(faults::out_of_time()),
                    Err(Overrun::Match(limit)) => {
                        let message = format!("over {limit:?} in one match; think less");
                        Err(Stop::new(FailureKind::TooSlow, message))
                    }
                }
            }
        };
        reply.map_err(|stop| Failure::of_pilot(stop.kind, round, stop.into_fault()))
    }
}
