//! Looks and controls, bundled as presets.

mod glyphs;
mod keys;
mod palette;
mod preferences;
mod theme;

use std::collections::BTreeMap;
use std::path::Path;

use escape_protocol::Name;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};

pub(crate) use self::glyphs::{Glyph, GlyphSet, Piece};
pub use self::keys::Action;
pub(crate) use self::keys::{Bindings, KeyLayout, SteeringStyle};
pub(crate) use self::palette::{Palette, Slot};
pub use self::preferences::Preferences;
pub use self::theme::{Depth, Ink};
pub(crate) use self::theme::{Rgb, Theme};
use crate::PresetError;
use crate::json_file::{self, Format};

/// Everything that can be set. In JSON, whatever is left out has its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preset {
    pub(crate) format: Format,
    pub(crate) name: Name,
    #[serde(deserialize_with = "in_any_case")]
    pub(crate) theme: Theme,
    /// The custom theme's.
    #[serde(deserialize_with = "by_name")]
    pub(crate) colours: BTreeMap<Ink, Rgb>,
    #[serde(deserialize_with = "in_any_case")]
    pub(crate) glyphs: GlyphSet,
    /// These win over the glyph set.
    #[serde(deserialize_with = "by_name")]
    pub(crate) own_glyphs: BTreeMap<Piece, Glyph>,
    #[serde(deserialize_with = "in_any_case")]
    pub(crate) steering: SteeringStyle,
    pub(crate) keys: Bindings,
    pub(crate) reduced_motion: bool,
    /// Alone, the world moves only when a key is pressed.
    pub turn_based: bool,
}

impl Default for Preset {
    fn default() -> Self {
        Self {
            format: Format,
            name: Name::fitted("Standard"),
            theme: Theme::Dark,
            colours: BTreeMap::new(),
            glyphs: GlyphSet::Ascii,
            own_glyphs: BTreeMap::new(),
            steering: SteeringStyle::Compass,
            keys: KeyLayout::Wasd.bindings(),
            reduced_motion: false,
            turn_based: false,
        }
    }
}

impl Preset {
    /// Reads a preset file.
    pub fn read(path: &Path) -> Result<Self, PresetError> {
        json_file::read(path)
    }

    /// What the list of presets calls it.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// What `key` is bound to.
    pub fn action(&self, key: crate::Key) -> Option<Action> {
        self.keys.action(key)
    }

    /// The first key of `action`, for hints.
    pub fn key_for(&self, action: Action) -> String {
        self.keys.of(action).first().map_or("(unset)".into(), ToString::to_string)
    }

    pub(crate) fn built_in() -> Vec<Self> {
        let named = |name, theme, glyphs| Self {
            name: Name::fitted(name),
            theme,
            glyphs,
            ..Self::default()
        };
        vec![
            Self::default(),
            named("Arcade", Theme::Dark, GlyphSet::Symbols),
            named("Paper", Theme::Light, GlyphSet::Lines),
            Self {
                steering: SteeringStyle::Retro,
                ..named("Handheld", Theme::Retro, GlyphSet::Symbols)
            },
            named("Teletype", Theme::Mono, GlyphSet::Ascii),
            Self {
                reduced_motion: true,
                turn_based: true,
                ..named("Calm", Theme::ColourBlind, GlyphSet::Lines)
            },
            Self {
                keys: KeyLayout::Azerty.bindings(),
                ..named("AZERTY", Theme::Dark, GlyphSet::Ascii)
            },
            Self { keys: KeyLayout::Vi.bindings(), ..named("Vi", Theme::Console, GlyphSet::Ascii) },
        ]
    }
}

/// Reads one of a few names, however it is capitalised.
fn in_any_case<'de, D: serde::Deserializer<'de>, T: DeserializeOwned>(
    json: D,
) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(json)?.trim().to_lowercase().into_deserializer())
}

/// Reads a map's keys as text first, or an error's path could not name them.
fn by_name<'de, D, K, V>(json: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: serde::Deserializer<'de>,
    K: DeserializeOwned + Ord,
    V: Deserialize<'de>,
{
    let named = BTreeMap::<String, V>::deserialize(json)?.into_iter();
    named
        .map(|(name, value)| in_any_case(name.into_deserializer()).map(|key| (key, value)))
        .collect()
}

/// Why something cannot be set as asked.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingError {
    #[error("{0:?} is not one character of width 1; choose a narrow one")]
    Glyph(String),
    #[error("{0:?} is no colour; write it like #8BAC0F")]
    Colour(String),
    #[error("{0} is kept for menus; choose another key")]
    ReservedKey(crate::Key),
    #[error("pasted text is no key; press one")]
    PastedKey,
    #[error("that key types nothing visible by itself; choose another")]
    InvisibleKey,
    #[error("{0} is bound twice; give each key one action")]
    BoundTwice(crate::Key),
}
