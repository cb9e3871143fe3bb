//! Starting a server and opening its ports.

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use escape_protocol::DEFAULT_PORT;
use escape_store::{Port, Store};
use tempfile::TempPath;

use super::flags::ServerFlags;
use super::server::Server;
use super::startup_data::StartupData;
use crate::config::Config;
use crate::control;
use crate::directions::{Directions, Pages, Ports, ProjectorKey, host_alone, survey};
use crate::doors::{Doors, TrustedProxies, is_blocked_by_browsers};
use crate::net::{Announcement, bind};

/// A laptop is often opened, and the server started, before it has joined the school's network.
const SURVEY_EVERY: Duration = Duration::from_secs(3);

/// A server that holds its ports and has read its files, but serves nobody yet. This is the moment
/// to ask a teacher whether to carry on the last class.
pub struct BoundServer {
    startup_data: StartupData,
    data: PathBuf,
    directions: Arc<Directions>,
    proxies: TrustedProxies,
    game: TcpListener,
    ssh: Option<TcpListener>,
    web: Option<TcpListener>,
}

/// A server with its ports open. They close when it shuts down.
pub struct Launched {
    /// What it is serving.
    pub server: Server,
    /// Of the game's own port.
    pub address: SocketAddr,
    directions: Arc<Directions>,
    _doors: Doors,
    _console_key: Option<TempPath>,
}

/// Opens the ports that `flags` ask for, and serves on them in the background.
pub fn launch(flags: ServerFlags) -> anyhow::Result<Launched> {
    BoundServer::new(flags)?.launch()
}

/// Whether a server that is bound to `address` could have `port`.
pub fn is_free(address: Option<IpAddr>, port: u16) -> bool {
    bind(address, port, "").is_ok()
}

impl BoundServer {
    /// Takes the ports that `flags` ask for. It needs no runtime.
    pub fn new(flags: ServerFlags) -> anyhow::Result<Self> {
        let data = flags.data_dir();
        let roster =
            flags.roster.as_ref().map(|name| Store::new(&data).roster(name)).transpose()?;
        let public_host = public_host(&flags)?;
        let door =
            |port: Option<u16>, flag| port.map(|port| bind(flags.bind, port, flag)).transpose();
        let port = flags.port.unwrap_or(DEFAULT_PORT);
        let game = bind(flags.bind, port, "--port")?;
        let ssh = door(flags.ssh_port, "--ssh-port")?;
        let web = door(flags.web_port, "--web-port")?;
        let address = game.local_addr()?;
        let ports = Ports {
            game: address.port(),
            ssh: ssh.as_ref().map(TcpListener::local_addr).transpose()?.map(|ssh| ssh.port()),
            pages: pages(&flags, web.as_ref())?,
        };
        let open_trace = |path: &PathBuf| {
            let file = escape_files::private_options().create(true).append(true).open(path);
            file.with_context(|| format!("cannot write the trace {}", path.display()))
        };
        let startup_data = StartupData::load(Config {
            tick: Duration::from_millis(flags.tick_ms.into()),
            limits: flags.limits(),
            data: Some(data.clone()),
            trace: flags.trace.as_ref().map(open_trace).transpose()?,
            port: Port { asked: port, bound: address.port() },
            carry_on: flags.carry_on,
            filter_names: flags.filter_names.unwrap_or(true),
            workshop: flags.workshop,
            roster: roster.map(|roster| roster.name),
            uses_threads: true,
            options: flags.matches.or_cup(),
        })?;
        let directions = Arc::new(Directions::new(ports, survey(address.ip()), public_host));
        let proxies = flags.trusted_proxy.unwrap_or_default();
        Ok(Self { startup_data, data, directions, proxies, game, ssh, web })
    }

    /// Those of the game, of SSH and of the pages.
    pub fn ports(&self) -> [Option<u16>; 3] {
        let listeners = [Some(&self.game), self.ssh.as_ref(), self.web.as_ref()];
        listeners.map(|listener| Some(listener?.local_addr().ok()?.port()))
    }

    /// A sentence about the class that could be carried on, unless the flags have decided that.
    pub fn unfinished_class(&self) -> Option<String> {
        let last = self.startup_data.last_class.as_ref().ok()?.as_ref()?;
        (self.startup_data.config.carry_on.is_none() && last.has_students()).then(|| last.summary())
    }

    /// Decides it, as `--carry-on` does.
    pub fn carry_on(&mut self, goes_on: bool) {
        self.startup_data.config.carry_on = Some(goes_on);
    }

    /// Serves in the background, on the runtime that calls this.
    pub fn launch(self) -> anyhow::Result<Launched> {
        let Self { startup_data, data, directions, proxies, game, ssh, web } = self;
        let address = game.local_addr()?;
        let server = Server::start_on(startup_data);
        server.class.directions.get_or_init(|| directions.clone());
        if !address.ip().is_loopback() {
            server.class.tasks.spawn_until_stopped(follow_network(address, directions.clone()));
        }
        let doors = Doors::open(&server.entrance, &directions, proxies, &data, ssh, web)?;
        server.serve(tokio::net::TcpListener::from_std(game)?);
        let console_key =
            control::open_console(&server.control, &server.entrance, &data, address.port())
                .inspect_err(|error| tracing::warn!("`escape console` cannot attach: {error:#}"));
        Ok(Launched { server, address, directions, _doors: doors, _console_key: console_key.ok() })
    }
}

fn public_host(flags: &ServerFlags) -> anyhow::Result<Option<String>> {
    let Some(typed) = flags.public_host.as_deref().filter(|host| !host.is_empty()) else {
        return Ok(None);
    };
    host_alone(typed).map(Some).map_err(|cure| {
        anyhow!("for --public-host, {cure}. The address of a proxy goes in --public-url")
    })
}

fn pages(flags: &ServerFlags, web: Option<&TcpListener>) -> anyhow::Result<Option<Pages>> {
    let public_url = flags.public_url.url().cloned();
    let Some(web) = web else {
        anyhow::ensure!(
            public_url.is_none(),
            "--public-url is the address of the web pages, so it needs --web-port as well"
        );
        return Ok(None);
    };
    let port = web.local_addr()?.port();
    if public_url.is_none() && is_blocked_by_browsers(port) {
        tracing::warn!("browsers refuse to open port {port}; give --web-port another");
    }
    let projector_key = ProjectorKey::load_or_make(&flags.data_dir());
    Ok(Some(Pages { port, public_url, projector_key }))
}

/// Keeps what students are shown, and what is announced, to the addresses that the machine has.
async fn follow_network(bound: SocketAddr, directions: Arc<Directions>) {
    let mut announcement = Announcement::new(bound.port());
    loop {
        let directions = directions.clone();
        let look = tokio::task::spawn_blocking(move || {
            let adapters = survey(bound.ip());
            announcement.update(adapters.iter().filter(|it| it.is_connected()).map(|it| it.ip));
            directions.note_adapters(adapters);
            announcement
        });
        let Ok(updated) = look.await else { return };
        announcement = updated;
        tokio::time::sleep(SURVEY_EVERY).await;
    }
}

impl Launched {
    /// What `escape-server` prints when it starts.
    pub fn banner(&self) -> String {
        let ways = self.directions.ways_in();
        let others = self.directions.other_adapters();
        let mut advice: String =
            others.iter().map(|other| format!("  {} ({})\n", other.ip, other.about())).collect();
        if !advice.is_empty() {
            advice = format!(
                "If they cannot reach it, give --public-host another of this machine's \
                 addresses:\n{advice}\n"
            );
        }
        format!("Escape! is serving. Students type:\n\n{ways}\n{advice}Ctrl-C stops the server.\n")
    }

    /// Reads operations on stdin and writes events on stdout.
    pub async fn serve_control(&self) {
        control::serve_stdio(self.server.control.clone()).await;
    }
}
