//! The overview, and its few keys.

use std::convert::Infallible;

use escape_client::Key;
use escape_protocol::Text;
use escape_protocol::control::{Op, USUAL_FREEZE};

use crate::console::Console;
use crate::page::Page;
use crate::remote::Remote;

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn run(&mut self) -> anyhow::Result<()> {
        self.refresh().await?;
        // A page that is on show asks the same.
        if self.class.report.roster.is_none()
            && !self.class.page.as_ref().is_some_and(Page::is_shown)
        {
            self.offer_rosters().await?;
        }
        while !self.is_leaving {
            match self.next_key(|_, _| ()).await?.folded() {
                Key::Char('s') => self.carry_out(Op::Start).await?,
                Key::Char('h') => self.carry_out(Op::Hold { on: !self.class.report.hold }).await?,
                Key::Char('f') => self.freeze().await?,
                Key::Char('w') => self.watch().await?,
                Key::Char('m' | '?') => self.lesson_menu().await?,
                Key::Enter => self.student_menu().await?,
                key @ Key::Char(_) => {
                    self.class.remark(format!("{key} does nothing here. m opens the menu."));
                }
                Key::Pasted(_) => self.class.remark("That was pasted text, so nothing was done."),
                key => self.class.steer(key),
            }
        }
        Ok(())
    }

    async fn freeze(&mut self) -> anyhow::Result<()> {
        if self.class.report.frozen.is_some() {
            return self.carry_out(Op::Resume).await;
        }
        let as_typed = |text: &str| Ok::<_, Infallible>(Text::from(text));
        match self.ask("Freeze every screen with this message", USUAL_FREEZE, as_typed).await? {
            Some(message) => self.carry_out(Op::Freeze { message }).await,
            None => Ok(()),
        }
    }
}
