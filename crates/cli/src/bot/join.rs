//! `escape bot join`.

use std::sync::Arc;

use escape_arena::{LiveError, LiveSeat};
use escape_protocol::{
    Address, Connector, DEFAULT_ROOM, Join, LinkError, Name, Role, connector, counted,
};

use super::flags::BotFlags;
use crate::code::ask_for_code;
use crate::flags::TimeoutFlags;
use crate::output::{note, say};

/// Runs a bot on this machine and races it in a live room, until Ctrl-C
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape bot join lab-3:7000 --bot \"python3 bot.py\"")]
pub(super) struct JoinRoom {
    /// The server
    #[arg(value_name = "HOST:PORT", value_parser = Address::from_typed)]
    address: Address,
    #[command(flatten)]
    bot: BotFlags,
    /// What the room calls the bot [default: the bot's file]
    #[arg(long)]
    name: Option<Name>,
    /// The room to race in
    #[arg(long, default_value = DEFAULT_ROOM)]
    room: Name,
    /// The join code, or your personal code [default: asked for, if the class needs one]
    #[arg(long)]
    code: Option<String>,
    #[command(flatten)]
    timeouts: TimeoutFlags,
}

impl JoinRoom {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let contender = self.bot.contender()?;
        let name = self.name.unwrap_or_else(|| Name::fitted(&contender.name()));
        let connect = connector(self.address);
        let connection = connect().await?;
        note(format!("{name} is joining room {}. Ctrl-C leaves.", self.room));
        let code = self.code.map(Into::into);
        let join = Join { room: self.room, role: Role::Bot, code, ..Join::new(name) };

        let interrupted = escape_client::interrupted()?;
        let listener = Arc::new(|line: &str| note(line));
        let mut seat =
            LiveSeat::new(connection, join, contender, self.timeouts.timeouts(), listener);
        let outcome = tokio::select! {
            failure = race_for_ever(&mut seat, &connect) => failure,
            () = interrupted => Ok(()),
        };
        seat.leave().await;
        outcome
    }
}

async fn race_for_ever(seat: &mut LiveSeat, connect: &Connector) -> anyhow::Result<()> {
    loop {
        let result = match seat.race().await {
            Ok(Some(result)) => result,
            Ok(None) => continue,
            Err(LiveError::Link(error)) if error.is_temporary() => {
                note(format!("{error} Reconnecting..."));
                seat.rejoin(connect).await?;
                note("The server answers again.");
                continue;
            }
            Err(LiveError::Link(LinkError::Goodbye(reason))) => {
                seat.offer_code(ask_for_code(reason).ok_or(reason)?);
                seat.rejoin(connect).await?;
                continue;
            }
            Err(error) => return Err(error.into()),
        };
        let place = result.place.map_or("unranked".into(), |place| format!("place {place}"));
        let caught = counted(result.deaths, "time");
        say(format!("{place}, score {}, caught {caught}", result.score))?;
    }
}
