//! One student's slow requests, which go on while their others are answered.

use std::sync::Arc;

use escape_arena::Pilot;
use escape_exercises::{Exercise, playback};
use escape_game::Plan;
use escape_pages::workshop::{Answer, Standard};
use escape_protocol::MAX_HAND_IN_BYTES;
use escape_store::Author;
use escape_view::ordinal;
use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use super::answers;
use crate::class::Class;
use crate::workshop::{self, Attempt, Urgency, WorkshopError};

type Job<'a> = BoxFuture<'a, Result<Done, WorkshopError>>;

enum Done {
    Answer(Answer),
    /// With the standards that it is to be compared with.
    Rough(Attempt, Vec<Standard>),
    Close(Attempt, Vec<Standard>),
}

pub(super) struct Jobs<'a> {
    class: &'a Class,
    author: Author,
    run: Option<Job<'a>>,
    long: Option<Job<'a>>,
    /// The pilot of the latest estimate, and its worst race on each level.
    races: Option<(Arc<Pilot>, Vec<Plan>)>,
    /// What the page was last told of its wait.
    told: Option<String>,
}

impl<'a> Jobs<'a> {
    pub(super) fn new(class: &'a Class, author: Author) -> Self {
        Self { class, author, run: None, long: None, races: None, told: None }
    }

    fn queued<T, F>(&self, urgency: Urgency, job: F) -> BoxFuture<'a, Result<T, WorkshopError>>
    where
        T: Send + 'static,
        F: FnOnce(CancellationToken) -> Result<T, WorkshopError> + Send + 'static,
    {
        Box::pin(self.class.workshop.in_turn(self.author.seat, urgency, job))
    }

    fn start_run(&mut self, job: Job<'a>) -> Result<(), WorkshopError> {
        if self.run.is_some() {
            return Err(WorkshopError::AlreadyWaiting);
        }
        self.run = Some(job);
        Ok(())
    }

    pub(super) fn solve(
        &mut self,
        exercise: Arc<Exercise>,
        source: String,
    ) -> Result<(), WorkshopError> {
        if source.len() > MAX_HAND_IN_BYTES {
            return Err(WorkshopError::TooLarge);
        }
        let (class, author, name) = (self.class, self.author.clone(), exercise.name.clone());
        let checked = self.queued(Urgency::Run, move |stop| {
            Ok((exercise.check_pilot(source.as_bytes(), stop)?.for_page(), source))
        });
        self.start_run(Box::pin(async move {
            let (checking, source) = checked.await?;
            let noted = class.note_attempt(author, name.clone(), source, checking.is_passed).await;
            Ok(Done::Answer(Answer::Solved {
                exercise: name,
                checking,
                unstored: noted.err().map(|error| error.to_string()),
            }))
        }))
    }

    /// It takes the place of a close estimate that is still to come.
    pub(super) fn estimate(
        &mut self,
        source: String,
        last: Vec<Standard>,
    ) -> Result<(), WorkshopError> {
        self.start_run(self.queued(Urgency::Run, move |stop| {
            Ok(Done::Rough(workshop::rough_estimate(&source, stop)?, last))
        }))?;
        self.long = None;
        Ok(())
    }

    pub(super) fn replay(&mut self, level: usize) -> Result<(), WorkshopError> {
        let race = self
            .races
            .as_ref()
            .and_then(|(pilot, plans)| Some((pilot.clone(), plans.get(level)?.clone())));
        let (pilot, plan) = race.ok_or(WorkshopError::NoSuchRun)?;
        self.start_run(self.queued(Urgency::Run, move |stop| {
            let watched = workshop::watch(pilot, plan, stop)?;
            let has_failed = !watched.played.failures.is_empty();
            let round = if has_failed { watched.played.game.round().0 } else { 0 };
            Ok(Done::Answer(Answer::Replay(playback(&watched, round, &[]))))
        }))
    }

    pub(super) fn rate(&mut self, text: String) -> Result<(), WorkshopError> {
        if self.long.is_some() {
            return Err(WorkshopError::AlreadyWaiting);
        }
        self.long = Some(self.queued(Urgency::Long, move |_| {
            Ok(Done::Answer(answers::rating(workshop::rate(&text)?)))
        }));
        Ok(())
    }

    /// Never resolves while there is no job. Safe to cancel.
    pub(super) async fn next(&mut self) -> Result<Answer, WorkshopError> {
        let done = tokio::select! {
            done = finish(&mut self.run) => done,
            done = finish(&mut self.long) => done,
        };
        self.told = None;
        Ok(match done? {
            Done::Answer(answer) => answer,
            Done::Rough(attempt, last) => self.follow_up(&attempt, last),
            Done::Close(attempt, last) => {
                self.keep_races(&attempt);
                Answer::Attempt(answers::attempt(&attempt, &last))
            }
        })
    }

    /// A pilot that has a fault needs no closer estimate.
    fn follow_up(&mut self, rough: &Attempt, last: Vec<Standard>) -> Answer {
        self.keep_races(rough);
        let (Attempt::Marked { pilot, took, .. }, None) = (rough, rough.fault()) else {
            return Answer::Attempt(answers::attempt(rough, &last));
        };
        let (pilot, took) = (pilot.clone(), *took);
        self.long = Some(self.queued(Urgency::Long, move |stop| {
            Ok(Done::Close(workshop::close_estimate(pilot, took, stop)?, last))
        }));
        Answer::RoughAttempt(answers::rough_attempt(rough))
    }

    fn keep_races(&mut self, attempt: &Attempt) {
        if let Attempt::Marked { pilot, marked, .. } = attempt {
            let plans = marked.races.iter().map(|race| race.played.recording.plan.clone());
            self.races = Some((pilot.clone(), plans.collect()));
        }
    }

    /// How the wait is going, if that has changed.
    pub(super) fn news(&mut self) -> Option<Answer> {
        let urgency = if self.run.is_some() {
            Urgency::Run
        } else {
            self.long.as_ref().map(|_| Urgency::Long)?
        };
        let words = match self.class.workshop.place_of(self.author.seat, urgency) {
            Some(place) => format!("You are {} in the queue…", ordinal(place as u16)),
            None => "Working on it…".into(),
        };
        (self.told.replace(words.clone()).as_ref() != Some(&words))
            .then_some(Answer::Busy { words })
    }
}

async fn finish(slot: &mut Option<Job<'_>>) -> Result<Done, WorkshopError> {
    let Some(job) = slot else { return std::future::pending().await };
    let done = job.await;
    *slot = None;
    done
}
