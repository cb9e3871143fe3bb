//! `escape hand-in`.

use std::path::PathBuf;

use anyhow::Context;
use escape_client::{SeatFile, default_data_dir};
use escape_protocol::{Address, HandInError, Join, Name, Text, WorkKind, hand_in};
use escape_setup::{SetupError, read_file};

use crate::code::ask_for_code;
use crate::file_kind::FileKind;
use crate::output::say;

/// Sends a board or a pilot (.rhai) to the teacher, while the workshop is open
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape hand-in 192.168.1.20:7000 my-board.txt --name Ada
  escape hand-in 192.168.1.20:7000 pilot.rhai")]
pub(crate) struct HandIn {
    /// The address that you play on
    #[arg(value_name = "HOST:PORT", value_parser = Address::from_typed)]
    address: Address,
    /// A pilot if its name has .rhai in it, and otherwise a board
    file: PathBuf,
    /// Whose work it is; a personal code says that by itself [default: your login]
    #[arg(long)]
    name: Option<Name>,
    /// The join code, or your personal code [default: asked for, if the class needs one]
    #[arg(long)]
    code: Option<String>,
}

impl HandIn {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let bytes = read_file(&self.file).map_err(SetupError::from)?;
        let file_name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let kind = match FileKind::of(&self.file) {
            FileKind::Program => anyhow::bail!(
                "only a board or a .rhai pilot can be handed in here; ask your teacher how to hand in a program"
            ),
            FileKind::Pilot => WorkKind::Pilot,
            _ => WorkKind::Board,
        };
        let name = self.name.unwrap_or_else(escape_client::login_name);
        let mut join = Join { code: self.code.map(Text::from), ..Join::new(name) };
        // Apart from the seat of a client, which may be running.
        let asked = Join { room: Name::fitted("hand-in"), ..join.clone() };
        let mut seat = SeatFile::claim(&default_data_dir(), &self.address, &asked);
        join.token = seat.as_ref().and_then(SeatFile::token);

        let mut receipt = hand_in(&self.address, join.clone(), kind, &bytes).await;
        if let Err(HandInError::NotAdmitted(reason)) = receipt
            && let Some(code) = ask_for_code(reason)
        {
            receipt = hand_in(&self.address, Join { code: Some(code), ..join }, kind, &bytes).await;
        }
        let (words, token) =
            receipt.with_context(|| format!("{} was not handed in", Text::from(&file_name)))?;
        if let Some(seat) = &mut seat {
            // Without the token, the next hand-in is only kept beside this one.
            let _ = seat.keep(token);
        }
        say(words)
    }
}
