//! The screens between fights: the road, status, inventory and the log.

use escape_client::ui::{Canvas, Hint, Rect, key_bar};
use escape_client::{Action, Ink};
use escape_game::expedition::{ACTS, Attributes, CRITICAL_FACTOR, Choice, Expedition, Situation};
use escape_protocol::counted;

use super::{Camp, map};
use crate::saved::Journey;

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

pub(super) fn draw(canvas: &mut Canvas, journey: &Journey, camp: &Camp) {
    let run = &journey.run;
    let area = canvas.area();
    draw_title(canvas, run);
    let text = Rect::new(2, 2, area.width - 4, area.height - 7);
    let y = (draw_page(canvas, run, camp, text) + 1).min(area.height - 4);
    let choices = choices(run, camp.page);
    camp.menu.draw(canvas, Rect::new(1, y, area.width - 2, area.height - 3 - y), &choices);
    if camp.page == Page::Road {
        let top = (y + choices.len() as u16 + 1).max(area.height.saturating_sub(8));
        let bottom = area.height - if run.boss_warning().is_some() { 5 } else { 4 };
        log(canvas, run, Rect { y: top, height: bottom.saturating_sub(top), ..text });
    }
    advise(canvas, run, camp);
    draw_keys(canvas, journey, camp);
}

fn draw_title(canvas: &mut Canvas, run: &Expedition) {
    let hero = run.hero();
    let who = format!("Act {}/{ACTS}  {}, level {}", run.act() + 1, hero.name, hero.level);
    let full = hero.attributes().max_health;
    canvas.title(&who, &format!("health {}/{full}  coins {}", hero.health, hero.coins));
}

/// Gives the row after it.
fn draw_page(canvas: &mut Canvas, run: &Expedition, camp: &Camp, area: Rect) -> u16 {
    match (camp.page, run.situation()) {
        (Page::Road, Situation::Deciding(tale)) => {
            canvas.text(area.x, area.y, &tale.title, Ink::Accent);
            canvas.paragraph(Rect { y: area.y + 2, ..area }, &tale.text, Ink::Text)
        }
        (Page::Road, Situation::Shopping) => {
            let sign = "A shop. New equipment replaces what you have in the same slot.";
            canvas.paragraph(area, sign, Ink::Text)
        }
        (Page::Road, _) => map::draw(canvas, run, camp.menu.cursor),
        (Page::Status, _) => canvas.paragraph(area, &status(run), Ink::Text),
        (Page::Inventory, _) => canvas.paragraph(area, &inventory(run), Ink::Text),
        (Page::Log, _) => log(canvas, run, area),
    }
}

fn draw_keys(canvas: &mut Canvas, journey: &Journey, camp: &Camp) {
    let pace = if journey.turn_based { "turn-based" } else { "real time" };
    let pages = format!("c status  i inventory  l log  g replay last encounter  t fights: {pace}");
    canvas.text(1, canvas.area().height - 2, &pages, Ink::Dim);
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
    let needed = hero.experience_needed();
    let lines = [
        format!("Health      {}/{max_health}", hero.health),
        format!("Armour      {armour}: the next enemies' hits cost you {}", foe.damage(1)),
        format!("Attack      {attack}: the next enemies have {} health", foe.enemy_health(false)),
        format!("Critical    {critical}% of hits do {CRITICAL_FACTOR} times the damage"),
        format!("Experience  {}/{needed} for level {}", hero.experience, hero.level + 1),
        format!("Falls       {}", run.deaths()),
    ];
    format!("Status\n\n  {}\n\nAttribute points to assign: {}", lines.join("\n  "), hero.points)
}

fn inventory(run: &Expedition) -> String {
    let items = run.hero().equipment.iter();
    let mut lines: Vec<_> =
        items.map(|item| format!("{:<6} {}: {}", item.slot, item.name, item.bonus)).collect();
    if lines.is_empty() {
        lines.push("Nothing yet. Shops ($) sell equipment.".into());
    }
    format!("Inventory\n\n  {}", lines.join("\n  "))
}

/// The latest lines that fit; gives the row after them.
fn log(canvas: &mut Canvas, run: &Expedition, area: Rect) -> u16 {
    let lines = run.log();
    let mut first = lines.len();
    let mut rows = 0;
    for line in lines.iter().rev() {
        // Wrapping at words leaves some of each row unused.
        rows += line.len().div_ceil(usize::from(area.width) - 8);
        if rows > usize::from(area.height) {
            break;
        }
        first -= 1;
    }
    let mut y = area.y;
    for (nth, line) in lines.iter().enumerate().skip(first) {
        let ink = if nth + 1 == lines.len() { Ink::Text } else { Ink::Dim };
        y = canvas.paragraph(Rect { y, ..area }, line, ink);
    }
    y
}
