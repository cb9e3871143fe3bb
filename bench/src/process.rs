//! Starting the programs under test, and reading their costs from /proc.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anyhow::Context;
use escape_game::Board;

pub(crate) const SERVER_CORE: u8 = 0;
pub(crate) const LOAD_CORE: u8 = 1;

/// Ends when dropped.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A program of ours, which was built beside this one, or Node; kept to one core.
pub(crate) fn on_core(core: u8, program: &str) -> anyhow::Result<Command> {
    let path = if program == "node" {
        PathBuf::from(program)
    } else {
        std::env::current_exe()?.with_file_name(program)
    };
    let mut command = Command::new("taskset");
    command.args(["-c", &core.to_string()]).arg(path).stdout(Stdio::piped()).stderr(Stdio::null());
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
    pub(crate) fn escape(folder: &std::path::Path, port: u16, flags: &str) -> anyhow::Result<Self> {
        fs::write(folder.join("reference.txt"), Board::reference().to_string())?;
        let flags =
            format!("--bind 127.0.0.1 --port {port} --data . --board reference.txt {flags}");
        Self::serving(
            on_core(SERVER_CORE, "escape-server")?.args(flags.split(' ')).current_dir(folder),
        )
    }

    fn file(&self, name: &str) -> PathBuf {
        format!("/proc/{}/{name}", self.0.id()).into()
    }

    /// User and kernel time of all its threads.
    pub(crate) fn cpu_nanoseconds(&self) -> anyhow::Result<u64> {
        let of_thread = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("schedstat"))
                .ok()?
                .split(' ')
                .next()?
                .parse::<u64>()
                .ok()
        };
        Ok(fs::read_dir(self.file("task"))?.flatten().filter_map(of_thread).sum())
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
