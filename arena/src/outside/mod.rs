//! Bots in any language: JSON lines over stdio, with every beginner's mistake explained.

mod answer;
mod process;

use std::sync::Arc;
use std::time::Duration;

use escape_game::{Command, Round};
use serde_json::Value;
use tokio::time::timeout;

use self::answer::Answer;
use self::process::{MAX_LINE, Process};
use crate::Patience;
use crate::brain::Dropped;
use crate::briefing::Message;
use crate::trace::{Positions, json_line};
use crate::voice::{Mistake, Voice, excerpt};

const MISSES_ALLOWED: u32 = 5;
pub(crate) const MOVES: &str = r#""N", "E", "S", "W", "stop", "fire" or "warp""#;

pub(crate) struct OutsideBot {
    process: Process,
    voice: Arc<Voice>,
    patience: Patience,
    asked: bool,
    heard: bool,
    /// Since the last answer in time.
    misses: u32,
}

impl OutsideBot {
    pub(crate) fn spawn(command: &str, voice: Arc<Voice>, patience: Patience) -> Option<Self> {
        let process = Process::spawn(command, voice.clone())
            .map_err(|error| voice.explain(Mistake::Crashed, || format!("did not start: {error}")))
            .ok()?;
        Some(Self { process, voice, patience, asked: false, heard: false, misses: 0 })
    }

    pub(crate) fn tell(&mut self, message: &Message) {
        self.process.write(json_line(message));
    }

    pub(crate) async fn wind_down(&mut self) {
        self.process.wind_down().await;
    }

    pub(crate) async fn ask(&mut self, positions: &Positions) -> Result<Option<Command>, Dropped> {
        self.tell(&Message::Round(positions));
        let limit = if self.asked { self.patience.round } else { self.patience.start };
        let (limit, round) = (limit.unwrap_or(Duration::MAX), positions.round);
        self.asked = true;
        match timeout(limit, self.answer_to(round)).await {
            Ok(Some(answer)) => {
                self.misses = 0;
                answer
            }
            Ok(None) => Err(self.mourn(round).await),
            Err(_) => self.miss(round, limit),
        }
    }

    /// `None` when the bot's output has closed.
    async fn answer_to(&mut self, round: Round) -> Option<Result<Option<Command>, Dropped>> {
        loop {
            let line = self.process.output.next().await?;
            self.heard = true;
            if line.len() >= MAX_LINE {
                self.voice.explain(Mistake::EndlessLine, || {
                    "was dropped for a line of over 64 KiB. End each answer with a newline.".into()
                });
                return Some(Err(Dropped));
            }
            match Answer::parse(&line) {
                Some(answer) if answer.round == round => return Some(Ok(self.read(answer.command))),
                Some(answer) if answer.round < round && self.misses > 0 => {}
                Some(answer) => self.voice.explain(Mistake::WrongRound, || {
                    format!(
                        "answered round {round} with \"round\":{}, which was ignored. Answer once a \
                         round, and copy \"round\" from the message that you answer.",
                        answer.round
                    )
                }),
                None if line.trim_ascii().is_empty() => {}
                None => self.voice.explain(Mistake::StrayOutput, || {
                    format!(
                        "printed `{}`, which is not an answer and was ignored. Standard output is \
                         only for JSON like {{\"round\":{round},\"move\":\"N\"}}. Send other text to \
                         stderr: in Python, print(..., file=sys.stderr).",
                        excerpt(&String::from_utf8_lossy(&line))
                    )
                }),
            }
        }
    }

    fn read(&self, command: Result<Option<Command>, Value>) -> Option<Command> {
        command.unwrap_or_else(|command| {
            self.voice.explain(Mistake::UnknownMove, || {
                let command = excerpt(&command.to_string());
                format!("gave the unknown move {command}. Use {MOVES}, or null to carry on.")
            });
            None
        })
    }

    fn miss(&mut self, round: Round, limit: Duration) -> Result<Option<Command>, Dropped> {
        if self.process.output.has_partial_line() {
            self.voice.explain(Mistake::Silent, || {
                "began an answer but did not end it. End each one with a newline.".into()
            });
        } else if self.heard {
            self.voice.explain(Mistake::Late, || {
                format!(
                    "did not answer round {round} within {limit:?}, so it carried on as it was. \
                     Answer every round, think less, or allow more with --round-timeout."
                )
            });
        } else {
            self.voice.explain(Mistake::Silent, || {
                format!(
                    "said nothing for {limit:?}. If it does print its answer, the text is stuck in \
                     a buffer: flush after every line. In Python, print(..., flush=True)."
                )
            });
        }
        self.misses += 1;
        if self.misses < MISSES_ALLOWED {
            return Ok(None);
        }
        self.voice.explain(Mistake::Dropped, || {
            format!("was dropped in round {round}, having missed {MISSES_ALLOWED} rounds running.")
        });
        Err(Dropped)
    }

    async fn mourn(&mut self, round: Round) -> Dropped {
        let status = self.process.wind_down().await;
        self.voice.explain(Mistake::Crashed, || {
            let how =
                status.map_or("closed its output".into(), |status| format!("ended ({status})"));
            let cure = match status.and_then(|status| status.code()) {
                Some(126 | 127) => "Give the whole command, such as --bot \"python3 bot.py\"; a .rhai file needs --pilot.",
                Some(0) => "Keep reading lines until the input ends.",
                _ => "Its own message, if any, is above.",
            };
            format!("{how} in round {round} and was dropped. {cure}")
        });
        Dropped
    }
}
