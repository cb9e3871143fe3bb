//! A page's name or code is exchanged for a token, and a personal token does not outlast its page.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use escape_pages::messages::{Ask, Hello, Refusal, ToPage};
use escape_protocol::{Join, Role, Token};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::door::Door;
use super::socket::{Gone, Socket};
use crate::class::{Arrival, Login, Peer};

/// For a page that was reloaded, or left for another of ours, to come back with its token.
const TIME_TO_RELOAD: Duration = Duration::from_secs(30);

/// The latest connection that has used each personal token.
#[derive(Default)]
pub(super) struct TokenUsers {
    latest: Mutex<HashMap<Token, u64>>,
    connections: AtomicU64,
}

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

impl TokenUsers {
    /// A closed tab leaves its token on the disk, where the next user of the browser could find it.
    /// Resolves to whether that has happened, and no other page has come with the token. A
    /// connection that is merely lost ends nothing.
    fn follow(
        self: Arc<Self>,
        token: Token,
        closing: oneshot::Receiver<()>,
    ) -> impl Future<Output = bool> {
        let connection = self.connections.fetch_add(1, Ordering::Relaxed);
        self.latest.lock().insert(token, connection);
        async move {
            let has_closed = closing.await.is_ok();
            if has_closed {
                tokio::time::sleep(TIME_TO_RELOAD).await;
            }
            let mut latest = self.latest.lock();
            let is_last = latest.get(&token) == Some(&connection);
            if is_last {
                latest.remove(&token);
            }
            has_closed && is_last
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_token_is_abandoned_by_closing_its_page_but_not_by_a_reload_or_a_lost_link() {
        let users = Arc::<TokenUsers>::default();
        let open_page = || {
            let (close, closing) = oneshot::channel();
            (close, users.clone().follow(Token([1; 16]), closing))
        };
        let (link, lost) = open_page();
        drop(link);
        assert!(!lost.await);

        let (close, before_reload) = open_page();
        close.send(()).unwrap();
        let (close, after_reload) = open_page();
        assert!(!before_reload.await);
        close.send(()).unwrap();
        assert!(after_reload.await);
        assert!(users.latest.lock().is_empty());
    }
}
