//! The teacher's screens. They know the server only through the control plane.

mod commands;
mod heats;
mod overview;
mod remote;
mod watch;

use std::time::Duration;

use escape_client::ui::{self, Canvas, Menu, Prompt};
use escape_client::{Key, Preferences, Tty};
use escape_protocol::control::{ClassStatus, Op, Reply};

use self::overview::Entry;
pub use self::remote::{Attached, Remote};

const REFRESH: Duration = Duration::from_millis(400);

struct Console<'a, R> {
    tty: &'a mut Tty,
    preferences: &'a mut Preferences,
    remote: R,
    screen: Screen,
}

/// What the overview shows.
#[derive(Default)]
struct Screen {
    status: ClassStatus,
    entries: Vec<Entry>,
    cursor: Menu,
    /// The answer to the last operation.
    reply: Option<Reply>,
}

/// Runs the console until the teacher leaves it. `farewell` is the question asked first.
pub async fn run(
    tty: &mut Tty,
    preferences: &mut Preferences,
    remote: impl Remote,
    farewell: &str,
) -> anyhow::Result<()> {
    let mut console = Console { tty, preferences, remote, screen: Screen::default() };
    loop {
        match console.next_key(Screen::draw).await? {
            Key::Char('y') if console.confirm('y', farewell).await? => return Ok(()),
            key if console.screen.steer(key) => {}
            Key::Char(letter) => {
                if let Some(op) = console.command(letter).await? {
                    console.carry_out(op).await?;
                }
            }
            _ => {}
        }
    }
}

impl<R: Remote> Console<'_, R> {
    /// Keeps a screen up to date until a key is pressed.
    async fn next_key(&mut self, draw: impl Fn(&Screen, &mut Canvas)) -> anyhow::Result<Key> {
        loop {
            if let Reply::Status(status) = self.remote.call(Op::Status).await? {
                self.screen.update(*status);
            }
            self.tty.draw(&self.preferences.current, |canvas| draw(&self.screen, canvas)).await?;
            if let Ok(key) = tokio::time::timeout(REFRESH, self.tty.key()).await
                && let Some(key) = key?
            {
                return Ok(key.folded());
            }
        }
    }

    async fn carry_out(&mut self, op: Op) -> anyhow::Result<()> {
        self.screen.reply = Some(self.remote.call(op).await?);
        Ok(())
    }

    /// Asks for the same key again.
    async fn confirm(&mut self, letter: char, question: &str) -> anyhow::Result<bool> {
        let keys = format!("{letter} again confirms; any other key does not");
        let draw = |screen: &Screen, canvas: &mut Canvas| {
            screen.draw(canvas);
            canvas.dialog("Sure?", question, &keys);
        };
        Ok(self.next_key(draw).await? == Key::Char(letter))
    }

    async fn ask<T, E: ToString>(
        &mut self,
        question: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> anyhow::Result<Option<T>> {
        let (prompt, read) = (Prompt::new(question, default), |text: &str| {
            read(text).map_err(|why| why.to_string())
        });
        Ok(ui::ask(
            self.tty,
            &self.preferences.current,
            prompt,
            |canvas| self.screen.draw(canvas),
            read,
        )
        .await?)
    }
}
