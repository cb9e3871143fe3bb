//! The real client, hosted for one visitor. Its preferences have no file, so no screen of it can
//! read or write the server's.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use escape_client::ui::Prompt;
use escape_client::{Closed, Depth, Preferences, Session, Tty};
use escape_protocol::{DisconnectReason, Join, Name, Token};
use parking_lot::Mutex;
use russh::{ChannelMsg, ChannelReadHalf};
use tokio::time::timeout;

use super::keyboard;
use super::login::LoggedIn;
use crate::class::Peer;
use crate::directions::SSH_USER;
use crate::net::{Entrance, TIME_TO_JOIN};
use crate::room::{Host, LINGER};

const GAME_ONLY: &str = "This is Escape!, a game: there is no shell, command or file transfer \
                         here. It needs a terminal, so run ssh from one, with -t and no command.";
/// A visit that has no seat yet must not hold its place for ever.
const TIME_TO_ANSWER: Duration = Duration::from_secs(120);
/// Of the visitor's environment, which says what colours their terminal has.
const MAX_VARIABLES: usize = 32;

/// The rejoin code of the visitor's seat, while they have one.
type HeldCode = Arc<Mutex<Option<String>>>;

/// What the visitor's client said of their terminal.
struct Terminal {
    size: (u16, u16),
    depth: Depth,
}

/// The last line that a visitor sees, and their client's exit status.
struct Exit {
    words: String,
    status: u32,
}

/// Runs one visit, from the request for a terminal to the closing of the channel.
pub(super) async fn host(entrance: &Entrance, peer: Peer, logged_in: LoggedIn) {
    let LoggedIn { name, channel, round_trips } = logged_in;
    let (mut input, output) = channel.split();
    let terminal = timeout(TIME_TO_JOIN, requested_terminal(&mut input)).await.ok().flatten();
    let exit = match terminal {
        None => Exit { words: GAME_ONLY.to_owned(), status: 1 },
        Some(Terminal { size, depth }) => {
            let _ = output.data(Tty::ENTER.as_bytes()).await;
            let inputs = keyboard::inputs(input, round_trips);
            let mut tty = Tty::new(output.make_writer(), inputs, size, depth);
            let code = HeldCode::default();
            let played = play(entrance, peer, name, &mut tty, code.clone());
            // The visit ends with the server, so it must not wait for that to come back.
            let outcome = tokio::select! {
                biased;
                () = entrance.class.tasks.stop.cancelled() => Err(entrance.class.closing_reason().into()),
                outcome = played => outcome,
            };
            exit(outcome, code.lock().take())
        }
    };
    let leave = async {
        output.data(format!("{}\r\n", exit.words).as_bytes()).await?;
        output.exit_status(exit.status).await?;
        output.eof().await?;
        output.close().await
    };
    let _ = timeout(LINGER, leave).await;
}

fn exit(outcome: anyhow::Result<()>, code: Option<String>) -> Exit {
    let failure = outcome.err().filter(|error| !error.is::<Closed>());
    let words = match (&failure, code) {
        (Some(error), Some(code))
            if error.downcast_ref() == Some(&DisconnectReason::Interrupted) =>
        {
            format!("{error} Run ssh again when it is back. Your rejoin code is {code}.")
        }
        (Some(error), _) => format!("{error:#}"),
        (None, Some(code)) => {
            format!(
                "Thanks for playing. Your rejoin code is {code}, if you come back to this class."
            )
        }
        (None, None) => "Thanks for playing.".to_owned(),
    };
    let has_failed = failure.is_some_and(|error| !escape_client::is_end_of_class(&error));
    Exit { words: format!("{}{words}", Tty::LEAVE), status: has_failed.into() }
}

/// `None` unless the visitor asks for a terminal and then a shell.
async fn requested_terminal(input: &mut ChannelReadHalf) -> Option<Terminal> {
    let mut size = None;
    let mut variables = HashMap::new();
    loop {
        match input.wait().await? {
            ChannelMsg::RequestPty { term, col_width, row_height, .. } if size.is_none() => {
                size = Some(keyboard::window_size(col_width, row_height));
                variables.insert("TERM".to_owned(), term);
            }
            ChannelMsg::SetEnv { variable_name, variable_value, .. }
                if variables.len() < MAX_VARIABLES =>
            {
                variables.entry(variable_name).or_insert(variable_value);
            }
            ChannelMsg::RequestShell { .. } => {
                let depth = Depth::detect(|name| variables.get(name).cloned());
                return Some(Terminal { size: size?, depth });
            }
            ChannelMsg::Exec { .. } | ChannelMsg::RequestSubsystem { .. } => return None,
            _ => {}
        }
    }
}

async fn redeem(entrance: &Entrance, peer: Peer, typed: &str) -> anyhow::Result<Token> {
    match entrance.class.redeem_rejoin_code(typed, peer.address).await {
        Ok(token) => Ok(token),
        Err(busy @ DisconnectReason::TooManyGuesses) => bail!(busy),
        Err(_) => bail!("That rejoin code has no seat. Check it, or join afresh with your name."),
    }
}

/// Asks someone who came by the line on the projector. With a roster their code will name them.
async fn visitors_name(entrance: &Entrance, user: Name, tty: &mut Tty) -> anyhow::Result<Name> {
    if &*user != SSH_USER || entrance.class.has_roster() {
        return Ok(user);
    }
    let mut prompt = Prompt::new("What is your name?", "");
    let typed = prompt.ask(tty, &Default::default(), |_| (), str::parse::<Name>).await?;
    Ok(typed.ok_or(Closed)?)
}

/// The seat that the visitor means to take back: their name may be its code, and if their
/// name has a seat already they are asked.
async fn claimed_seat(
    entrance: &Entrance,
    peer: Peer,
    name: &Name,
    tty: &mut Tty,
) -> anyhow::Result<Option<Token>> {
    let may_be_code =
        name.split_once('-').is_some_and(|(front, back)| front.len() == 3 && back.len() == 3);
    if may_be_code && let Ok(token) = redeem(entrance, peer, name).await {
        return Ok(Some(token));
    }
    let question = format!(
        "{name} is in this class already. If that is you, type your rejoin code; if not, press Enter."
    );
    let mut prompt = Prompt::new(question, "");
    while entrance.class.has_student_named(name) {
        let as_typed = |text: &str| Ok::<_, Infallible>(text.to_owned());
        let typed = prompt.clone().ask(tty, &Default::default(), |_| (), as_typed).await?;
        let Some(typed) = typed.filter(|typed| !typed.is_empty()) else { break };
        match redeem(entrance, peer, &typed).await {
            Ok(token) => return Ok(Some(token)),
            Err(why) => prompt.complain(why),
        }
    }
    Ok(None)
}

async fn play(
    entrance: &Entrance,
    peer: Peer,
    user: Name,
    tty: &mut Tty,
    code: HeldCode,
) -> anyhow::Result<()> {
    let class = entrance.class.clone();
    let asked = timeout(TIME_TO_ANSWER, async {
        let name = visitors_name(entrance, user, tty).await?;
        let token = claimed_seat(entrance, peer, &name, tty).await?;
        anyhow::Ok(Join { token, ..Join::new(name) })
    });
    let Ok(join) = asked.await else { bail!("No answer came in time. Connect again.") };
    let mut session = Session::open(entrance.connector(peer), join?).await?;
    session.end_with_server();
    session.keep_token(move |token| {
        let mut code = code.lock();
        *code = token.and_then(|token| class.rejoin_code(token));
        code.as_ref().map_or(String::new(), |code| format!("rejoin: {code}"))
    });
    session.run(tty, &mut Preferences::default()).await
}
