//! Commands that stop or end something for the whole class.

use std::convert::Infallible;

use escape_protocol::control::Op;
use escape_protocol::{Text, counted};

use crate::class::Class;
use crate::confirmation::Confirmation;
use crate::{Console, Remote};

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn freeze(&mut self) -> anyhow::Result<()> {
        if self.class.report.frozen.is_some() {
            return self.carry_out(Op::Resume).await;
        }
        let question = "Freeze every screen with this message";
        let as_typed = |text: &str| Ok::<_, Infallible>(Text::from(text));
        match self.ask(question, "Eyes on the teacher, please.", as_typed).await? {
            Some(message) => self.carry_out(Op::Freeze { message }).await,
            None => Ok(()),
        }
    }

    pub(crate) async fn restart(&mut self) -> anyhow::Result<()> {
        let races = self.class.races_under_way();
        if races == 0 {
            self.class.refuse("no race is under way");
            return Ok(());
        }
        let text = format!(
            "This breaks off the {} under way, and loses the laps and scores so far. Earlier \
             races still count.",
            counted(races, "race")
        );
        let confirmation =
            Confirmation::new("Start again?", text, "Go on racing", "Break off and start again");
        self.carry_out_if_sure(confirmation, Op::Restart).await
    }

    pub(crate) async fn reset(&mut self) -> anyhow::Result<()> {
        let text = losses(&self.class);
        let confirmation = Confirmation::new(
            "Begin the next class?",
            text,
            "Keep this class",
            "End it, and begin the next",
        );
        if self.confirm(confirmation).await? {
            self.carry_out(Op::Reset).await?;
            self.offer_rosters().await?;
        }
        Ok(())
    }

    pub(crate) async fn confirm_leaving(&mut self, question: &str) -> anyhow::Result<bool> {
        let confirmation = match self.remote.outlives_console() {
            true => Confirmation::new(question, "Nothing is lost.", "Stay", "Leave"),
            false => Confirmation::new(
                question,
                losses(&self.class),
                "Keep this class",
                "End it, and stop",
            ),
        };
        self.confirm(confirmation).await
    }
}

/// What ending the class would take away, and what it would not.
fn losses(class: &Class) -> String {
    let report = &class.report;
    let mut lines = vec![match class.students().count() {
        0 => "Nobody is in the class.".into(),
        count => format!(
            "This sends {} away, and takes their totals off the screens.",
            counted(count, "student")
        ),
    }];
    if let races @ 1.. = class.races_under_way() {
        lines.push(format!("It breaks off {}.", counted(races, "race")));
    }
    if report.tournament.as_ref().is_some_and(|tournament| !tournament.over) {
        lines.push("The tournament is left unfinished.".into());
    }
    lines.push("Finished races stay in `escape results`.".into());
    lines.join(" ")
}
