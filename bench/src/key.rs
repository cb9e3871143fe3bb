//! From sending a key to the scene that shows it.

use std::time::Duration;

use escape_game::Dice;
use escape_protocol::{
    Address, Command, Connection, Dir, Join, Name, ROUND_LENGTH, Scene, ToServer, dial,
};
use tokio::time::{Instant, timeout};

use crate::process::{Process, free_port};

const KEYS: usize = 100;

async fn until(connection: &mut Connection, done: impl Fn(&Scene) -> bool) -> anyhow::Result<()> {
    while !connection.scene().is_some_and(&done) {
        connection.next().await?;
    }
    Ok(())
}

pub(crate) async fn run(address: Option<Address>) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let port = free_port()?;
    let _server = address
        .is_none()
        .then(|| Process::escape(folder.path(), port, "--mode endless --practice"))
        .transpose()?;
    let mut connection =
        dial(&address.unwrap_or(Address { host: "127.0.0.1".into(), port })).await?;
    connection.send(&ToServer::Join(Join {
        room: Name::fitted("keys"),
        ..Join::new(Name::fitted("keys"))
    }));
    until(&mut connection, |room| room.round > 0).await?;

    let mut dice = Dice::new(1);
    let mut waits = Vec::new();
    for dir in [Dir::E, Dir::S, Dir::W, Dir::N].into_iter().cycle().take(KEYS) {
        // At any moment of a round.
        let _ = timeout(
            Duration::from_millis(dice.below(ROUND_LENGTH.as_millis() as u32).into()),
            until(&mut connection, |_| false),
        )
        .await;
        let pressed = Instant::now();
        connection.send(&ToServer::Command(Command::Go(dir)));
        let turned = |room: &Scene| {
            room.players[0].figure.is_some_and(|me| me.dir as u8 % 2 == dir as u8 % 2)
        };
        until(&mut connection, turned).await?;
        waits.push(pressed.elapsed());
    }
    waits.sort();
    println!(
        "{KEYS} keys: median {:.0?}, p90 {:.0?}, worst {:.0?}",
        waits[KEYS / 2],
        waits[KEYS * 9 / 10],
        waits[KEYS - 1]
    );
    Ok(())
}
