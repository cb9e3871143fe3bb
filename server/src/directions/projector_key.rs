//! The secret in the projector's link. It lets a page watch past the lock and the codes, and do
//! nothing else.

use std::fmt;
use std::path::Path;

use escape_store::new_code;
use subtle::ConstantTimeEq;

use crate::secret::KeyFile;

const FILE: KeyFile = KeyFile {
    name: "projector.key",
    what: "the projector's key",
    so: "the projector's link will change at the next start",
};
/// Over 50 bits, yet short enough to copy by hand to the projector's machine.
const LENGTH: usize = 12;

pub(crate) struct ProjectorKey(String);

impl ProjectorKey {
    /// Kept in `data`, so that a projector or a bookmark outlasts a restart.
    pub(crate) fn load_or_make(data: &Path) -> Self {
        let is_key =
            |it: &String| it.len() == LENGTH && it.bytes().all(|it| it.is_ascii_alphanumeric());
        Self(FILE.load_or_create(
            data,
            new_code::<LENGTH>(),
            |key| Ok(key.as_bytes().into()),
            |bytes| String::from_utf8(bytes).ok().filter(is_key),
        ))
    }

    pub(crate) fn is(&self, typed: &str) -> bool {
        typed.to_ascii_uppercase().as_bytes().ct_eq(self.0.as_bytes()).into()
    }
}

impl fmt::Display for ProjectorKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
