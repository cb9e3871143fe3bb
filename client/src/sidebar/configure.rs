//! The Configure tab: one row for each setting.

use super::{Asking, Step};
use crate::settings::{GlyphSet, KeyLayout, Piece, Steering, Theme};
use crate::ui::Prompt;
use crate::{Action, Ink, Key, Preset};

const GLYPH_SETS: [(GlyphSet, &str); 3] = [
    (GlyphSet::Ascii, "plain ASCII"),
    (GlyphSet::Lines, "line-drawn"),
    (GlyphSet::Symbols, "symbols"),
];
const STEERINGS: [(Steering, &str); 2] =
    [(Steering::Compass, "compass"), (Steering::Retro, "retro")];
const SWITCH: [(bool, &str); 2] = [(false, "off"), (true, "on")];

#[derive(Clone, Copy)]
pub(super) enum Setting {
    Theme,
    Glyphs,
    Steering,
    Layout,
    ReducedMotion,
    TurnBased,
    Key(Action),
    Glyph(Piece),
    Colour(Ink),
}

fn settings() -> Vec<(Setting, String)> {
    let choices = [
        (Setting::Theme, "Theme"),
        (Setting::Glyphs, "Glyphs"),
        (Setting::Steering, "Steering"),
        (Setting::Layout, "Key layout"),
        (Setting::ReducedMotion, "Reduced motion"),
        (Setting::TurnBased, "Turn-based solo"),
    ];
    let keys = Action::TABLE
        .iter()
        .map(|&(action, name, _)| (Setting::Key(action), format!("Key {name}")));
    let glyphs = Piece::TABLE
        .iter()
        .map(|&(piece, name, ..)| (Setting::Glyph(piece), format!("Glyph {name}")));
    let colours = Ink::ALL.map(|(ink, name)| (Setting::Colour(ink), format!("Colour {name}")));
    choices
        .into_iter()
        .map(|(setting, name)| (setting, name.into()))
        .chain(keys)
        .chain(glyphs)
        .chain(colours)
        .collect()
}

pub(super) fn rows(preset: &Preset) -> Vec<(String, String)> {
    settings()
        .into_iter()
        .map(|(setting, label)| (label, setting.turn(&mut preset.clone(), 0)))
        .collect()
}

pub(super) fn on_key(row: usize, key: Key, preset: &mut Preset) -> Step {
    let Some((setting, label)) = settings().into_iter().nth(row) else { return Step::Ignored };
    let prompt = |question: &str, default| Prompt::new(format!("{label}: {question}"), default);
    match (setting, key) {
        (Setting::Key(action), Key::Enter) => return Step::Ask(Asking::Key(action)),
        (Setting::Glyph(_), Key::Enter) => {
            let prompt = prompt("type one character, or nothing for the usual one", String::new());
            return Step::Ask(Asking::Setting(setting, prompt));
        }
        (Setting::Colour(ink), Key::Enter) => {
            return Step::Ask(Asking::Setting(
                setting,
                prompt("type #RRGGBB", preset.colour(ink).into()),
            ));
        }
        (_, Key::Enter | Key::Right) => setting.turn(preset, 1),
        (_, Key::Left) => setting.turn(preset, -1),
        _ => return Step::Ignored,
    };
    Step::Done(Ok(String::new()))
}

/// Moves `value` along `choices`, and names where it lands.
fn turn<T: PartialEq + Clone>(value: &mut T, choices: &[(T, &str)], by: isize) -> String {
    let at = choices.iter().position(|(choice, _)| choice == value);
    let Some(at) = at.or((by != 0).then_some(choices.len() - 1)) else {
        return "< your own >".into();
    };
    let (choice, name) = &choices[(at + choices.len()).wrapping_add_signed(by) % choices.len()];
    *value = choice.clone();
    format!("< {name} >")
}

impl Setting {
    /// Steps through the setting's choices, if it has any, and gives its value as shown.
    fn turn(self, preset: &mut Preset, by: isize) -> String {
        match self {
            Self::Theme => turn(&mut preset.theme, &Theme::ALL, by),
            Self::Glyphs => turn(&mut preset.glyphs, &GLYPH_SETS, by),
            Self::Steering => turn(&mut preset.steering, &STEERINGS, by),
            Self::Layout => turn(
                &mut preset.keys,
                &KeyLayout::ALL.map(|(layout, name)| (layout.bindings(), name)),
                by,
            ),
            Self::ReducedMotion => turn(&mut preset.reduced_motion, &SWITCH, by),
            Self::TurnBased => turn(&mut preset.turn_based, &SWITCH, by),
            Self::Key(action) => {
                preset.keys.of(action).iter().map(|key| format!(" {key}")).collect::<String>() + " "
            }
            Self::Glyph(piece) => format!(" {}", preset.glyph(piece)),
            Self::Colour(ink) => format!(" {}", String::from(preset.colour(ink))),
        }
    }

    pub(super) fn set(self, text: String, preset: &mut Preset) -> Result<String, String> {
        match self {
            Self::Glyph(piece) if text.is_empty() => _ = preset.own_glyphs.remove(&piece),
            Self::Glyph(piece) => _ = preset.own_glyphs.insert(piece, text.try_into()?),
            Self::Colour(ink) => {
                // The custom theme starts from whichever was showing.
                let (colour, shown) =
                    (text.try_into()?, Ink::ALL.map(|(ink, _)| (ink, preset.colour(ink))));
                (preset.theme, preset.colours) =
                    (Theme::Custom, shown.into_iter().chain([(ink, colour)]).collect());
            }
            _ => {}
        }
        Ok(String::new())
    }
}
