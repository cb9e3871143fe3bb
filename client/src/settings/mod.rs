//! Looks and controls, bundled as presets.

mod glyphs;
mod keys;
mod preferences;
mod theme;

use std::collections::BTreeMap;
use std::path::Path;

use escape_protocol::{Name, Text};
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};

pub(crate) use self::glyphs::{Glyph, GlyphSet, Piece};
pub use self::keys::Action;
pub(crate) use self::keys::{Bindings, KeyLayout, Steering};
pub use self::preferences::Preferences;
pub use self::theme::{Depth, Ink};
pub(crate) use self::theme::{Palette, Rgb, Theme};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Everything that can be set. In JSON, whatever is left out has its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preset {
    pub(crate) format: Format,
    pub(crate) name: Name,
    pub(crate) theme: Theme,
    /// The custom theme's.
    #[serde(deserialize_with = "by_name")]
    pub(crate) colours: BTreeMap<Ink, Rgb>,
    pub(crate) glyphs: GlyphSet,
    /// These win over the glyph set.
    #[serde(deserialize_with = "by_name")]
    pub(crate) own_glyphs: BTreeMap<Piece, Glyph>,
    pub(crate) steering: Steering,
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
            steering: Steering::Compass,
            keys: KeyLayout::Wasd.bindings(),
            reduced_motion: false,
            turn_based: false,
        }
    }
}

impl Preset {
    pub fn read(path: &Path) -> Result<Self, PresetError> {
        read_json(path)
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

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
                steering: Steering::Retro,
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

/// The version of a preset or of the settings file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Format;

impl From<Format> for u32 {
    fn from(_: Format) -> Self {
        1
    }
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let newer =
            || format!("format {number} is from a newer release; install that release to use it");
        (number == u32::from(Self)).then_some(Self).ok_or_else(newer)
    }
}

/// Names the file, and the line and field where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PresetError(Text);

impl PresetError {
    fn new(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()).into())
    }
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
        .map(|(name, value)| K::deserialize(name.into_deserializer()).map(|key| (key, value)))
        .collect()
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, PresetError> {
    use std::io::Read;
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
    if read.map_err(|error| PresetError::new(path, error))? as u64 == MAX_FILE_BYTES {
        return Err(PresetError::new(
            path,
            "the file is over the limit of 1 MiB, so it is no preset",
        ));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut json = serde_json::Deserializer::from_str(&text);
    let fault = |field: String, error: &serde_json::Error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        PresetError::new(path, format!("line {}{field}: {cause}", error.line()))
    };
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let field =
            Some(error.path().to_string()).filter(|field| field.contains(char::is_alphabetic));
        fault(field.map_or(String::new(), |field| format!(", field {field}")), error.inner())
    })?;
    json.end().map(|()| value).map_err(|error| fault(String::new(), &error))
}
