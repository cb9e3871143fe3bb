//! Every operation, by name.

use std::sync::Arc;

use escape_protocol::control::{Op, Reply, USUAL_FREEZE};
use escape_protocol::{DisconnectReason, Text};
use escape_store::new_code;

use super::error::OpError;
use super::matches;
use crate::class::{Class, ClassError, Settings};
use crate::room::Assist;
use crate::tournament::{Amendment, Organiser};

pub(crate) struct Control {
    pub(crate) class: Arc<Class>,
    pub(crate) organiser: Organiser,
    /// Held while an operation changes something, so that they run one at a time.
    turn: tokio::sync::Mutex<()>,
}

impl Control {
    pub(crate) fn new(class: Arc<Class>, organiser: Organiser) -> Self {
        Self { class, organiser, turn: tokio::sync::Mutex::default() }
    }

    pub(crate) async fn execute(&self, op: Op) -> Reply {
        self.carry_out(op).await.unwrap_or_else(Reply::from)
    }

    /// The answer to a change comes once the change is on disk.
    async fn carry_out(&self, op: Op) -> Result<Reply, OpError> {
        let class = &self.class;
        let mut _turn = None;
        if !matches!(op, Op::Status | Op::Report) {
            class.settle_last_class(|_| false).await;
            _turn = Some(self.turn.lock().await);
        }
        let is_a_start = matches!(op, Op::Start | Op::Restart | Op::Tournament { .. });
        let message: String = match op {
            Op::Status => return Ok(Reply::Status(Box::new(class.report().await))),
            Op::Report => return Ok(Reply::Report(Box::new(class.report().await))),
            Op::Start if self.organiser.hurry().await => "The tournament goes on.".into(),
            Op::Start => matches::start(class).await?,
            Op::Restart => match matches::restart(class).await {
                Err(_) if self.organiser.hurry().await => "The tournament goes on.".into(),
                Err(_) => matches::start(class).await?,
                Ok(done) => done,
            },
            Op::Match(change) => matches::change(class, change).await?,
            Op::Try { board } => matches::try_out(class, board).await?,
            Op::Hold { on } => {
                self.set(|settings| (settings.hold, settings.is_gathering) = (on, false)).await;
                either(on, "Races now wait for your start.", "Races start when players are ready.")
            }
            Op::Freeze { message } => {
                let message = if message.trim().is_empty() { USUAL_FREEZE.into() } else { message };
                self.set(|settings| settings.frozen = Some(message)).await;
                "Every screen is frozen.".into()
            }
            Op::Resume => {
                self.set(|settings| settings.frozen = None).await;
                "Play resumes.".into()
            }
            Op::Aliases { on } => {
                self.set(|settings| settings.aliases = on).await;
                either(on, "Everyone goes by a generated name.", "Everyone goes by their own name.")
            }
            Op::Lock { on } => {
                self.set(|settings| settings.locked = on).await;
                either(
                    on,
                    "The class is locked; those in it can still rejoin.",
                    "The class is open.",
                )
            }
            Op::Code { on } => {
                let code = on.then(new_code::<5>);
                self.set(|settings| settings.code.clone_from(&code)).await;
                code.map_or("No join code is needed.".into(), |code| {
                    format!("The join code is {code}.")
                })
            }
            Op::Workshop { on } => {
                self.set(|settings| settings.workshop = on).await;
                either(on, "The workshop is open.", "The workshop is closed.")
            }
            Op::Bots { on } => {
                self.set(|settings| settings.for_bots = on).await;
                either(
                    on,
                    "From the next race, a student's bot earns points for them.",
                    "From the next race, a student's bot earns them nothing.",
                )
            }
            Op::Rename { name, to, student } => {
                format!("{name} is now {}.", class.rename(&name, student, to).await?)
            }
            Op::Move { name, room } => {
                let room = class.room_called(room.without_joiners());
                let is_teachers = class.move_to(&name, &room).await?;
                let remark =
                    either(is_teachers, "", " A student opened it, so races there do not count.");
                format!("{name} is now in {room}.{remark}")
            }
            Op::Kick { name, student } => {
                let name = class.kick(&name, student).await?;
                format!(
                    "{name} is out until readmitted. Keep newcomers out to stop a return under \
                     another name."
                )
            }
            Op::Readmit { name } => {
                class.readmit(&name).await?;
                format!("{name} may join again, and gets the same seat and totals.")
            }
            Op::Assist { name, shield, lives } => {
                class.assist(&name, Assist { shield, lives }).await?;
                format!(
                    "From the next race {name} has {shield} more rounds of shield and {lives} more \
                     lives."
                )
            }
            Op::Tournament { minutes, pilots } => self.organiser.begin(minutes, pilots).await?,
            Op::Void { heat } => {
                self.organiser.amend(heat, Amendment::Void).await?;
                format!("Heat {heat} does not count.")
            }
            Op::Rerun { heat } => {
                self.organiser.amend(heat, Amendment::Rerun).await?;
                format!("Heat {heat} will be run again.")
            }
            Op::Cancel => either(
                self.organiser.close().await?,
                "The tournament is closed, with standings from the finished heats.",
                "The tournament is closed.",
            ),
            Op::Roster { name } => self.choose_roster(name).await?,
            Op::Begin { roster } => self.begin(roster).await?,
            Op::Guest { name } => {
                format!("{name} joins with the personal code {}.", class.invite(&name).await?)
            }
            Op::Address { host } => {
                let directions = class.directions.get().ok_or(OpError::NoPorts)?;
                let shown = directions.choose(host.as_deref())?;
                format!("Every screen now shows {shown}.")
            }
            Op::Reset => {
                self.reset().await?;
                "The lesson has ended, and everyone is out. Ready for the next class.".into()
            }
            Op::Quit => {
                self.end_class(DisconnectReason::Shutdown).await;
                class.tasks.stop.cancel();
                return Ok(Reply::ok("The server is stopping."));
            }
        };
        if is_a_start {
            self.set(Settings::note_start).await;
        }
        class.stored().await;
        Ok(Reply::ok(&message))
    }

    async fn set(&self, change: impl FnOnce(&mut Settings)) {
        self.class.change(|state| change(state.settings_mut()));
        self.class.refresh_rooms().await;
    }

    async fn reset(&self) -> Result<(), OpError> {
        let setup = matches::without_practice(self.class.launch_setup.clone()).await?;
        self.end_class(DisconnectReason::ClassOver).await;
        self.class.begin_next(setup);
        Ok(())
    }

    /// Otherwise the first student to be ready would start a race for the few who are in.
    async fn begin(&self, roster: Option<Text>) -> Result<String, OpError> {
        let message = match self.choose_roster(roster.clone()).await {
            Err(OpError::Class(ClassError::TooLateForRoster)) => {
                self.reset().await?;
                self.choose_roster(roster).await?
            }
            chosen => chosen?,
        };
        let has_raced = self.class.has_raced();
        self.set(|settings| {
            settings.is_gathering |= !settings.is_begun && !has_raced;
            settings.hold |= settings.is_gathering;
            settings.is_begun = true;
        })
        .await;
        let is_gathering = self.class.read(|state| state.settings().is_gathering);
        Ok(message + if is_gathering { " The first race waits for your start." } else { "" })
    }

    /// A class has one roster or none, so anyone who came before this is sent out to come in again.
    async fn choose_roster(&self, name: Option<Text>) -> Result<String, OpError> {
        let class = &self.class;
        let roster = match name {
            Some(name) => Some(class.find_roster(&name).await?),
            None => None,
        };
        let mut message = roster.as_ref().map_or("Anyone may join, by name.".into(), |name| {
            format!("The students of {name} join with their personal codes.")
        });
        if class.read(|state| state.settings().roster != roster) {
            if class.has_raced() {
                return Err(ClassError::TooLateForRoster.into());
            } else if class.has_been_joined() {
                let setup =
                    matches::without_practice(class.read(|state| state.setup().clone())).await?;
                self.end_class(DisconnectReason::ClassOver).await;
                class.begin_next(setup);
                message += " Those who were in must join again.";
            }
            class.use_roster(roster);
        }
        class.read_records_again().await;
        Ok(message)
    }

    /// A tournament under way is closed first, so that its standings are stored.
    async fn end_class(&self, reason: DisconnectReason) {
        while let Ok(true) = self.organiser.close().await {}
        self.class.end(reason).await;
    }
}

fn either(is_so: bool, yes: &str, no: &str) -> String {
    if is_so { yes } else { no }.to_owned()
}

impl From<OpError> for Reply {
    fn from(error: OpError) -> Self {
        Self::error(&error.to_string())
    }
}
