//! The game alone. Every match is played by the real server, in this process, with no port open.

mod campaign;
mod expedition;
mod menu;
mod race;
mod replay;
mod saves;
mod scores;
mod store;
mod table;

use std::path::Path;
use std::time::Duration;

use escape_client::ui::{self, Canvas, Prompt};
use escape_client::{Closed, Preferences, Tty};
use escape_protocol::Name;

pub use self::menu::Pick;
pub use self::replay::replay;
use self::store::Store;

/// One player at one terminal, with their settings and saves.
pub struct Solo {
    pub tty: Tty,
    pub preferences: Preferences,
    pub name: Name,
    /// The length of a round.
    pub tick: Duration,
    /// Of the latest game, kept up to date so that it is known however the game is left.
    pub total: Option<i64>,
    store: Store,
    menu: ui::Menu,
}

impl Solo {
    /// A save file that cannot be used is reported, and play goes on without it.
    pub async fn new(
        tty: Tty,
        preferences: Preferences,
        name: Name,
        data: &Path,
    ) -> Result<Self, Closed> {
        let (store, tick, menu) =
            (Store::open(data), Duration::from_millis(150), ui::Menu::default());
        let mut solo = Self { tty, preferences, name, tick, total: None, store, menu };
        if let Some(complaint) = solo.preferences.complaint.take() {
            solo.tell("Settings not loaded", &format!("{complaint}\nThe file was left as it is."))
                .await?;
        }
        if let Some(complaint) = solo.store.complaint() {
            solo.tell("No saves or high scores", &complaint).await?;
        }
        Ok(solo)
    }

    pub async fn tell(&mut self, title: &str, text: &str) -> Result<(), Closed> {
        ui::tell(&mut self.tty, &self.preferences.current, title, text).await
    }

    /// Asks for the player's name; Enter or Escape keeps the one in use.
    async fn ask_name(
        &mut self,
        question: &str,
        backdrop: impl FnMut(&mut Canvas),
    ) -> Result<Name, Closed> {
        let (prompt, parse) = (Prompt::new(question, &*self.name), |text: &str| {
            text.parse().map_err(|e| format!("{e}"))
        });
        if let Some(name) =
            ui::ask(&mut self.tty, &self.preferences.current, prompt, backdrop, parse).await?
        {
            self.name = name;
        }
        Ok(self.name.clone())
    }
}
