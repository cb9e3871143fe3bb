//! All that is read from disk before a server starts.

use escape_setup::{Setup, SetupError};
use escape_sqlite::DatabaseError;
use escape_store::Ledger;

use crate::class::UnfinishedClass;
use crate::config::Config;

/// Dropping it leaves the last class as it was, for a later start.
pub(super) struct Groundwork {
    pub(super) config: Config,
    pub(super) setup: Setup,
    pub(super) ledger: Option<Ledger>,
    /// A server starts even if its results cannot be read.
    pub(super) last_class: Result<Option<UnfinishedClass>, DatabaseError>,
}

impl Groundwork {
    pub(super) fn lay(config: Config) -> Result<Self, SetupError> {
        let setup = config.options.load()?;
        setup.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let mut ledger = config.data.as_deref().map(|data| Ledger::new(data, config.port));
        let saved = ledger.as_mut().map_or(Ok(None), Ledger::claim_unfinished_class);
        let last_class = saved.map(|saved| UnfinishedClass::restore(saved?, &setup));
        Ok(Self { config, setup, ledger, last_class })
    }
}
