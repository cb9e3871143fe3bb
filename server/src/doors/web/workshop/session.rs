//! One student in the workshop.

use std::sync::Arc;
use std::time::Duration;

use escape_arena::{Played, STARTER_PILOT};
use escape_pages::messages::{Refusal, ToPage};
use escape_pages::replay::frames;
use escape_pages::room::{Changes, Tone, Words};
use escape_pages::steer::Steer;
use escape_pages::workshop::{Answer, Keeper, Request, Standard};
use escape_protocol::{DisconnectReason, Role, SeatId, ToServer, WorkKind};
use escape_store::Author;
use futures_util::future::BoxFuture;
use tokio::time::{MissedTickBehavior, interval};
use tokio_util::sync::CancellationToken;

use super::answers;
use super::drafts::{Drafts, Shelf};
use super::try_out::TryOut;
use crate::class::{Class, Login, Peer};
use crate::doors::web::door::Door;
use crate::doors::web::login::log_in;
use crate::doors::web::socket::{Gone, Socket};
use crate::room::{Host, Ticket};
use crate::workshop::{self, Attempt, WorkshopError};

const PULSE: Duration = Duration::from_secs(2);

/// The answer to a slow request, and the races that it played.
type SlowAnswer = Result<(Answer, Option<Vec<Played>>), WorkshopError>;

struct Session<'a> {
    class: &'a Arc<Class>,
    login: Login,
    author: Author,
    /// `None` unless the server keeps this student's.
    drafts: Option<Drafts<'a>>,
    try_out: Option<TryOut>,
    /// A run or a rating, which goes on while other requests are answered.
    slow_job: Option<BoxFuture<'a, SlowAnswer>>,
    /// The worst of each level in the latest run.
    races: Arc<Vec<Played>>,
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
    let races = Arc::default();
    let mut session =
        Session { class, login, author, drafts, try_out: None, slow_job: None, races };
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

fn apology(error: &WorkshopError) -> Answer {
    Answer::Said { words: Words(error.to_string(), Tone::Bad) }
}

impl<'a> Session<'a> {
    async fn welcome(&mut self) -> Result<Answer, WorkshopError> {
        let name = self.author.name.to_string();
        let (keeper, Shelf { drafts, earlier, names }) = match &mut self.drafts {
            Some(drafts) => (Keeper::Server, drafts.shelf().await?),
            None if self.class.has_roster() => (Keeper::Nobody, Shelf::default()),
            None => {
                let asked = self.class.asked_name(self.login.student).map(|name| name.to_string());
                let names = asked.into_iter().chain([name.clone()]).collect();
                (Keeper::Browser, Shelf { names, ..Shelf::default() })
            }
        };
        Ok(Answer::Welcome {
            name,
            starter: STARTER_PILOT,
            keeper,
            draft_names: names,
            drafts,
            earlier,
        })
    }

    async fn converse(mut self, socket: &mut Socket) -> Result<(), Gone> {
        let mut pulse = interval(PULSE);
        pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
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
                        Err(error) => socket.send(apology(&error)).await?,
                    }
                }
                Some(changes) = next_round(&mut self.try_out) => socket.send(changes).await?,
                Some(done) = async { Some(self.slow_job.as_mut()?.await) } => {
                    socket.send(self.finish_slow_job(done)).await?;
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
        let workshop = &self.class.workshop;
        let author = &self.author;
        Ok(Some(match request {
            Request::SaveDraft { serial, draft, is_new_version } => {
                let drafts = self.drafts.as_mut().ok_or(WorkshopError::DraftUnkept)?;
                Answer::DraftKept { serial, earlier: drafts.save(draft, is_new_version).await? }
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
            Request::Rate { text } => {
                let rate = move |_| Ok((answers::rating(workshop::rate(&text)?), None));
                self.start_slow_job(rate).await?
            }
            Request::Run { source, last } => self.run(source, last).await?,
            Request::Replay { level } => {
                let races = self.races.clone();
                workshop.quickly(author, move || replay(&races, level)).await?
            }
            Request::HandIn { kind, text } => self.hand_in(kind, text).await?,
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

    async fn run(&mut self, source: String, last: Vec<Standard>) -> Result<Answer, WorkshopError> {
        self.start_slow_job(move |stop| {
            let attempt = workshop::attempt(&source, stop)?;
            let answer = answers::attempt(&attempt, &last);
            let races =
                if let Attempt::Marked(marked) = attempt { marked.races } else { Vec::new() };
            Ok((answer, Some(races.into_iter().map(|race| race.played).collect())))
        })
        .await
    }

    async fn start_slow_job(
        &mut self,
        job: impl FnOnce(CancellationToken) -> SlowAnswer + Send + 'static,
    ) -> Result<Answer, WorkshopError> {
        if self.slow_job.is_some() {
            return Err(WorkshopError::AlreadyWaiting);
        }
        let workshop = &self.class.workshop;
        let words = match workshop.backlog() {
            0 => "Working on it…".into(),
            ahead => format!("Waiting for your turn, behind {ahead}…"),
        };
        let author = self.author.clone();
        self.slow_job = Some(Box::pin(async move { workshop.in_turn(&author, job).await }));
        Ok(Answer::Busy { words })
    }

    fn finish_slow_job(&mut self, done: SlowAnswer) -> Answer {
        self.slow_job = None;
        let (answer, races) = done.unwrap_or_else(|error| (apology(&error), None));
        if let Some(races) = races {
            self.races = races.into();
        }
        answer
    }

    async fn hand_in(&mut self, kind: WorkKind, text: String) -> Result<Answer, WorkshopError> {
        let receipt = self.class.hand_in(&self.author, kind, text.into()).await?;
        Ok(Answer::Said { words: Words(receipt, Tone::Good) })
    }

    fn check_still_welcome(&self) -> Result<(), DisconnectReason> {
        self.class.honour(&Ticket::Login(self.login.token))
    }
}

async fn next_round(try_out: &mut Option<TryOut>) -> Option<Changes> {
    try_out.as_mut()?.next_round().await
}

fn replay(races: &[Played], level: usize) -> Result<Answer, WorkshopError> {
    let race = races.get(level).ok_or(WorkshopError::NoSuchRun)?;
    Ok(Answer::Replay { frames: frames(race.scenes(""), Some(SeatId(0))) })
}
