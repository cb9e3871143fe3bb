//! From command-line flags to a listening server, for `escape-server` and `escape host` alike.

use std::fs::File;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;
use escape_protocol::{Address, Text};
use escape_setup::MatchFlags;
use tempfile::TempPath;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use crate::announce::{Beacon, reachable_addresses};
use crate::doors::Doors;
use crate::{Config, Limits, Server, control, listen};

/// Kept back from players, for the database, the console and the rest.
const SPARE_DESCRIPTORS: usize = 64;

#[derive(Clone, Debug, clap::Args)]
#[non_exhaustive]
pub struct ServerFlags {
    /// The port that students connect to; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = escape_protocol::DEFAULT_PORT)]
    pub port: u16,
    /// Let visitors play with `ssh -p N name@host`
    #[arg(long, value_name = "N")]
    pub ssh_port: Option<u16>,
    /// Serve the play page and the projector on this port
    #[arg(long, value_name = "N")]
    pub web_port: Option<u16>,
    /// Listen on this address only [default: every IPv4 and IPv6 address]
    #[arg(long, value_name = "ADDR")]
    pub bind: Option<IpAddr>,
    /// The host name or address to show to students [default: this machine's own addresses]
    #[arg(long, value_name = "HOST", env = "ESCAPE_PUBLIC_HOST")]
    pub public_host: Option<String>,
    /// The length of a round in milliseconds
    #[arg(long, value_name = "N", default_value_t = 150, value_parser = value_parser!(u32).range(1..=10_000))]
    pub tick_ms: u32,
    /// Where results and keys are kept [default: your data directory]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Add every finished race to this trace file
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Players in a room, house bots and watchers not counted
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u8).range(1..=128))]
    pub max_players: u8,
    /// Rooms open at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().rooms)]
    pub max_rooms: usize,
    /// Players and watchers connected at once
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_connections: u32,
    #[command(flatten)]
    pub matches: MatchFlags,
}

/// A server with its ports open. They close when it shuts down.
#[non_exhaustive]
pub struct Launched {
    pub server: Server,
    pub address: SocketAddr,
    /// What students type, a line for each way in.
    pub ways_in: Vec<Text>,
    _doors: Doors,
    _beacon: Option<Beacon>,
    _console_key: Option<TempPath>,
}

pub fn launch(flags: ServerFlags) -> anyhow::Result<Launched> {
    let data = flags.data.clone().unwrap_or_else(escape_client::default_data_dir);
    let listener = listen::bind(flags.bind, flags.port, "--port")?;
    let address = listener.local_addr()?;
    let door =
        |port: Option<u16>, flag| port.map(|port| listen::bind(flags.bind, port, flag)).transpose();
    let (ssh, web) = (door(flags.ssh_port, "--ssh-port")?, door(flags.web_port, "--web-port")?);
    let open_trace = |path: &PathBuf| {
        let file = File::options().create(true).append(true).open(path);
        file.with_context(|| format!("cannot write the trace {}", path.display()))
    };
    let server = Server::start(Config {
        tick: Duration::from_millis(flags.tick_ms.into()),
        limits: limits(&flags),
        data: Some(data.clone()),
        trace: flags.trace.as_ref().map(open_trace).transpose()?,
        flags: flags.matches,
    })?;

    let hosts = match flags.public_host.filter(|host| !host.is_empty()) {
        Some(host) => vec![host],
        None => reachable_addresses(address.ip()).iter().map(IpAddr::to_string).collect(),
    };
    let command = |host| format!("escape-client {}", Address { host, port: address.port() }).into();
    let mut ways_in: Vec<Text> = hosts.iter().cloned().map(command).collect();
    let (doors, through_doors) = Doors::open(&server, &hosts[0], &data, ssh, web)?;
    ways_in.splice(1..1, through_doors);
    server.hub.ways_in.lock().clone_from(&ways_in);
    server.serve(listener);
    let console_key = control::open_console(&server.hub, &data, address.port())
        .inspect_err(|error| tracing::warn!("`escape console` cannot attach: {error:#}"));
    Ok(Launched {
        server,
        address,
        ways_in,
        _doors: doors,
        _beacon: Beacon::light(address),
        _console_key: console_key.ok(),
    })
}

/// Within the file descriptors that there are, so that a full server can still say so.
fn limits(flags: &ServerFlags) -> Limits {
    let (usual, wanted) = (Limits::default(), flags.max_connections as usize);
    let needed = wanted + SPARE_DESCRIPTORS;
    let granted =
        rlimit::increase_nofile_limit(needed as u64).map_or(needed, |n| needed.min(n as usize));
    let connections =
        granted - SPARE_DESCRIPTORS.min(granted * 3 / 4).max(granted.saturating_sub(wanted));
    if connections < wanted {
        tracing::warn!(
            "the system's limit on open files allows {connections} connections; raise it with ulimit -n"
        );
    }
    Limits {
        connections,
        rooms: flags.max_rooms,
        players_per_room: flags.max_players.into(),
        ..usual
    }
}

impl Launched {
    /// Reads operations on stdin and writes events on stdout.
    pub async fn serve_control(&self) {
        control::serve_stdio(&self.server.hub).await;
    }
}

/// Logs to stderr from a thread of its own, dropping lines if nobody reads them.
pub fn log_to_stderr() -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(1024).finish(std::io::stderr());
    tracing_subscriber::fmt().with_writer(writer).with_target(false).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    guard
}
