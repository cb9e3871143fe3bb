//! The expedition's screens. Its rules are `escape_game::expedition`.

mod camp;
mod chart;
mod fight;

use escape_client::ui::{self, Canvas, Choice, Menu, Prompt};
use escape_client::{Action, Key, Tab, settings_screen};
use escape_game::Order;
use escape_game::expedition::{Attributes, Expedition, Situation};
use escape_protocol::Name;
use serde::{Deserialize, Serialize};

use self::camp::Page;
use crate::Solo;
use crate::saves::Game;

pub(crate) const AUTOSAVE: &str = "expedition";

/// An expedition as it is saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Journey {
    run: Expedition,
    /// The orders of the fight under way.
    played: Vec<Vec<Order>>,
    turn_based: bool,
}

impl Journey {
    pub(crate) fn summary(&self) -> String {
        format!(
            "{}, level {}, act {}",
            self.run.hero().name,
            self.run.hero().level,
            self.run.act() + 1
        )
    }

    fn saved(&self) -> Game {
        Game::Expedition(Box::new(self.clone()))
    }
}

/// What is showing between fights.
#[derive(Default)]
struct Camp {
    page: Page,
    menu: Menu,
    remark: String,
    quitting: bool,
}

impl Solo {
    /// Names a character and sets out.
    pub async fn expedition(&mut self, seed: u64, turn_based: bool) -> anyhow::Result<()> {
        let prompt =
            Prompt::new("Three bosses hold the way out. Name the one who goes", &*self.name);
        let parse = |text: &str| text.parse::<Name>().map_err(|why| why.to_string());
        let Some(name) =
            ui::ask(&mut self.tty, &self.preferences.current, prompt, |_| (), parse).await?
        else {
            return Ok(());
        };
        self.continue_expedition(Journey {
            run: Expedition::new(name.to_string(), seed),
            played: Vec::new(),
            turn_based,
        })
        .await
    }

    pub(crate) async fn continue_expedition(&mut self, mut journey: Journey) -> anyhow::Result<()> {
        let mut camp = Camp::default();
        loop {
            let (stops, deaths) = (journey.run.path().len(), journey.run.deaths());
            let stays = match journey.run.situation() {
                Situation::Won => {
                    let hero = journey.run.hero();
                    let text = format!(
                        "{} walks out past the fallen Monolith, into the morning.\n\nLevel {}, {} coins, {deaths} falls.",
                        hero.name, hero.level, hero.coins
                    );
                    return Ok(self.tell("The expedition is won!", &text).await?);
                }
                Situation::Fighting { .. } => self.fight(&mut journey).await?,
                _ => self.one_key(&mut journey, &mut camp).await?,
            };
            let moved_on = (stops, deaths) != (journey.run.path().len(), journey.run.deaths());
            // One that has got nowhere must not replace the save of one that has.
            if (moved_on || !stays) && !journey.run.path().is_empty() {
                match self.store.save(AUTOSAVE, &journey.saved()) {
                    Err(why) if !stays => self.tell("Not saved", &why).await?,
                    saved => {
                        camp = Camp { remark: saved.err().unwrap_or_default(), ..Camp::default() }
                    }
                }
            }
            if !stays {
                return Ok(());
            }
        }
    }

    /// `false` if the player quits.
    async fn one_key(&mut self, journey: &mut Journey, camp: &mut Camp) -> anyhow::Result<bool> {
        self.tty
            .draw(&self.preferences.current, |canvas| camp::draw(canvas, journey, camp))
            .await?;
        let Some(key) = self.tty.key().await?.map(Key::folded) else { return Ok(true) };
        let quitting = std::mem::take(&mut camp.quitting);
        camp.remark.clear();
        let turn_to = |camp: &mut Camp, page| {
            *camp =
                Camp { page: if camp.page == page { Page::Road } else { page }, ..Camp::default() }
        };
        match (key, self.preferences.current.action(key)) {
            (_, Some(Action::Quit)) if quitting => return Ok(false),
            (_, Some(Action::Quit)) => camp.quitting = true,
            (Key::Char('c'), _) => turn_to(camp, Page::Status),
            (Key::Char('i'), _) => turn_to(camp, Page::Inventory),
            (Key::Char('l'), _) => turn_to(camp, Page::Log),
            (Key::Char('t'), _) => journey.turn_based = !journey.turn_based,
            (Key::Char('g'), _) if journey.run.can_train() => journey.run.train(),
            (Key::Char('g'), _) => {
                camp.remark = "Only a cleared encounter can be played again, from the map.".into()
            }
            (_, Some(Action::Help)) => {
                settings_screen(&mut self.tty, &mut self.preferences, Tab::Help).await?
            }
            (_, Some(Action::Settings)) => {
                settings_screen(&mut self.tty, &mut self.preferences, Tab::Configure).await?
            }
            (_, Some(how @ (Action::QuickSave | Action::Save))) => {
                let backdrop = |canvas: &mut Canvas| camp::draw(canvas, journey, camp);
                camp.remark = self.save(&journey.saved(), how, backdrop).await?.unwrap_or_default();
            }
            _ => {
                let count = camp::choices(&journey.run, camp.page).len();
                if let Some(choice) = camp.menu.on_key(key, count, &self.preferences.current) {
                    choose(&mut journey.run, camp, choice);
                }
            }
        }
        Ok(true)
    }
}

fn choose(run: &mut Expedition, camp: &mut Camp, choice: Choice) {
    let (before, mut affordable) = (run.situation().clone(), true);
    match (camp.page, &before, choice) {
        (Page::Status, _, Choice::Picked(nth))
            if run.hero().points > 0 && nth < Attributes::UPGRADES.len() =>
        {
            run.assign(nth)
        }
        (Page::Road, Situation::Travelling, Choice::Picked(nth)) => run.travel(run.ways()[nth].0),
        (Page::Road, Situation::Deciding(_), Choice::Picked(nth)) => affordable = run.decide(nth),
        (Page::Road, Situation::Shopping, Choice::Picked(nth @ 1..)) => {
            affordable = run.buy(nth - 1)
        }
        (Page::Road, ..) => run.leave_shop(),
        _ => *camp = Camp::default(),
    }
    if *run.situation() != before || (camp.page == Page::Status && run.hero().points == 0) {
        *camp = Camp::default();
    } else if !affordable {
        camp.remark = "You cannot afford that.".into();
    }
}
