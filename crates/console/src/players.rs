//! Commands about the player who is picked.

use escape_protocol::Name;
use escape_protocol::control::{Op, PlayerReport};

use crate::class::Entry;
use crate::command::LessonAction;
use crate::confirmation::Confirmation;
use crate::keys::Commands;
use crate::{Console, Remote};

#[derive(Debug, thiserror::Error)]
#[error("Type two numbers, such as 20 2.")]
struct NotAnAssist;

impl<R: Remote> Console<'_, R> {
    /// Says so if nobody is.
    fn picked_player(&mut self) -> Option<PlayerReport> {
        let player = self.class.selected_player().cloned();
        if player.is_none() {
            self.class.refuse("pick a player with the arrows first");
        }
        player
    }

    pub(crate) async fn rename(&mut self) -> anyhow::Result<()> {
        let Some(PlayerReport { name, .. }) = self.picked_player() else { return Ok(()) };
        match self.ask(&format!("A new name for {name}"), &name, str::parse::<Name>).await? {
            Some(to) => self.carry_out(Op::Rename { name, to }).await,
            None => Ok(()),
        }
    }

    pub(crate) async fn move_player(&mut self) -> anyhow::Result<()> {
        let Some(PlayerReport { name, .. }) = self.picked_player() else { return Ok(()) };
        let now_in =
            self.class.selected_room().map(|room| room.name.to_string()).unwrap_or_default();
        match self.ask(&format!("The room to move {name} to"), &now_in, str::parse::<Name>).await? {
            Some(room) => self.carry_out(Op::Move { name, room }).await,
            None => Ok(()),
        }
    }

    pub(crate) async fn kick_or_readmit(&mut self) -> anyhow::Result<()> {
        if let Some(Entry::Kicked(name)) = self.class.selected() {
            return self.carry_out(Op::Readmit { name: name.clone() }).await;
        }
        let Some(PlayerReport { name, .. }) = self.picked_player() else { return Ok(()) };
        let text = format!(
            "{name} loses their seat and any race under way, and stays out until you readmit them \
             with {}.",
            LessonAction::Kick.key()
        );
        let confirmation =
            Confirmation::new(format!("Kick {name}?"), text, "Let them stay", "Kick them");
        self.carry_out_if_sure(confirmation, Op::Kick { name }).await
    }

    pub(crate) async fn assist(&mut self) -> anyhow::Result<()> {
        let Some(PlayerReport { name, .. }) = self.picked_player() else { return Ok(()) };
        let question = format!(
            "Extra rounds of shield, then extra lives, for {name}. Nobody is told; 0 0 undoes."
        );
        match self.ask(&question, "20 2", shield_and_lives).await? {
            Some((shield, lives)) => self.carry_out(Op::Assist { name, shield, lives }).await,
            None => Ok(()),
        }
    }

    /// For the picked player if the filter renamed them, and else for the first whom it did.
    pub(crate) async fn unfilter(&mut self) -> anyhow::Result<()> {
        let filtered =
            |player: &PlayerReport| Some((player.name.clone(), player.filtered_name.clone()?));
        let found = self
            .class
            .selected_player()
            .into_iter()
            .chain(self.class.students())
            .find_map(filtered);
        let Some((name, to)) = found else {
            self.class.refuse("the filter has renamed nobody");
            return Ok(());
        };
        let text =
            format!("{name} typed the name \"{to}\". If you allow it, every screen shows it.");
        let confirmation =
            Confirmation::new("Allow this name?", text, &format!("Keep {name}"), "Allow it");
        self.carry_out_if_sure(confirmation, Op::Rename { name, to }).await
    }
}

fn shield_and_lives(text: &str) -> Result<(u16, u16), NotAnAssist> {
    match text.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(shield)] => Ok((shield, 0)),
        [Ok(shield), Ok(lives)] => Ok((shield, lives)),
        _ => Err(NotAnAssist),
    }
}
