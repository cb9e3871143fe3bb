//! All that is read from disk before a server starts.

use escape_setup::{Setup, SetupError};
use escape_sqlite::DatabaseError;
use escape_store::ResultsWriter;

use crate::class::UnfinishedClass;
use crate::config::Config;

/// Dropping it leaves the last class as it was, for a later start.
pub(super) struct StartupData {
    pub(super) config: Config,
    pub(super) setup: Setup,
    pub(super) writer: Option<ResultsWriter>,
    /// A server starts even if its results cannot be read.
    pub(super) last_class: Result<Option<UnfinishedClass>, DatabaseError>,
}

impl StartupData {
    pub(super) fn load(config: Config) -> Result<Self, SetupError> {
        let setup = config.options.load()?;
        for warning in &setup.warnings {
            tracing::warn!("{warning}");
        }
        let mut writer = config.data.as_deref().map(|data| ResultsWriter::new(data, config.port));
        let saved = writer.as_mut().map_or(Ok(None), ResultsWriter::claim_unfinished_class);
        let last_class = saved.map(|saved| UnfinishedClass::restore(saved?, &setup));
        Ok(Self { config, setup, writer, last_class })
    }
}
