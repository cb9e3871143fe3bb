//! The screens between fights: the road, status, inventory and the log.

use escape_client::ui::{Canvas, Hint, Rect, key_bar};
use escape_client::{Action, Ink};
use escape_game::expedition::{Attributes, Choice, Expedition, Situation};
use escape_protocol::counted;

use super::{Camp, Journey, map};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Page {
    /// The map, or whatever is at the stop.
    #[default]
    Road,
    Status,
    Inventory,
    Log,
}

pub(super) fn choices(run: &Expedition, page: Page) -> Vec<String> {
    match (page, run.situation()) {
        (Page::Status, _) if run.hero().points > 0 => {
            Attributes::UPGRADES.iter().map(ToString::to_string).chain(["Later".into()]).collect()
        }
        (Page::Road, Situation::Deciding(tale)) => {
            tale.choices.iter().map(|choice| odds(run, choice)).collect()
        }
        (Page::Road, Situation::Shopping) => {
            let wares = run
                .wares()
                .into_iter()
                .map(|(ware, price)| format!("{}: {ware}", cost(run, price)));
            std::iter::once("Move on".into()).chain(wares).collect()
        }
        (Page::Road, _) => {
            run.ways().into_iter().map(|(_, stop)| map::describe(run, stop)).collect()
        }
        (Page::Status | Page::Inventory | Page::Log, _) => vec!["Back".into()],
    }
}

fn cost(run: &Expedition, price: u32) -> String {
    let too_dear = if run.can_afford(price) { "" } else { ", too dear" };
    format!("{}{too_dear}", counted(price, "coin"))
}

fn odds(run: &Expedition, Choice { label, price, outcome, mishap }: &Choice) -> String {
    let price = if *price > 0 { format!(" ({})", cost(run, *price)) } else { String::new() };
    let risk = mishap
        .as_ref()
        .map_or(String::new(), |(chance, mishap)| format!("; {chance}%: {mishap} instead"));
    format!("{label}{price}: {outcome}{risk}")
}

pub(super) fn draw(canvas: &mut Canvas, Journey { run, turn_based, .. }: &Journey, camp: &Camp) {
    let hero = run.hero();
    let area = canvas.area();
    let numbers =
        format!("health {}/{}  coins {}", hero.health, hero.attributes().max_health, hero.coins);
    canvas
        .title(&format!("Act {}/3  {}, level {}", run.act() + 1, hero.name, hero.level), &numbers);
    let text = Rect::new(2, 2, area.width - 4, area.height - 7);
    let y = match (camp.page, run.situation()) {
        (Page::Road, Situation::Deciding(tale)) => {
            canvas.text(2, 2, &tale.title, Ink::Accent);
            canvas.paragraph(Rect { y: 4, ..text }, &tale.text, Ink::Text)
        }
        (Page::Road, Situation::Shopping) => canvas.paragraph(
            text,
            "A shop. New equipment replaces what you have in the same slot.",
            Ink::Text,
        ),
        (Page::Road, _) => map::draw(canvas, run, camp.menu.cursor),
        (Page::Status, _) => canvas.paragraph(text, &status(run), Ink::Text),
        (Page::Inventory, _) => {
            let items = hero
                .equipment
                .iter()
                .map(|item| format!("\n  {:<6} {}: {}", item.slot, item.name, item.bonus));
            let items = Some(items.collect::<String>()).filter(|items| !items.is_empty());
            canvas.paragraph(
                text,
                &format!(
                    "Inventory\n{}",
                    items.unwrap_or("\n  Nothing yet. Shops ($) sell equipment.".into())
                ),
                Ink::Text,
            )
        }
        (Page::Log, _) => log(canvas, run, text),
    };
    let choices = choices(run, camp.page);
    let y = (y + 1).min(area.height - 4);
    camp.menu.draw(canvas, Rect::new(1, y, area.width - 2, area.height - 3 - y), &choices);
    if camp.page == Page::Road {
        let top = (y + choices.len() as u16 + 1).max(area.height.saturating_sub(8));
        let bottom = area.height - if run.boss_warning().is_some() { 5 } else { 4 };
        log(canvas, run, Rect { y: top, height: bottom.saturating_sub(top), ..text });
    }

    advise(canvas, run, camp);
    let pace = if *turn_based { "turn-based" } else { "real time" };
    canvas.text(
        1,
        area.height - 2,
        &format!("c status  i inventory  l log  g replay last encounter  t fights: {pace}"),
        Ink::Dim,
    );
    if camp.quitting {
        let quit = canvas.preset.key_for(Action::Quit);
        let question = format!(" Quit? {quit} again confirms; Load takes you back here. ");
        return canvas.footer(&question, canvas.highlight(Ink::Accent));
    }
    let mut hints = vec![Hint::new("number or Enter", "picks"), Hint::new(", .", "move")];
    let actions = [
        (Action::QuickSave, "save"),
        (Action::Save, "save as"),
        (Action::Help, "help"),
        (Action::Quit, "quit"),
    ];
    hints.extend(actions.map(|(action, label)| canvas.preset.hint(action, label)));
    canvas.footer(&key_bar(&hints), Ink::Dim);
}

/// Above the keys: a warning of the boss ahead, and what came of the last key or is left to do.
fn advise(canvas: &mut Canvas, run: &Expedition, camp: &Camp) {
    let area = canvas.area();
    if let Some(warning) = run.boss_warning().filter(|_| camp.page == Page::Road) {
        let lines = Rect::new(2, area.height - 5, area.width - 4, 2);
        canvas.clear(Rect { x: 0, width: area.width, ..lines });
        canvas.paragraph(lines, &warning.to_string(), Ink::Killer);
    }
    let points = run.hero().points;
    if camp.remark.is_empty() && points > 0 && camp.page != Page::Status {
        let reminder = format!("{} to assign: press c.", counted(points, "attribute point"));
        canvas.text(2, area.height - 3, &reminder, Ink::Goal);
    }
    canvas.text(2, area.height - 3, &camp.remark, Ink::Star);
}

fn status(run: &Expedition) -> String {
    let hero = run.hero();
    let foe = run.outlook();
    let Attributes { max_health, armour, attack, critical } = hero.attributes();
    format!(
        "Status\n\n  Health      {}/{max_health}\n  Armour      {armour}: the next enemies' hits cost you {}\n  \
         Attack      {attack}: the next enemies have {} health\n  Critical    {critical}% of hits do triple damage\n  \
         Experience  {}/{} for level {}\n  Falls       {}\n\nAttribute points to assign: {}",
        hero.health,
        foe.damage(1),
        foe.enemy_health(false),
        hero.experience,
        hero.experience_needed(),
        hero.level + 1,
        run.deaths(),
        hero.points
    )
}

/// The latest lines that fit; gives the row after them.
fn log(canvas: &mut Canvas, run: &Expedition, area: Rect) -> u16 {
    let rows = |line: &&String| line.len().div_ceil(usize::from(area.width) - 8);
    let mut space = usize::from(area.height);
    let fitting = run
        .log()
        .iter()
        .rev()
        .take_while(|line| space.checked_sub(rows(line)).map(|left| space = left).is_some())
        .count();
    let lines = &run.log()[run.log().len() - fitting..];
    (1..).zip(lines).fold(area.y, |y, (nth, line)| {
        canvas.paragraph(
            Rect { y, ..area },
            line,
            if nth == fitting { Ink::Text } else { Ink::Dim },
        )
    })
}
