//! One student's slow requests, which go on while their others are answered.

use std::sync::Arc;

use escape_arena::Pilot;
use escape_exercises::{Exercise, playback};
use escape_game::Plan;
use escape_pages::exercises::Checking;
use escape_pages::workshop::{Answer, Standard};
use escape_protocol::MAX_HAND_IN_BYTES;
use escape_store::Author;
use escape_view::ordinal;
use futures_util::future::select_all;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::answers;
use crate::class::Class;
use crate::workshop::{self, Estimate, JobKind, WorkshopError};

enum Done {
    Answer(Answer),
    /// With the standards that it is to be compared with.
    Rough(Estimate, Vec<Standard>),
    Close(Estimate, Vec<Standard>),
}

pub(super) struct Jobs {
    class: Arc<Class>,
    author: Author,
    /// Each is a task, so that a slow socket keeps no worker idle. The newest is last.
    open: Vec<(JobKind, AbortOnDropHandle<Result<Done, WorkshopError>>)>,
    /// The pilot of the latest estimate, and its worst race on each level.
    races: Option<(Arc<Pilot>, Vec<Plan>)>,
    /// What the page was last told of its wait.
    told: Option<String>,
}

impl Jobs {
    pub(super) fn new(class: Arc<Class>, author: Author) -> Self {
        Self { class, author, open: Vec::new(), races: None, told: None }
    }

    fn spawn(
        &mut self,
        kind: JobKind,
        job: impl Future<Output = Result<Done, WorkshopError>> + Send + 'static,
    ) -> Result<(), WorkshopError> {
        if self.open.iter().any(|&(open, _)| open == kind) {
            return Err(WorkshopError::AlreadyWaiting);
        }
        self.open.push((kind, AbortOnDropHandle::new(tokio::spawn(job))));
        Ok(())
    }

    fn queue(
        &mut self,
        kind: JobKind,
        job: impl Fn(CancellationToken) -> Result<Done, WorkshopError> + Clone + Send + 'static,
    ) -> Result<(), WorkshopError> {
        let (class, id) = (self.class.clone(), (self.author.seat, kind));
        self.spawn(kind, async move { class.workshop.in_turn(id, job).await })
    }

    pub(super) fn solve(
        &mut self,
        exercise: Arc<Exercise>,
        source: String,
    ) -> Result<(), WorkshopError> {
        if source.len() > MAX_HAND_IN_BYTES {
            return Err(WorkshopError::TooLarge);
        }
        let (class, author) = (self.class.clone(), self.author.clone());
        let solving = async move {
            let (name, bytes) = (exercise.name.clone(), source.clone().into_bytes());
            let check = move |stop| Ok(exercise.check_pilot(&bytes, stop)?.for_page().into());
            let checking: Box<Checking> =
                class.workshop.in_turn((author.seat, JobKind::Run), check).await?;
            let noted = class.note_attempt(author, name.clone(), source, checking.is_passed).await;
            Ok(Done::Answer(Answer::Solved {
                exercise: name,
                checking,
                unstored: noted.err().map(|error| error.to_string()),
            }))
        };
        // In a task of its own, so that a pass is stored even if the page has gone.
        self.spawn(JobKind::Run, async {
            tokio::spawn(solving).await.map_err(std::io::Error::other)?
        })
    }

    /// It takes the place of a close estimate that is still to come.
    pub(super) fn estimate(
        &mut self,
        source: String,
        last: Vec<Standard>,
    ) -> Result<(), WorkshopError> {
        self.queue(JobKind::Run, move |stop| {
            Ok(Done::Rough(workshop::rough_estimate(&source, stop)?, last.clone()))
        })?;
        self.open.retain(|&(kind, _)| kind != JobKind::Estimate);
        Ok(())
    }

    pub(super) fn replay(&mut self, level: usize) -> Result<(), WorkshopError> {
        let race = self
            .races
            .as_ref()
            .and_then(|(pilot, plans)| Some((pilot.clone(), plans.get(level)?.clone())));
        let (pilot, plan) = race.ok_or(WorkshopError::NoSuchRun)?;
        self.queue(JobKind::Run, move |stop| {
            let watched = workshop::watch(pilot.clone(), plan.clone(), stop)?;
            let has_failed = !watched.played.failures.is_empty();
            let round = if has_failed { watched.played.game.round().0 } else { 0 };
            Ok(Done::Answer(Answer::Replay(playback(&watched, round, &[]))))
        })
    }

    pub(super) fn rate(&mut self, text: String) -> Result<(), WorkshopError> {
        self.queue(JobKind::Rating, move |_| {
            Ok(Done::Answer(answers::rating(workshop::rate(&text)?)))
        })
    }

    /// Never resolves while there is no job. Safe to cancel.
    pub(super) async fn next(&mut self) -> Result<Answer, WorkshopError> {
        if self.open.is_empty() {
            std::future::pending::<()>().await;
        }
        let (done, nth, _) = select_all(self.open.iter_mut().map(|(_, job)| job)).await;
        drop(self.open.remove(nth));
        self.told = None;
        match done.map_err(std::io::Error::other)?? {
            Done::Answer(answer) => Ok(answer),
            Done::Rough(estimate, last) => self.follow_up(&estimate, last),
            Done::Close(estimate, last) => {
                self.keep_races(&estimate);
                Ok(Answer::Estimate(answers::estimate(&estimate, &last)))
            }
        }
    }

    /// A pilot that has a fault needs no closer estimate.
    fn follow_up(
        &mut self,
        rough: &Estimate,
        last: Vec<Standard>,
    ) -> Result<Answer, WorkshopError> {
        self.keep_races(rough);
        let (Estimate::Marked { pilot, per_race, .. }, None) = (rough, rough.fault()) else {
            return Ok(Answer::Estimate(answers::estimate(rough, &last)));
        };
        let (pilot, per_race) = (pilot.clone(), *per_race);
        self.queue(JobKind::Estimate, move |stop| {
            Ok(Done::Close(workshop::close_estimate(pilot.clone(), per_race, stop)?, last.clone()))
        })?;
        Ok(Answer::RoughEstimate(answers::rough_estimate(rough)))
    }

    fn keep_races(&mut self, estimate: &Estimate) {
        if let Estimate::Marked { pilot, marked, .. } = estimate {
            let plans = marked.races.iter().map(|race| race.played.recording.plan.clone());
            self.races = Some((pilot.clone(), plans.collect()));
        }
    }

    /// How the wait is going, if that has changed.
    pub(super) fn news(&mut self) -> Option<Answer> {
        let &(kind, _) = self.open.last()?;
        let words = match self.class.workshop.place_of((self.author.seat, kind)) {
            Some(place) => format!("You are {} in the queue…", ordinal(place as u16)),
            None => "Working on it…".into(),
        };
        (self.told.replace(words.clone()).as_ref() != Some(&words))
            .then_some(Answer::Busy { words })
    }
}
