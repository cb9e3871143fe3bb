//! Starting a server and opening its ports.

use std::fs::File;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use escape_protocol::{Address, Text};
use tempfile::TempPath;

use super::flags::ServerFlags;
use super::server::Server;
use crate::class::UnfinishedClass;
use crate::config::{Config, Port};
use crate::control;
use crate::doors::Doors;
use crate::net::{Beacon, bind, reachable_addresses};
use crate::store::{Ledger, Rosters};

/// A server with its ports open. They close when it shuts down.
#[non_exhaustive]
pub struct Launched {
    /// What it is serving.
    pub server: Server,
    /// Of the game's own port.
    pub address: SocketAddr,
    /// What students type, a line for each way in.
    pub ways_in: Vec<Text>,
    _doors: Doors,
    _beacon: Option<Beacon>,
    _console_key: Option<TempPath>,
}

/// Opens the ports that `flags` ask for, and serves on them in the background.
pub fn launch(flags: ServerFlags) -> anyhow::Result<Launched> {
    let data = flags.data_dir();
    let roster = flags.roster.as_ref().map(|name| Rosters::new(&data).get(name)).transpose()?;
    let listener = bind(flags.bind, flags.port, "--port")?;
    let address = listener.local_addr()?;
    let door = |port: Option<u16>, flag| port.map(|port| bind(flags.bind, port, flag)).transpose();
    let ssh = door(flags.ssh_port, "--ssh-port")?;
    let web = door(flags.web_port, "--web-port")?;
    let open_trace = |path: &PathBuf| {
        let file = File::options().create(true).append(true).open(path);
        file.with_context(|| format!("cannot write the trace {}", path.display()))
    };
    let server = Server::start(Config {
        tick: Duration::from_millis(flags.tick_ms.into()),
        limits: flags.limits(),
        data: Some(data.clone()),
        trace: flags.trace.as_ref().map(open_trace).transpose()?,
        port: Port { asked: flags.port, bound: address.port() },
        carry_on: flags.carry_on,
        filter_names: flags.filter_names.unwrap_or(false),
        workshop: flags.workshop,
        roster: roster.map(|roster| roster.name),
        flags: flags.matches.or_cup(),
    })?;

    let hosts = match flags.public_host.filter(|host| !host.is_empty()) {
        Some(host) => vec![host],
        None => reachable_addresses(address.ip()).iter().map(IpAddr::to_string).collect(),
    };
    let command = |host| format!("escape-client {}", Address { host, port: address.port() }).into();
    let mut ways_in: Vec<Text> = hosts.iter().cloned().map(command).collect();
    let (doors, through_doors) = Doors::open(&server.entrance, &hosts[0], &data, ssh, web)?;
    ways_in.splice(1..1, through_doors);
    server.class.ways_in.lock().clone_from(&ways_in);
    server.serve(listener);
    let console_key =
        control::open_console(&server.control, &server.entrance, &data, address.port())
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

/// A sentence about the class that a server with these flags could carry on, if there is one, so
/// that a teacher can be asked first.
pub fn unfinished_class(flags: &ServerFlags) -> Option<String> {
    let port = Port { asked: flags.port, bound: flags.port };
    let saved = Ledger::new(&flags.data_dir(), port).claim_unfinished_class().ok()??;
    let last =
        UnfinishedClass::restore(saved, &flags.matches.clone().or_cup().options().load().ok()?)?;
    last.has_students().then(|| last.summary())
}

impl Launched {
    /// Reads operations on stdin and writes events on stdout.
    pub async fn serve_control(&self) {
        control::serve_stdio(self.server.control.clone()).await;
    }
}
