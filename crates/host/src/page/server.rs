//! Opening the page's port, and what goes on for as long as it is open.

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::Context;
use escape_client::block_on;
use escape_protocol::control::{Op, PageKey, Reply};
use escape_view::lesson::is_on;
use tokio_util::sync::CancellationToken;

use super::guard::Guard;
use super::http;
use super::state::State;
use crate::awake::Awake;
use crate::hosted::HostedServer;

const LOOK_EVERY: Duration = Duration::from_secs(1);

/// Dropping it closes the page's port, and stops any marking.
pub struct PageServer {
    /// With the key.
    pub url: String,
    key_file: PathBuf,
    stop: CancellationToken,
    thread: Option<JoinHandle<anyhow::Result<()>>>,
}

impl PageServer {
    pub fn open(server: &HostedServer) -> anyhow::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            .context("the teacher's page cannot have a port")?;
        listener.set_nonblocking(true)?;
        let guard = Guard::new(listener.local_addr()?.port());
        let url = guard.url();
        let key_file = PageKey::path(&server.data(), server.flags.port.unwrap_or_default());
        let key = serde_json::to_vec(&PageKey { format: 1, url: url.clone() })?;
        if let Err(error) = escape_files::save_file(&key_file, &key) {
            tracing::warn!("`escape console` cannot open the teacher's page: {error}");
        }
        let stop = CancellationToken::new();
        let state = Arc::new(State::new(server.clone(), guard));
        let stopped = stop.clone();
        let thread = std::thread::spawn(move || {
            block_on(async {
                let listener = tokio::net::TcpListener::from_std(listener)?;
                let work = async {
                    tokio::join!(http::serve(listener, state.clone()), stay_awake(&state))
                };
                stopped.run_until_cancelled(work).await;
                state.marking.stop_and_wait();
                state.uploads.close();
                Ok(())
            })
        });
        Ok(Self { url, key_file, stop, thread: Some(thread) })
    }

    /// It holds [`Self::url`], and only this account can read it.
    pub fn key_file(&self) -> &Path {
        &self.key_file
    }
}

impl Drop for PageServer {
    fn drop(&mut self) {
        self.stop.cancel();
        let _ = std::fs::remove_file(&self.key_file);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// While a lesson is on, or homework is being marked. Never ends.
async fn stay_awake(state: &State) {
    let mut awake = None;
    loop {
        let mut is_needed = state.marking.is_running();
        if let Some(server) = state.server.serving()
            && let Reply::Status(report) = server.control(Op::Status).await
        {
            is_needed |= is_on(&report);
        }
        awake = is_needed.then(|| awake.take().unwrap_or_else(Awake::begin));
        state.may_doze.store(awake.as_mut().is_some_and(Awake::has_failed), Ordering::Relaxed);
        tokio::time::sleep(LOOK_EVERY).await;
    }
}
