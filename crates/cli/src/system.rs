//! What commands ask of the operating system.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::Context;
use tokio_util::sync::CancellationToken;

pub(crate) fn open_trace(path: &Path) -> anyhow::Result<BufReader<File>> {
    Ok(BufReader::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

/// Bots are in process groups of their own, which Ctrl-C does not reach by itself.
pub(crate) fn cancel_on_interrupt() -> std::io::Result<CancellationToken> {
    let cancel = CancellationToken::new();
    let interrupted = escape_client::interrupted()?;
    let guard = cancel.clone().drop_guard();
    tokio::spawn(async move {
        interrupted.await;
        drop(guard);
    });
    Ok(cancel)
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
