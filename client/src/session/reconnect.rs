//! Waiting for a server to come back.

use std::time::Duration;

use escape_protocol::{Connection, DialError};
use tokio::time::{Instant, sleep};

use super::{Connector, Outcome, Session};
use crate::ui::Canvas;
use crate::{Preferences, Request, Tty};

const RETRY_EVERY: Duration = Duration::from_secs(1);
/// As long as a stopped server's class can be carried on.
const RETRY_FOR: Duration = Duration::from_secs(60 * 60);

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
                self.app.draw(canvas, preferences);
                canvas.dialog(notice.title, notice.text, "Ctrl-C quits");
            };
            tty.draw(&preferences.current, paint).await?;
            let key = tokio::select! {
                connection = &mut redial => {
                    self.connection = connection?;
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

async fn redial(connect: &Connector) -> Result<Connection, DialError> {
    let began = Instant::now();
    loop {
        sleep(RETRY_EVERY).await;
        let attempt = connect().await;
        if matches!(attempt, Ok(_) | Err(DialError::Version { .. })) || began.elapsed() > RETRY_FOR
        {
            return attempt;
        }
    }
}
