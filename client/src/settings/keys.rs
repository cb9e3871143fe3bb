//! Which key does what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    Up,
    Left,
    Down,
    Right,
    Stop,
    Fire,
    Warp,
    Quit,
    Help,
    Settings,
    Follow,
    Pause,
    QuickSave,
    Save,
    Immortal,
}

impl Action {
    /// Each action with its label and its key in every layout; steering has a layout's as well.
    pub(crate) const TABLE: &[(Self, &str, Key)] = &[
        (Self::Up, "up", Key::Up),
        (Self::Left, "left", Key::Left),
        (Self::Down, "down", Key::Down),
        (Self::Right, "right", Key::Right),
        (Self::Stop, "stop", Key::Char('r')),
        (Self::Fire, "fire", Key::Char(' ')),
        (Self::Warp, "warp", Key::Char('e')),
        (Self::Quit, "quit", Key::Char('y')),
        (Self::Help, "help", Key::Char('?')),
        (Self::Settings, "settings", Key::Char('o')),
        (Self::Follow, "follow", Key::Tab),
        (Self::Pause, "pause", Key::Char('p')),
        (Self::QuickSave, "quick save", Key::Char('v')),
        (Self::Save, "save as", Key::Char('n')),
        (Self::Immortal, "immortal", Key::Char('i')),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Steering {
    Compass,
    /// Left and right rotate, up goes ahead and down turns round.
    Retro,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyLayout {
    Wasd,
    Azerty,
    Vi,
}

impl KeyLayout {
    pub(crate) const ALL: [(Self, &str); 3] =
        [(Self::Wasd, "wasd"), (Self::Azerty, "azerty"), (Self::Vi, "vi")];

    pub(crate) fn bindings(self) -> Bindings {
        let mut letters = ["wasd", "zqsd", "khjl"][self as usize].chars().map(Key::Char);
        let keys = |&(action, _, key): &(Action, _, Key)| {
            (action, letters.next().into_iter().chain([key]).collect())
        };
        Bindings(Action::TABLE.iter().map(keys).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Given")]
pub(crate) struct Bindings(BTreeMap<Action, Vec<Key>>);

#[derive(Deserialize)]
#[serde(transparent)]
struct Given(#[serde(deserialize_with = "super::by_name")] BTreeMap<Action, Vec<Key>>);

impl Bindings {
    pub(crate) fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|(_, keys)| keys.contains(&key.folded())).map(|(&action, _)| action)
    }

    pub(crate) fn of(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Makes `key` the action's first. An action that had it gets the old one, so none is left
    /// without a key.
    pub(crate) fn rebind(&mut self, action: Action, key: Key) -> Result<(), String> {
        let (key, old) = (usable(key)?, self.of(action).first().copied());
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

fn usable(key: Key) -> Result<Key, String> {
    match key {
        Key::Enter | Key::Escape => Err(format!("{key} is kept for menus; choose another key")),
        key => Ok(key.folded()),
    }
}

/// An action that is left out keeps whichever of its usual keys are free.
impl TryFrom<Given> for Bindings {
    type Error = String;

    fn try_from(Given(given): Given) -> Result<Self, String> {
        let mut taken = Vec::new();
        for &key in given.values().flatten() {
            if taken.contains(&usable(key)?) {
                return Err(format!("{key} is bound twice; give each key one action"));
            }
            taken.push(key);
        }
        let Self(mut all) = KeyLayout::Wasd.bindings();
        all.values_mut().for_each(|keys| keys.retain(|key| !taken.contains(key)));
        all.extend(given);
        Ok(Self(all))
    }
}
