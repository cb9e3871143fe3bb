//! The workshop, and the boards and pilots that students have handed in.

use escape_client::Ink;
use escape_client::ui::{Canvas, Menu, Rect, key_bar};
use escape_protocol::WorkKind;
use escape_protocol::control::{HandInReport, Op};
use strum::VariantArray;

use crate::class::Class;
use crate::keyboard::Expecting;
use crate::keys::Commands;
use crate::overview::{self, ANSWER_ROWS};
use crate::{Console, Remote, command};

#[derive(Clone, Copy, VariantArray)]
enum WorkshopAction {
    Open,
    Try,
    Tournament,
    Help,
}

impl Commands for WorkshopAction {
    fn description(self) -> (char, &'static str, &'static str) {
        match self {
            Self::Open => ('o', "open/close", "Open the workshop to the students, or close it."),
            Self::Try => ('t', "try", "Play the picked board for one race that does not count."),
            Self::Tournament => ('u', "tournament", "Start a tournament with every pilot entered."),
            Self::Help => ('?', "help", "Show this list."),
        }
    }
}

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn workshop(&mut self) -> anyhow::Result<()> {
        self.backdrop = draw;

        loop {
            let key = self.next_key(Expecting::Commands, |_| ()).await?;
            let workshop = &self.class.report.workshop;
            match WorkshopAction::of(key) {
                Some(WorkshopAction::Open) => {
                    self.carry_out(Op::Workshop { on: !workshop.open }).await?
                }
                Some(WorkshopAction::Try) => self.try_hand_in().await?,
                Some(WorkshopAction::Tournament) => self.enter_pilots().await?,
                Some(WorkshopAction::Help) => self.help(&WorkshopAction::list_hints()).await?,
                None if command::LessonAction::Workshop.is_left_by(key) => {
                    return Ok(());
                }
                None => {
                    let mut menu = cursor(&self.class);
                    menu.steer(key, workshop.hand_ins.len());
                    self.class.hand_in =
                        workshop.hand_ins.get(menu.cursor).map(|work| work.path.clone());
                }
            }
        }
    }

    async fn try_hand_in(&mut self) -> anyhow::Result<()> {
        let picked = self.class.report.workshop.hand_ins.get(cursor(&self.class).cursor);
        let Some(work) = picked.filter(|work| work.kind == WorkKind::Board) else {
            self.class.refuse("pick a board with the arrows first");
            return Ok(());
        };
        self.carry_out(Op::Try { board: work.path.display().to_string() }).await
    }

    async fn enter_pilots(&mut self) -> anyhow::Result<()> {
        let pilots = self.class.report.workshop.pilots.clone();
        if pilots.is_none() {
            self.class.refuse("no pilot has been handed in");
        } else if let Some(minutes) = self.ask_for_minutes().await? {
            self.carry_out(Op::Tournament { minutes, pilots }).await?;
        }
        Ok(())
    }
}

/// It stays on the same hand-in while newer ones come in above it.
fn cursor(class: &Class) -> Menu {
    let mut hand_ins = class.report.workshop.hand_ins.iter();
    Menu {
        cursor: hand_ins.position(|work| Some(&work.path) == class.hand_in.as_ref()).unwrap_or(0),
    }
}

fn draw(class: &Class, canvas: &mut Canvas) {
    let workshop = &class.report.workshop;
    let area = canvas.area();
    canvas.title("Escape!  Workshop", if workshop.open { "OPEN" } else { "closed" });
    let answer_row = area.height - 1 - ANSWER_ROWS;
    if workshop.hand_ins.is_empty() {
        canvas.text(1, 2, "Nothing has been handed in yet.", Ink::Text);
    }
    let labels: Vec<_> = workshop.hand_ins.iter().map(label).collect();
    cursor(class).draw_plain(canvas, Rect::new(1, 2, area.width - 2, answer_row - 4), &labels);
    if let Some(folder) = &workshop.pilots {
        let where_to = format!("The pilots are in {}", folder.display());
        canvas.paragraph(Rect::new(1, answer_row - 2, area.width - 2, 2), &where_to, Ink::Dim);
    }
    overview::answer(class, canvas, answer_row);
    canvas.footer(&key_bar(&WorkshopAction::list_hints()), Ink::Dim);
}

fn label(work: &HandInReport) -> String {
    let kind = if work.kind == WorkKind::Board { "board" } else { "pilot" };
    format!("{:14}  {kind}  version {}", work.name, work.version)
}
