//! `escape host`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use clap::{Args, FromArgMatches};
use escape_client::{Preferences, Tty, block_on, default_data_dir, open_terminal};
use escape_console::{Remote, ask_to_carry_on};
use escape_protocol::control::{Op, Reply};
use escape_protocol::{Connection, Join};
use escape_server::launch::{BoundServer, ServerFlags, Warnings};
use escape_server::{Server, is_blocked_by_browsers};
use tokio::sync::oneshot;

use crate::output::{note, warn_of};

const SSH_OFFSET: u16 = 22;
const WEB_OFFSET: u16 = 80;

/// Serves a class, with the teacher's console. SSH is on --port + 22, and the pages on --port + 80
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
        warn_of(&self.flags.matches.load()?.warnings);
        let data = self.flags.data.clone().unwrap_or_else(default_data_dir);
        let mut preferences = Preferences::load(&data, None)?;
        let outcome = serve(self.flags, &mut open_terminal()?, &mut preferences).await;
        outcome.inspect_err(say_how_to_carry_on)
    }
}

/// Marks the error with which the console closed, while its class had not been ended.
#[derive(Debug, thiserror::Error)]
#[error("the console has closed")]
struct ClassLeftOpen;

/// For when the terminal has been given back.
pub(crate) fn say_how_to_carry_on(error: &anyhow::Error) {
    if error.is::<ClassLeftOpen>() {
        note("The server has stopped, but the class has not ended.");
        note("Start it again within an hour to carry on, with every seat and total.");
    }
}

pub(crate) fn usual_flags(data: PathBuf) -> ServerFlags {
    let no_flags = ServerFlags::augment_args(clap::Command::new("host")).get_matches_from(["host"]);
    let mut flags = ServerFlags::from_arg_matches(&no_flags).expect("every flag has a default");
    flags.data = Some(data);
    flags
}

/// What a teacher at the console gets without asking: both doors, and the name filter.
fn add_defaults(flags: &mut ServerFlags) {
    let beside = |offset| flags.port.checked_add(offset).filter(|_| flags.port > 0).unwrap_or(0);
    let web = (WEB_OFFSET..).map(beside).find(|&port| port == 0 || !is_blocked_by_browsers(port));
    flags.ssh_port = flags.ssh_port.or(Some(beside(SSH_OFFSET)));
    flags.web_port = flags.web_port.or(web);
    flags.filter_names = flags.filter_names.or(Some(true));
}

/// The server has a thread of its own, so that no round waits for the teacher's terminal. Only
/// leaving the console on purpose ends the class: after anything else it can be carried on.
pub(crate) async fn serve(
    mut flags: ServerFlags,
    tty: &mut Tty,
    preferences: &mut Preferences,
) -> anyhow::Result<()> {
    add_defaults(&mut flags);
    let warnings = Warnings::gather();
    let mut prepared = BoundServer::new(flags)?;
    if let Some(summary) = prepared.unfinished_class() {
        prepared.carry_on(ask_to_carry_on(tty, preferences, &summary).await?);
    }
    let (started, server) = oneshot::channel();
    let (console_is_open, console_closed) = oneshot::channel::<()>();
    let thread = std::thread::spawn(|| {
        block_on(async {
            let launched = prepared.launch()?;
            let _ = started.send(launched.server.clone());
            let _ = console_closed.await;
            Ok(launched.server.stop().await?)
        })
    });
    let mut outcome = Ok(());
    if let Ok(server) = server.await {
        let question = "Stop the server and end the class?";
        let own = OwnServer { server: server.clone(), warnings };
        tokio::select! {
            left = escape_console::run(tty, preferences, own, question) => {
                if left.is_ok() {
                    server.control(Op::Quit).await;
                }
                outcome = left.context(ClassLeftOpen);
            }
            () = server.stopping() => {}
        }
    }
    drop(console_is_open);
    thread.join().ok().context("the server failed")?.and(outcome)
}

struct OwnServer {
    server: Server,
    warnings: Arc<Warnings>,
}

impl Remote for OwnServer {
    async fn call(&mut self, op: Op) -> anyhow::Result<Reply> {
        let mut reply = self.server.control(op).await;
        if let Reply::Report(report) = &mut reply
            && report.warning.is_none()
        {
            report.warning = self.warnings.current();
        }
        Ok(reply)
    }

    async fn watch(&mut self, join: Join) -> anyhow::Result<Connection> {
        Ok(self.server.join(join).await?)
    }
}
