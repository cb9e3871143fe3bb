//! One student in the workshop.

use std::sync::Arc;
use std::time::Duration;

use escape_arena::STARTER_PILOT;
use escape_exercises::{Syllabus, pilot_fault, reference};
use escape_pages::messages::{Refusal, ToPage};
use escape_pages::room::{Changes, Tone, Words};
use escape_pages::steer::Steer;
use escape_pages::workshop::{Answer, Draft, EarlierDraft, Keeper, MAX_REQUEST_BYTES, Request};
use escape_protocol::{DisconnectReason, Role, Text, ToServer, WorkKind};
use escape_store::Author;
use tokio::time::{MissedTickBehavior, interval};

use super::answers;
use super::drafts::{Drafts, SavedWork};
use super::jobs::Jobs;
use super::try_out::TryOut;
use crate::class::{Class, Login, Peer};
use crate::doors::web::door::Door;
use crate::doors::web::login::log_in;
use crate::doors::web::socket::{Gone, Socket};
use crate::room::{Host, Ticket};
use crate::workshop::{self, WorkshopError};

const PULSE: Duration = Duration::from_secs(2);
/// How often to look for a freeze, and at the student's place in the queue.
const GLANCE: Duration = Duration::from_millis(200);

struct Session<'a> {
    class: &'a Arc<Class>,
    login: Login,
    author: Author,
    /// `None` unless the server keeps this student's.
    drafts: Option<Drafts<'a>>,
    try_out: Option<TryOut>,
    jobs: Jobs,
    syllabus: Syllabus,
    /// What the page was last told.
    freeze: Option<Text>,
}

pub(crate) async fn serve(door: &Door, peer: Peer, socket: &mut Socket) -> Result<(), Gone> {
    let hello = socket.hello().await?;
    let class = &door.entrance.class;
    // A personal code is sent once, so it is exchanged for a token to wait with.
    if !class.workshop_is_open() && !class.has_roster() {
        return socket.refuse(closed()).await;
    }
    let (login, _) = log_in(door, &hello, Role::Player, peer, socket).await?;
    if !class.workshop_is_open() {
        return socket.refuse(closed()).await;
    }
    let author = match class.enter_workshop(login.student) {
        Ok(author) => author,
        Err(reason) => return socket.refuse(reason).await,
    };
    let _visit = class.workshop_visits.begin(login.student);
    // Without a roster a page keeps its token, so the next student at that browser could have it.
    let drafts = Drafts::new(&class.archive, &author).filter(|_| class.has_roster());
    let (jobs, syllabus) = (Jobs::new(class.clone(), author.clone()), Syllabus::built_in());
    let mut session =
        Session { class, login, author, drafts, try_out: None, jobs, syllabus, freeze: None };
    match session.welcome().await {
        Ok(welcome) => socket.send(welcome).await?,
        // An empty editor would look as if the work were lost.
        Err(error) => {
            return socket.refuse(Refusal { message: error.to_string(), ..closed() }).await;
        }
    }
    session.converse(socket).await
}

fn closed() -> Refusal {
    let message = "The workshop is closed. Your drafts are kept, and it opens here by itself when \
                   the teacher opens it.";
    Refusal { message: message.into(), ask: None, retry: true, is_end: false }
}

fn error_answer(error: &WorkshopError) -> Answer {
    Answer::Said { words: Words(error.to_string(), Tone::Bad) }
}

impl<'a> Session<'a> {
    async fn welcome(&mut self) -> Result<Answer, WorkshopError> {
        let name = self.author.name.to_string();
        let (keeper, SavedWork { drafts, earlier, names, passed }) = match &mut self.drafts {
            Some(drafts) => (Keeper::Server, drafts.saved_work().await?),
            None if self.class.has_roster() => (Keeper::Nobody, SavedWork::default()),
            None => {
                let asked = self.class.asked_name(self.login.student).map(|name| name.to_string());
                let names = asked.into_iter().chain([name.clone()]).collect();
                (Keeper::Browser, SavedWork { names, ..SavedWork::default() })
            }
        };
        let tasks;
        (self.syllabus, tasks) = self.class.workshop.syllabus().await?;
        Ok(Answer::Welcome {
            name,
            starter: STARTER_PILOT,
            tasks,
            reference: reference().into(),
            passed,
            keeper,
            draft_names: names,
            drafts,
            earlier,
            max_request_bytes: MAX_REQUEST_BYTES,
            too_large: WorkshopError::TooLarge.to_string(),
        })
    }

    async fn converse(mut self, socket: &mut Socket) -> Result<(), Gone> {
        let [mut pulse, mut glance] = [PULSE, GLANCE].map(|period| {
            let mut ticks = interval(period);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
            ticks
        });
        loop {
            tokio::select! {
                text = socket.receive() => {
                    let request = serde_json::from_str(&text?).map_err(|_| Gone)?;
                    if let Request::Steer { steer: Steer::Ping { .. } } = request {
                        socket.send(ToPage::Pong).await?;
                    }
                    match self.answer(request).await {
                        Ok(Some(answer)) => socket.send(answer).await?,
                        Ok(None) => {}
                        Err(WorkshopError::NotAdmitted(why)) => return socket.refuse(why).await,
                        Err(error) => socket.send(error_answer(&error)).await?,
                    }
                }
                Some(changes) = next_round(&mut self.try_out), if self.freeze.is_none() => {
                    socket.send(changes).await?;
                }
                done = self.jobs.next() => {
                    socket.send(done.unwrap_or_else(|error| error_answer(&error))).await?;
                }
                _ = glance.tick() => {
                    for answer in [self.freeze_news(), self.jobs.news()].into_iter().flatten() {
                        socket.send(answer).await?;
                    }
                }
                () = self.class.tasks.stop.cancelled() => {
                    return match self.class.closing_reason() {
                        // The student goes on working, and the page comes back by itself.
                        DisconnectReason::Interrupted => Ok(()),
                        reason => socket.refuse(reason).await,
                    };
                }
                _ = pulse.tick() => {
                    if let Err(reason) = self.check_still_welcome() {
                        return socket.refuse(reason).await;
                    }
                    if !self.class.workshop_is_open() {
                        return socket.refuse(closed()).await;
                    }
                    socket.send(ToPage::Pulse).await?;
                    // A disk must not hold up the rounds of a try-out.
                    if let Some(drafts) = self.drafts.as_mut().filter(|_| self.try_out.is_none()) {
                        for answer in drafts.news().await {
                            socket.send(answer).await?;
                        }
                    }
                }
            }
        }
    }

    async fn answer(&mut self, request: Request) -> Result<Option<Answer>, WorkshopError> {
        self.check_still_welcome()?;
        self.author = self.class.current_author(&self.author);
        use Request::{HandIn, Rate, Replay, Run, Solve, Try};
        if matches!(
            request,
            Run { .. } | Solve { .. } | Replay { .. } | Rate { .. } | Try { .. } | HandIn { .. }
        ) && self.class.freeze().is_some()
        {
            return Err(WorkshopError::Frozen);
        }
        let workshop = &self.class.workshop;
        let author = &self.author;
        Ok(Some(match request {
            Request::SaveDraft { serial, draft, is_new_version } => {
                match self.save_draft(draft, is_new_version).await {
                    Err(why @ (WorkshopError::TooLarge | WorkshopError::NoSuchExercise)) => {
                        Answer::DraftRefused { serial, why: why.to_string() }
                    }
                    earlier => Answer::DraftKept { serial, earlier: earlier? },
                }
            }
            Request::OpenDraft { id, is_hand_in } => {
                let drafts = self.drafts.as_ref().ok_or(WorkshopError::DraftsUnread)?;
                Answer::Draft { draft: drafts.open(id, is_hand_in).await? }
            }
            Request::LogOut => {
                self.class.log_out(self.login.token);
                return Err(DisconnectReason::LoggedOut.into());
            }
            Request::Open { text } => {
                let sketch = workshop.quickly(author, move || workshop::open(&text)).await?;
                Answer::Sketch { sketch: answers::drawing(sketch) }
            }
            Request::Check { version, sketch } => {
                workshop.quickly(author, move || Ok(answers::check(version, sketch))).await?
            }
            Request::Rate { text } => return self.jobs.rate(text).map(|()| None),
            Request::Run { source, last } => {
                return self.jobs.estimate(source, last).map(|()| None);
            }
            Request::Replay { level } => return self.jobs.replay(level).map(|()| None),
            Request::Solve { exercise, source } => {
                let exercise =
                    self.syllabus.find(&exercise).ok_or(WorkshopError::NoSuchExercise)?;
                return self.jobs.solve(exercise.clone(), source).map(|()| None);
            }
            Request::HandIn { kind, text, is_sure } => self.hand_in(kind, text, is_sure).await?,
            Request::Try { text } => {
                let level = workshop.quickly(author, move || workshop::level(&text)).await?;
                self.try_out = Some(TryOut::new(&level, &author.name));
                return Ok(None);
            }
            Request::Steer { steer } => {
                if let (Some(try_out), ToServer::Command(press)) = (&mut self.try_out, steer.into())
                {
                    try_out.press(press);
                }
                return Ok(None);
            }
            Request::EndTry => {
                self.try_out = None;
                return Ok(None);
            }
        }))
    }

    async fn save_draft(
        &mut self,
        draft: Draft,
        is_new_version: bool,
    ) -> Result<Option<Vec<EarlierDraft>>, WorkshopError> {
        if let Draft::Exercise { name, .. } = &draft {
            self.syllabus.find(name).ok_or(WorkshopError::NoSuchExercise)?;
        }
        let drafts = self.drafts.as_mut().ok_or(WorkshopError::DraftUnkept)?;
        drafts.save(self.author.class, draft, is_new_version).await
    }

    async fn hand_in(
        &mut self,
        kind: WorkKind,
        text: String,
        is_sure: bool,
    ) -> Result<Answer, WorkshopError> {
        let tone = if is_sure { Tone::Notable } else { Tone::Good };
        match self.class.hand_in(&self.author, kind, text.into(), is_sure).await {
            Err(WorkshopError::Crashes(fault)) => {
                Ok(Answer::Crashes { fault: pilot_fault(&fault) })
            }
            receipt => Ok(Answer::Said { words: Words(receipt?, tone) }),
        }
    }

    fn freeze_news(&mut self) -> Option<Answer> {
        let before = std::mem::replace(&mut self.freeze, self.class.freeze());
        (self.freeze != before)
            .then(|| Answer::Frozen { message: self.freeze.as_deref().map(String::from) })
    }

    fn check_still_welcome(&self) -> Result<(), DisconnectReason> {
        self.class.honour(&Ticket::Login(self.login.token))
    }
}

async fn next_round(try_out: &mut Option<TryOut>) -> Option<Changes> {
    try_out.as_mut()?.next_round().await
}
