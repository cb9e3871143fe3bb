//! Starting a tournament, and the screen of its heats.

use std::path::{Path, PathBuf};

use escape_client::ui::{Canvas, Menu, Rect};
use escape_client::{Ink, Key};
use escape_protocol::control::{HeatState, HeatStatus, Op};

use crate::{Console, Remote, Screen};

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn tournament(&mut self) -> anyhow::Result<Option<Op>> {
        if self.screen.status.tournament.is_some() {
            return self.heats().await;
        }
        let minutes = |text: &str| text.parse().map_err(|_| "Type a whole number of minutes.");
        let Some(minutes) = self.ask("Minutes left for a tournament", "15", minutes).await? else {
            return Ok(None);
        };
        let folder = |text: &str| -> std::io::Result<Option<PathBuf>> {
            (!text.is_empty()).then(|| Path::new(text).canonicalize()).transpose()
        };
        let pilots =
            self.ask("A folder of pilots to enter as well, or nothing", "", folder).await?;
        Ok(pilots.map(|pilots| Op::Tournament { minutes, pilots }))
    }

    async fn heats(&mut self) -> anyhow::Result<Option<Op>> {
        let mut menu = Menu::default();
        while let Some(count) =
            self.screen.status.tournament.as_ref().map(|tournament| tournament.heats.len())
        {
            let heat = menu.cursor + 1;
            match self.next_key(|screen, canvas| draw(screen, canvas, menu)).await? {
                Key::Char('v') => self.carry_out(Op::Void { heat }).await?,
                Key::Char('r') => self.carry_out(Op::Rerun { heat }).await?,
                Key::Char('c') if self.confirm('c', "Close the tournament?").await? => {
                    return Ok(Some(Op::Cancel));
                }
                Key::Escape | Key::Enter | Key::Char('u' | 'y') => break,
                key => _ = menu.steer(key, count),
            }
        }
        Ok(None)
    }
}

fn draw(screen: &Screen, canvas: &mut Canvas, menu: Menu) {
    let Some(tournament) = &screen.status.tournament else { return };
    let area = canvas.area();
    canvas.title("Escape! tournament", if tournament.over { "over" } else { "under way" });
    let places = tournament.podium.iter().map(|(place, name)| format!("{place}. {name}   "));
    let improved = tournament.most_improved.iter().map(|name| format!("Most improved: {name}"));
    canvas.text(1, 1, &places.chain(improved).collect::<String>(), Ink::Goal);

    let current = tournament
        .heats
        .iter()
        .find(|heat| heat.state == HeatState::Pending)
        .map(|heat| &heat.stage);
    let label = |HeatStatus { heat, stage, state, players }: &HeatStatus| {
        let names: Vec<_> = players.iter().map(|(name, _)| name.to_string()).collect();
        let state = match state {
            HeatState::Pending if Some(stage) == current => "now",
            HeatState::Pending => "later",
            HeatState::Finished => "done",
            HeatState::Void => "void",
        };
        format!("{:8} {stage:14} {state:7} {}", format!("heat {heat}"), names.join(", "))
    };
    let labels: Vec<_> = tournament.heats.iter().map(label).collect();
    menu.draw(canvas, Rect::new(0, 3, area.width, area.height - 6), &labels);
    screen.draw_reply(canvas, area.height - 3);
    canvas.footer("arrows pick  v void  r rerun  c close the tournament  Esc back", Ink::Dim);
}
