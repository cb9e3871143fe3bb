//! Keeping the class's copy of the stored records fresh. The teacher may add a student, replace a
//! code or void a race in mid-lesson, from another program, so the store is asked for news whenever
//! a code is typed, and every few seconds. Only the one who asks waits for that, and never a room.

use std::sync::Arc;
use std::time::Duration;

use escape_arena::trace::json_line;
use escape_protocol::control::WorkshopReport;
use escape_store::{
    ClassKey, History, LessonResults, RaceKey, Roster, Rulings, WorkFolder, latest_change,
};
use rusqlite::Connection;
use serde_json::json;
use tokio::time::{Instant, timeout};

use super::shared::Class;
use super::state::State;
use super::term::Term;

/// After this the copy in memory will do.
const READ_TIMEOUT: Duration = Duration::from_secs(1);

/// How long a code that was replaced can go on being used.
const READ_EVERY: Duration = Duration::from_secs(2);

/// In place of a change, for a store that could not be read.
const NEVER: i64 = -1;

/// What the class has of the store already.
#[derive(Clone)]
struct Question {
    class: ClassKey,
    roster: Option<String>,
    read_at: Option<i64>,
    /// Whether the class has stored something that the league must take in.
    wants_today: bool,
}

enum News {
    None,
    /// This class, as the league sees it.
    Today(Option<LessonResults>),
    All(Box<Records>),
}

struct Records {
    read_at: i64,
    rosters: Vec<Roster>,
    term: Option<(Roster, History)>,
    rulings: Rulings,
    work: WorkshopReport,
}

impl Question {
    fn ask(&self, db: &Connection, folder: Option<WorkFolder>) -> rusqlite::Result<News> {
        let read_at = latest_change(db)?;
        if self.read_at == Some(read_at) && self.wants_today {
            return LessonResults::read(db, self.class).map(News::Today);
        } else if self.read_at == Some(read_at) {
            return Ok(News::None);
        }
        let rosters = Roster::read_all(db)?;
        let own = rosters.iter().find(|roster| Some(&roster.name) == self.roster.as_ref());
        Ok(News::All(Box::new(Records {
            read_at,
            term: own
                .map(|it| History::read(db, it).map(|history| (it.clone(), history)))
                .transpose()?,
            rosters,
            rulings: Rulings::read(db, self.class)?,
            work: folder.map(|it| it.report(db, self.class)).transpose()?.unwrap_or_default(),
        })))
    }
}

impl Class {
    /// Never ends.
    pub(crate) async fn follow_records(self: Arc<Self>) {
        let mut news = self.league_news.subscribe();
        let mut is_behind = false;
        loop {
            is_behind |= timeout(READ_EVERY, news.changed()).await.is_ok();
            let wants_today = is_behind && self.archive.committed().await;
            // Reading makes the database, which a server that nobody has used should not do.
            let is_used =
                self.read(|state| state.read_at.is_some() || !state.register.races.is_empty());
            if (is_used || self.has_roster()) && self.read_records(wants_today).await {
                is_behind &= !wants_today;
            }
        }
    }

    /// Unless this class has tried already.
    pub(super) async fn read_records_once(&self) {
        if self.read(|state| state.read_at.is_none()) {
            let _ = timeout(READ_TIMEOUT, self.read_records(false)).await;
            self.change(|state| _ = state.read_at.get_or_insert(NEVER));
        }
    }

    /// It waits for a slow disk only if it needs a roster, and has no copy to go by.
    pub(crate) async fn read_records_again(&self) {
        if self.has_roster() && self.read(|state| state.term.is_none()) {
            self.read_records(false).await;
        } else {
            let _ = timeout(READ_TIMEOUT, self.read_records(false)).await;
        }
    }

    /// Gives whether the store answered.
    async fn read_records(&self, wants_today: bool) -> bool {
        let asked = Instant::now();
        let mut last_read = self.last_read.lock().await;
        let question = self.read(|state| Question {
            class: state.key(),
            roster: state.settings().roster.clone(),
            read_at: state.read_at,
            wants_today,
        });
        if question.read_at.is_none() && question.roster.is_some() {
            // The league needs the last class's races, which may still be on their way to the disk.
            self.stored().await;
        } else if question.read_at.is_some()
            && !wants_today
            && last_read.is_some_and(|began| began > asked)
        {
            // One read serves a whole crowd that was waiting for it.
            return true;
        }
        let began = Instant::now();
        let (asked, folder) = (question.clone(), self.workshop.folder.clone());
        let Ok(Some(news)) = self.archive.look(move |db| asked.ask(db, folder)).await else {
            return false;
        };
        *last_read = Some(began);

        let Some(voided) = self.change(|state| state.take_in(&question, news)) else { return true };
        for race in voided {
            self.events.push(json_line(&json!({ "event": "void", "race": race })));
        }
        self.end_revoked_sessions();
        // Without waiting, since the caller may be timed out at any moment.
        for room in self.directory.lock().handles() {
            let _ = room.deliver((), |live, (), now| live.refresh(now));
        }
        true
    }
}

impl State {
    /// `None` if there is nothing new to show. Otherwise, the races that have become void.
    fn take_in(&mut self, question: &Question, news: News) -> Option<Vec<RaceKey>> {
        if self.key() != question.class || self.settings().roster != question.roster {
            return None;
        }
        match news {
            News::None => return None,
            News::Today(today) => self.term.as_mut()?.update(today),
            News::All(records) => {
                let Records { read_at, rosters, term, rulings, work } = *records;
                let shows_nothing =
                    term.is_none() && self.term.is_none() && rulings == self.rulings;
                let earlier = self.term.take();
                self.term = term
                    .map(|(roster, history)| Term::new(roster, history, question.class, earlier));
                (self.read_at, self.rosters, self.rulings, self.work) =
                    (Some(read_at), rosters, rulings, work);
                if shows_nothing {
                    return None;
                }
            }
        }
        Some(self.review_races())
    }
}
