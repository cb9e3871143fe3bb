//! Bots in any language: JSON lines over stdio, with every beginner's mistake explained.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use escape_game::Round;

use crate::answer::{Answer, Output};
use crate::messages::{Briefing, Message};
use crate::process::{BotLog, MAX_LINE, Mistake, Overrun, Process, Stopwatch};
use crate::trace::{Frame, json_line};
use crate::{Failure, FailureKind, Timeouts};

const MISSES_ALLOWED: u32 = 5;

/// A student's program in one match.
pub(super) struct Program {
    exchange: Exchange,
    timeouts: Timeouts,
    stopwatch: Stopwatch,
    asked: bool,
}

struct Exchange {
    process: Process,
    log: Arc<BotLog>,
    heard: bool,
    /// Rounds since the last good answer in time.
    misses: u32,
    /// Whether an answer is being spread over lines, whose rest is no new mistake.
    is_mid_answer: bool,
}

/// How the wait for one round's answer ended.
enum Heard {
    Answer(Answer),
    Spoilt,
    EndlessLine,
    Closed,
}

impl Program {
    pub(super) fn start(
        command_line: &str,
        log: Arc<BotLog>,
        timeouts: Timeouts,
        stopwatch: Stopwatch,
    ) -> io::Result<Self> {
        let process = Process::in_shell(command_line, log.clone())?;
        let exchange = Exchange { process, log, heard: false, misses: 0, is_mid_answer: false };
        Ok(Self { exchange, timeouts, stopwatch, asked: false })
    }

    pub(super) fn tell(&self, message: &Message) {
        self.exchange.process.write(json_line(message));
    }

    pub(super) async fn wind_down(&mut self) {
        self.exchange.process.wind_down().await;
    }

    pub(super) async fn ask(
        &mut self,
        briefing: Option<Briefing>,
        frame: Frame,
    ) -> Result<Answer, Failure> {
        if let Some(briefing) = &briefing {
            self.tell(&Message::Start(briefing));
        }
        self.tell(&Message::Round(&frame));
        let limit = if self.asked { self.timeouts.round } else { self.timeouts.start };
        self.asked = true;

        let round = frame.round;
        let exchange = &mut self.exchange;
        match self.stopwatch.time(exchange.process.pid, limit, exchange.listen(round)).await {
            Ok(Heard::Answer(answer)) => {
                exchange.misses = 0;
                Ok(answer)
            }
            Ok(Heard::Spoilt) => exchange.miss(round, FailureKind::Unreadable),
            Ok(Heard::EndlessLine) => {
                let message =
                    "was dropped for a line of over 64 KiB. End each answer with a newline.";
                Err(Failure::new(FailureKind::Unreadable, message.into()))
            }
            Ok(Heard::Closed) => Err(exchange.crash(round).await),
            Err(Overrun::Answer(limit)) => {
                exchange.explain_silence(round, limit);
                exchange.miss(round, FailureKind::TooSlow)
            }
            Err(Overrun::Match(limit)) => {
                let message =
                    format!("was dropped in round {round}, having taken {limit:?} in all.");
                Err(Failure::new(FailureKind::TooSlow, message))
            }
        }
    }
}

impl Exchange {
    async fn listen(&mut self, asked: Round) -> Heard {
        while let Some(line) = self.process.output.next().await {
            self.heard = true;
            if line.len() >= MAX_LINE {
                return Heard::EndlessLine;
            }
            match Output::read(&line, asked) {
                Output::Answer { round, answer, advice } if round == asked => {
                    self.is_mid_answer = false;
                    if let Some(advice) = advice {
                        self.log.explain(advice.mistake, &advice.words);
                    }
                    return Heard::Answer(answer);
                }
                // The answer to a round that was missed.
                Output::Answer { round, .. } if round < asked && self.misses > 0 => {}
                Output::Answer { round, .. } => {
                    let words = format!(
                        "answered round {asked} with \"round\":{round}, which was ignored. Answer \
                         once a round, and copy \"round\" from the message that you answer."
                    );
                    self.log.explain(Mistake::WrongRound, &words);
                }
                Output::Spoilt(advice) => {
                    self.is_mid_answer = advice.mistake == Mistake::SplitAnswer;
                    self.log.explain(advice.mistake, &advice.words);
                    return Heard::Spoilt;
                }
                Output::Stray(_) if self.is_mid_answer => {}
                Output::Stray(advice) => self.log.explain(advice.mistake, &advice.words),
                Output::Blank => {}
            }
        }
        Heard::Closed
    }

    fn explain_silence(&self, round: Round, limit: Duration) {
        if self.process.output.has_partial_line() {
            let words = "began an answer but did not end it. End each one with a newline.";
            self.log.explain(Mistake::Silent, words);
        } else if self.heard {
            let words = format!(
                "did not answer round {round} within {limit:?}, so it carried on as it was. Answer \
                 every round, think less, or allow more with --round-timeout."
            );
            self.log.explain(Mistake::Late, &words);
        } else {
            let words = format!(
                "said nothing for {limit:?}. If it does print its answer, the text is stuck in a \
                 buffer: flush after every line. In Python, print(..., flush=True)."
            );
            self.log.explain(Mistake::Silent, &words);
        }
    }

    /// The player carries on, until the program has missed too many rounds running.
    fn miss(&mut self, round: Round, kind: FailureKind) -> Result<Answer, Failure> {
        self.misses += 1;
        if self.misses < MISSES_ALLOWED {
            return Ok(Answer::default());
        }
        let message =
            format!("was dropped in round {round}, having missed {MISSES_ALLOWED} rounds running.");
        Err(Failure::new(kind, message))
    }

    async fn crash(&mut self, round: Round) -> Failure {
        let status = self.process.wind_down().await;
        let how = status.map_or("closed its output".into(), |status| format!("ended ({status})"));
        let cure = match status.and_then(|status| status.code()) {
            Some(126 | 127) => {
                "Give the whole command, such as --bot \"python3 bot.py\"; a .rhai file needs \
                 --pilot."
            }
            // What Windows' stand-in for `python3` gives, which only points to its shop.
            Some(9009) if cfg!(windows) => {
                "Give the whole command, such as --bot \"python bot.py\"; a .rhai file needs \
                 --pilot."
            }
            Some(0) => "Keep reading lines until the input ends.",
            _ => "Its own message, if any, is above.",
        };
        Failure::new(
            FailureKind::Crashed,
            format!("{how} in round {round} and was dropped. {cure}"),
        )
    }
}
