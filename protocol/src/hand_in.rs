//! Handing a board or a pilot in to the teacher.
//!
//! In place of a join, a client of wire 2 sends a [`HandIn`] and then the file's bytes, unframed.
//! The server answers with one framed [`Receipt`] and hangs up.

use std::path::PathBuf;
use std::time::Duration;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;
use tokio_util::codec::FramedRead;

use crate::codec::Codec;
use crate::dial::with_directions;
use crate::greeting::ask_for;
use crate::{Address, ClientCodec, DialError, Join, Name, Text, ToClient, ToServer, Wire, encode};

/// The largest file that can be handed in.
pub const MAX_HAND_IN_BYTES: usize = 64 << 10;

const MAX_RECEIPT_BYTES: usize = 4 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

/// What a student can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WorkKind {
    /// A board file.
    Board,
    /// A Rhai script.
    Pilot,
}

/// Announces a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandIn {
    /// Who it is from. It must pass the lock and codes, as for a seat.
    pub join: Join,
    /// What the file is.
    pub kind: WorkKind,
    /// How many bytes follow.
    pub length: u32,
}

/// What became of a hand-in, in words for the student.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Receipt {
    /// The teacher has it.
    Kept(Text),
    /// Nothing was kept.
    Refused(Text),
}

/// Why a file was not handed in.
#[derive(Debug, thiserror::Error)]
pub enum HandInError {
    /// The server was not reached.
    #[error(transparent)]
    Dial(#[from] DialError),
    /// It was not sent.
    #[error("The file is over the limit of 64 KiB. Make it smaller.")]
    TooLarge,
    /// The server speaks only wire 1.
    #[error("The server at {0} is too old to take hand-ins. Ask the teacher to update it.")]
    OldServer(Address),
    /// It may or may not have been kept.
    #[error("The server gave no receipt. Hand the file in again.")]
    NoReceipt,
    /// The server said why.
    #[error("{0}")]
    Refused(Text),
}

/// The workshop, as the teacher is told of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorkshopReport {
    /// Whether students can come in.
    pub open: bool,
    /// The folder of each student's latest pilot, for a tournament or `escape grade`; `None`
    /// until one has been handed in.
    pub pilots: Option<PathBuf>,
    /// Each student's latest board and pilot, newest first.
    pub hand_ins: Vec<HandInReport>,
}

/// One student's latest board or pilot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandInReport {
    /// Who handed it in.
    pub name: Name,
    /// What it is.
    pub kind: WorkKind,
    /// Where it lies on the server's machine.
    pub path: PathBuf,
    /// From 1.
    pub version: u32,
}

impl HandInReport {
    /// A line of the list.
    pub fn new(name: Name, kind: WorkKind, path: PathBuf, version: u32) -> Self {
        Self { name, kind, path, version }
    }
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
    let exchange = timeout(PATIENCE, exchange(address, request, file));
    match exchange.await.map_err(|_| HandInError::NoReceipt)?? {
        Receipt::Kept(words) => Ok(words),
        Receipt::Refused(why) => Err(HandInError::Refused(why)),
    }
}

async fn exchange(address: &Address, request: HandIn, file: &[u8]) -> Result<Receipt, HandInError> {
    let dialling = async {
        let mut socket = address.connect().await?;
        let greeted = ask_for(Wire::NEWEST, &mut socket).await;
        greeted.map(|()| socket).map_err(|_| DialError::NotEscape(address.clone()))
    };
    let socket = with_directions(dialling.await, address).await?;
    let mut frames = FramedRead::new(socket, ClientCodec::default());
    let Some(Ok(ToClient::Speaks(_))) = frames.next().await else {
        return Err(HandInError::OldServer(address.clone()));
    };

    let bytes = [&encode(&ToServer::HandIn(request.into())), file].concat();
    frames.get_mut().write_all(&bytes).await.map_err(|_| HandInError::NoReceipt)?;
    let mut receipts = frames.map_decoder(|_| Codec::<Receipt, MAX_RECEIPT_BYTES>::default());
    receipts.next().await.and_then(Result::ok).ok_or(HandInError::NoReceipt)
}
