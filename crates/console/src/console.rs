//! The console's loop, and the questions that it asks. Behind each the class goes on refreshing.

use std::fmt::Display;
use std::time::Duration;

use escape_client::ui::{Canvas, Hint, Prompt, Typed};
use escape_client::{Ink, Key, Preferences, Tty};
use escape_protocol::control::{Op, Reply};
use tokio::time::Instant;

use crate::class::Class;
use crate::command::LessonAction;
use crate::confirmation::Confirmation;
use crate::keyboard::{Expecting, Heard, Keyboard};
use crate::keys::Commands;
use crate::picker::{Picked, Picker};
use crate::{Remote, overview};

const REFRESH: Duration = Duration::from_millis(400);

pub(crate) struct Console<'a, R> {
    pub(crate) tty: &'a mut Tty,
    pub(crate) preferences: &'a mut Preferences,
    pub(crate) remote: R,
    pub(crate) class: Class,
    keyboard: Keyboard,
    /// Draws the screen that questions open over.
    pub(crate) backdrop: fn(&Class, &mut Canvas),
    next_refresh: Instant,
}

impl<'a, R: Remote> Console<'a, R> {
    pub(crate) fn new(tty: &'a mut Tty, preferences: &'a mut Preferences, remote: R) -> Self {
        Self {
            tty,
            preferences,
            remote,
            class: Class::default(),
            keyboard: Keyboard::default(),
            backdrop: overview::draw,
            next_refresh: Instant::now(),
        }
    }

    pub(crate) async fn run(&mut self, question: &str) -> anyhow::Result<()> {
        self.refresh().await?;
        if self.class.report.roster.is_none() {
            self.offer_rosters().await?;
        }
        loop {
            self.backdrop = overview::draw;
            let key = self.next_key(Expecting::Commands, |_| ()).await?;
            match LessonAction::of(key) {
                Some(LessonAction::Quit) if self.confirm_leaving(question).await? => return Ok(()),
                Some(command) => self.obey(command).await?,
                None if matches!(key, Key::Char(_)) => {
                    self.class.remark(format!("{key} does nothing here. ? lists the keys."));
                }
                None => self.class.steer(key),
            }
        }
    }

    async fn obey(&mut self, command: LessonAction) -> anyhow::Result<()> {
        self.class.answer = None;
        let report = &self.class.report;
        match command {
            LessonAction::Start => self.carry_out(Op::Start).await,
            LessonAction::Hold => self.carry_out(Op::Hold { on: !report.hold }).await,
            LessonAction::Freeze => self.freeze().await,
            LessonAction::Restart => self.restart().await,
            LessonAction::Watch => self.watch().await,
            LessonAction::Tournament => self.tournament().await,
            LessonAction::Standings => self.standings().await,
            LessonAction::Board => self.change_board().await,
            LessonAction::Script => self.change_script().await,
            LessonAction::Try => self.try_board().await,
            LessonAction::Mode => self.change_mode().await,
            LessonAction::Options => self.change_option().await,
            LessonAction::Workshop => self.workshop().await,
            LessonAction::Rename => self.rename().await,
            LessonAction::Move => self.move_player().await,
            LessonAction::Kick => self.kick_or_readmit().await,
            LessonAction::Assist => self.assist().await,
            LessonAction::Unfilter => self.unfilter().await,
            LessonAction::Roster => self.choose_roster().await,
            LessonAction::Absent => self.absentees().await,
            LessonAction::Guest => self.admit_guest().await,
            LessonAction::Bots => self.carry_out(Op::Bots { on: !report.for_bots }).await,
            LessonAction::Address => self.choose_address().await,
            LessonAction::Lock => self.carry_out(Op::Lock { on: !report.locked }).await,
            LessonAction::Code => self.carry_out(Op::Code { on: report.code.is_none() }).await,
            LessonAction::Aliases => self.carry_out(Op::Aliases { on: !report.aliases }).await,
            LessonAction::Reset => self.reset().await,
            LessonAction::Help => self.help(&LessonAction::hints()).await,
            LessonAction::Quit => Ok(()),
        }
    }

    pub(crate) async fn carry_out(&mut self, op: Op) -> anyhow::Result<()> {
        match self.remote.call(op).await? {
            Reply::Ok { message } => self.class.confirm(message),
            Reply::Error { message } => self.class.refuse(message),
            Reply::Status(_) | Reply::Report(_) => {}
        }
        self.refresh().await
    }

    async fn refresh(&mut self) -> anyhow::Result<()> {
        if let Reply::Report(report) = self.remote.call(Op::Report).await? {
            self.class.update(*report);
        }
        self.next_refresh = Instant::now() + REFRESH;
        Ok(())
    }

    /// Keeps the backdrop, and what is drawn `over` it, up to date until a key counts.
    pub(crate) async fn next_key(
        &mut self,
        expecting: Expecting,
        mut over: impl FnMut(&mut Canvas),
    ) -> anyhow::Result<Key> {
        self.next_key_with_class(expecting, |_, canvas| over(canvas)).await
    }

    /// As [`Self::next_key`], where what is drawn depends on the class.
    pub(crate) async fn next_key_with_class(
        &mut self,
        expecting: Expecting,
        mut over: impl FnMut(&Class, &mut Canvas),
    ) -> anyhow::Result<Key> {
        loop {
            if self.next_refresh <= Instant::now() {
                self.refresh().await?;
            }
            let paint = |canvas: &mut Canvas| {
                (self.backdrop)(&self.class, canvas);
                over(&self.class, canvas);
                if let Some(letter) = self.keyboard.pending_letter() {
                    let corner = canvas.area();
                    let style = canvas.highlight(Ink::Accent);
                    canvas.text(corner.width - 3, corner.height - 1, &format!(" {letter} "), style);
                }
            };
            self.tty.draw(&self.preferences.current, paint).await?;
            match self.keyboard.listen(self.tty, expecting, self.next_refresh).await? {
                Heard::Key(key) => return Ok(key),
                Heard::Text => self.class.remark(
                    "That was typed or pasted text, so nothing was done. A command is one key by \
                     itself; ? lists them.",
                ),
                Heard::Nothing => {}
            }
        }
    }

    /// Whether the teacher gives the drastic answer.
    pub(crate) async fn confirm(&mut self, mut confirmation: Confirmation) -> anyhow::Result<bool> {
        loop {
            let key = self.next_key(Expecting::Text, |canvas| confirmation.draw(canvas)).await?;
            if let Some(answer) = confirmation.on_key(key) {
                return Ok(answer);
            }
        }
    }

    pub(crate) async fn carry_out_if_sure(
        &mut self,
        confirmation: Confirmation,
        op: Op,
    ) -> anyhow::Result<()> {
        if self.confirm(confirmation).await? { self.carry_out(op).await } else { Ok(()) }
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
            let key = self.next_key(Expecting::Text, |canvas| prompt.draw(canvas)).await?;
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
            let key = self.next_key(Expecting::Text, |canvas| picker.draw(canvas)).await?;
            if let Some(picked) = picker.on_key(key) {
                return Ok(picked);
            }
        }
    }

    pub(crate) async fn help(&mut self, hints: &[Hint]) -> anyhow::Result<()> {
        let title = "Press one key by itself; words do nothing";
        self.show_list(|_, canvas, scroll| canvas.help(title, hints, scroll)).await
    }

    /// Shows what `draw` does, scrolled by the arrows, until any other key. It gives how far it
    /// could be scrolled.
    pub(crate) async fn show_list(
        &mut self,
        draw: impl Fn(&Class, &mut Canvas, usize) -> usize,
    ) -> anyhow::Result<()> {
        let mut scroll = 0;
        loop {
            let over = |class: &Class, canvas: &mut Canvas| scroll = draw(class, canvas, scroll);
            match self.next_key_with_class(Expecting::Commands, over).await? {
                Key::Up => scroll = scroll.saturating_sub(1),
                Key::Down => scroll += 1,
                _ => return Ok(()),
            }
        }
    }
}
