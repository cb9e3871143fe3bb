//! A page's name or code is exchanged for a token, and a personal token does not outlast its page.

use escape_pages::messages::{Ask, Hello, Refusal, ToPage};
use escape_protocol::{Join, Role};

use super::door::Door;
use super::socket::{Gone, Socket};
use crate::class::{Arrival, Login, Peer};

/// Tells the page its token, or why it gets none. Gives the join by which it would take a seat.
pub(super) async fn log_in(
    door: &Door,
    hello: &Hello,
    role: Role,
    peer: Peer,
    socket: &mut Socket,
) -> Result<(Login, Join), Gone> {
    let class = &door.entrance.class;
    let needs = door.notices().ask;
    let admitted = async {
        let join = Join { role, ..hello.join(needs)? };
        let arrival = Arrival { is_reconnecting: join.token.is_some(), join, peer };
        Ok::<_, Refusal>((class.log_in(&arrival).await?, arrival.join))
    };
    let (login, join) = match admitted.await {
        Ok(admitted) => admitted,
        Err(mut refusal) => {
            // A page sends a personal code once, so it has nothing to try again with.
            refusal.retry &= needs != Ask::PersonalCode || hello.token.is_some();
            return socket.refuse(refusal).await.and(Err(Gone));
        }
    };
    // Only now, since the token may have woken a class that was stopped.
    let is_personal = class.has_roster();
    if is_personal {
        let is_abandoned = door.token_users.clone().follow(login.token, socket.page_closing());
        let ours = class.clone();
        class.tasks.spawn_until_stopped(async move {
            if is_abandoned.await {
                ours.log_out(login.token);
            }
        });
    }
    socket.send(ToPage::Login { token: login.token.0, is_personal }).await?;
    Ok((login, Join { token: Some(login.token), code: None, ..join }))
}
