//! `escape host`.

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::{Args, FromArgMatches};
use escape_client::{Preferences, Tty, interrupted, open_terminal};
use escape_console::{Attached, Page, Remote};
use escape_host::{HostedServer, PageServer, is_usual_port_taken};
use escape_protocol::control::{Op, Reply};
use escape_protocol::{Connection, Join};
use escape_server::launch::ServerFlags;
use escape_view::lesson::Question;

use crate::output::{note, say, warn_of};

const TIME_TO_OPEN: Duration = Duration::from_secs(10);

/// Serves a class, and opens the teacher's page. SSH is on --port + 22, and the students' pages on
/// --port + 80
#[derive(Args)]
#[command(after_help = "Examples:
  escape host
  escape host --script week1.txt --bots 3 --port 7001")]
pub(crate) struct Host {
    /// Show only the console, whose menu can open the page later
    #[arg(long)]
    no_browser: bool,
    #[command(flatten)]
    flags: ServerFlags,
}

/// Marks the error with which the console closed, while its class had not been ended.
#[derive(Debug, thiserror::Error)]
#[error("the console has closed")]
struct ClassLeftOpen;

/// For when the terminal has been given back.
pub(crate) fn say_how_to_carry_on(error: &anyhow::Error) {
    if error.is::<ClassLeftOpen>() {
        note("The server has stopped, but the class has not ended.");
        note("Start it again within an hour to carry on, with every seat and total.");
    }
}

impl Host {
    /// As with no flags.
    pub(crate) fn usual(data: PathBuf) -> Self {
        let no_flags = Self::augment_args(clap::Command::new("host")).get_matches_from(["host"]);
        let mut host = Self::from_arg_matches(&no_flags).expect("every flag has a default");
        host.flags.data = Some(data);
        host
    }

    pub(crate) async fn run(self) -> anyhow::Result<()> {
        warn_of(&self.flags.matches.load()?.warnings);
        if !stdout().is_terminal() {
            return self.serve_without_console().await;
        }
        let mut preferences = Preferences::load(&self.flags.data_dir(), None)?;
        let outcome = self.serve(&mut open_terminal()?, &mut preferences).await;
        outcome.inspect_err(say_how_to_carry_on)
    }

    /// Only quitting on purpose ends the class: after anything else it can be carried on.
    pub(crate) async fn serve(
        self,
        tty: &mut Tty,
        preferences: &mut Preferences,
    ) -> anyhow::Result<()> {
        if let Some((running, page)) = self.running_already().await
            && !escape_console::ask(tty, preferences, hosting_already()).await?
        {
            self.show(&page);
            return escape_console::run(tty, preferences, running, Some(page)).await;
        }
        let (server, _page_server, page) = self.start()?;
        let console = async {
            if let Some(question) = server.question() {
                tokio::select! {
                    is_new = escape_console::ask(tty, preferences, question) => server.carry_on(!is_new?).await,
                    // The teacher has answered on their page.
                    _ = server.server() => {}
                }
            }
            let own = OwnServer(server.clone());
            escape_console::run(tty, preferences, own, Some(page)).await.context(ClassLeftOpen)?;
            server.call(Op::Quit).await.map(drop)
        };
        let outcome = tokio::select! {
            biased;
            () = server.stopped() => Ok(()),
            outcome = console => outcome,
        };
        server.stop().await.and(outcome)
    }

    /// As when a desktop starts it with no terminal.
    async fn serve_without_console(self) -> anyhow::Result<()> {
        if let Some((_, page)) = self.running_already().await {
            self.show(&page);
            say(
                "Escape! is hosting already, so this opens its page. Give --port for a second server.",
            )?;
            // The browser is sent to a file, which goes when we do.
            tokio::time::sleep(TIME_TO_OPEN).await;
            return Ok(());
        }
        let interrupted = interrupted()?;
        let (server, page_server, _) = self.start()?;
        let tell = async {
            say(format!(
                "The link to the teacher's page is in {}",
                page_server.key_file().display()
            ))?;
            let ways = server.report().await?.list_ways_in();
            say(format!("Students type:\n\n{ways}\nCtrl-C stops the server."))?;
            std::future::pending().await
        };
        let outcome = tokio::select! {
            biased;
            () = server.stopped() => Ok(()),
            () = interrupted => Ok(()),
            failure = tell => failure,
        };
        server.stop().await.and(outcome)
    }

    fn start(&self) -> anyhow::Result<(HostedServer, PageServer, Page)> {
        let server = HostedServer::start(self.flags.clone())?;
        let page_server = PageServer::open(&server)?;
        let page = Page::new(page_server.url.clone());
        self.show(&page);
        Ok((server, page_server, page))
    }

    fn show(&self, page: &Page) {
        if !self.no_browser {
            page.open();
        }
    }

    /// A teacher who has closed the tab may well start Escape! again to get it back.
    async fn running_already(&self) -> Option<(Attached, Page)> {
        if !is_usual_port_taken(&self.flags) {
            return None;
        }
        let running = Attached::find(&self.flags.data_dir(), None).await.ok()?;
        running.page().map(|page| (running, page))
    }
}

fn hosting_already() -> Question {
    let text = "Escape! is hosting already, in another window. A second server would have another \
                address, and none of that one's students.";
    Question::new(
        "Go back to that lesson?",
        text,
        "Open its page and console",
        "Start a second server",
    )
}

struct OwnServer(HostedServer);

impl Remote for OwnServer {
    async fn call(&mut self, op: Op) -> anyhow::Result<Reply> {
        self.0.call(op).await
    }

    async fn watch(&mut self, join: Join) -> anyhow::Result<Connection> {
        self.0.join(join).await
    }
}
