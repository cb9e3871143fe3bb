//! Which key does what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::SettingError;
use crate::Key;

/// What a key can be bound to.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    /// Goes north, or with retro steering ahead.
    Up,
    /// Goes west, or with retro steering turns left.
    Left,
    /// Goes south, or with retro steering turns round.
    Down,
    /// Goes east, or with retro steering turns right.
    Right,
    /// Stands still.
    Stop,
    /// Shoots with Blaster, and otherwise drops a decoy where there are any.
    #[strum(to_string = "fire, decoy")]
    Fire,
    /// Jumps elsewhere, with Blaster.
    Warp,
    /// Leaves, once it is confirmed.
    Quit,
    Help,
    Settings,
    /// Follows the next player, and between races turns the page.
    Follow,
    /// Stops the clock of a game alone.
    Pause,
    /// Saves a game alone without asking.
    #[strum(to_string = "quick save")]
    QuickSave,
    /// Saves a game alone under a name.
    #[strum(to_string = "save as")]
    Save,
    /// Lets hunters pass through, in a campaign that is then not ranked.
    Immortal,
}

impl Action {
    /// Its key in every layout. Steering has a layout's letter as well.
    fn usual_key(self) -> Key {
        match self {
            Self::Up => Key::Up,
            Self::Left => Key::Left,
            Self::Down => Key::Down,
            Self::Right => Key::Right,
            Self::Stop => Key::Char('r'),
            Self::Fire => Key::Char(' '),
            Self::Warp => Key::Char('e'),
            Self::Quit => Key::Char('y'),
            Self::Help => Key::Char('?'),
            Self::Settings => Key::Char('o'),
            Self::Follow => Key::Tab,
            Self::Pause => Key::Char('p'),
            Self::QuickSave => Key::Char('v'),
            Self::Save => Key::Char('n'),
            Self::Immortal => Key::Char('i'),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum SteeringStyle {
    Compass,
    /// Left and right rotate, up goes ahead and down turns round.
    Retro,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum KeyLayout {
    Wasd,
    Azerty,
    Vi,
}

impl KeyLayout {
    pub(crate) fn bindings(self) -> Bindings {
        // For the first four actions.
        let letters = match self {
            Self::Wasd => "wasd",
            Self::Azerty => "zqsd",
            Self::Vi => "khjl",
        };
        let mut letters = letters.chars().map(Key::Char);
        let keys = |&action: &Action| {
            (action, letters.next().into_iter().chain([action.usual_key()]).collect())
        };
        Bindings(Action::VARIANTS.iter().map(keys).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Given")]
pub(crate) struct Bindings(BTreeMap<Action, Vec<Key>>);

#[derive(Deserialize)]
#[serde(transparent)]
struct Given(#[serde(deserialize_with = "super::by_name")] BTreeMap<Action, Vec<Key>>);

impl Bindings {
    /// A letter that is bound to nothing does what the key in its place does on a US keyboard.
    pub(crate) fn action(&self, key: Key) -> Option<Action> {
        let bound_to = |key: Key| self.0.iter().find(|(_, keys)| keys.contains(&key));
        bound_to(key.folded()).or_else(|| bound_to(key.latin())).map(|(&action, _)| action)
    }

    pub(crate) fn of(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Makes `key` the action's first. An action that had it gets the old one, so none is left
    /// without a key.
    pub(crate) fn rebind(&mut self, action: Action, key: Key) -> Result<(), SettingError> {
        let key = usable(key)?;
        let old = self.of(action).first().copied();
        for keys in self.0.values_mut() {
            for slot in keys.iter_mut() {
                *slot = if *slot == key {
                    old.unwrap_or(key)
                } else if Some(*slot) == old {
                    key
                } else {
                    *slot
                };
            }
            keys.retain(|&other| old.is_some() || other != key);
        }
        if old.is_none() {
            self.0.insert(action, vec![key]);
        }
        Ok(())
    }
}

fn usable(key: Key) -> Result<Key, SettingError> {
    if matches!(key, Key::Enter | Key::Escape) {
        return Err(SettingError::ReservedKey(key));
    }
    if matches!(key, Key::Pasted(_)) {
        return Err(SettingError::PastedKey);
    }
    // What is saved must be readable again.
    Key::try_from(key.folded().to_string()).map_err(|_| SettingError::InvisibleKey)
}

/// An action that is left out keeps whichever of its usual keys are free.
impl TryFrom<Given> for Bindings {
    type Error = SettingError;

    fn try_from(Given(given): Given) -> Result<Self, SettingError> {
        let mut taken = Vec::new();
        for &key in given.values().flatten() {
            if taken.contains(&usable(key)?) {
                return Err(SettingError::BoundTwice(key));
            }
            taken.push(key);
        }
        let Self(mut all) = KeyLayout::Wasd.bindings();
        for keys in all.values_mut() {
            keys.retain(|key| !taken.contains(key));
        }
        all.extend(given);
        Ok(Self(all))
    }
}
