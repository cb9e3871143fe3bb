//! `escape-server`.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use escape_server::launch::{ServerArguments, Warnings, has_screen, launch, log_to_stderr};

fn main() -> ExitCode {
    escape_grade::host_sandbox();
    escape_arena::host_pilots();
    escape_client::run_program(|| {
        let arguments = ServerArguments::try_parse()?;
        let has_screen = has_screen() && !arguments.control;
        // A log on the same terminal would push the address away.
        let warnings = (has_screen && std::io::stderr().is_terminal()).then(Warnings::gather);
        let _log = warnings.is_none().then(log_to_stderr);
        escape_client::block_on_runtime(
            escape_server::runtime()?,
            serve(arguments, has_screen, warnings),
        )
    })
}

async fn serve(
    ServerArguments { control, flags }: ServerArguments,
    has_screen: bool,
    warnings: Option<Arc<Warnings>>,
) -> anyhow::Result<()> {
    let interrupted = escape_client::interrupted()?;
    let launched = launch(flags)?;
    let banner = launched.banner();
    if control {
        std::io::stderr().write_all(banner.as_bytes())?;
        launched.serve_control().await;
    } else if !has_screen {
        std::io::stdout().write_all(banner.as_bytes())?;
    }
    tokio::select! {
        () = interrupted => {}
        () = launched.show_status(warnings), if has_screen => {}
        () = launched.server.stopping() => {}
    }
    Ok(launched.server.stop().await?)
}
