//! Plays a bot on an exercise's cases.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use escape_arena::{Contender, FailureKind, Pilot, Probe, Timeouts, Watched};
use escape_game::{Entrant, Fault, Match, Plan, Pos};
use tokio_util::sync::CancellationToken;

use crate::exercise::Exercise;
use crate::referee::{Miss, Referee};

/// In steps and not seconds, so that a pilot gets the same answer on every computer.
const TOTAL_STEPS: u64 = 20_000_000;

/// How a bot did.
pub struct Outcome {
    pub cases: usize,
    /// After an error no more are played, and so none of the rest is passed.
    pub cases_passed: usize,
    needed: usize,
    is_passed: bool,
    /// Why it failed, in one sentence. Empty if it passed.
    pub reason: String,
    /// The mistake that stopped a pilot.
    pub fault: Option<Fault>,
    /// What else looks wrong in a pilot that failed.
    pub warnings: Vec<Fault>,
    /// The smallest case that failed; after a pass, the largest that passed.
    /// `None` if none was played.
    pub shown: Option<Shown>,
}

/// A case, and the moment in it that matters.
pub struct Shown {
    /// From 1.
    pub number: usize,
    pub watched: Watched,
    pub round: u32,
    /// Those that the reason is about.
    pub cells: Vec<Pos>,
}

impl Outcome {
    pub fn is_passed(&self) -> bool {
        self.is_passed
    }

    /// How many cases were passed, as a sentence.
    pub fn tally(&self) -> String {
        let Self { cases, cases_passed: passed, needed, .. } = *self;
        match &self.shown {
            _ if self.is_passed() => format!("Passed, with {passed} of {cases} cases."),
            None if self.fault.is_none() => "Not yet: the pilot was stopped.".into(),
            None => "Not yet: the pilot could not start.".into(),
            Some(shown) if !shown.watched.played.failures.is_empty() => {
                format!("Not yet: an error in case {} of {cases}.", shown.number)
            }
            Some(_) if needed < cases => {
                format!("Not yet: {passed} of {cases} cases passed, and it takes {needed}.")
            }
            Some(_) => format!("Not yet: {passed} of {cases} cases passed."),
        }
    }
}

impl Exercise {
    fn unplayed(&self) -> Outcome {
        Outcome {
            cases: self.cases.count.into(),
            cases_passed: 0,
            needed: self.goal.cases_to_pass(self.cases.count).into(),
            is_passed: false,
            reason: String::new(),
            fault: None,
            warnings: Vec::new(),
            shown: None,
        }
    }

    /// As [`Self::check`], for a pilot that may not compile. Being cancelled is being too slow.
    pub fn check_pilot(&self, source: &[u8], cancel: CancellationToken) -> io::Result<Outcome> {
        let pilot = match Pilot::compile("you".into(), source)? {
            Ok(pilot) => Arc::new(pilot),
            Err(fault) => {
                return Ok(Outcome {
                    reason: sentence_of(&fault),
                    fault: Some(fault),
                    ..self.unplayed()
                });
            }
        };
        let mut outcome = match self.check(
            Contender::Pilot(pilot.clone()),
            Timeouts::default(),
            cancel,
        ) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                let reason = "It took too long to get through the cases. Search once, and keep what \
                     you find in `memory`.";
                Outcome { reason: reason.into(), ..self.unplayed() }
            }
            outcome => outcome?,
        };
        let is_news = |warning: &&Fault| {
            !outcome.is_passed() && outcome.fault.as_ref().is_none_or(|it| it.line != warning.line)
        };
        outcome.warnings = pilot.warnings().iter().filter(is_news).cloned().collect();
        Ok(outcome)
    }

    /// Call it outside any async runtime.
    pub fn check(
        &self,
        contender: Contender,
        timeouts: Timeouts,
        cancel: CancellationToken,
    ) -> io::Result<Outcome> {
        let mut probe = Probe::new(contender)?;
        (probe.lacks, probe.timeouts, probe.cancel) = (self.lacks.clone(), timeouts, cancel);
        probe.total_steps = Some(TOTAL_STEPS);
        let mut outcome = self.unplayed();
        let mut first_miss = None;
        for (number, plan) in (1..).zip(self.plans().map_err(io::Error::other)?) {
            let (watched, miss) = self.play(&mut probe, plan)?;
            if let Some(failure) = watched.played.failures.values().next().cloned() {
                let round = watched.played.game.round().0;
                // A limit on time or memory is met on no line in particular.
                let is_placed = |it: &Fault| {
                    failure.kind == FailureKind::Crashed || (it.line, it.column) != (1, 1)
                };
                let reason = match &failure.fault {
                    Some(fault) if is_placed(fault) => sentence_of(fault),
                    Some(fault) => format!("Round {round}: the pilot went {}.", fault.message),
                    None if failure.kind == FailureKind::TooSlow => {
                        format!("Your bot {failure} Look for a loop that does not end.")
                    }
                    None => format!("Your bot {failure}"),
                };
                return Ok(Outcome {
                    reason,
                    fault: failure.fault.clone().filter(is_placed),
                    shown: Some(Shown { number, watched, round, cells: Vec::new() }),
                    ..outcome
                });
            } else if let Some(Miss { round, sentence, cells }) = miss {
                first_miss.get_or_insert((sentence, Shown { number, watched, round, cells }));
            } else {
                outcome.cases_passed += 1;
                outcome.shown = Some(Shown { number, watched, round: 0, cells: Vec::new() });
            }
        }
        Ok(match first_miss.filter(|_| outcome.cases_passed < outcome.needed) {
            Some((reason, shown)) => Outcome { reason, shown: Some(shown), ..outcome },
            None => Outcome { is_passed: true, ..outcome },
        })
    }

    fn play(&self, probe: &mut Probe, plan: Plan) -> io::Result<(Watched, Option<Miss>)> {
        let mut referee = Referee::new(
            &self.goal,
            self.cases.rival,
            &Match::new(plan.clone(), [Entrant::default()]),
        );
        let watched =
            probe.play(plan, self.cases.rival, |game, command| referee.follow(game, command))?;
        let miss = referee.verdict(&watched.played.game);
        Ok((watched, miss))
    }
}

/// As a student is told it.
pub fn sentence_of(fault: &Fault) -> String {
    format!("Line {}: {}.", fault.line, fault.message)
}
