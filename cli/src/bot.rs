//! `escape bot`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use escape_arena::{Contender, LiveSeat, STARTER_BOT, STARTER_PILOT};
use escape_protocol::{Address, DEFAULT_ROOM, Join, Name, Role, ToServer, counted, dial};

use crate::check::read_pilot;
use crate::flags::PatienceFlags;
use crate::output::{note, say};

/// Writes a starter bot, or seats a bot in a live room
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape bot new my-bot
  escape bot join 192.168.1.20:7000 --bot \"python3 my-bot/bot.py\" --name Ada")]
pub(crate) struct Bot {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Writes DIR/bot.py, a Python bot that finds the way, and DIR/pilot.rhai
    #[command(after_help = "Example:\n  escape bot new my-bot")]
    New {
        dir: PathBuf,
    },
    Join(Seat),
}

/// Runs a bot on this machine and races it in a live room, until Ctrl-C
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape bot join lab-3:7000 --bot \"python3 bot.py\"")]
struct Seat {
    #[arg(value_name = "HOST:PORT")]
    address: Address,
    /// The bot's command
    #[arg(long, value_name = "CMD", required_unless_present = "pilot", conflicts_with = "pilot")]
    bot: Option<String>,
    /// A pilot's file, instead of a command
    #[arg(long, value_name = "FILE")]
    pilot: Option<PathBuf>,
    /// [default: the bot's file]
    #[arg(long)]
    name: Option<Name>,
    #[arg(long, default_value = DEFAULT_ROOM)]
    room: Name,
    /// The join code, if the teacher has set one
    #[arg(long)]
    code: Option<String>,
    #[command(flatten)]
    patience: PatienceFlags,
}

impl Bot {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::New { dir } => write_starter(&dir),
            Command::Join(seat) => seat.run().await,
        }
    }
}

fn write_starter(dir: &Path) -> anyhow::Result<()> {
    let (path, pilot) = (dir.join("bot.py"), dir.join("pilot.rhai"));
    anyhow::ensure!(
        !path.exists() && !pilot.exists(),
        "a bot is already in {}; choose another folder",
        dir.display()
    );
    for (path, source) in [(&path, STARTER_BOT), (&pilot, STARTER_PILOT)] {
        let written = fs::create_dir_all(dir)
            .and_then(|()| File::create_new(path)?.write_all(source.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let python = if cfg!(windows) { "python" } else { "python3" };
    say(format!("Wrote {0}. Try it:\n  escape run --bot \"{python} {0}\"", path.display()))
}

impl Seat {
    async fn run(self) -> anyhow::Result<()> {
        let contender = match self.pilot {
            Some(file) => Contender::Pilot(read_pilot(&file)?),
            None => Contender::Outside(self.bot.unwrap_or_default()),
        };
        let name = self.name.unwrap_or_else(|| Name::fitted(&contender.name()));
        let mut connection = dial(&self.address).await?;
        note(format!("{name} is joining room {}. Ctrl-C leaves.", self.room));
        let join = Join {
            room: self.room,
            role: Role::Bot,
            code: self.code.map(Into::into),
            ..Join::new(name)
        };
        connection.send(&ToServer::Join(join));

        let interrupted = escape_client::interrupted()?;
        let mut seat = LiveSeat::new(
            connection,
            contender,
            self.patience.patience(),
            Arc::new(|line| note(line)),
        );
        let races = async {
            loop {
                let Some(result) = seat.race().await? else { continue };
                let place =
                    result.place.map_or("unranked".into(), |place| format!("place {place}"));
                let caught = counted(result.deaths, "time");
                say(format!("{place}, score {}, caught {caught}", result.score))?;
            }
        };
        let outcome = tokio::select! {
            failure = races => failure,
            () = interrupted => Ok(()),
        };
        seat.leave().await;
        outcome
    }
}
