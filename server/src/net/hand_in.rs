//! The server's half of `escape hand-in`.

use std::pin::pin;
use std::time::Duration;

use escape_protocol::{HandIn, MAX_HAND_IN_BYTES, Receipt, ToClient, ToServer};
use tokio::time::timeout;

use super::drain::drain;
use super::newcomer::{Gatekeeper, Newcomer};
use crate::class::Arrival;
use crate::workshop::WorkshopError;

/// A client gives up on a server that says nothing for twice as long.
const SIGN_OF_LIFE_EVERY: Duration = Duration::from_secs(5);

/// Reads the file that `request` announces, and answers with a receipt. The caller sets the time
/// limit.
pub(super) async fn receive(
    gate: &Gatekeeper,
    request: HandIn,
    mut newcomer: Newcomer,
) -> Option<()> {
    let mut file = Vec::new();
    while file.len() < (request.length as usize).min(MAX_HAND_IN_BYTES + 1) {
        match newcomer.expect().await? {
            ToServer::Piece(piece) if !piece.is_empty() => file.extend(piece),
            _ => return None,
        }
    }
    let mut arrival = Arrival { join: request.join, peer: newcomer.peer, is_reconnecting: false };
    newcomer.take_code(gate, &mut arrival).await?;

    let class = &gate.class;
    let kept = async {
        if !class.workshop_is_open() {
            return Err(WorkshopError::Closed);
        }
        let (author, token) = class.sender(&arrival).await?;
        // A terminal cannot be asked, so its receipt has any warning.
        Ok(Receipt::Kept(class.hand_in(&author, request.kind, file, true).await?.into(), token))
    };
    let mut kept = pin!(kept);
    let kept = loop {
        match timeout(SIGN_OF_LIFE_EVERY, &mut kept).await {
            Ok(kept) => break kept,
            // The file is kept even if its sender has gone.
            Err(_) => _ = newcomer.writer.say(&ToClient::Pong).await,
        }
    };
    let answer = match kept {
        Ok(receipt) => ToClient::Receipt(receipt),
        Err(WorkshopError::NotAdmitted(reason)) => ToClient::Goodbye(reason),
        Err(why) => ToClient::Receipt(Receipt::Refused(why.to_string().into())),
    };
    newcomer.writer.say(&answer).await.ok()?;
    drain(newcomer.frames.get_mut()).await;
    Some(())
}
