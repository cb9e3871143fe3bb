//! The least that any server must do: write one ready-made frame per socket per round, and
//! discard the input. Its frames are ours, so that `escape load` gives it the very same input.

use std::sync::Arc;

use bytes::Bytes;
use escape_protocol::{
    Delta, Hunter, HunterKind, MatchInfo, Phase, ROUND_LENGTH, Scene, ToClient, VERSION, encode,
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
    let welcome = [greeting.as_bytes(), &encode(&ToClient::Scene(room.into()))].concat();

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
            writer.write_all(&welcome).await?;
            seats.send(writer).await?;
            tokio::spawn(async move { while let Ok(1..) = reader.read(&mut [0; 64]).await {} });
        }
    }
    Ok(())
}

async fn tick(beat: Instant, mut newcomers: mpsc::Receiver<OwnedWriteHalf>, frame: Bytes) {
    let mut rounds = interval_at(beat, ROUND_LENGTH);
    let mut sockets = Vec::new();
    rounds.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
    loop {
        rounds.tick().await;
        sockets.extend(std::iter::from_fn(|| newcomers.try_recv().ok()));
        for socket in &sockets {
            _ = socket.try_write(&frame);
        }
    }
}
