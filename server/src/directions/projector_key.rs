//! The secret in the projector's link. It lets a page watch past the lock and the codes, and do
//! nothing else.

use std::fmt;
use std::path::Path;

use escape_files::save_file;
use escape_store::new_code;
use subtle::ConstantTimeEq;

const FILE: &str = "projector.key";
/// Over 50 bits, yet short enough to copy by hand to the projector's machine.
const LENGTH: usize = 12;

pub(crate) struct ProjectorKey(String);

impl ProjectorKey {
    /// Kept in `data`, so that a projector or a bookmark outlasts a restart.
    pub(crate) fn load_or_make(data: &Path) -> Self {
        let path = data.join(FILE);
        let kept = std::fs::read_to_string(&path).unwrap_or_default();
        if kept.len() == LENGTH && kept.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Self(kept);
        }
        let key = Self(new_code::<LENGTH>());
        if let Err(error) = save_file(&path, key.0.as_bytes()) {
            tracing::warn!("the projector's link will change at the next start: {error}");
        }
        key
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
