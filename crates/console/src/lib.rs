//! The teacher's screens in a terminal. They know the server only through the control plane.
//!
//! Four keys serve in the middle of a race, and all else is in two menus. A slip must not cost a
//! lesson, so whatever ends or loses something first asks a question that only an arrow key can answer.

mod class;
mod confirmation;
mod console;
mod files;
mod hand_ins;
mod keys;
mod lesson_menu;
mod options;
mod overview;
mod page;
mod picker;
mod remote;
mod rosters;
mod student_menu;
mod tables;
mod tournament;
mod watch;

use escape_client::{Closed, Preferences, Tty};
use escape_view::lesson::Question;

use self::confirmation::Confirmation;
use self::console::Console;
pub use self::page::Page;
pub use self::remote::{Attached, Remote};

/// Runs the console until the teacher leaves it. Ctrl-C, which asks nothing, gives the error
/// [`Closed`].
pub async fn run(
    tty: &mut Tty,
    preferences: &mut Preferences,
    remote: impl Remote,
    page: Option<Page>,
) -> anyhow::Result<()> {
    Console::new(tty, preferences, remote, page).run().await
}

/// Whether the teacher gives the drastic answer, to a question on a screen of its own.
pub async fn ask(
    tty: &mut Tty,
    preferences: &Preferences,
    question: Question,
) -> Result<bool, Closed> {
    let mut confirmation = Confirmation::new(question);
    loop {
        tty.draw(&preferences.current, |canvas| confirmation.draw(canvas)).await?;
        if let Some(is_drastic) = tty.key().await?.and_then(|key| confirmation.on_key(key)) {
            return Ok(is_drastic);
        }
    }
}
