//! Saving, and the list of saves.

use escape_client::ui::{Canvas, Choice, Menu, Prompt, Rect, fit};
use escape_client::{Action, Closed, Ink, Key};
use escape_protocol::Name;

use crate::Solo;
use crate::saved::{AUTOSAVE, EXPEDITION_AUTOSAVE, Game};
use crate::store::Listed;

const QUICKSAVE: &str = "quicksave";

impl Solo {
    /// Saves at once, or for [`Action::Save`] under a new name. Gives what to tell the player.
    pub(crate) async fn save(
        &mut self,
        game: &Game,
        how: Action,
        backdrop: impl FnMut(&mut Canvas),
    ) -> Result<Option<String>, Closed> {
        let store = &self.store;
        let save = |name: &str| store.save(name, game).map(|()| format!("Saved as {name}."));
        if how != Action::Save {
            return Ok(Some(save(QUICKSAVE).unwrap_or_else(|why| format!("Not saved. {why}"))));
        }
        let free = (1..).map(|number| format!("save {number}")).find(|name| !store.has_save(name));
        let save_new = |text: &str| {
            let name: Name = text.parse()?;
            if store.has_save(&name)
                || [AUTOSAVE, QUICKSAVE, EXPEDITION_AUTOSAVE].contains(&&*name.folded())
            {
                anyhow::bail!("The name {name} is taken; choose another.");
            }
            Ok(save(&name)?)
        };
        let mut prompt = Prompt::new("A name for this save", free.unwrap_or_default());
        prompt.ask(&mut self.tty, &self.preferences.current, backdrop, save_new).await
    }

    /// Lists the saves, and plays the one that is picked.
    pub async fn load(&mut self) -> anyhow::Result<()> {
        let mut menu = Menu::default();
        let mut doomed = None::<String>;
        loop {
            let saves = self.store.saves()?;
            let label = |save: &Listed<String>| {
                format!("{}  {}  {}", fit(&save.name, 14), save.when, save.value)
            };
            let labels: Vec<_> = saves.iter().map(label).collect();
            let paint = |canvas: &mut Canvas| draw(canvas, menu, &labels, doomed.as_deref());
            self.tty.draw(&self.preferences.current, paint).await?;
            let Some(key) = self.tty.key().await? else { continue };
            match (key, doomed.take()) {
                (Key::Delete | Key::Backspace, Some(name)) => self.store.delete(&name)?,
                (_, Some(_)) => {}
                (Key::Delete | Key::Backspace, _) => {
                    doomed = saves.get(menu.cursor).or(saves.last()).map(|save| save.name.clone());
                }
                (Key::Enter, _) if saves.is_empty() => return Ok(()),
                _ => match menu.on_key(key, saves.len(), &self.preferences.current) {
                    Some(Choice::Back) => return Ok(()),
                    Some(Choice::Picked(nth)) => match self.store.load(&saves[nth].name) {
                        Ok(Game::Campaign(run)) => return self.continue_campaign(*run).await,
                        Ok(Game::Expedition(journey)) => {
                            return self.continue_expedition(*journey).await;
                        }
                        Err(why) => self.tell("Not loaded", &why.to_string()).await?,
                    },
                    None => {}
                },
            }
        }
    }
}

fn draw(canvas: &mut Canvas, menu: Menu, labels: &[String], doomed: Option<&str>) {
    let body = canvas.body();
    canvas.title("Escape!  Load a game", "newest first");
    if labels.is_empty() {
        canvas.text(2, 2, "No saves yet. The campaign saves itself after each level.", Ink::Text);
    }
    menu.draw(canvas, Rect::new(1, 2, body.width - 2, body.height - 2), labels);
    match doomed {
        Some(name) => canvas.footer(
            &format!(" Delete {name}? Del again confirms; any other key keeps it. "),
            canvas.highlight(Ink::Killer),
        ),
        None => {
            canvas.footer("number or Enter loads  arrows move  Del deletes  Esc back", Ink::Dim)
        }
    }
}
