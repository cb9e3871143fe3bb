//! Racing the boards and pilots that students have handed in.

use std::path::PathBuf;

use escape_protocol::control::{HandInReport, Op};
use escape_protocol::{WorkKind, counted};

use crate::console::Console;
use crate::picker::{NO_CHANGE, Picker};
use crate::remote::Remote;

#[derive(Clone)]
enum Work {
    Board(PathBuf),
    /// Their folder.
    Pilots(PathBuf),
}

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn hand_ins(&mut self) -> anyhow::Result<()> {
        let workshop = &self.class.report.workshop;
        let (boards, pilots): (Vec<_>, Vec<_>) =
            workshop.hand_ins.iter().partition(|work| work.kind == WorkKind::Board);
        let pilots = workshop.pilots.clone().map(|folder| {
            let today = counted(pilots.len(), "pilot");
            (
                format!("{:14}  Enter them all in a tournament ({today} today)", "Pilots"),
                Work::Pilots(folder),
            )
        });
        let board = |HandInReport { name, version, path, .. }: &HandInReport| {
            (
                format!("{name:14}  Try version {version} of their board for one race"),
                Work::Board(path.clone()),
            )
        };
        let lines = pilots.into_iter().chain(boards.into_iter().map(board));
        let menu =
            Picker::menu("Hand-ins, newest first", lines).beginning_with_no_change(NO_CHANGE);
        match self.choose(menu).await? {
            Some(Work::Board(path)) => {
                self.carry_out(Op::Try { board: path.display().to_string() }).await
            }
            Some(Work::Pilots(folder)) => match self.ask_for_minutes().await? {
                Some(minutes) => {
                    self.carry_out(Op::Tournament { minutes, pilots: Some(folder) }).await
                }
                None => Ok(()),
            },
            None => Ok(()),
        }
    }
}
