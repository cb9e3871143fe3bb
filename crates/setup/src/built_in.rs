//! The names of the built-in boards and scripts.

use escape_game::Layout;
use strum::VariantNames;

pub(crate) const CUP: &str = "cup";

pub(crate) const SCRIPTS: [(&str, &str); 3] = [
    (CUP, escape_boards::CUP),
    ("classic", escape_boards::SCRIPT),
    ("homework", escape_boards::HOMEWORK),
];

/// The name of every built-in board, and of each kind of generated one.
pub fn built_in_boards() -> impl Iterator<Item = &'static str> {
    escape_boards::names().chain(Layout::VARIANTS.iter().copied())
}

pub(crate) fn built_in_scripts() -> impl Iterator<Item = &'static str> {
    SCRIPTS.into_iter().map(|(name, _)| name)
}
