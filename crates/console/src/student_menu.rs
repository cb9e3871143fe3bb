//! The menu of the student who is picked.

use escape_protocol::Name;
use escape_protocol::control::Op;
use escape_view::lesson::{Presence, Student, USUAL_HELP};

use crate::console::Console;
use crate::picker::Picker;
use crate::remote::Remote;

#[derive(Clone)]
enum Action {
    Do(Op),
    Help,
    Rename,
    /// From this room.
    Move(Name),
}

#[derive(Debug, thiserror::Error)]
#[error("Type two numbers, such as 20 2.")]
struct NotAnAssist;

fn lines(
    Student { name, id: student, presence, .. }: Student,
) -> Vec<(&'static str, &'static str, Action)> {
    let name = name.clone();
    let mut lines = vec![("Rename", "Give them another name for this lesson", Action::Rename)];
    let kick = Action::Do(Op::Kick { name: name.clone(), student });
    let remove = ("Remove", "Put them out until you readmit them", kick);
    match presence {
        Presence::Seated(player, room) => {
            lines.insert(0, ("Help", "Quietly give them more shield and lives", Action::Help));
            if let Some(to) = player.filtered_name.clone() {
                let allow = Action::Do(Op::Rename { name, to, student });
                lines.push(("Allow", "See the name that the filter took for rude", allow));
            }
            lines.push(("Move", "Send them to another room", Action::Move(room.name.clone())));
            lines.push(remove);
        }
        Presence::InWorkshop => lines.push(remove),
        Presence::Removed => {
            let readmit = Action::Do(Op::Readmit { name });
            lines.insert(0, ("Readmit", "Let them back in, with their totals", readmit));
        }
        Presence::Left | Presence::Absent => {}
    }
    lines
}

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn student_menu(&mut self) -> anyhow::Result<()> {
        let Some(student) = self.class.selected_student() else {
            self.class.remark("Pick a student with the arrows first. m opens the menu.");
            return Ok(());
        };
        let name = student.name.clone();
        let id = student.id;
        let lines =
            lines(student).into_iter().map(|(word, help, it)| (format!("{word:8} {help}"), it));
        let menu = Picker::menu(name.to_string(), lines).beginning_with_no_change("Back");
        let op = match self.choose(menu).await? {
            None => None,
            Some(Action::Do(op)) => Some(op),
            Some(Action::Help) => {
                let question = format!(
                    "Extra rounds of shield, then extra lives, for {name}. Nobody is told; 0 0 undoes."
                );
                let usual = format!("{} {}", USUAL_HELP.0, USUAL_HELP.1);
                let help = self.ask(&question, &usual, shield_and_lives).await?;
                help.map(|(shield, lives)| Op::Assist { name, shield, lives })
            }
            Some(Action::Rename) => {
                let to = self.ask(&format!("A new name for {name}"), &name, str::parse).await?;
                to.map(|to| Op::Rename { name, to, student: id })
            }
            Some(Action::Move(from)) => {
                let room =
                    self.ask(&format!("The room to move {name} to"), &from, str::parse).await?;
                room.map(|room| Op::Move { name, room })
            }
        };
        match op {
            Some(op) => self.carry_out(op).await,
            None => Ok(()),
        }
    }
}

fn shield_and_lives(text: &str) -> Result<(u16, u16), NotAnAssist> {
    match text.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(shield)] => Ok((shield, 0)),
        [Ok(shield), Ok(lives)] => Ok((shield, lives)),
        _ => Err(NotAnAssist),
    }
}
