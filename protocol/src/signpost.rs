//! How a server tells someone who came to the wrong port where its game is.
//!
//! Each of its ports answers an HTTP request for [`PATH`], with the game's address in [`HEADER`].
//! It is HTTP so that it passes through a proxy.

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};

use crate::Address;

/// What to ask for.
pub const PATH: &str = "/signpost";
/// Holds `HOST:PORT`.
pub const HEADER: &str = "escape-address";

const MAX_ANSWER_BYTES: u64 = 8 << 10;

/// Asks whatever listens at `address`. It waits for as long as that takes.
pub(crate) async fn read(address: &Address) -> Option<Address> {
    let mut socket = address.connect().await.ok()?;
    let request = format!("GET {PATH} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    socket.write_all(request.as_bytes()).await.ok()?;
    let mut lines = BufReader::new(socket.take(MAX_ANSWER_BYTES)).lines();
    lines.next_line().await.ok()?.filter(|status| status.starts_with("HTTP/"))?;
    loop {
        let line = lines.next_line().await.ok()??;
        let (name, value) = line.split_once(':')?;
        if name.eq_ignore_ascii_case(HEADER) {
            return value.parse().ok();
        }
    }
}
