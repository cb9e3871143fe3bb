//! The key of the game's own port.

use std::path::Path;

use escape_protocol::ServerKey;
use escape_store::random_bytes;

use crate::secret::KeyFile;

const FILE: KeyFile = KeyFile {
    name: "server.key",
    what: "the server's key",
    so: "terminal clients will not get their seats back by themselves after a restart",
};

/// Kept in `data`, since a client that reconnects gives its token only to the key that it knows.
pub(crate) fn server_key(data: Option<&Path>) -> ServerKey {
    let fresh = ServerKey(random_bytes());
    let Some(data) = data else { return fresh };
    FILE.load_or_create(
        data,
        fresh,
        |key| Ok(key.0.into()),
        |bytes| bytes.try_into().ok().map(ServerKey),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_made_once_and_a_damaged_one_is_left_as_it_is() {
        let data = tempfile::tempdir().unwrap();
        let key = || server_key(Some(data.path())).0;
        assert_eq!(key(), key());
        let path = data.path().join(FILE.name);
        std::fs::write(&path, "damaged").unwrap();
        assert_ne!(key(), key());
        assert_eq!(std::fs::read(path).unwrap(), b"damaged");
    }
}
