//! Notices when the page that had a personal token has gone for good.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use escape_protocol::Token;
use parking_lot::Mutex;
use tokio::sync::oneshot;

/// For a page that was reloaded, or left for another of ours, to come back with its token.
const TIME_TO_RELOAD: Duration = Duration::from_secs(30);

/// The latest connection that has used each personal token.
#[derive(Default)]
pub(super) struct TokenUsers {
    latest: Mutex<HashMap<Token, u64>>,
    connections: AtomicU64,
}

impl TokenUsers {
    /// A closed tab leaves its token on the disk, where the next user of the browser could find it.
    /// Resolves to whether that has happened, and no other page has come with the token. A
    /// connection that is merely lost ends nothing.
    pub(super) fn follow(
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
