//! Tokens, codes and keys: making them, keeping them, and comparing them safely.

use std::path::Path;

use anyhow::Context;
use escape_files::save_file;
use escape_protocol::{Token, tidy_code};
use escape_store::{new_code, random_bytes};
use subtle::ConstantTimeEq;

pub(crate) fn new_token() -> Token {
    Token(random_bytes())
}

/// What an SSH visitor types to get a seat back.
pub(crate) fn new_rejoin_code() -> String {
    format!("{}-{}", new_code::<3>(), new_code::<3>())
}

/// Whether `typed` is `code`, whatever the case and spacing.
pub(crate) fn is_code(typed: &str, code: &str) -> bool {
    tidy_code(typed).as_bytes().ct_eq(tidy_code(code).as_bytes()).into()
}

/// A key that is made once and kept in the data folder.
pub(crate) struct KeyFile {
    pub(crate) name: &'static str,
    /// What a warning calls it.
    pub(crate) what: &'static str,
    /// What follows if it cannot be kept.
    pub(crate) so: &'static str,
}

impl KeyFile {
    /// A file that is damaged or unreadable is left as it is. A lesson matters more than the key,
    /// so `fresh` then lasts for this run.
    pub(crate) fn load_or_create<K>(
        &self,
        data: &Path,
        fresh: K,
        encode: impl FnOnce(&K) -> anyhow::Result<Vec<u8>>,
        decode: impl FnOnce(Vec<u8>) -> Option<K>,
    ) -> K {
        let Self { name, what, so } = self;
        let path = data.join(name);
        let read = || decode(std::fs::read(&path)?).context("it is damaged");
        let (kept, cure) = if path.exists() {
            (read(), "Move that file aside to have a new one made")
        } else {
            let written = encode(&fresh).and_then(|bytes| Ok(save_file(&path, &bytes)?));
            (written.and_then(|()| read()), "Make room there, or choose another --data folder")
        };
        kept.unwrap_or_else(|error| {
            tracing::warn!(
                "cannot keep {what} in {}: {error}. This run has a key of its own, so {so}. {cure}.",
                path.display()
            );
            fresh
        })
    }
}
