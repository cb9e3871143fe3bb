//! The map of one act, with its legend.

use std::cmp::Ordering;

use escape_client::Ink;
use escape_client::ui::{Canvas, Paint};
use escape_game::ThingKind;
use escape_game::expedition::{Expedition, STOPS_PER_ACT, Stop};
use escape_protocol::Dir;

const LEFT: u16 = 6;
const TOP: u16 = 2;
const PITCH: u16 = 8;

/// A boss, as the screens present it.
pub(super) struct Boss {
    pub(super) name: &'static str,
    /// What to expect of it.
    habit: &'static str,
}

pub(super) fn boss(kind: ThingKind) -> Boss {
    let (name, habit) = match kind {
        ThingKind::Boar => ("the Boar", "charges when it sees you"),
        ThingKind::Queen => ("the Queen", "breeds stars until she falls"),
        _ => ("the Monolith", "fires all four ways"),
    };
    Boss { name, habit }
}

pub(super) fn describe(run: &Expedition, stop: Stop) -> String {
    let foe = run.outlook();
    match stop {
        Stop::Encounter => format!(
            "X  An encounter: level {} enemies, whose hits cost {}",
            foe.enemy_level(false),
            foe.damage(1)
        ),
        Stop::Event => "?  An event: a choice to make".into(),
        Stop::Rest => format!("R  A rest: up to {} health back", run.hero().health_from_rest()),
        Stop::Shop => "$  A shop: attribute points and equipment".into(),
        Stop::Boss(kind) => {
            let Boss { name, habit, .. } = boss(kind);
            format!("Face {name}, who {habit}; a touch costs {}", foe.damage(2))
        }
    }
}

fn symbol(canvas: &Canvas, stop: Stop) -> (char, Ink) {
    match stop {
        Stop::Encounter => ('X', Ink::Star),
        Stop::Event => ('?', Ink::Accent),
        Stop::Rest => ('R', Ink::Goal),
        Stop::Shop => ('$', Ink::Goal),
        Stop::Boss(kind) => canvas.preset.thing(kind, Dir::N),
    }
}

/// Gives the row after the map.
pub(super) fn draw(canvas: &mut Canvas, run: &Expedition, cursor: usize) -> u16 {
    let first = run.act() * STOPS_PER_ACT;
    let next = run.path().len();
    let ways = run.ways();
    for (column, places) in run.map().iter().enumerate().skip(first).take(STOPS_PER_ACT) {
        for (lane, place) in places.iter().enumerate() {
            let Some(place) = place else { continue };
            let x = LEFT + (column - first) as u16 * PITCH;
            let y = TOP + lane as u16 * 3;
            if column + 1 < first + STOPS_PER_ACT {
                for to in &place.onward {
                    draw_road(canvas, x, y, to.cmp(&lane));
                }
            }

            let (glyph, ink) = symbol(canvas, place.stop);
            let way = ways.iter().position(|&(way, _)| column == next && way == lane);
            let is_here = column + 1 == next && run.path()[column] == lane;
            if let Some(nth) = way {
                let style = if nth == cursor { canvas.highlight(ink) } else { ink.on(canvas) };
                canvas.text(x - 2, y, &format!("{}[{glyph}]", nth + 1), style);
            } else if is_here {
                canvas.text(x - 1, y, &format!("({glyph})"), Ink::Text);
            } else {
                canvas.put(x, y, glyph, if column <= next { Ink::Dim } else { ink });
            }
        }
    }
    draw_legend(canvas, run);
    TOP + 7
}

/// From the stop at `x` and `y` to a later lane, an earlier one or the same.
fn draw_road(canvas: &mut Canvas, x: u16, y: u16, lane: Ordering) {
    match lane {
        Ordering::Equal => {
            canvas.text(x + 2, y, "-----", Ink::Wall);
        }
        Ordering::Greater => {
            canvas.put(x + 3, y + 1, '\\', Ink::Wall);
            canvas.put(x + 5, y + 2, '\\', Ink::Wall);
        }
        Ordering::Less => {
            canvas.put(x + 3, y - 1, '/', Ink::Wall);
            canvas.put(x + 5, y - 2, '/', Ink::Wall);
        }
    }
}

fn draw_legend(canvas: &mut Canvas, run: &Expedition) {
    let mut legend = vec![
        (Stop::Encounter, "encounter"),
        (Stop::Event, "event"),
        (Stop::Rest, "rest"),
        (Stop::Shop, "shop"),
    ];
    if let Some(last_places) = run.map().get((run.act() + 1) * STOPS_PER_ACT - 1) {
        legend.extend(last_places.iter().flatten().map(|place| (place.stop, "boss")));
    }
    let x = LEFT + STOPS_PER_ACT as u16 * PITCH + 4;
    for (y, (stop, meaning)) in (TOP..).zip(legend) {
        let (glyph, ink) = symbol(canvas, stop);
        canvas.put(x, y, glyph, ink);
        canvas.text(x + 3, y, meaning, Ink::Dim);
    }
    canvas.text(x - 1, TOP + 5, "( ) you are here", Ink::Dim);
}
