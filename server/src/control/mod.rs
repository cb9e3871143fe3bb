//! The teacher's operations. `--control` and the console both end up in [`execute`].

mod console;
mod lines;
mod matches;
mod players;

use std::sync::Arc;

use escape_protocol::control::{ClassStatus, Op, Reply};
use escape_protocol::{Farewell, Text};

pub(crate) use self::console::open_console;
pub(crate) use self::lines::{Narrator, serve_stdio};
pub(crate) use self::players::relocate;
use crate::admission::{Gate, new_code};
use crate::hub::Hub;
use crate::room::Seat;
use crate::tournament;

/// What happened, or why nothing did.
pub(crate) type Done = Result<String, String>;

pub(crate) async fn execute(hub: &Arc<Hub>, op: Op) -> Reply {
    if op == Op::Status {
        return Reply::Status(Box::new(status(hub).await));
    }
    match change(hub, op).await {
        Ok(message) => Reply::Ok { message: message.into() },
        Err(message) => Reply::Error { message: message.replace('\n', "; ").into() },
    }
}

async fn change(hub: &Arc<Hub>, op: Op) -> Done {
    let mut flags = hub.flags.lock().await;
    let either = |on: bool, yes: &str, no: &str| Ok(if on { yes } else { no }.to_owned());
    match op {
        Op::Start => matches::start(hub).await,
        Op::Restart => matches::restart(hub).await,
        Op::Match(change) => matches::change(hub, &mut flags, *change).await,
        Op::Try { board } => matches::try_out(hub, &flags, board).await,
        Op::Hold { on } => {
            hub.change_policy(|policy| policy.hold = on).await;
            either(on, "Races now wait for your start.", "Races start when players are ready.")
        }
        Op::Freeze { message } => {
            let message = if message.trim().is_empty() {
                "Eyes on the teacher, please.".into()
            } else {
                message
            };
            hub.change_policy(|policy| policy.frozen = Some(message)).await;
            Ok("Every screen is frozen.".into())
        }
        Op::Resume => {
            hub.change_policy(|policy| policy.frozen = None).await;
            Ok("Play resumes.".into())
        }
        Op::Aliases { on } => {
            hub.change_policy(|policy| policy.aliases = on).await;
            either(on, "Everyone goes by a generated name.", "Everyone goes by their own name.")
        }
        Op::Lock { on } => {
            hub.gate.lock().locked = on;
            either(on, "The class is locked; those in it can still rejoin.", "The class is open.")
        }
        Op::Code { on } => {
            let code = on.then(new_code::<5>);
            hub.gate.lock().code.clone_from(&code);
            Ok(code.map_or("No join code is needed.".into(), |code| {
                format!("The join code is {code}.")
            }))
        }
        Op::Rename { name, to } => players::rename(hub, &name, to).await,
        Op::Move { name, room } => players::move_to(hub, &name, &room).await,
        Op::Kick { name } => players::kick(hub, &name).await,
        Op::Readmit { name } => players::readmit(hub, &name),
        Op::Assist { name, shield, lives } => players::assist(hub, &name, shield, lives).await,
        Op::Tournament { minutes, pilots } => tournament::begin(hub, minutes, pilots).await,
        Op::Void { heat } => tournament::amend(hub, heat, tournament::Amendment::Void).await,
        Op::Rerun { heat } => tournament::amend(hub, heat, tournament::Amendment::Rerun).await,
        Op::Cancel => tournament::cancel(hub).await,
        Op::Reset => reset(hub).await,
        Op::Quit => {
            // Only a crash or a signal leaves a tournament to be resumed.
            let _ = tournament::cancel(hub).await;
            hub.stop.cancel();
            Ok("The server is stopping.".into())
        }
        _ => Err("this release does not know that operation".into()),
    }
}

async fn reset(hub: &Arc<Hub>) -> Done {
    let _ = tournament::cancel(hub).await;
    hub.ask_all(|live, now| live.dismiss(Farewell::ClassOver, now)).await;
    *hub.gate.lock() = Gate::default();
    hub.change_policy(|policy| policy.frozen = None).await;
    hub.archive.begin_class();
    Ok("Ready for the next class: everyone is out, and the door is open.".into())
}

pub(crate) async fn status(hub: &Hub) -> ClassStatus {
    let rooms = hub.ask_all(|live, _| live.status()).await;
    let policy = hub.policy();

    let gate = hub.gate.lock();
    ClassStatus {
        rooms,
        ways_in: hub.ways_in.lock().clone(),
        playing: matches::describe(&policy.setup).into(),
        hold: policy.hold,
        frozen: policy.frozen.clone(),
        locked: gate.locked,
        aliases: policy.aliases,
        code: gate.code.as_ref().map(Text::from),
        kicked: gate.kicked.iter().map(Seat::own_name).collect(),
        tournament: tournament::status(hub),
        warning: hub.archive.warning(),
    }
}
