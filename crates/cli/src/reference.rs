//! `escape completions` and `escape man-pages`, which are made from the three programs' flags.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{Command, CommandFactory};
use escape_client::ClientArguments;
use escape_server::launch::ServerArguments;

use crate::output::{note, say};

/// Prints shell completions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(escape completions bash)
  escape completions fish escape-server")]
pub(crate) struct Completions {
    /// The shell that will read them
    shell: clap_complete::Shell,
    /// The program to complete
    #[arg(default_value = "escape", value_parser = ["escape", "escape-server", "escape-client"])]
    program: String,
}

/// Writes a man page for each program and command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape man-pages ~/.local/share/man/man1")]
pub(crate) struct ManPages {
    /// Made if it does not exist
    folder: PathBuf,
}

fn programs(escape: Command) -> [Command; 3] {
    [escape, ServerArguments::command(), ClientArguments::command()]
}

impl Completions {
    pub(crate) fn run(self, escape: Command) -> anyhow::Result<()> {
        let mut script = Vec::new();
        for mut program in programs(escape).into_iter().filter(|it| it.get_name() == self.program) {
            clap_complete::generate(self.shell, &mut program, &self.program, &mut script);
        }
        say(String::from_utf8_lossy(&script).trim_end())
    }
}

impl ManPages {
    pub(crate) fn run(self, escape: Command) -> anyhow::Result<()> {
        let folder = &self.folder;
        let write = |program: Command| {
            let mut program = program.disable_help_subcommand(true);
            program.build();
            write_pages(&program, folder)
        };
        std::fs::create_dir_all(folder)
            .and_then(|()| programs(escape).into_iter().try_for_each(write))
            .with_context(|| {
                format!("cannot write to {}; name another folder", folder.display())
            })?;
        note(format!("Wrote the man pages to {}.", folder.display()));
        Ok(())
    }
}

/// Its own and its subcommands', each with the product's name at its foot.
fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    let page = clap_mangen::Man::new(command.clone());
    page.source(concat!("Escape! ", env!("CARGO_PKG_VERSION"))).generate_to(folder)?;
    let mut shown = command.get_subcommands().filter(|it| !it.is_hide_set());
    shown.try_for_each(|subcommand| write_pages(subcommand, folder))
}
