//! The command line of `escape-client`.

use std::path::PathBuf;

use escape_protocol::{Address, DEFAULT_ROOM, Name};

const EXAMPLES: &str = "Examples:
  escape-client 192.168.1.20:7000
  escape-client lab-3 --name Ada --room blue
  escape-client                      (lists the servers on this network)";

/// Joins a game of Escape!
#[derive(clap::Parser)]
#[command(name = "escape-client", version, after_help = EXAMPLES)]
pub struct ClientArguments {
    /// The server; the port defaults to 7000
    #[arg(value_name = "HOST[:PORT]", value_parser = Address::from_typed)]
    pub address: Option<Address>,
    /// Up to 14 letters [default: your login name]
    #[arg(long)]
    pub name: Option<Name>,
    /// Made if it does not exist
    #[arg(long, default_value = DEFAULT_ROOM)]
    pub room: Name,
    /// Look on without playing
    #[arg(long)]
    pub watch: bool,
    /// The join code or your personal code, if the class has one [default: asked for when needed]
    #[arg(long)]
    pub code: Option<String>,
    /// Looks and controls from a preset file
    #[arg(long, value_name = "FILE")]
    pub preset: Option<PathBuf>,
    /// Where settings and seats are kept [default: your data directory]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
}
