//! The least that any server must do: write one ready-made frame per socket per round, and
//! discard the input. Its frames and its cipher are ours, so that `escape load` can be its client.

use std::sync::Arc;

use anyhow::Context;
use bytes::Bytes;
use escape_protocol::{
    Cipher, Delta, HandshakeOffer, Hunter, HunterKind, MatchInfo, Phase, ROUND_LENGTH, Scene,
    Sealer, ServerKey, ToClient, VERSION, encode,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::sync::mpsc;
use tokio::time::{Instant, interval_at};

const ROOM: usize = 30;

pub(crate) async fn serve(port: u16) -> anyhow::Result<()> {
    let info =
        Arc::new(MatchInfo { tick_ms: ROUND_LENGTH.as_millis() as u32, ..MatchInfo::default() });
    let hunters = vec![Hunter { kind: HunterKind::Star, figure: None }; 90];
    let room = Scene { info, phase: Phase::Race, ticking: true, hunters, ..Scene::default() };
    // The bulletin pads the frame to the 16 bytes that a round of ours may take.
    let next = Scene { round: 1, bulletin: vec!["8 filler".into()], ..room.clone() };
    let round = Delta::between(&room, &next).unwrap_or_default();
    let frame = encode(&ToClient::Delta(round));
    let greeting = format!("ESCAPE {VERSION:03}\r\n");
    let welcome = encode(&ToClient::Scene(room.into()));

    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], port).into())?;
    let listener = socket.listen(4096)?;
    let epoch = Instant::now();
    println!("listening");
    for number in 0u32.. {
        let (seats, newcomers) = mpsc::channel(ROOM);
        // Staggered as our rooms are.
        tokio::spawn(tick(
            epoch + ROUND_LENGTH * (number * 40_503 % 65_536) / 65_536,
            newcomers,
            frame.clone(),
        ));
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
            seats.send((writer, sealer)).await?;
            tokio::spawn(async move { while let Ok(1..) = reader.read(&mut [0; 64]).await {} });
        }
    }
    Ok(())
}

async fn tick(
    beat: Instant,
    mut newcomers: mpsc::Receiver<(OwnedWriteHalf, Sealer)>,
    frame: Bytes,
) {
    let mut rounds = interval_at(beat, ROUND_LENGTH);
    let mut sockets = Vec::new();
    rounds.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
    loop {
        rounds.tick().await;
        sockets.extend(std::iter::from_fn(|| newcomers.try_recv().ok()));
        for (socket, sealer) in &mut sockets {
            _ = socket.try_write(&sealer.seal(&frame));
        }
    }
}
