//! A screen lists its commands once. Its dispatch, its key bar and its help are made from the list.

use escape_client::Key;
use escape_client::ui::Hint;
use strum::VariantArray;

pub(crate) trait Commands: VariantArray + Copy {
    /// Its key, its label in the key bar, and its sentence in the help.
    fn description(self) -> (char, &'static str, &'static str);

    fn key(self) -> char {
        let (key, ..) = self.description();
        key
    }

    fn of(key: Key) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|command| Key::Char(command.key()) == key)
    }

    fn hint(self) -> Hint {
        let (key, label, help) = self.description();
        Hint::new(key, label).explained(help)
    }

    /// For a screen that is a list, and is left for the overview.
    fn list_hints() -> Vec<Hint> {
        let arrows = Hint::new("arrows", "pick").explained("Pick a line of the list.");
        let back = Hint::new("Esc", "back").explained("Go back to the overview.");
        let own = Self::VARIANTS.iter().map(|command| command.hint());
        [arrows].into_iter().chain(own).chain([back]).collect()
    }
}
