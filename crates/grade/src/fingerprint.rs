//! Entries that are the same but for comments and spacing. It changes no mark.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::entry::Entry;

impl Entry {
    /// Whether its bot is what `escape bot new` writes.
    pub fn is_starter(&self) -> bool {
        self.project
            .as_ref()
            .is_ok_and(|it| it.starts().iter().all(|start| start.source.is_starter()))
    }

    /// The same for two entries with the same code, whatever its files are called. `None` for the
    /// starter, and where there is no code.
    pub fn fingerprint(&self) -> Option<String> {
        let project = self.project.as_ref().ok().filter(|_| !self.is_starter())?;
        let own = project.sources.iter().filter(|source| !source.is_starter());
        let mut code: Vec<_> =
            own.map(|source| source.tokens().join(" ")).filter(|it| !it.is_empty()).collect();
        code.sort();
        let mut hasher = FnvHasher::default();
        hasher.write(code.join("\n").as_bytes());
        (!code.is_empty()).then(|| format!("{:016x}", hasher.finish()))
    }
}
