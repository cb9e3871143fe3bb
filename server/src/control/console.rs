//! The console's port: loopback only, behind a key that only the server's user can read.

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use escape_arena::trace::json_line;
use escape_files::save_file;
use escape_protocol::control::{ConsoleHello, ConsoleKey, Reply};
use escape_store::new_code;
use subtle::ConstantTimeEq;
use tempfile::TempPath;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::lines::{answer, read_line};
use super::operations::Control;
use crate::class::Peer;
use crate::net::{self, Entrance, TIME_TO_JOIN};

/// Opens the port. The key is on disk until the path is dropped.
pub(crate) fn open_console(
    control: &Arc<Control>,
    entrance: &Entrance,
    data: &Path,
    game_port: u16,
) -> anyhow::Result<TempPath> {
    let listener = net::bind(Some(Ipv4Addr::LOCALHOST.into()), 0, "--port")?;
    let key = ConsoleKey { format: 1, port: listener.local_addr()?.port(), key: new_code::<32>() };
    let path = ConsoleKey::path(data, game_port);
    save_file(&path, &json_line(&key))
        .with_context(|| format!("cannot write in {}", data.display()))?;

    let console =
        Arc::new(Console { control: control.clone(), entrance: entrance.clone(), key: key.key });
    entrance.accept_all(tokio::net::TcpListener::from_std(listener)?, move |socket, _| {
        let console = console.clone();
        tokio::spawn(async move { console.attend(socket).await });
    });
    Ok(TempPath::try_from_path(path)?)
}

struct Console {
    control: Arc<Control>,
    entrance: Entrance,
    key: String,
}

impl Console {
    async fn attend(&self, socket: TcpStream) -> Option<()> {
        let mut socket = BufReader::new(socket);
        let line = self.entrance.let_in(TIME_TO_JOIN, read_line(&mut socket)).await?.ok()?;
        let hello = serde_json::from_slice::<ConsoleHello>(&line).ok();
        match hello.filter(|hello| hello.key.as_bytes().ct_eq(self.key.as_bytes()).into()) {
            None => {
                let refusal = Reply::error("that is not this server's console key");
                socket.write_all(&json_line(&refusal)).await.ok()?;
            }
            Some(ConsoleHello { watch: true, .. }) => self.entrance.attach(socket, Peer::OURSELVES),
            Some(_) => {
                while let Some(line) = answer(&self.control, &mut socket).await {
                    socket.write_all(&line).await.ok()?;
                }
            }
        }
        Some(())
    }
}
