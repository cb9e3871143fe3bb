//! Reading to the end before a close. Closing with input unread would reset the connection, and
//! lose our last words with it.

use tokio::io::{AsyncRead, AsyncReadExt, copy, sink};
use tokio::time::timeout;

use crate::room::LINGER;

const MAX_BYTES: u64 = 64 << 10;

pub(super) async fn drain(input: impl AsyncRead + Unpin) {
    let _ = timeout(LINGER, copy(&mut input.take(MAX_BYTES), &mut sink())).await;
}
