//! The map of one act, with its legend.

use escape_client::Ink;
use escape_client::ui::{Canvas, Paint};
use escape_game::ThingKind;
use escape_game::expedition::{Expedition, STOPS_PER_ACT, Stop};
use escape_protocol::{self as wire, Dir};

const LEFT: u16 = 6;
const TOP: u16 = 2;
const PITCH: u16 = 8;

/// A boss as the wire knows it, its name, and what to expect of it.
pub(super) fn boss(kind: ThingKind) -> (wire::ThingKind, &'static str, &'static str) {
    match kind {
        ThingKind::Boar => (wire::ThingKind::Boar, "the Boar", "charges when it sees you"),
        ThingKind::Queen => (wire::ThingKind::Queen, "the Queen", "breeds stars until she falls"),
        _ => (wire::ThingKind::Monolith, "the Monolith", "fires all four ways"),
    }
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
        Stop::Rest => "R  A rest: two thirds of your health back".into(),
        Stop::Shop => "$  A shop: attribute points and equipment".into(),
        Stop::Boss(kind) => {
            format!("Face {}, who {}; a touch costs {}", boss(kind).1, boss(kind).2, foe.damage(2))
        }
    }
}

fn symbol(canvas: &Canvas, stop: Stop) -> (char, Ink) {
    match stop {
        Stop::Encounter => ('X', Ink::Star),
        Stop::Event => ('?', Ink::Accent),
        Stop::Rest => ('R', Ink::Goal),
        Stop::Shop => ('$', Ink::Goal),
        Stop::Boss(kind) => canvas.preset.thing(boss(kind).0, Dir::N),
    }
}

/// Gives the row after the map.
pub(super) fn draw(canvas: &mut Canvas, run: &Expedition, cursor: usize) -> u16 {
    let first = run.act() * STOPS_PER_ACT;
    let next = run.path().len();
    let ways = run.ways();
    let spot = |column: usize, lane: usize| {
        (LEFT + (column - first) as u16 * PITCH, TOP + lane as u16 * 3)
    };
    for (column, places) in run.map().iter().enumerate().skip(first).take(STOPS_PER_ACT) {
        for (lane, place) in
            places.iter().enumerate().filter_map(|(lane, place)| Some((lane, place.as_ref()?)))
        {
            let (x, y) = spot(column, lane);
            let (glyph, ink) = symbol(canvas, place.stop);
            for &to in place.onward.iter().filter(|_| column + 1 < first + STOPS_PER_ACT) {
                match to.cmp(&lane) {
                    std::cmp::Ordering::Equal => _ = canvas.text(x + 2, y, "-----", Ink::Wall),
                    std::cmp::Ordering::Greater => [1, 2]
                        .into_iter()
                        .for_each(|n| canvas.put(x + 2 * n + 1, y + n, '\\', Ink::Wall)),
                    std::cmp::Ordering::Less => [1, 2]
                        .into_iter()
                        .for_each(|n| canvas.put(x + 2 * n + 1, y - n, '/', Ink::Wall)),
                }
            }
            let way = ways.iter().position(|&(way, _)| column == next && way == lane);
            let (text, style) = match way {
                Some(nth) if nth == cursor => {
                    (format!("{}[{glyph}]", nth + 1), canvas.highlight(ink))
                }
                Some(nth) => (format!("{}[{glyph}]", nth + 1), ink.on(canvas)),
                None if column + 1 == next && run.path()[column] == lane => {
                    (format!(" ({glyph})"), Ink::Text.on(canvas))
                }
                None if column <= next => (format!("  {glyph}"), Ink::Dim.on(canvas)),
                None => (format!("  {glyph}"), ink.on(canvas)),
            };
            let skipped = (text.len() - text.trim_start().len()) as u16;
            canvas.text(x - 2 + skipped, y, text.trim_start(), style);
        }
    }
    let last = run
        .map()
        .get(first + STOPS_PER_ACT - 1)
        .into_iter()
        .flatten()
        .flatten()
        .map(|place| (place.stop, "boss"));
    let legend = [
        (Stop::Encounter, "encounter"),
        (Stop::Event, "event"),
        (Stop::Rest, "rest"),
        (Stop::Shop, "shop"),
    ];
    let x = LEFT + STOPS_PER_ACT as u16 * PITCH + 4;
    for (y, (stop, meaning)) in (TOP..).zip(legend.into_iter().chain(last)) {
        let (glyph, ink) = symbol(canvas, stop);
        canvas.put(x, y, glyph, ink);
        canvas.text(x + 3, y, meaning, Ink::Dim);
    }
    canvas.text(x - 1, TOP + 5, "( ) you are here", Ink::Dim);
    TOP + 7
}
