//! `escape console`.

use escape_client::{Preferences, open_terminal};
use escape_console::Attached;

use crate::flags::DataFlag;

/// Attaches the teacher's console to a server running on this machine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape console
  escape console --port 7001 --data class-data")]
pub(crate) struct Console {
    #[command(flatten)]
    data: DataFlag,
    /// The server's port, if several are running
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Console {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let server = Attached::find(&self.data.dir(), self.port).await?;
        let mut preferences = Preferences::load(&self.data.dir(), None)?;
        let page = server.page();
        escape_console::run(&mut open_terminal()?, &mut preferences, server, page).await
    }
}
