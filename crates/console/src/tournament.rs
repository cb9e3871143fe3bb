//! Starting a tournament, and the menu of one that has begun.

use std::path::PathBuf;

use escape_protocol::control::{HeatReport, Op, TournamentReport};
use escape_view::lesson::heat_state;

use crate::console::Console;
use crate::files::Wanted;
use crate::picker::Picker;
use crate::remote::Remote;

#[derive(Debug, thiserror::Error)]
#[error("Type a whole number of minutes.")]
struct NotMinutes;

#[derive(Clone, Copy)]
enum Action {
    Table,
    Podium,
    Close,
    Heat(usize),
}

fn lines(tournament: &TournamentReport) -> Vec<(String, Action)> {
    let close = if tournament.over { "Take it off the screens" } else { "End it early" };
    let mut lines = vec![
        ("Table    Show the qualifying table, which picks the finalists".into(), Action::Table),
        (format!("Close    {close}"), Action::Close),
    ];
    if tournament.over {
        let improved =
            tournament.most_improved.as_ref().map(|name| format!(". Most improved: {name}"));
        let podium = format!("Podium   Show the last table{}", improved.unwrap_or_default());
        lines.insert(0, (podium, Action::Podium));
    }
    let line = |heat: &HeatReport| {
        let names: Vec<_> = heat.players.iter().map(|(name, _)| &**name).collect();
        let (state, names) = (heat_state(tournament, heat), names.join(", "));
        (
            format!("Heat {:<3} {:14} {state:7} {names}", heat.heat, heat.stage),
            Action::Heat(heat.heat),
        )
    };
    lines.extend(tournament.heats.iter().map(line));
    lines
}

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn tournament(&mut self) -> anyhow::Result<()> {
        let Some(tournament) = &self.class.report.tournament else { return self.begin().await };
        match self.choose(Picker::menu("Tournament", lines(tournament))).await? {
            None => Ok(()),
            Some(Action::Table) => {
                self.show_table(|class| Some(&class.report.tournament.as_ref()?.qualifying)).await
            }
            Some(Action::Podium) => {
                self.show_table(|class| class.report.tournament.as_ref()?.outcome.as_ref()).await
            }
            Some(Action::Close) => self.carry_out(Op::Cancel).await,
            Some(Action::Heat(heat)) => {
                let lines = [
                    ("Void   Leave it out of the standings".into(), Op::Void { heat }),
                    ("Rerun  Run it again".into(), Op::Rerun { heat }),
                ];
                match self.choose(Picker::menu(format!("Heat {heat}"), lines)).await? {
                    Some(op) => self.carry_out(op).await,
                    None => Ok(()),
                }
            }
        }
    }

    async fn begin(&mut self) -> anyhow::Result<()> {
        let Some(minutes) = self.ask_for_minutes().await? else { return Ok(()) };
        let wanted = Wanted {
            title: "A folder or zip of bots to enter as well",
            built_in: vec![("No bots".into(), String::new())],
            extension: "zip",
            takes_folder: true,
        };
        let Some(pilots) = self.pick_file(wanted).await? else { return Ok(()) };
        let pilots = (!pilots.is_empty()).then(|| PathBuf::from(pilots));
        self.carry_out(Op::Tournament { minutes, pilots }).await
    }

    pub(crate) async fn ask_for_minutes(&mut self) -> anyhow::Result<Option<u32>> {
        self.ask("Minutes left for a tournament", "15", |text| text.parse().or(Err(NotMinutes)))
            .await
    }
}
