//! The menu of all that can be done to the lesson as a whole.

use escape_client::Ink;
use escape_client::ui::{Canvas, Rect};
use escape_protocol::control::{AddressReport, Op};
use escape_view::lesson::question;

use crate::class::Class;
use crate::console::Console;
use crate::picker::{Picked, Picker};
use crate::remote::Remote;

#[derive(Clone)]
enum Action {
    /// One that needs nothing more from the teacher.
    Do(Op),
    OpenPage,
    ShowLink,
    Standings,
    /// The match option of this name.
    Change(&'static str),
    Options,
    TryBoard,
    Tournament,
    HandIns,
    ChooseClass,
    Absent,
    Guest,
    Address,
    EndLesson,
    Quit,
}

/// Each line's first word is what finds it.
#[rustfmt::skip]
fn lines(class: &Class, outlives_console: bool) -> Vec<(String, Action)> {
    use Action::*;
    let report = &class.report;
    let either = |is_so, yes, no| if is_so { yes } else { no };
    let (has_page, has_roster) = (class.page.is_some(), report.roster.is_some());
    let has_code = report.code.is_some();
    let lines = [
        (has_page, "Page", "Open the teacher's page in a browser", OpenPage),
        (true, "Standings", "Show those of the room that is picked", Standings),
        (true, "Board", "Play one board from the next race on", Change("board")),
        (true, "Cup", "Play the cup, or another script of levels", Change("script")),
        (true, "Mode", "Choose what the players are trying to do", Change("mode")),
        (true, "Options", "Set teams, lives, house bots, fog and the rest", Options),
        (true, "Try", "Try a board for one race that does not count", TryBoard),
        (true, "Restart", "Break off the races under way, and run them again", Do(Op::Restart)),
        (true, "Tournament", either(report.tournament.is_some(), "Show its heats and table", "Start one"), Tournament),
        (true, "Workshop", either(report.workshop.open, "Close it", "Open it to the students"), Do(Op::Workshop { on: !report.workshop.open })),
        (!report.workshop.hand_ins.is_empty(), "Hand-ins", "Race a board or the pilots that were handed in", HandIns),
        (!report.rosters.is_empty(), "Class", "Choose whose lesson this is", ChooseClass),
        (has_roster, "Absent", "List the full names of those who have not come", Absent),
        (has_roster, "Guest", "Make a code for someone who is not on the roster", Guest),
        (has_roster, "Bots", either(report.for_bots, "Stop students' bots earning them points", "Let a student's bot earn them points"), Do(Op::Bots { on: !report.for_bots })),
        (true, "Lock", either(report.locked, "Let newcomers in again", "Keep newcomers out"), Do(Op::Lock { on: !report.locked })),
        (!has_roster || has_code, "Join code", either(has_code, "Stop asking for one", "Ask newcomers for one"), Do(Op::Code { on: !has_code })),
        (true, "Names", either(report.aliases, "Show everyone's own name again", "Give everyone a generated name"), Do(Op::Aliases { on: !report.aliases })),
        (true, "Address", "Show students another address of this machine", Address),
        (has_page, "Link", "Show the link to the teacher's page, with its key", ShowLink),
        (true, "End", "End this lesson, and make ready for the next", EndLesson),
        (true, "Quit", either(outlives_console, "Leave the console; the server goes on", "End the lesson, and stop the server"), Quit),
    ];
    let shown = lines.into_iter().filter(|(is_shown, ..)| *is_shown);
    shown.map(|(_, word, help, action)| (format!("{word:11} {help}"), action)).collect()
}

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn lesson_menu(&mut self) -> anyhow::Result<()> {
        let lines = lines(&self.class, self.remote.outlives_console());
        let Some(action) = self.choose(Picker::menu("Menu", lines)).await? else { return Ok(()) };
        self.class.answer = None;
        match action {
            Action::Do(op) => self.carry_out(op).await?,
            Action::OpenPage => self.class.page.iter().for_each(|page| page.open()),
            Action::ShowLink => self.show_list(draw_link).await?,
            Action::Standings => {
                self.show_table(|it| it.selected_room()?.standings.as_ref()).await?
            }
            Action::Change(name) => self.change_named(name).await?,
            Action::Options => self.change_option().await?,
            Action::TryBoard => self.try_board().await?,
            Action::Tournament => self.tournament().await?,
            Action::HandIns => self.hand_ins().await?,
            Action::ChooseClass => self.choose_roster().await?,
            Action::Absent => self.absentees().await?,
            Action::Guest => self.admit_guest().await?,
            Action::Address => self.choose_address().await?,
            Action::EndLesson => {
                self.carry_out(Op::Reset).await?;
                self.offer_rosters().await?;
            }
            Action::Quit => {
                let question = question(&Op::Quit, &self.class.report);
                self.is_leaving = self.remote.outlives_console() || self.agrees(question).await?;
            }
        }
        Ok(())
    }

    async fn choose_address(&mut self) -> anyhow::Result<()> {
        let report = &self.class.report;
        let line = |AddressReport { host, about, .. }: &AddressReport| {
            (format!("{:15}  {about}", &**host), Some(host.clone()))
        };
        let automatic = ("(Let the server choose)".to_owned(), None);
        let choices = report.addresses.iter().map(line).chain([automatic]);
        let picker = Picker::new("The address for students: pick one, or type a name", choices)
            .beginning_with_no_change(&format!("Keep {}", report.host));
        let host = match self.pick(picker).await? {
            Picked::Item(host) => host,
            Picked::Typed(host) => Some(host.into()),
            Picked::Nothing => return Ok(()),
        };
        self.carry_out(Op::Address { host }).await
    }
}

fn draw_link(class: &Class, canvas: &mut Canvas, _: usize) -> usize {
    canvas.clear(canvas.area());
    canvas.title("Escape!  The teacher's page", "");
    canvas.footer("Enter goes back", Ink::Dim);
    canvas.text(1, 2, class.page.as_ref().map_or("", |page| &page.url), Ink::Goal);
    let advice = "Open it in a browser on this computer. It works nowhere else, and only until the \
                  server stops. Whoever has it here can see codes and change marks.";
    canvas.paragraph(Rect::new(1, 4, canvas.area().width - 2, 3), advice, Ink::Text);
    0
}
