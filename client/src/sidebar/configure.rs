//! The Configure tab: one row for each setting.

use std::fmt::Display;

use strum::VariantArray;

use super::{Asking, Step};
use crate::settings::{KeyLayout, Piece, SettingError, Theme};
use crate::ui::Prompt;
use crate::{Action, Ink, Key, Preset};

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
    let keys =
        Action::VARIANTS.iter().map(|&action| (Setting::Key(action), format!("Key {action}")));
    let glyphs =
        Piece::VARIANTS.iter().map(|&piece| (Setting::Glyph(piece), format!("Glyph {piece}")));
    let colours = Ink::VARIANTS.iter().map(|&ink| (Setting::Colour(ink), format!("Colour {ink}")));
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
    Step::Done
}

/// Moves `value` along `choices`, and names where it lands.
fn turn<T: PartialEq + Clone>(value: &mut T, choices: &[(T, impl Display)], by: isize) -> String {
    let at = choices.iter().position(|(choice, _)| choice == value);
    let Some(at) = at.or((by != 0).then_some(choices.len() - 1)) else {
        return "< your own >".into();
    };
    let (choice, name) = &choices[(at + choices.len()).wrapping_add_signed(by) % choices.len()];
    *value = choice.clone();
    format!("< {name} >")
}

fn variants<T: VariantArray + Copy>() -> Vec<(T, T)> {
    T::VARIANTS.iter().map(|&variant| (variant, variant)).collect()
}

impl Setting {
    /// Steps through the setting's choices, if it has any, and gives its value as shown.
    fn turn(self, preset: &mut Preset, by: isize) -> String {
        let switch = [(false, "off"), (true, "on")];
        match self {
            Self::Theme => turn(&mut preset.theme, &variants(), by),
            Self::Glyphs => turn(&mut preset.glyphs, &variants(), by),
            Self::Steering => turn(&mut preset.steering, &variants(), by),
            Self::Layout => {
                let layouts = KeyLayout::VARIANTS.iter().map(|layout| (layout.bindings(), layout));
                turn(&mut preset.keys, &layouts.collect::<Vec<_>>(), by)
            }
            Self::ReducedMotion => turn(&mut preset.reduced_motion, &switch, by),
            Self::TurnBased => turn(&mut preset.turn_based, &switch, by),
            Self::Key(action) => {
                preset.keys.of(action).iter().map(|key| format!(" {key}")).collect::<String>() + " "
            }
            Self::Glyph(piece) => format!(" {}", preset.glyph(piece)),
            Self::Colour(ink) => format!(" {}", String::from(preset.colour(ink))),
        }
    }

    /// For the settings that are typed.
    pub(super) fn set(self, text: String, preset: &mut Preset) -> Result<(), SettingError> {
        if let Self::Glyph(piece) = self {
            match text.is_empty() {
                true => preset.own_glyphs.remove(&piece),
                false => preset.own_glyphs.insert(piece, text.try_into()?),
            };
        } else if let Self::Colour(ink) = self {
            let colour = text.try_into()?;
            // The custom theme starts from whichever was showing.
            preset.colours = Ink::VARIANTS.iter().map(|&ink| (ink, preset.colour(ink))).collect();
            preset.colours.insert(ink, colour);
            preset.theme = Theme::Custom;
        }
        Ok(())
    }
}
