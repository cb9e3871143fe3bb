//! The key by which SSH clients know this server.

use std::path::Path;

use escape_files::save_file;
use escape_store::random_bytes;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;

const FILE_NAME: &str = "ssh_host_ed25519_key";

/// Made once and kept in `data`, so that students are not warned of a changed key every lesson.
/// Where that fails, a lesson matters more than the warning, and the key lasts for this run.
pub(super) fn host_key(data: &Path) -> PrivateKey {
    let path = data.join(FILE_NAME);
    let fresh = PrivateKey::from(Ed25519Keypair::from_seed(&random_bytes()));
    let kept = if path.exists() {
        read(&path).map_err(|error| (error, "Move that file aside to have a new one made"))
    } else {
        write(&fresh, data)
            .and_then(|()| read(&path))
            .map_err(|error| (error, "Make room there, or choose another --data folder"))
    };
    kept.unwrap_or_else(|(error, cure)| {
        tracing::warn!(
            "cannot keep the SSH host key in {}: {error}. This run has a key of its own, so \
             students' SSH may say that the key has changed. {cure}.",
            path.display()
        );
        fresh
    })
}

fn read(path: &Path) -> anyhow::Result<PrivateKey> {
    Ok(PrivateKey::from_openssh(std::fs::read(path)?)?)
}

fn write(key: &PrivateKey, data: &Path) -> anyhow::Result<()> {
    Ok(save_file(&data.join(FILE_NAME), key.to_openssh(LineEnding::LF)?.as_bytes())?)
}
