//! What the teacher is told when something is not stored.

use std::fmt::Display;

use escape_protocol::Text;
use parking_lot::Mutex;

use crate::config::REPORTED;

#[derive(Default)]
pub(super) struct Warning {
    /// It stays, because what was lost stays lost.
    loss: Mutex<Option<Failure>>,
    /// It goes when a write succeeds.
    delay: Mutex<Option<Failure>>,
    /// Of a student's work, which does not wait. It goes when any write succeeds.
    refusal: Mutex<Option<Failure>>,
}

#[derive(Clone, PartialEq)]
struct Failure {
    words: Text,
    cause: Text,
}

impl Warning {
    pub(super) fn lost(&self, what: &str, cause: impl Display) {
        raise(&self.loss, &format!("{what} not stored; play goes on."), cause);
    }

    pub(super) fn delayed(&self, cause: impl Display) {
        raise(&self.delay, "Results are not stored; play goes on, and they wait.", cause);
    }

    pub(super) fn refused(&self, cause: impl Display) {
        raise(&self.refusal, "A student's work was not stored, and they were told so.", cause);
    }

    pub(super) fn wrote(&self) {
        *self.refusal.lock() = None;
    }

    pub(super) fn caught_up(&self) {
        self.wrote();
        if self.delay.lock().take().is_some() {
            tracing::info!("The results that were waiting have been stored.");
        }
    }

    pub(super) fn current(&self) -> Option<Text> {
        self.latest().or_else(|| self.refusal.lock().clone()).map(|failure| failure.words)
    }

    pub(super) fn cause(&self) -> Option<Text> {
        self.latest().map(|failure| failure.cause)
    }

    fn latest(&self) -> Option<Failure> {
        self.delay.lock().clone().or_else(|| self.loss.lock().clone())
    }
}

/// A failure that repeats every second is logged once.
fn raise(shown: &Mutex<Option<Failure>>, what: &str, cause: impl Display) {
    let failure =
        Failure { words: format!("{what} {cause}").into(), cause: cause.to_string().into() };
    if shown.lock().replace(failure.clone()).as_ref() != Some(&failure) {
        tracing::warn!(target: REPORTED, "{}", failure.words);
    }
}
