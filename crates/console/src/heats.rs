//! Starting a tournament, and the screen of its heats.

use std::path::PathBuf;

use escape_client::Ink;
use escape_client::ui::{Canvas, Menu, Rect, key_bar};
use escape_protocol::control::{HeatReport, HeatState, Op, TournamentReport};
use escape_protocol::{Text, counted};
use strum::VariantArray;

use crate::class::Class;
use crate::confirmation::Confirmation;
use crate::files::Wanted;
use crate::keyboard::Expecting;
use crate::keys::Commands;
use crate::overview::{self, ANSWER_ROWS};
use crate::{Console, Remote, command};

#[derive(Debug, thiserror::Error)]
#[error("Type a whole number of minutes.")]
struct NotMinutes;

#[derive(Clone, Copy, VariantArray)]
enum HeatAction {
    Table,
    Void,
    Rerun,
    Close,
    Help,
}

impl Commands for HeatAction {
    fn description(self) -> (char, &'static str, &'static str) {
        match self {
            Self::Table => ('t', "table", "Show the qualifying table, which picks the finalists."),
            Self::Void => ('v', "void", "Leave the picked heat out of the standings."),
            Self::Rerun => ('r', "rerun", "Run the picked heat again."),
            Self::Close => {
                ('c', "close", "End it early, or once it is over take it off the screens.")
            }
            Self::Help => ('?', "help", "Show this list."),
        }
    }
}

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn tournament(&mut self) -> anyhow::Result<()> {
        if self.class.report.tournament.is_some() {
            return self.heats().await;
        }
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

    async fn heats(&mut self) -> anyhow::Result<()> {
        self.backdrop = draw;
        self.class.heat = Menu::default();
        loop {
            let key = self.next_key(Expecting::Commands, |_| ()).await?;
            let Some(tournament) = self.class.report.tournament.clone() else { return Ok(()) };
            let heat = tournament.heats.get(self.class.heat.cursor);
            match (HeatAction::of(key), heat) {
                (Some(HeatAction::Table), _) => {
                    self.show_table(|class| Some(&class.report.tournament.as_ref()?.qualifying))
                        .await?;
                }
                (Some(HeatAction::Void), Some(heat)) => {
                    let confirmation = discarding(heat, "Void", "It will not count.");
                    self.carry_out_if_sure(confirmation, Op::Void { heat: heat.heat }).await?;
                }
                (Some(HeatAction::Rerun), Some(heat)) => {
                    let confirmation = discarding(heat, "Rerun", "The new run counts instead.");
                    self.carry_out_if_sure(confirmation, Op::Rerun { heat: heat.heat }).await?;
                }
                (Some(HeatAction::Void | HeatAction::Rerun), None) => {}
                (Some(HeatAction::Close), _) => {
                    self.carry_out_if_sure(closing(&tournament), Op::Cancel).await?
                }
                (Some(HeatAction::Help), _) => self.help(&HeatAction::list_hints()).await?,
                (None, _) if command::LessonAction::Tournament.is_left_by(key) => {
                    return Ok(());
                }
                (None, _) => _ = self.class.heat.steer(key, tournament.heats.len()),
            }
            if self.class.report.tournament.is_none() {
                return Ok(());
            }
        }
    }
}

fn discarding(heat: &HeatReport, verb: &str, then: &str) -> Confirmation {
    let players = counted(heat.players.len(), "player");
    let text = format!("This takes away the places and points of its {players}. {then}");
    Confirmation::new(format!("{verb} heat {}?", heat.heat), text, "Keep it", &format!("{verb} it"))
}

fn closing(tournament: &TournamentReport) -> Confirmation {
    let unrun = tournament.heats.iter().filter(|heat| heat.state == HeatState::Pending).count();
    let text = match tournament.over {
        true => "This takes the podium off the screens. It stays in `escape results`.".into(),
        false => format!(
            "This drops the {} not yet finished. The podium comes from the finished ones.",
            counted(unrun, "heat")
        ),
    };
    Confirmation::new("Close the tournament?", text, "Keep it", "Close it")
}

fn draw(class: &Class, canvas: &mut Canvas) {
    let Some(tournament) = &class.report.tournament else { return overview::draw(class, canvas) };
    let area = canvas.area();
    canvas.title("Escape! tournament", if tournament.over { "over" } else { "under way" });
    let places = tournament.podium.iter().map(|(place, name)| format!("{place}. {name}   "));
    let improved = tournament.most_improved.iter().map(|name| format!("Most improved: {name}"));
    let honours: String = places.chain(improved).collect();
    let y = canvas.paragraph(Rect::new(1, 1, area.width - 1, 4), &honours, Ink::Goal) + 1;

    let pending = tournament.heats.iter().find(|heat| heat.state == HeatState::Pending);
    let stage = pending.filter(|_| !tournament.over).map(|heat| &heat.stage);
    let labels: Vec<_> = tournament.heats.iter().map(|heat| label(heat, stage)).collect();
    let answer_row = area.height - 1 - ANSWER_ROWS;
    class.heat.draw_plain(canvas, Rect::new(1, y, area.width - 1, answer_row - y), &labels);
    overview::answer(class, canvas, answer_row);
    canvas.footer(&key_bar(&HeatAction::list_hints()), Ink::Dim);
}

/// `current` is the stage that is being run.
fn label(heat: &HeatReport, current: Option<&Text>) -> String {
    let names: Vec<_> = heat.players.iter().map(|(name, _)| &**name).collect();
    let state = match heat.state {
        HeatState::Pending if current.is_none() => "not run",
        HeatState::Pending if Some(&heat.stage) == current => "now",
        HeatState::Pending => "later",
        HeatState::Finished => "done",
        HeatState::Void => "void",
    };
    format!("heat {:<3} {:14} {state:7} {}", heat.heat, heat.stage, names.join(", "))
}
