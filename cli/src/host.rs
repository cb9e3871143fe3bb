//! `escape host`.

use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, FromArgMatches};
use escape_client::{Preferences, Tty, block_on, default_data_dir, open_terminal};
use escape_console::Remote;
use escape_protocol::control::{Op, Reply};
use escape_protocol::{Connection, Join};
use escape_server::Server;
use escape_server::launch::{ServerFlags, launch};
use tokio::sync::oneshot;

/// Serves a class, with the teacher's console. The SSH and web doors open at --port + 22 and + 80
#[derive(Args)]
#[command(after_help = "Examples:
  escape host
  escape host --script week1.txt --bots 3 --port 7001")]
pub(crate) struct Host {
    #[command(flatten)]
    flags: ServerFlags,
}

impl Host {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        crate::output::warn_of(&self.flags.matches.load()?.warnings);
        let mut preferences =
            Preferences::load(&self.flags.data.clone().unwrap_or_else(default_data_dir), None)?;
        serve(self.flags, &mut open_terminal()?, &mut preferences).await
    }
}

pub(crate) fn usual_flags(data: PathBuf) -> ServerFlags {
    let no_flags = ServerFlags::augment_args(clap::Command::new("host")).get_matches_from(["host"]);
    let mut flags = ServerFlags::from_arg_matches(&no_flags).expect("every flag has a default");
    flags.data = Some(data);
    flags
}

/// The server has a thread of its own, so that no round waits for the teacher's terminal.
pub(crate) async fn serve(
    mut flags: ServerFlags,
    tty: &mut Tty,
    preferences: &mut Preferences,
) -> anyhow::Result<()> {
    let beside = |offset| flags.port.checked_add(offset).filter(|_| flags.port > 0).unwrap_or(0);
    (flags.ssh_port, flags.web_port) =
        (flags.ssh_port.or(Some(beside(22))), flags.web_port.or(Some(beside(80))));
    let (started, server) = oneshot::channel();
    let thread = std::thread::spawn(|| {
        block_on(async {
            let launched = launch(flags)?;
            let _ = started.send(launched.server.clone());
            launched.server.stopping().await;
            launched.server.shut_down().await;
            Ok(())
        })
    });
    let mut outcome = Ok(());
    if let Ok(server) = server.await {
        let console = escape_console::run(
            tty,
            preferences,
            Own(server.clone()),
            "Stop the server and end the class?",
        );
        tokio::select! {
            left = console => outcome = left,
            () = server.stopping() => {}
        }
        server.control(Op::Quit).await;
    }
    thread.join().ok().context("the server failed")?.and(outcome)
}

struct Own(Server);

impl Remote for Own {
    async fn call(&mut self, op: Op) -> anyhow::Result<Reply> {
        Ok(self.0.control(op).await)
    }

    async fn watch(&mut self, join: Join) -> anyhow::Result<Connection> {
        Ok(self.0.join(join).await?)
    }
}
