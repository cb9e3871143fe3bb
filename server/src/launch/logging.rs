//! The server's log.

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

/// Logs to stderr from a thread of its own, dropping lines if nobody reads them.
pub fn log_to_stderr() -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(1024).finish(std::io::stderr());
    tracing_subscriber::fmt().with_writer(writer).with_target(false).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    guard
}
