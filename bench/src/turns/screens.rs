//! The real programs that a student steers with.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Stdio;

use anyhow::ensure;
use escape_protocol::Dir;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;

use super::laps::{self, Attempt, SQUARE, Screen};
use crate::process::{beside_us, ssh_arguments};

const PAGE_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/web/turns.mjs");

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Way {
    Terminal,
    Page,
    Ssh,
}

impl Way {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Terminal => "Terminal",
            Self::Page => "Page",
            Self::Ssh => "SSH",
        }
    }

    /// What makes a server listen for it on `port`.
    pub(super) fn flags(self, port: u16) -> String {
        match self {
            Self::Terminal => format!("--port {port}"),
            Self::Page => format!("--port 0 --web-port {port}"),
            Self::Ssh => format!("--port 0 --ssh-port {port}"),
        }
    }

    pub(super) async fn run_laps(
        self,
        port: u16,
        turns: u32,
        seed: u64,
        folder: &Path,
    ) -> anyhow::Result<Vec<Attempt>> {
        let (program, arguments) = match self {
            Self::Page => return spawn_blocking(move || in_page(port, turns, seed)).await?,
            Self::Terminal => (beside_us("escape-client")?, format!("127.0.0.1:{port} --data .")),
            Self::Ssh => ("ssh".into(), ssh_arguments(port, "ada")),
        };
        let mut command = CommandBuilder::new(program);
        command.args(arguments.split(' '));
        command.cwd(folder);
        command.env("TERM", "xterm-256color");
        in_terminal(command, turns, seed).await
    }
}

async fn in_terminal(
    command: CommandBuilder,
    turns: u32,
    seed: u64,
) -> anyhow::Result<Vec<Attempt>> {
    let terminal = native_pty_system().openpty(PtySize::default())?;
    let mut program = terminal.slave.spawn_command(command)?;
    let mut keyboard = terminal.master.take_writer()?;
    let mut written = terminal.master.try_clone_reader()?;
    let (sender, output) = mpsc::channel(1024);
    std::thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = written.read(&mut buffer)
            && sender.blocking_send(buffer[..length].to_vec()).is_ok()
        {}
    });
    let press = |dir: Dir| Ok(keyboard.write_all(&[b"wdsa"[dir as usize]])?);
    let attempts = laps::run(&mut Screen::new(output), press, turns, seed).await;
    program.kill()?;
    attempts
}

fn in_page(port: u16, turns: u32, seed: u64) -> anyhow::Result<Vec<Attempt>> {
    let mut dice = escape_game::Dice::new(seed);
    // Twice as many as are needed, since a few turns do not count.
    let moments: Vec<_> = (0..2 * turns + 10).map(|_| dice.below(1000)).collect();
    let laps = serde_json::json!({"square": SQUARE, "turns": turns, "moments": moments});
    let mut node = std::process::Command::new("node");
    node.args([PAGE_SCRIPT, &format!("http://127.0.0.1:{port}/"), &laps.to_string()]);
    let output = node.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the page's laps failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}
