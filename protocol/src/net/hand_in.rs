//! Handing a board or a pilot in to the teacher.
//!
//! In place of a join, a client sends a [`HandIn`] and then the file in pieces. The server answers
//! with one [`Receipt`] and hangs up.

use std::time::Duration;

use tokio::time::timeout;

use crate::{
    Address, DialError, DisconnectReason, HandIn, Incoming, Join, LinkError, Receipt, Text,
    ToServer, Token, WorkKind, dial,
};

/// The largest file that can be handed in.
pub const MAX_HAND_IN_BYTES: usize = 64 << 10;
/// Leaves a frame space for the rest of its message.
const PIECE_BYTES: usize = 480;
/// How long both ends give a hand-in, which may wait its turn to be checked.
pub const HAND_IN_TIMEOUT: Duration = Duration::from_secs(30);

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
    /// The sender was not let in.
    #[error(transparent)]
    NotAdmitted(DisconnectReason),
    /// The server said why.
    #[error("{0}")]
    Refused(Text),
}

/// Sends `file` to the server at `address`, and gives what its [`Receipt::Kept`] holds.
pub async fn hand_in(
    address: &Address,
    join: Join,
    kind: WorkKind,
    file: &[u8],
) -> Result<(Text, Option<Token>), HandInError> {
    if file.len() > MAX_HAND_IN_BYTES {
        return Err(HandInError::TooLarge);
    }
    let mut connection = dial(address).await?;
    connection.send(&ToServer::HandIn(HandIn { join, kind, length: file.len() as u32 }.into()));
    for piece in file.chunks(PIECE_BYTES) {
        connection.queue(&ToServer::Piece(piece.into()));
    }
    let answer = async {
        loop {
            match connection.next().await {
                Ok(Incoming::Pong) => {}
                answer => break answer,
            }
        }
    };
    match timeout(HAND_IN_TIMEOUT, answer).await {
        Ok(Ok(Incoming::Receipt(Receipt::Kept(words, token)))) => Ok((words, token)),
        Ok(Ok(Incoming::Receipt(Receipt::Refused(why)))) => Err(HandInError::Refused(why)),
        Ok(Err(LinkError::Goodbye(reason))) => Err(HandInError::NotAdmitted(reason)),
        _ => Err(HandInError::NoReceipt),
    }
}
