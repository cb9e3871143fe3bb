//! The game alone. Every match is played by the real server, in this process, with no port open.

mod campaign;
mod chart;
mod custom;
mod expedition;
mod menu;
mod private_room;
mod race;
mod replay;
mod saved;
mod saves;
mod score_attack;
mod scores;
mod store;

use std::path::Path;
use std::time::Duration;

use escape_client::ui::{self, Prompt};
use escape_client::{Closed, Preferences, Tty};
use escape_protocol::{Name, ROUND_LENGTH};
use escape_setup::MatchOptions;

pub use self::menu::{Pick, RIVALS};
pub use self::replay::replay;
use self::store::Store;

/// One player at one terminal, with their settings and saves.
pub struct Solo {
    /// Where every screen is drawn.
    pub tty: Tty,
    /// Looks and controls.
    pub preferences: Preferences,
    /// What races and high scores call the player.
    pub name: Name,
    /// The length of a round.
    pub tick: Duration,
    /// Of the latest game, kept up to date so that it is known however the game is left.
    pub total: Option<i64>,
    store: Store,
    menu: ui::Menu,
    /// The custom match as it was last set up.
    custom: MatchOptions,
}

impl Solo {
    /// A save file that cannot be used is reported, and play goes on without it.
    pub async fn new(
        tty: Tty,
        preferences: Preferences,
        name: Name,
        data: &Path,
    ) -> Result<Self, Closed> {
        let mut solo = Self {
            tty,
            preferences,
            name,
            tick: ROUND_LENGTH,
            total: None,
            store: Store::open(data),
            menu: ui::Menu::default(),
            custom: custom::usual_options(),
        };
        if let Some(complaint) = solo.preferences.complaint.take() {
            solo.tell("Settings not loaded", &format!("{complaint}\nThe file was left as it is."))
                .await?;
        }
        if let Some(complaint) = solo.store.complaint() {
            solo.tell("No saves or high scores", &complaint.to_string()).await?;
        }
        Ok(solo)
    }

    /// Shows a message until Enter.
    pub async fn tell(&mut self, title: &str, text: &str) -> Result<(), Closed> {
        ui::tell(&mut self.tty, &self.preferences.current, title, text).await
    }

    /// Asks for a name, with the player's own as the default. `None` on Escape.
    async fn ask_name(&mut self, question: &str) -> Result<Option<Name>, Closed> {
        let mut prompt = Prompt::new(question, &*self.name);
        prompt.ask(&mut self.tty, &self.preferences.current, |_| (), str::parse).await
    }
}
