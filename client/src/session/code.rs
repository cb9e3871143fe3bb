//! Asking for a class's join code, or for a student's personal one.

use std::convert::Infallible;
use std::io;

use escape_protocol::{DisconnectReason, Text};

use super::{Outcome, Session};
use crate::ui::Prompt;
use crate::{App, Preferences, Tty};

/// Where one server's personal code is kept, for a student who asks for that.
pub(crate) trait CodeMemory: Send {
    fn recall(&self) -> Option<Text>;

    /// `None` forgets it.
    fn keep(&self, code: Option<Text>) -> io::Result<()>;
}

#[derive(Default)]
pub(super) struct PersonalCode {
    /// Whether the class has a roster.
    pub(super) is_needed: bool,
    memory: Option<Box<dyn CodeMemory>>,
    /// Whether to remember the code that was just typed, once it has proved right.
    wish_to_remember: Option<bool>,
}

impl Session {
    pub(crate) fn offer_to_remember(&mut self, memory: impl CodeMemory + 'static) {
        self.personal_code.memory = Some(Box::new(memory));
    }

    pub(super) fn note_kind_of_code(&mut self, refusal: DisconnectReason) {
        if matches!(
            refusal,
            DisconnectReason::PersonalCodeNeeded | DisconnectReason::WrongPersonalCode
        ) {
            self.personal_code.is_needed = true;
            self.join.token = self.given_token();
        } else if matches!(refusal, DisconnectReason::CodeNeeded | DisconnectReason::WrongCode) {
            self.personal_code.is_needed = false;
        }
    }

    pub(super) async fn ask_for_code(
        &mut self,
        refusal: DisconnectReason,
        tty: &mut Tty,
        preferences: &Preferences,
    ) -> anyhow::Result<Outcome> {
        self.note_kind_of_code(refusal);
        if self.personal_code.is_needed {
            // Whoever answers may be another student.
            self.app = App::default();
            self.join.token = None;
        }
        let mut prompt = self.code_prompt(refusal);
        let as_typed = |code: &str| Ok::<_, Infallible>(Text::from(code));
        let Some(code) = prompt.ask(tty, &preferences.current, |_| (), as_typed).await? else {
            return Ok(Outcome::Quits);
        };
        self.join.code = Some(code);
        self.personal_code.wish_to_remember = Some(prompt.is_ticked());
        self.connection = (self.connect)().await?;
        Ok(Outcome::Stays)
    }

    /// A remembered code is only the default, so that another student can type theirs instead.
    fn code_prompt(&self, refusal: DisconnectReason) -> Prompt {
        let PersonalCode { is_needed, memory, wish_to_remember } = &self.personal_code;
        let Some(memory) = memory.as_ref().filter(|_| *is_needed) else {
            return Prompt::new(refusal.to_string(), "");
        };
        let remembered = memory.recall();
        let is_ticked = wish_to_remember.unwrap_or(remembered.is_some());
        Prompt::new(refusal.to_string(), &*remembered.unwrap_or_default())
            .with_tick_box("Remember it on this computer", is_ticked)
    }

    /// Once the code has let the student in, remembers or forgets it as the student wished.
    pub(super) fn settle_code(&mut self) {
        let code = &mut self.personal_code;
        let wish = code.wish_to_remember.take().filter(|_| code.is_needed);
        if let Some((memory, wish)) = code.memory.as_ref().zip(wish)
            && let Err(error) = memory.keep(self.join.code.clone().filter(|_| wish))
        {
            self.app.alert(format!("The remembered code could not be changed: {error}"));
        }
        // A token ends with the lesson. The code would let a window that was left open into the
        // next.
        self.drop_personal_code();
    }

    pub(super) fn drop_personal_code(&mut self) {
        self.join.code.take_if(|_| self.personal_code.is_needed);
    }
}
