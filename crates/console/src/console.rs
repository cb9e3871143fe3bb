//! The console's questions and lists. Behind each the class goes on refreshing.

use std::fmt::Display;
use std::time::Duration;

use escape_client::ui::{Canvas, Prompt, Typed};
use escape_client::{Key, Preferences, Tty};
use escape_protocol::control::{Op, Reply};
use escape_view::lesson::{Question, question};
use tokio::time::{Instant, timeout_at};

use crate::class::Class;
use crate::confirmation::Confirmation;
use crate::overview;
use crate::page::Page;
use crate::picker::{Picked, Picker};
use crate::remote::Remote;

const REFRESH: Duration = Duration::from_millis(400);

pub(crate) struct Console<'a, R> {
    pub(crate) tty: &'a mut Tty,
    pub(crate) preferences: &'a mut Preferences,
    pub(crate) remote: R,
    pub(crate) class: Class,
    pub(crate) is_leaving: bool,
    next_refresh: Instant,
}

impl<'a, R: Remote> Console<'a, R> {
    pub(crate) fn new(
        tty: &'a mut Tty,
        preferences: &'a mut Preferences,
        remote: R,
        page: Option<Page>,
    ) -> Self {
        let class = Class { page, ..Class::default() };
        Self { tty, preferences, remote, class, is_leaving: false, next_refresh: Instant::now() }
    }

    /// After a question, if it would lose something.
    pub(crate) async fn carry_out(&mut self, op: Op) -> anyhow::Result<()> {
        if !self.agrees(question(&op, &self.class.report)).await? {
            return Ok(());
        }
        match self.remote.call(op).await? {
            Reply::Ok { message } => self.class.confirm(message),
            Reply::Error { message } => self.class.refuse(message),
            Reply::Status(_) | Reply::Report(_) => {}
        }
        self.refresh().await
    }

    pub(crate) async fn refresh(&mut self) -> anyhow::Result<()> {
        if let Reply::Report(report) = self.remote.call(Op::Report).await? {
            self.class.update(*report);
        }
        self.next_refresh = Instant::now() + REFRESH;
        Ok(())
    }

    /// Draws the overview and what is `over` it, and waits for a key until it is time to draw again.
    pub(crate) async fn key_in_time(
        &mut self,
        mut over: impl FnMut(&Class, &mut Canvas),
    ) -> anyhow::Result<Option<Key>> {
        if self.next_refresh <= Instant::now() {
            self.refresh().await?;
        }
        let paint = |canvas: &mut Canvas| {
            overview::draw(&self.class, canvas);
            over(&self.class, canvas);
        };
        self.tty.draw(&self.preferences.current, paint).await?;
        Ok(timeout_at(self.next_refresh, self.tty.key()).await.unwrap_or(Ok(None))?)
    }

    pub(crate) async fn next_key(
        &mut self,
        mut over: impl FnMut(&Class, &mut Canvas),
    ) -> anyhow::Result<Key> {
        loop {
            if let Some(key) = self.key_in_time(&mut over).await? {
                return Ok(key);
            }
        }
    }

    /// Whether the teacher gives the drastic answer, or there is no question.
    pub(crate) async fn agrees(&mut self, question: Option<Question>) -> anyhow::Result<bool> {
        let Some(mut confirmation) = question.map(Confirmation::new) else { return Ok(true) };
        loop {
            let key = self.next_key(|_, canvas| confirmation.draw(canvas)).await?;
            if let Some(answer) = confirmation.on_key(key) {
                return Ok(answer);
            }
        }
    }

    /// Asks until `read` takes the answer. `None` on Escape.
    pub(crate) async fn ask<T, E: Display>(
        &mut self,
        question: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> anyhow::Result<Option<T>> {
        let mut prompt = Prompt::new(question, default);
        loop {
            let key = self.next_key(|_, canvas| prompt.draw(canvas)).await?;
            match prompt.on_key(key) {
                Some(Typed::Answer(text)) => match read(&text) {
                    Ok(value) => return Ok(Some(value)),
                    Err(why) => prompt.complain(why),
                },
                Some(Typed::Cancelled) => return Ok(None),
                None => {}
            }
        }
    }

    pub(crate) async fn pick<T: Clone>(
        &mut self,
        mut picker: Picker<T>,
    ) -> anyhow::Result<Picked<T>> {
        loop {
            let key = self.next_key(|_, canvas| picker.draw(canvas)).await?;
            if let Some(picked) = picker.on_key(key) {
                return Ok(picked);
            }
        }
    }

    /// From a [`Picker::menu`]. `None` on Escape.
    pub(crate) async fn choose<T: Clone>(&mut self, menu: Picker<T>) -> anyhow::Result<Option<T>> {
        Ok(match self.pick(menu).await? {
            Picked::Item(item) => Some(item),
            Picked::Typed(_) | Picked::Nothing => None,
        })
    }

    /// Shows what `draw` does, scrolled by the arrows, until any other key. It gives how far it
    /// could be scrolled.
    pub(crate) async fn show_list(
        &mut self,
        draw: impl Fn(&Class, &mut Canvas, usize) -> usize,
    ) -> anyhow::Result<()> {
        let mut scroll = 0;
        loop {
            match self.next_key(|class, canvas| scroll = draw(class, canvas, scroll)).await? {
                Key::Up => scroll = scroll.saturating_sub(1),
                Key::Down => scroll += 1,
                _ => return Ok(()),
            }
        }
    }
}
