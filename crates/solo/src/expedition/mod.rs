//! The expedition's screens. Its rules are `escape_game::expedition`.

mod camp;
mod fight;
mod map;

use escape_client::ui::{Canvas, Choice, Menu};
use escape_client::{Action, Key, Tab, settings_screen};
use escape_game::expedition::{Attributes, Expedition, Situation};
use escape_protocol::counted;

use self::camp::Page;
use crate::Solo;
use crate::saved::{EXPEDITION_AUTOSAVE, Journey};

/// What is showing between fights.
#[derive(Default)]
struct Camp {
    page: Page,
    menu: Menu,
    remark: String,
    quitting: bool,
}

impl Camp {
    /// On the road, with the cursor on the first choice that the hero can afford.
    fn pitched(run: &Expedition) -> Self {
        let mut camp = Self::default();
        if let Situation::Deciding(tale) = run.situation() {
            let affordable = tale.choices.iter().position(|choice| run.can_afford(choice.price));
            camp.menu.cursor = affordable.unwrap_or(0);
        }
        camp
    }

    /// Opens `page`, or goes back to the road if it is open.
    fn turn_to(&mut self, page: Page, run: &Expedition) {
        *self =
            if self.page == page { Self::pitched(run) } else { Self { page, ..Self::default() } };
    }
}

impl Solo {
    /// Names a character and sets out.
    pub async fn expedition(&mut self, seed: u64, turn_based: bool) -> anyhow::Result<()> {
        let question = "Three bosses hold the way out. Name the one who goes";
        let Some(name) = self.ask_name(question).await? else { return Ok(()) };
        let run = Expedition::new(name.to_string(), seed);
        self.continue_expedition(Journey { run, played: Vec::new(), turn_based }).await
    }

    pub(crate) async fn continue_expedition(&mut self, mut journey: Journey) -> anyhow::Result<()> {
        let mut camp = Camp::pitched(&journey.run);
        loop {
            let stops = journey.run.path().len();
            let deaths = journey.run.deaths();
            let stays = match journey.run.situation() {
                Situation::Won => {
                    let hero = journey.run.hero();
                    let text = format!(
                        "{} walks out past the fallen Monolith, into the morning.\n\nLevel {}, {}, {}.",
                        hero.name,
                        hero.level,
                        counted(hero.coins, "coin"),
                        counted(deaths, "fall")
                    );
                    return Ok(self.tell("The expedition is won!", &text).await?);
                }
                Situation::Fighting { .. } => self.fight(&mut journey).await?,
                _ => self.one_key(&mut journey, &mut camp).await?,
            };
            let moved_on = stops != journey.run.path().len() || deaths != journey.run.deaths();
            // One that has got nowhere must not replace the save of one that has.
            if (moved_on || !stays) && !journey.run.path().is_empty() {
                match self.store.save(EXPEDITION_AUTOSAVE, &journey.saved()) {
                    Err(why) if !stays => self.tell("Not saved", &why.to_string()).await?,
                    saved => {
                        camp = Camp::pitched(&journey.run);
                        camp.remark = saved.err().map(|why| why.to_string()).unwrap_or_default();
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
        let Some(key) = self.tty.key().await? else { return Ok(true) };
        let quitting = std::mem::take(&mut camp.quitting);
        camp.remark.clear();
        match (key.latin(), self.preferences.current.action(key)) {
            (_, Some(Action::Quit)) if quitting => return Ok(false),
            (_, Some(Action::Quit)) => camp.quitting = true,
            (Key::Char('c'), _) => camp.turn_to(Page::Status, &journey.run),
            (Key::Char('i'), _) => camp.turn_to(Page::Inventory, &journey.run),
            (Key::Char('l'), _) => camp.turn_to(Page::Log, &journey.run),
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
    let before = run.situation().clone();
    let mut affordable = true;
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
        (Page::Status | Page::Inventory | Page::Log, ..) => *camp = Camp::pitched(run),
    }
    if *run.situation() != before || (camp.page == Page::Status && run.hero().points == 0) {
        *camp = Camp::pitched(run);
    } else if !affordable {
        camp.remark = "You cannot afford that.".into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn enter_never_picks_what_the_hero_cannot_afford() {
        let mut too_dear = 0;
        for seed in 0..300 {
            let start = Expedition::new("Wren".into(), seed);
            for nth in 0..start.ways().len() {
                let mut run = start.clone();
                let mut camp = Camp::default();
                choose(&mut run, &mut camp, Choice::Picked(nth));
                let Situation::Deciding(tale) = run.situation() else { continue };
                too_dear += u32::from(!run.can_afford(tale.choices[0].price));
                assert!(run.can_afford(tale.choices[camp.menu.cursor].price), "seed {seed}");
            }
        }
        assert!(too_dear > 0);
    }
}
