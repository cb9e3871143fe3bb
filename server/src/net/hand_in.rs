//! The server's half of `escape hand-in`.

use std::io;
use std::sync::Arc;

use escape_protocol::{HandIn, MAX_HAND_IN_BYTES, Receipt, ServerCodec, ToClient, encode};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_util::codec::FramedRead;

use super::split::Reader;
use crate::class::{Arrival, Class, Peer};
use crate::room::Writer;
use crate::workshop::WorkshopError;

/// Reads the file that `request` announces, and answers with a receipt. The caller sets the time
/// limit.
pub(super) async fn receive(
    class: &Arc<Class>,
    request: HandIn,
    peer: Peer,
    frames: FramedRead<Reader, ServerCodec>,
    mut writer: Writer,
) -> io::Result<()> {
    // Even a file that will be refused is read, as closing on unread input loses the receipt.
    let mut file = vec![0; (request.length as usize).min(MAX_HAND_IN_BYTES + 1)];
    let read_ahead = frames.read_buffer().clone();
    read_ahead.as_ref().chain(frames.into_inner()).read_exact(&mut file).await?;

    let kept = async {
        if !class.workshop_is_open() {
            return Err(WorkshopError::Closed);
        }
        let arrival = Arrival { join: request.join, peer, is_reconnecting: false };
        class.hand_in(&class.author(&arrival).await?, request.kind, file).await
    };
    let receipt = match kept.await {
        Ok(words) => Receipt::Kept(words.into()),
        Err(why) => Receipt::Refused(why.to_string().into()),
    };
    writer.write_all(&encode(&ToClient::Receipt(receipt))).await
}
