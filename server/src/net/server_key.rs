//! The key of the game's own port.

use std::path::Path;

use escape_files::save_file;
use escape_protocol::ServerKey;
use escape_store::random_bytes;

const FILE: &str = "server.key";

/// Kept in `data`, since a client that reconnects gives its token only to the key that it knows.
pub(crate) fn server_key(data: Option<&Path>) -> ServerKey {
    let fresh = ServerKey(random_bytes());
    let Some(path) = data.map(|data| data.join(FILE)) else { return fresh };
    if let Some(kept) = std::fs::read(&path).ok().and_then(|bytes| bytes.try_into().ok()) {
        return ServerKey(kept);
    }
    if let Err(error) = save_file(&path, &fresh.0) {
        tracing::warn!(
            "cannot keep {}: {error}. After a restart, terminal clients will not get their seats \
             back by themselves.",
            path.display()
        );
    }
    fresh
}
