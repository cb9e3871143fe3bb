//! Setting up a match of one's own. What there is to set comes from [`OPTIONS`].

use escape_client::ui::{Canvas, Hint, Menu, Rect, key_bar};
use escape_client::{Action, Ink, Key};
use escape_game::GameMode;
use escape_setup::{MatchOption, MatchOptions, OPTIONS};

use crate::Solo;
use crate::menu::RIVALS;

const ABOUT_ROWS: u16 = 3;

/// What the screen opens with.
pub(crate) fn usual_options() -> MatchOptions {
    MatchOptions { mode: Some(GameMode::Rally), bots: Some(RIVALS), ..Default::default() }
}

impl Solo {
    /// Lets the player set up a match against house bots, and plays it until they quit.
    pub async fn custom_match(&mut self) -> anyhow::Result<()> {
        let mut menu = Menu::default();
        loop {
            let paint = |canvas: &mut Canvas| draw(canvas, menu, &self.custom);
            self.tty.draw(&self.preferences.current, paint).await?;
            let Some(key) = self.tty.key().await? else { continue };
            let option = &OPTIONS[menu.cursor];
            match (key, self.preferences.current.action(key)) {
                (Key::Escape, _) | (_, Some(Action::Quit)) => return Ok(()),
                (Key::Enter, _) => match self.custom.load() {
                    Ok(_) => self.race(self.custom.clone()).await?,
                    Err(error) => self.tell("That cannot be played", &error.to_string()).await?,
                },
                (Key::Left, _) | (_, Some(Action::Left)) => turn(option, &mut self.custom, -1)?,
                (Key::Right, _) | (_, Some(Action::Right)) => turn(option, &mut self.custom, 1)?,
                _ => _ = menu.on_key(key, OPTIONS.len(), &self.preferences.current),
            }
        }
    }
}

/// Steps through the option's choices, of which leaving it unset is the first.
fn turn(option: &MatchOption, options: &mut MatchOptions, by: isize) -> anyhow::Result<()> {
    let mut choices = option.choices();
    choices.insert(0, String::new());
    let value = option.value(options).unwrap_or_default();
    let at = choices.iter().position(|choice| *choice == value).unwrap_or(0);
    let next = (at + choices.len()).wrapping_add_signed(by) % choices.len();
    Ok(option.set(options, &choices[next])?)
}

fn draw(canvas: &mut Canvas, menu: Menu, options: &MatchOptions) {
    let body = canvas.body();
    canvas.title("Escape!  Custom match", "");
    let row = |option: &MatchOption| {
        format!(" {:14} < {} >", option.label, option.value(options).as_deref().unwrap_or("usual"))
    };
    let rows: Vec<_> = OPTIONS.iter().map(row).collect();
    let list = Rect::new(1, 2, body.width - 2, body.height - ABOUT_ROWS - 2);
    menu.draw_plain(canvas, list, &rows);

    let option = &OPTIONS[menu.cursor];
    let aim = options.mode.filter(|_| option.name == "mode").map(GameMode::aim);
    let about = Rect::new(2, list.bottom() + 1, body.width - 4, ABOUT_ROWS);
    canvas.paragraph(about, &format!("{}.", aim.unwrap_or(option.help)), Ink::Dim);
    let hints = [("up down", "move"), ("left right", "change"), ("Enter", "play"), ("Esc", "back")];
    canvas.footer(&key_bar(&hints.map(|(keys, label)| Hint::new(keys, label))), Ink::Dim);
}
