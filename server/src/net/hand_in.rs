//! The server's half of `escape hand-in`.

use escape_protocol::{HandIn, MAX_HAND_IN_BYTES, Receipt, ToClient, ToServer};

use super::drain::drain;
use super::newcomer::{Gatekeeper, Newcomer};
use crate::class::Arrival;
use crate::workshop::WorkshopError;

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
    let answer = match kept.await {
        Ok(receipt) => ToClient::Receipt(receipt),
        Err(WorkshopError::NotAdmitted(reason)) => ToClient::Goodbye(reason),
        Err(why) => ToClient::Receipt(Receipt::Refused(why.to_string().into())),
    };
    newcomer.writer.say(&answer).await.ok()?;
    drain(newcomer.frames.get_mut()).await;
    Some(())
}
