//! `escape-client`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use escape_client::{
    Preferences, block_on, browse, join_server, login_name, open_terminal, run_program, ui,
};
use escape_protocol::{Address, DEFAULT_ROOM, Join, Name, Role, printable};

const EXAMPLES: &str = "Examples:
  escape-client 192.168.1.20:7000
  escape-client lab-3 --name Ada --room blue
  escape-client                      (lists the servers on this network)";

/// Joins a game of Escape!
#[derive(Parser)]
#[command(name = "escape-client", version, after_help = EXAMPLES)]
struct Arguments {
    /// The server; the port defaults to 7000
    #[arg(value_name = "HOST[:PORT]", value_parser = Address::from_typed)]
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
    run_program(|| block_on(run(Arguments::try_parse()?)))
}

async fn run(arguments: Arguments) -> anyhow::Result<()> {
    let data = arguments.data.unwrap_or_else(escape_client::default_data_dir);
    let mut preferences = Preferences::load(&data, arguments.preset.as_deref())?;
    let join = Join {
        room: arguments.room,
        role: if arguments.watch { Role::Watcher } else { Role::Player },
        code: arguments.code.map(Into::into),
        ..Join::new(arguments.name.unwrap_or_else(login_name))
    };
    let Some(address) = arguments.address else {
        return choose_and_play(join, &data, &mut preferences).await;
    };
    let mut session = join_server(address, join, &data).await?;
    session.run(&mut open_terminal()?, &mut preferences).await
}

/// This is what a double click leads to, so a mistyped address goes back to the list.
async fn choose_and_play(
    join: Join,
    data: &Path,
    preferences: &mut Preferences,
) -> anyhow::Result<()> {
    let mut tty = open_terminal()?;
    while let Some((address, room)) = browse(&mut tty, preferences).await? {
        let join = Join { room: room.unwrap_or_else(|| join.room.clone()), ..join.clone() };
        match join_server(address, join, data).await {
            Ok(mut session) => return session.run(&mut tty, preferences).await,
            Err(error) => {
                let reason = printable(&format!("{error:#}")).to_string();
                ui::tell(&mut tty, &preferences.current, "Could not join", &reason).await?;
            }
        }
    }
    Ok(())
}
