//! The least that any server must do: write one ready-made frame per socket per round, and
//! discard the input. Its frames are ours, so that `escape load` can be its client.

use std::sync::Arc;

use anyhow::Context;
use bytes::{Buf, Bytes};
use escape_protocol::{
    Cipher, Delta, HandshakeOffer, Hunter, HunterKind, MatchInfo, Phase, ROUND_LENGTH, Scene,
    Sealer, ServerKey, ToClient, encode,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::sync::mpsc;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use crate::load::ROOM;

/// For everyone to join, before the measuring begins.
const SPARE_SECONDS: u64 = 20;

enum Frames {
    /// Encrypted when the client joined, so that a round is only a write.
    Prepared { records: Bytes, length: usize },
    /// Shows what the cipher adds.
    Live(Sealer),
}

/// The beat of a room, staggered as ours are.
pub(crate) fn beat(epoch: Instant, room: u32) -> Interval {
    let first = epoch + ROUND_LENGTH * (room * 40_503 % 65_536) / 65_536;
    let mut rounds = interval_at(first, ROUND_LENGTH);
    rounds.set_missed_tick_behavior(MissedTickBehavior::Skip);
    rounds
}

/// With `seconds`, it prepares that long a run of frames.
pub(crate) async fn serve(port: u16, seconds: Option<u64>) -> anyhow::Result<()> {
    let info =
        Arc::new(MatchInfo { tick_ms: ROUND_LENGTH.as_millis() as u32, ..MatchInfo::default() });
    let hunters = vec![Hunter { kind: HunterKind::Star, figure: None }; 90];
    let room = Scene { info, phase: Phase::Race, ticking: true, hunters, ..Scene::default() };
    // The bulletin pads the frame to the 16 bytes that a round of ours may take.
    let next = Scene { round: 1, bulletin: vec!["8 filler".into()], ..room.clone() };
    let round = Delta::between(&room, &next).unwrap_or_default();
    let frame = encode(&ToClient::Delta(round));
    let greeting = escape_protocol::greeting();
    let welcome = encode(&ToClient::Scene(room.into()));

    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], port).into())?;
    let listener = socket.listen(4096)?;
    let epoch = Instant::now();
    println!("listening");
    for number in 0u32.. {
        let (seats, newcomers) = mpsc::channel(ROOM as usize);
        tokio::spawn(tick(beat(epoch, number), newcomers, frame.clone()));
        for _ in 0..ROOM {
            let (socket, _) = listener.accept().await?;
            socket.set_nodelay(true)?;
            let (mut reader, mut writer) = socket.into_split();
            writer.write_all(greeting.as_bytes()).await?;
            reader.read_exact(&mut vec![0; greeting.len()]).await?;
            let mut offer = HandshakeOffer::default();
            reader.read_exact(&mut offer).await?;
            let (answer, Cipher { mut sealer, .. }) =
                ServerKey([1; 32]).answer(&offer).context("a client made no offer")?;
            writer.write_all(&[&answer[..], &sealer.seal(&welcome)].concat()).await?;
            let frames = match seconds {
                Some(seconds) => prepare(sealer, &frame, seconds + SPARE_SECONDS),
                None => Frames::Live(sealer),
            };
            seats.send((writer, frames)).await?;
            tokio::spawn(async move { while let Ok(1..) = reader.read(&mut [0; 64]).await {} });
        }
    }
    Ok(())
}

fn prepare(mut sealer: Sealer, frame: &[u8], seconds: u64) -> Frames {
    let rounds = (seconds * 1000 / ROUND_LENGTH.as_millis() as u64) as usize;
    let records: Vec<_> = (0..rounds).map(|_| sealer.seal(frame)).collect();
    Frames::Prepared { length: records[0].len(), records: records.concat().into() }
}

async fn tick(
    mut rounds: Interval,
    mut newcomers: mpsc::Receiver<(OwnedWriteHalf, Frames)>,
    frame: Bytes,
) {
    let mut sockets = Vec::new();
    loop {
        rounds.tick().await;
        sockets.extend(std::iter::from_fn(|| newcomers.try_recv().ok()));
        for (socket, frames) in &mut sockets {
            match frames {
                Frames::Prepared { records, length } => {
                    let length = records.len().min(*length);
                    _ = socket.try_write(&records[..length]);
                    records.advance(length);
                }
                Frames::Live(sealer) => _ = socket.try_write(&sealer.seal(&frame)),
            }
        }
    }
}
