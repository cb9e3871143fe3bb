//! Choosing a stored roster for the class, and letting in someone who is not on it.

use escape_client::Ink;
use escape_client::ui::{Canvas, Column, Rect, Sheet};
use escape_protocol::control::Op;
use escape_protocol::{Name, Text, counted};

use crate::class::Class;
use crate::confirmation::Confirmation;
use crate::picker::{Picked, Picker};
use crate::{Console, Remote};

const NAME_WIDTH: u16 = 25;

impl<R: Remote> Console<'_, R> {
    /// For a class that has yet to begin, if any roster is stored.
    pub(crate) async fn offer_rosters(&mut self) -> anyhow::Result<()> {
        let report = &self.class.report;
        if report.rosters.is_empty() || report.races > 0 || self.class.students().next().is_some() {
            return Ok(());
        }
        self.choose_roster().await
    }

    /// First comes a roster whose codes have been typed, and then the one in use. "No roster" is
    /// last, so that Enter alone never picks it.
    pub(crate) async fn choose_roster(&mut self) -> anyhow::Result<()> {
        let report = &self.class.report;
        if report.rosters.is_empty() {
            self.class.refuse("no roster is stored. `escape roster import` makes one");
            return Ok(());
        }
        let in_use = report.roster.clone();
        let has_strays = |name: &Text| report.stray_codes.iter().any(|codes| codes.roster == *name);
        let mut names = report.rosters.clone();
        names.sort_by_key(|name| (!has_strays(name), Some(name) != in_use.as_ref()));
        let rosters = names.into_iter().map(|name| (name.to_string(), Some(name)));
        let choices = rosters.chain([("No roster: students type their names".to_owned(), None)]);
        let name = match self.pick(Picker::new("Which class is this?", choices)).await? {
            Picked::Item(name) => name,
            Picked::Typed(name) => Some(name.into()),
            Picked::Nothing => return Ok(()),
        };
        match self.class.students().count() {
            _ if name == in_use => Ok(()),
            _ if self.class.report.races > 0 => self.begin_again_with(name).await,
            0 => self.carry_out(Op::Roster { name }).await,
            count => {
                let text = format!(
                    "This sends away the {} already in, to join again.",
                    counted(count, "student")
                );
                let confirmation =
                    Confirmation::new("Change the roster?", text, "Leave it", "Change it");
                self.carry_out_if_sure(confirmation, Op::Roster { name }).await
            }
        }
    }

    /// For a class that has raced, and so cannot change its roster.
    async fn begin_again_with(&mut self, name: Option<Text>) -> anyhow::Result<()> {
        let text = "This ends the lesson, and sends everyone away to join again. Its races are \
                    kept, and `escape lesson assign` can give them to a roster.";
        if self
            .confirm(Confirmation::new("Change the roster?", text, "Leave it", "Change it"))
            .await?
        {
            self.carry_out(Op::Reset).await?;
            self.carry_out(Op::Roster { name }).await?;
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
