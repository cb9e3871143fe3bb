//! The main menu.

use escape_client::ui::{Canvas, Choice, Hint, Menu, Rect, fit, key_bar};
use escape_client::{Action, Closed, Ink, Key, Tab, settings_screen};

use crate::Solo;

const WIDTH: u16 = 58;
const NAME_WIDTH: usize = 14;
/// The house bots of "Race now", whose description spells it out, and of a custom match.
pub const RIVALS: u8 = 5;

/// What the main menu leaves to its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The cup, against house bots.
    RaceNow,
    /// See [`Solo::campaign`].
    Campaign,
    /// Serves a class.
    Host,
    /// Joins a server.
    Join,
    /// See [`Solo::load`].
    Load,
    /// See [`Solo::high_scores`].
    HighScores,
    Quit,
    /// See [`Solo::expedition`].
    Expedition,
    /// See [`Solo::custom_match`].
    CustomMatch,
    /// See [`Solo::score_attack`].
    ScoreAttack,
}

#[derive(Clone, Copy)]
enum Item {
    Pick(Pick),
    Sidebar(Tab),
}

/// Each item's key, name and description.
const ITEMS: &[(Item, char, &str, &str)] = &[
    (Item::Pick(Pick::RaceNow), '1', "Race now", "the cup, against five house bots"),
    (Item::Pick(Pick::CustomMatch), 'm', "Custom match", "your mode, board, teams and rivals"),
    (Item::Pick(Pick::ScoreAttack), 'b', "Score attack", "Blaster, wave after wave"),
    (Item::Pick(Pick::Campaign), '2', "Campaign", "level after level, three lives each"),
    (Item::Pick(Pick::Expedition), '3', "Expedition", "an adventure of twenty minutes"),
    (Item::Pick(Pick::Host), '4', "Host a class", "opens the teacher's page"),
    (Item::Pick(Pick::Join), '5', "Join", "a game on this network"),
    (Item::Pick(Pick::Load), '6', "Load", "a saved game"),
    (Item::Pick(Pick::HighScores), '7', "High scores", ""),
    (Item::Sidebar(Tab::Configure), '8', "Settings", "themes, glyphs and keys"),
    (Item::Sidebar(Tab::Help), '9', "Help", ""),
    (Item::Pick(Pick::Quit), '0', "Quit", ""),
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
            match self.tty.key().await?.and_then(|key| self.pick(key)) {
                Some(Item::Pick(pick)) => return Ok(pick),
                Some(Item::Sidebar(tab)) => {
                    settings_screen(&mut self.tty, &mut self.preferences, tab).await?
                }
                None => {}
            }
        }
    }

    fn pick(&mut self, key: Key) -> Option<Item> {
        if let Some(nth) = ITEMS.iter().position(|&(_, own, ..)| Key::Char(own) == key.latin()) {
            self.menu.cursor = nth;
            return Some(ITEMS[nth].0);
        }
        let preset = &self.preferences.current;
        match (preset.action(key), self.menu.on_key(key, ITEMS.len(), preset)) {
            (_, Some(Choice::Picked(nth))) => Some(ITEMS[nth].0),
            (Some(Action::Help), _) => Some(Item::Sidebar(Tab::Help)),
            (Some(Action::Settings), _) => Some(Item::Sidebar(Tab::Configure)),
            (Some(Action::Quit), _) => Some(Item::Pick(Pick::Quit)),
            _ => None,
        }
    }
}

fn draw(canvas: &mut Canvas, menu: Menu) {
    let body = canvas.body();
    let mut y = body.y;
    if let Some(spare) = body.height.checked_sub((LOGO.len() + 3 + ITEMS.len()) as u16) {
        y += spare / 2;
        for line in LOGO {
            let left = (body.width - line.len() as u16) / 2;
            let blocks = (left..).zip(line.chars()).filter(|&(_, cell)| cell == '#');
            for (x, _) in blocks {
                canvas.put(x, y, ' ', canvas.highlight(Ink::Goal));
            }
            y += 1;
        }
        y += 1;
    }
    canvas.centred(y, "Escape! Reach the X before the stars reach you.", Ink::Dim);

    let label = |(nth, &(_, key, name, about)): (usize, &(Item, char, &str, &str))| {
        let marker = if nth == menu.cursor { '>' } else { ' ' };
        format!("{marker} {key}  {}{about}", fit(name, NAME_WIDTH))
    };
    let labels: Vec<_> = ITEMS.iter().enumerate().map(label).collect();
    let width = body.width.min(WIDTH);
    let list = Rect::new((body.width - width) / 2, y + 2, width, body.bottom() - y - 2);
    menu.draw_plain(canvas, list, &labels);
    let hints = [
        Hint::new("its key or Enter", "picks"),
        Hint::new("arrows , . < >", "move"),
        canvas.preset.hint(Action::Help, "help"),
        canvas.preset.hint(Action::Quit, "quit"),
    ];
    canvas.footer(&key_bar(&hints), Ink::Dim);
}
