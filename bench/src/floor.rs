//! A bare tokio loop: write one ready-made frame per socket per round, and
//! discard the input. Its frames are ours, so that `escape load` can be its client.

use std::sync::Arc;

use anyhow::Context;
use bytes::Bytes;
use escape_protocol::{
    Cipher, Delta, HandshakeOffer, Hunter, HunterKind, MatchInfo, Phase, ROUND_LENGTH, Scene,
    Sealer, ServerKey, ToClient, encode,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpSocket};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use crate::load::ROOM;
use crate::process::{Cores, Process, on_cores};

/// For everyone to join, before the measuring begins.
const SPARE_SECONDS: u64 = 20;
/// More than enough.
const FIRST_PINGS: usize = 10;

/// For a whole room.
enum Frames {
    /// Encrypted beforehand, round after round, so that a round is only its writes.
    Prepared { records: Bytes, length: usize },
    /// Shows what the cipher adds.
    Live { sealers: Vec<Sealer>, frame: Vec<u8> },
}

/// The beat of a room, staggered as ours are.
pub(crate) fn beat(epoch: Instant, room: u32) -> Interval {
    let first = epoch + ROUND_LENGTH * (room * 40_503 % 65_536) / 65_536;
    let mut rounds = interval_at(first, ROUND_LENGTH);
    rounds.set_missed_tick_behavior(MissedTickBehavior::Skip);
    rounds
}

/// With answers to the pings that a client begins with. It would otherwise go on sending them, which
/// is more input than our server gets.
pub(crate) fn welcome(scene: &[u8]) -> Vec<u8> {
    [scene, &encode(&ToClient::Pong).repeat(FIRST_PINGS)].concat()
}

pub(crate) fn listen(port: u16) -> anyhow::Result<TcpListener> {
    let socket = TcpSocket::new_v4()?;
    socket.set_reuseaddr(true)?;
    socket.bind(([127, 0, 0, 1], port).into())?;
    let listener = socket.listen(4096)?;
    println!("listening");
    Ok(listener)
}

/// The next client, once it has shaken hands.
pub(crate) async fn accept(
    listener: &TcpListener,
) -> anyhow::Result<(OwnedReadHalf, OwnedWriteHalf, Cipher)> {
    let (socket, _) = listener.accept().await?;
    socket.set_nodelay(true)?;
    let (mut reader, mut writer) = socket.into_split();
    let greeting = escape_protocol::greeting();
    writer.write_all(greeting.as_bytes()).await?;
    reader.read_exact(&mut vec![0; greeting.len()]).await?;
    let mut offer = HandshakeOffer::default();
    reader.read_exact(&mut offer).await?;
    let (answer, cipher) = ServerKey([1; 32]).answer(&offer).context("a client made no offer")?;
    writer.write_all(&answer).await?;
    Ok((reader, writer, cipher))
}

/// On the server's core, with frames for that long a run.
pub(crate) fn start(port: u16, seconds: u64) -> anyhow::Result<Process> {
    let arguments = format!("floor {port} {seconds}");
    Process::serving(on_cores(Cores::Server, "escape-bench")?.args(arguments.split(' ')))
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
    let welcome = welcome(&encode(&ToClient::Scene(room.into())));

    let listener = listen(port)?;
    let epoch = Instant::now();
    for number in 0u32.. {
        let (mut sockets, mut sealers) = (Vec::new(), Vec::new());
        for _ in 0..ROOM {
            let (mut reader, mut writer, Cipher { mut sealer, .. }) = accept(&listener).await?;
            writer.write_all(&sealer.seal(&welcome)).await?;
            sockets.push(writer);
            sealers.push(sealer);
            tokio::spawn(async move { while let Ok(1..) = reader.read(&mut [0; 64]).await {} });
        }
        let frames = match seconds {
            Some(seconds) => prepare(sealers, &frame, seconds + SPARE_SECONDS),
            None => Frames::Live { sealers, frame: frame.clone() },
        };
        tokio::spawn(tick(beat(epoch, number), sockets, frames));
    }
    Ok(())
}

fn prepare(mut sealers: Vec<Sealer>, frame: &[u8], seconds: u64) -> Frames {
    let mut records = Vec::new();
    for _ in 0..seconds * 1000 / ROUND_LENGTH.as_millis() as u64 {
        records.extend(sealers.iter_mut().map(|sealer| sealer.seal(frame)));
    }
    Frames::Prepared { length: records[0].len(), records: records.concat().into() }
}

async fn tick(mut rounds: Interval, sockets: Vec<OwnedWriteHalf>, mut frames: Frames) {
    loop {
        rounds.tick().await;
        match &mut frames {
            Frames::Prepared { records, length } => {
                // Copied, or each write would wait for memory, as one of a shared frame does not.
                let round = records.split_to(records.len().min(*length * sockets.len())).to_vec();
                for (socket, record) in sockets.iter().zip(round.chunks(*length)) {
                    _ = socket.try_write(record);
                }
            }
            Frames::Live { sealers, frame } => {
                for (socket, sealer) in sockets.iter().zip(sealers) {
                    _ = socket.try_write(&sealer.seal(frame));
                }
            }
        }
    }
}
