//! `escape-client`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use escape_client::{Preferences, block_on, exit_status, join_server, login_name};
use escape_protocol::{Address, DEFAULT_ROOM, Join, Name, Role};

const EXAMPLES: &str = "Examples:
  escape-client 192.168.1.20:7000
  escape-client lab-3 --name Ada --room blue
  escape-client                      (lists the servers on this network)";

/// Joins a game of Escape!
#[derive(Parser)]
#[command(name = "escape-client", version, after_help = EXAMPLES)]
struct Arguments {
    /// The server; the port defaults to 7000
    #[arg(value_name = "HOST[:PORT]")]
    address: Option<Address>,
    /// Up to 14 letters [default: your login name]
    #[arg(long)]
    name: Option<Name>,
    /// Made if it does not exist
    #[arg(long, default_value = DEFAULT_ROOM)]
    room: Name,
    /// Look on without playing
    #[arg(long)]
    watch: bool,
    /// The join code or your personal code, if the class has one [default: asked for when needed]
    #[arg(long)]
    code: Option<String>,
    /// Looks and controls from a preset file
    #[arg(long, value_name = "FILE")]
    preset: Option<PathBuf>,
    /// Where settings and seats are kept [default: your data directory]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

fn main() -> ExitCode {
    exit_status(block_on(run(Arguments::parse())))
}

async fn run(arguments: Arguments) -> anyhow::Result<()> {
    let data = arguments.data.unwrap_or_else(escape_client::default_data_dir);
    let mut preferences = Preferences::load(&data, arguments.preset.as_deref())?;
    let mut join = Join {
        room: arguments.room,
        role: if arguments.watch { Role::Watcher } else { Role::Player },
        code: arguments.code.map(Into::into),
        ..Join::new(arguments.name.unwrap_or_else(login_name))
    };
    let mut tty = None;
    let address = match arguments.address {
        Some(address) => address,
        None => {
            let tty = tty.insert(escape_client::open_terminal()?);
            let Some((address, room)) = escape_client::browse(tty, &mut preferences).await? else {
                return Ok(());
            };
            join.room = room.unwrap_or(join.room);
            address
        }
    };
    let mut session = join_server(address, join, &data).await?;
    session.run(&mut tty.map_or_else(escape_client::open_terminal, Ok)?, &mut preferences).await
}
