//! The teacher's screens. They know the server only through the control plane.
//!
//! A slip must not cost a lesson. So a command is one key pressed by itself (see `keyboard`), and
//! whatever ends or erases something first asks a question that only an arrow key can answer.

mod address;
mod class;
mod command;
mod confirmation;
mod console;
mod files;
mod heats;
mod keyboard;
mod keys;
mod lesson;
mod options;
mod overview;
mod picker;
mod players;
mod remote;
mod rosters;
mod tables;
mod watch;
mod workshop;

use escape_client::{Closed, Preferences, Tty};

use self::confirmation::Confirmation;
use self::console::Console;
pub use self::remote::{Attached, Remote};

/// Runs the console until the teacher leaves it. `question` is asked first. Ctrl-C,
/// which asks nothing, gives the error [`Closed`].
pub async fn run(
    tty: &mut Tty,
    preferences: &mut Preferences,
    remote: impl Remote,
    question: &str,
) -> anyhow::Result<()> {
    Console::new(tty, preferences, remote).run(question).await
}

/// Asks whether to carry on the class that `summary` describes, or to begin a new one.
pub async fn ask_to_carry_on(
    tty: &mut Tty,
    preferences: &Preferences,
    summary: &str,
) -> Result<bool, Closed> {
    let text = format!(
        "{summary}\n\nA new class ends that one: its seats, totals and lock are dropped. Its \
         results stay in `escape results`."
    );
    let mut confirmation =
        Confirmation::new("Carry on the last class?", text, "Carry on", "Begin a new class");
    loop {
        tty.draw(&preferences.current, |canvas| confirmation.draw(canvas)).await?;
        if let Some(begins_anew) = tty.key().await?.and_then(|key| confirmation.on_key(key)) {
            return Ok(!begins_anew);
        }
    }
}
