//! The flags of `escape-server` and `escape host`.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::value_parser;
use escape_pages::public_url::PublicUrlFlag;
use escape_protocol::ROUND_LENGTH;
use escape_setup::MatchOptions;

use crate::config::Limits;
use crate::doors::TrustedProxies;

/// Kept back from players, for the database, the console and the rest.
const SPARE_DESCRIPTORS: usize = 64;
/// With space for this many connections, no teacher need hear of a limit.
const SCHOOL: usize = 900;

/// What a server is launched with.
#[derive(Clone, Debug, clap::Args)]
pub struct ServerFlags {
    /// The port that students connect to; 0 picks a free one [default: 7000; if that is taken,
    /// `escape host` takes the next]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Let visitors play with `ssh -p N play@HOST`
    #[arg(long, value_name = "N")]
    pub ssh_port: Option<u16>,
    /// Serve the play page and the projector on this port
    #[arg(long, value_name = "N")]
    pub web_port: Option<u16>,
    /// Listen on this address only [default: every IPv4 and IPv6 address]
    #[arg(long, value_name = "ADDR")]
    pub bind: Option<IpAddr>,
    /// The host name or address to show to students [default: this machine's likeliest address]
    #[arg(long, value_name = "HOST", env = "ESCAPE_PUBLIC_HOST")]
    pub public_host: Option<String>,
    #[command(flatten)]
    pub public_url: PublicUrlFlag,
    /// The proxy's address, or `gateway` in a container; separate several with commas
    #[arg(long, value_name = "IP", env = "ESCAPE_TRUSTED_PROXY")]
    pub(super) trusted_proxy: Option<TrustedProxies>,
    /// The length of a round in milliseconds
    #[arg(long, value_name = "N", default_value_t = ROUND_LENGTH.as_millis() as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000))]
    pub tick_ms: u32,
    /// Where results and keys are kept [default: your data directory]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Add every finished race to this trace file
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Players in a room, house bots and watchers not counted
    #[arg(long, value_name = "N", default_value_t = 64)]
    #[arg(value_parser = value_parser!(u8).range(1..=128))]
    pub max_players: u8,
    /// Rooms open at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().rooms)]
    pub max_rooms: usize,
    /// Players and watchers connected at once
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_connections: u32,
    /// Whether to go on with a class that stopped in the last hour [default: `escape host` asks;
    /// `escape-server` does after a crash, and after a signal if a client is still reconnecting]
    #[arg(long, value_name = "yes|no")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub carry_on: Option<bool>,
    /// Seat a student whose name is rude under a generated one [default: yes]
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub filter_names: Option<bool>,
    /// Open the workshop, where students make boards and pilots and hand them in
    #[arg(long)]
    pub workshop: bool,
    /// Seat only this roster's students, each by their personal code; see `escape roster`
    #[arg(long, value_name = "NAME")]
    pub roster: Option<String>,
    /// What is played.
    #[command(flatten)]
    pub matches: MatchOptions,
}

impl ServerFlags {
    pub fn data_dir(&self) -> PathBuf {
        self.data.clone().unwrap_or_else(escape_client::default_data_dir)
    }

    /// Within the file descriptors that there are, so that a full server can still say so.
    pub(super) fn limits(&self) -> Limits {
        let wanted = self.max_connections as usize;
        let needed = wanted + SPARE_DESCRIPTORS;
        let granted =
            rlimit::increase_nofile_limit(needed as u64).map_or(needed, |n| needed.min(n as usize));
        let connections =
            granted - SPARE_DESCRIPTORS.min(granted * 3 / 4).max(granted.saturating_sub(wanted));
        let shortfall = format_args!(
            "the system's limit on open files allows {connections} connections; raise it with ulimit -n"
        );
        if connections < wanted.min(SCHOOL) {
            tracing::warn!("{shortfall}");
        } else if connections < wanted {
            tracing::info!("{shortfall}");
        }
        Limits {
            connections,
            rooms: self.max_rooms,
            players_per_room: self.max_players.into(),
            ..Limits::default()
        }
    }
}
