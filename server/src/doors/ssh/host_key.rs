//! The key by which SSH clients know this server.

use std::path::Path;

use escape_store::random_bytes;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;

use crate::secret::KeyFile;

const FILE: KeyFile = KeyFile {
    name: "ssh_host_ed25519_key",
    what: "the SSH host key",
    so: "students' SSH may say that the key has changed",
};

/// Kept in `data`, so that students are not warned of a changed key every lesson.
pub(super) fn host_key(data: &Path) -> PrivateKey {
    FILE.load_or_create(
        data,
        PrivateKey::from(Ed25519Keypair::from_seed(&random_bytes())),
        |key| Ok(key.to_openssh(LineEnding::LF)?.as_bytes().into()),
        |bytes| PrivateKey::from_openssh(bytes).ok(),
    )
}
