//! Choosing a stored roster for the class, and letting in someone who is not on it.

use escape_client::Ink;
use escape_client::ui::{Canvas, Column, Rect, Sheet};
use escape_protocol::Name;
use escape_protocol::control::Op;
use escape_view::lesson::{players, rosters_in_order};

use crate::class::Class;
use crate::console::Console;
use crate::picker::{Picked, Picker};
use crate::remote::Remote;

const NAME_WIDTH: u16 = 25;

impl<R: Remote> Console<'_, R> {
    /// For a class that has yet to begin, if any roster is stored.
    pub(crate) async fn offer_rosters(&mut self) -> anyhow::Result<()> {
        let report = &self.class.report;
        if report.rosters.is_empty() || report.begun || players(report).next().is_some() {
            return Ok(());
        }
        self.choose_roster().await
    }

    /// "No roster" is last, so that Enter alone never picks it.
    pub(crate) async fn choose_roster(&mut self) -> anyhow::Result<()> {
        let rosters = rosters_in_order(&self.class.report).into_iter();
        let choices = rosters.map(|name| (name.to_string(), Some(name)));
        let no_roster = ("No roster: students type their names".to_owned(), None);
        let mut menu = Picker::menu("Which class is this?", choices.chain([no_roster]));
        let was_begun = self.class.report.begun;
        // The teacher may answer on their page instead.
        while self.class.report.begun == was_begun {
            let key = self.key_in_time(|_, canvas| menu.draw(canvas)).await?;
            match key.and_then(|key| menu.on_key(key)) {
                Some(Picked::Item(roster)) => return self.carry_out(Op::Begin { roster }).await,
                Some(Picked::Typed(_) | Picked::Nothing) => break,
                None => {}
            }
        }
        Ok(())
    }

    pub(crate) async fn admit_guest(&mut self) -> anyhow::Result<()> {
        match self.ask("The guest's name, for the screens", "Guest", str::parse::<Name>).await? {
            Some(name) => self.carry_out(Op::Guest { name }).await,
            None => Ok(()),
        }
    }

    pub(crate) async fn absentees(&mut self) -> anyhow::Result<()> {
        self.show_list(draw_absent).await
    }
}

fn draw_absent(class: &Class, canvas: &mut Canvas, scroll: usize) -> usize {
    let report = &class.report;
    let body = canvas.body();
    canvas.clear(canvas.area());
    canvas.title("Escape!  Absent", report.roster.as_deref().unwrap_or_default());
    canvas.footer("Enter goes back", Ink::Dim);
    if report.absent.is_empty() {
        let why =
            if report.roster.is_some() { "Everyone is here." } else { "This class has no roster." };
        canvas.text(1, 2, why, Ink::Text);
    }
    let mut sheet = Sheet::new([Column::left("", NAME_WIDTH)]);
    for name in &report.absent {
        sheet.push([canvas.line(&**name, Ink::Text)]);
    }
    sheet.draw(canvas, Rect::new(1, 2, body.width - 1, body.height - 1), scroll)
}
