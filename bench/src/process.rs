//! Starting the programs under test, and reading their costs from /proc.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context;
use escape_game::Board;

/// Where a program may run.
#[derive(Clone, Copy)]
pub(crate) enum Cores {
    Server,
    Load,
    Both,
}

impl Cores {
    fn numbers(self) -> &'static str {
        match self {
            Self::Server => "0",
            Self::Load => "1",
            Self::Both => "0,1",
        }
    }

    /// Moves this program there, with the threads and programs that it starts later.
    pub(crate) fn move_here(self) -> anyhow::Result<()> {
        let us = std::process::id().to_string();
        let moved = Command::new("taskset").args(["-apc", self.numbers(), &us]).output()?;
        anyhow::ensure!(moved.status.success(), "taskset failed");
        Ok(())
    }
}

/// Ends when dropped.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A program of ours, which was built beside this one.
pub(crate) fn beside_us(program: &str) -> anyhow::Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(program))
}

/// For OpenSSH to get a terminal from a server on loopback, and keep nothing of it.
pub(crate) fn ssh_arguments(port: u16, name: &str) -> String {
    format!(
        "-tt -F /dev/null -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
         -o LogLevel=ERROR -p {port} {name}@127.0.0.1"
    )
}

/// A program of ours, or Node.
pub(crate) fn on_cores(cores: Cores, program: &str) -> anyhow::Result<Command> {
    let path = if program == "node" { PathBuf::from(program) } else { beside_us(program)? };
    let mut command = Command::new("taskset");
    command.args(["-c", cores.numbers()]).arg(path).stdout(Stdio::piped()).stderr(Stdio::null());
    Ok(command)
}

pub(crate) fn free_port() -> anyhow::Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

impl Process {
    /// Waits for its first line, by which time it listens.
    pub(crate) fn serving(command: &mut Command) -> anyhow::Result<Self> {
        let mut server = Self(command.spawn()?);
        let stdout = server.0.stdout.as_mut().context("no stdout")?;
        BufReader::new(stdout)
            .lines()
            .next()
            .with_context(|| format!("{command:?} did not start"))??;
        Ok(server)
    }

    /// Our server on the reference board, with its files in `folder`.
    pub(crate) fn escape(folder: &Path, port: u16, flags: &str) -> anyhow::Result<Self> {
        let flags = format!("--port {port} {flags}");
        Self::escape_on(Cores::Server, folder, &Board::reference(), &flags)
    }

    pub(crate) fn escape_on(
        cores: Cores,
        folder: &Path,
        board: &Board,
        flags: &str,
    ) -> anyhow::Result<Self> {
        fs::write(folder.join("board.txt"), board.to_string())?;
        let flags = format!("--bind 127.0.0.1 --data . --board board.txt {flags}");
        let mut server = on_cores(cores, "escape-server")?;
        Self::serving(server.args(flags.split_whitespace()).current_dir(folder))
    }

    fn file(&self, name: &str) -> PathBuf {
        format!("/proc/{}/{name}", self.0.id()).into()
    }

    /// User and kernel time, by thread.
    fn cpu_times(&self) -> anyhow::Result<BTreeMap<PathBuf, Duration>> {
        let of_thread = |thread: fs::DirEntry| {
            let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            let nanoseconds = figures.split(' ').next()?.parse().ok()?;
            Some((thread.path(), Duration::from_nanos(nanoseconds)))
        };
        Ok(fs::read_dir(self.file("task"))?.flatten().filter_map(of_thread).collect())
    }

    /// Waits for `time`, and gives the share of one core that it used meanwhile. A thread that ends
    /// is left out, but ours end only after ten idle seconds.
    pub(crate) fn busy_share(&self, time: Duration) -> anyhow::Result<f64> {
        let began = Instant::now();
        let before = self.cpu_times()?;
        std::thread::sleep(time);
        let used = |(thread, now)| now - before.get(&thread).copied().unwrap_or_default();
        let used: Duration = self.cpu_times()?.into_iter().map(used).sum();
        Ok(used.div_duration_f64(began.elapsed()))
    }

    /// Of a server that has just started, once it has read the name filter's word lists.
    pub(crate) fn idle_kib(&self) -> anyhow::Result<f64> {
        std::thread::sleep(Duration::from_millis(500));
        self.resident_kib()
    }

    pub(crate) fn resident_kib(&self) -> anyhow::Result<f64> {
        let status = fs::read_to_string(self.file("status"))?;
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))
            .context("the server has ended")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    pub(crate) fn descriptors(&self) -> anyhow::Result<usize> {
        Ok(fs::read_dir(self.file("fd"))?.count())
    }
}
