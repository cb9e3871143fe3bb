//! Waiting for a server to come back.

use escape_protocol::redial;

use super::{Outcome, Session};
use crate::ui::Canvas;
use crate::{Preferences, Request, Tty};

/// What the player is told meanwhile.
pub(super) struct Notice {
    title: &'static str,
    text: &'static str,
}

pub(super) const LOST: Notice = Notice {
    title: "Connection lost",
    text: "Reconnecting... The server holds your seat and totals for five minutes.",
};
pub(super) const STOPPED: Notice = Notice {
    title: "The server was shut down",
    text: "Reconnecting... Leave this window open: if the class carries on within the hour, you \
           get your seat and totals back.",
};

impl Session {
    pub(super) async fn reconnect(
        &mut self,
        notice: Notice,
        tty: &mut Tty,
        preferences: &mut Preferences,
    ) -> anyhow::Result<Outcome> {
        let mut redial = std::pin::pin!(redial(&self.connect));
        loop {
            let paint = |canvas: &mut Canvas| {
                // The next lesson's student may be the one to find this.
                if !self.personal_code.is_needed {
                    self.app.draw(canvas, preferences);
                }
                canvas.dialog(notice.title, notice.text, "Ctrl-C quits");
            };
            tty.draw(&preferences.current, paint).await?;
            let key = tokio::select! {
                connection = &mut redial => {
                    let connection = connection?;
                    self.join.token.take_if(|_| !connection.has_same_server_as(&self.connection));
                    self.connection = connection;
                    return Ok(Outcome::Stays);
                }
                key = tty.key() => key?,
            };
            if key.and_then(|key| self.app.on_key(key, preferences)) == Some(Request::Quit) {
                return Ok(Outcome::Quits);
            }
        }
    }
}
