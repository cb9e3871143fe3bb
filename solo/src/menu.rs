//! The main menu.

use escape_client::ui::{Canvas, Choice, Menu, Rect, fit};
use escape_client::{Action, Closed, Ink, Tab, settings_screen};

use crate::Solo;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    RaceNow,
    Campaign,
    Host,
    Join,
    Load,
    HighScores,
    Settings,
    Help,
    Quit,
    Expedition,
}

const ITEMS: &[(Pick, &str, &str)] = &[
    (Pick::RaceNow, "Race now", "against five house bots"),
    (Pick::Campaign, "Campaign", "level after level, three lives each"),
    (Pick::Expedition, "Expedition", "an adventure of twenty minutes"),
    (Pick::Host, "Host", "serve a class, with the console"),
    (Pick::Join, "Join", "a game on this network"),
    (Pick::Load, "Load", "a saved game"),
    (Pick::HighScores, "High scores", ""),
    (Pick::Settings, "Settings", "themes, glyphs and keys"),
    (Pick::Help, "Help", ""),
    (Pick::Quit, "Quit", ""),
];

const LOGO: [&str; 5] = [
    "#####  ####  ####  ###  ####  #####  #",
    "#     #     #     #   # #   # #      #",
    "####   ###  #     ##### ####  ####   #",
    "#         # #     #   # #     #       ",
    "##### ####   #### #   # #     #####  #",
];

impl Solo {
    /// Waits for a pick. Settings and help are dealt with here.
    pub async fn main_menu(&mut self) -> Result<Pick, Closed> {
        loop {
            self.tty.draw(&self.preferences.current, |canvas| draw(canvas, self.menu)).await?;
            let Some(key) = self.tty.key().await? else { continue };
            let preset = &self.preferences.current;
            let pick = match (preset.action(key), self.menu.on_key(key, ITEMS.len(), preset)) {
                (_, Some(Choice::Picked(nth))) => ITEMS[nth].0,
                (Some(Action::Help), _) => Pick::Help,
                (Some(Action::Settings), _) => Pick::Settings,
                (Some(Action::Quit), _) => Pick::Quit,
                _ => continue,
            };
            match pick {
                Pick::Settings => {
                    settings_screen(&mut self.tty, &mut self.preferences, Tab::Configure).await?
                }
                Pick::Help => {
                    settings_screen(&mut self.tty, &mut self.preferences, Tab::Help).await?
                }
                other => return Ok(other),
            }
        }
    }
}

fn draw(canvas: &mut Canvas, menu: Menu) {
    let (body, mut y) = (canvas.body(), 1);
    if body.height >= 20 {
        y += (body.height - 19) / 2;
        for line in LOGO {
            let left = (body.width - line.len() as u16) / 2;
            let blocks = (left..).zip(line.chars()).filter(|&(_, cell)| cell == '#');
            blocks.for_each(|(x, _)| canvas.put(x, y, ' ', canvas.highlight(Ink::Goal)));
            y += 1;
        }
        y += 1;
    }
    canvas.centred(y, "Escape! Reach the X before the stars reach you.", Ink::Dim);
    let labels: Vec<_> = ITEMS.iter().map(|&(_, name, about)| fit(name, 13) + about).collect();
    let width = body.width.min(56);
    menu.draw(
        canvas,
        Rect::new((body.width - width) / 2, y + 2, width, body.bottom() - y - 2),
        &labels,
    );
    let [help, quit] = [Action::Help, Action::Quit].map(|action| canvas.preset.key_for(action));
    canvas.footer(
        &format!("number or Enter picks  arrows , . < > move  {help} help  {quit} quit"),
        Ink::Dim,
    );
}
