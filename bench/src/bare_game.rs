//! The floor with only what a client of this game needs: the cipher, the rules, the deltas and the
//! timing of keys. It has no lobby, no limits, no care for a slow link and no recording.

use std::sync::Arc;

use escape_game::{Order, PlayerId};
use escape_protocol::{
    Cipher, KeyPress, ROUND_LENGTH, SPACE_TO_READ, Sealer, ServerCodec, ToClient, ToServer, encode,
};
use escape_steering::{CommandQueue, NextRound};
use futures_util::StreamExt;
use parking_lot::Mutex;
use socket2::SockRef;
use tokio::io::AsyncWriteExt;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::{Instant, Interval};
use tokio_util::codec::FramedRead;

use crate::floor::{accept, beat, listen, welcome};
use crate::load::ROOM;
use crate::rally::Rally;

/// Whose each is, and when it came.
type Presses = Arc<Mutex<Vec<(usize, KeyPress, Instant)>>>;

struct Seat {
    socket: OwnedWriteHalf,
    sealer: Sealer,
    queue: CommandQueue,
}

pub(crate) async fn serve(port: u16) -> anyhow::Result<()> {
    let plan = Rally::plan()?;
    // No round may wait for a disk, so there is another thread. It makes every socket call dearer.
    std::thread::spawn(std::thread::park);
    let listener = listen(port)?;
    let epoch = Instant::now();
    for number in 0u32.. {
        let rally = Rally::new(plan.clone());
        let welcome = welcome(&rally.whole_scene());
        let (mut seats, presses) = (Vec::new(), Presses::default());
        for seat in 0..ROOM as usize {
            let (reader, mut socket, Cipher { mut sealer, opener, .. }) = accept(&listener).await?;
            socket.write_all(&sealer.seal(&welcome)).await?;
            seats.push(Seat { socket, sealer, queue: CommandQueue::default() });
            let frames = FramedRead::with_capacity(reader, ServerCodec::new(opener), SPACE_TO_READ);
            tokio::spawn(read(frames, seat, presses.clone()));
        }
        tokio::spawn(tick(rally, beat(epoch, number), seats, presses));
    }
    Ok(())
}

async fn read(mut frames: FramedRead<OwnedReadHalf, ServerCodec>, seat: usize, presses: Presses) {
    while let Some(Ok(message)) = frames.next().await {
        if let ToServer::Command(press) = message {
            presses.lock().push((seat, press, Instant::now()));
        }
    }
}

async fn tick(mut rally: Rally, mut rounds: Interval, mut seats: Vec<Seat>, presses: Presses) {
    for round in 1.. {
        let due = rounds.tick().await.into_std();
        for (seat, press, came) in presses.lock().drain(..) {
            seats[seat]
                .queue
                .press(press, NextRound::at(round, due, ROUND_LENGTH, came.into_std()));
        }
        let order = |(id, seat): (u16, &mut Seat)| {
            Some(Order::Command(PlayerId(id), seat.queue.pop(round)?))
        };
        let frame = rally.step(&Vec::from_iter((0..).zip(&mut seats).filter_map(order)));
        // As ours writes, which misses the cache less than tokio's way.
        for seat in &seats {
            std::hint::black_box(SockRef::from(seat.socket.as_ref()));
        }
        for Seat { socket, sealer, queue } in &mut seats {
            let with_ack = queue.take_ack().map(|ack| {
                let mut frames = encode(&ToClient::Ack(ack));
                frames.extend_from_slice(&frame);
                frames
            });
            let frames = with_ack.as_ref().unwrap_or(&frame);
            _ = SockRef::from(socket.as_ref()).send(&sealer.seal(frames));
        }
    }
}
