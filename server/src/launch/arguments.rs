//! The command line of `escape-server`.

use super::flags::ServerFlags;

const EXAMPLES: &str = "Examples:
  escape-server --port 7000
  escape-server --script week1.txt --bots 3
  escape-server --board maze --mode timed --teams 2";

/// Serves Escape! to a class.
#[derive(clap::Parser)]
#[command(name = "escape-server", version, after_help = EXAMPLES)]
pub struct ServerArguments {
    /// Read operations on stdin and write events on stdout, as JSON lines
    #[arg(long)]
    pub control: bool,
    #[command(flatten)]
    pub flags: ServerFlags,
}
