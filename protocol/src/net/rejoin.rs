//! Getting back to a server. People's clients and bots do it alike.

use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep};

use crate::{Address, Connection, DialError, dial};

const RETRY_EVERY: Duration = Duration::from_secs(1);
/// As long as a stopped server's class can be carried on.
const RETRY_FOR: Duration = Duration::from_secs(60 * 60);

/// Opens a fresh connection to the same server.
pub type Connector =
    Box<dyn Fn() -> BoxFuture<'static, Result<Connection, DialError>> + Send + Sync>;

/// Dials `address` each time.
pub fn connector(address: Address) -> Connector {
    Box::new(move || {
        let address = address.clone();
        Box::pin(async move { dial(&address).await })
    })
}

/// Keeps trying for an hour, unless the server comes back as another release.
pub async fn redial(connect: &Connector) -> Result<Connection, DialError> {
    let began = Instant::now();
    loop {
        sleep(RETRY_EVERY).await;
        let attempt = connect().await;
        if matches!(attempt, Ok(_) | Err(DialError::Version { .. })) || began.elapsed() > RETRY_FOR
        {
            return attempt;
        }
    }
}
