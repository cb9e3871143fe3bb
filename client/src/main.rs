//! `escape-client`.

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use escape_client::{
    ClientArguments, Preferences, block_on, browse, join_server, login_name, open_terminal,
    run_program, ui,
};
use escape_protocol::{Join, Role, printable};

fn main() -> ExitCode {
    run_program(|| block_on(run(ClientArguments::try_parse()?)))
}

async fn run(arguments: ClientArguments) -> anyhow::Result<()> {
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
