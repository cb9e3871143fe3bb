//! Handing a board or a pilot in to the teacher.
//!
//! In place of a join, a client sends a [`HandIn`] and then the file's bytes, unframed.
//! The server answers with one framed [`Receipt`] and hangs up.

use std::time::Duration;

use futures_util::StreamExt;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;
use tokio_util::codec::FramedRead;

use super::dial::reach;
use crate::{
    Address, ClientCodec, DialError, HandIn, Join, Receipt, Text, ToClient, ToServer, WorkKind,
    encode,
};

/// The largest file that can be handed in.
pub const MAX_HAND_IN_BYTES: usize = 64 << 10;

const TIMEOUT: Duration = Duration::from_secs(30);

/// Why a file was not handed in.
#[derive(Debug, thiserror::Error)]
pub enum HandInError {
    /// The server was not reached.
    #[error(transparent)]
    Dial(#[from] DialError),
    /// It was not sent.
    #[error("The file is over the limit of 64 KiB. Make it smaller.")]
    TooLarge,
    /// It may or may not have been kept.
    #[error("The server gave no receipt. Hand the file in again.")]
    NoReceipt,
    /// The server said why.
    #[error("{0}")]
    Refused(Text),
}

/// Sends `file` to the server at `address`, and gives the words of its receipt.
pub async fn hand_in(
    address: &Address,
    join: Join,
    kind: WorkKind,
    file: &[u8],
) -> Result<Text, HandInError> {
    if file.len() > MAX_HAND_IN_BYTES {
        return Err(HandInError::TooLarge);
    }
    let request = HandIn { join, kind, length: file.len() as u32 };
    let exchange = timeout(TIMEOUT, exchange(address, request, file));
    match exchange.await.map_err(|_| HandInError::NoReceipt)?? {
        Receipt::Kept(words) => Ok(words),
        Receipt::Refused(why) => Err(HandInError::Refused(why)),
    }
}

async fn exchange(address: &Address, request: HandIn, file: &[u8]) -> Result<Receipt, HandInError> {
    let mut socket = reach(address, |socket| socket).await?;
    let bytes = [&encode(&ToServer::HandIn(request.into())), file].concat();
    socket.write_all(&bytes).await.map_err(|_| HandInError::NoReceipt)?;
    match FramedRead::new(socket, ClientCodec::default()).next().await {
        Some(Ok(ToClient::Receipt(receipt))) => Ok(receipt),
        _ => Err(HandInError::NoReceipt),
    }
}
