//! What belongs to a whole process: its runtime, terminal, signals, folders and exit status.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::pin::Pin;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use crossterm::event::{Event, EventStream};
use crossterm::terminal;
use futures_util::{FutureExt, StreamExt, future, stream};
use tokio::io::AsyncWrite;

use crate::{Closed, Depth, Input, Tty};

static TERMINAL_IS_OURS: AtomicBool = AtomicBool::new(false);

/// Runs a program's main task on this thread, and does not wait for stragglers afterwards.
pub fn block_on(main: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(main);
    runtime.shutdown_background();
    outcome
}

/// Prints any error. Ctrl-C, and a reader such as `head` that has seen enough, are no errors.
pub fn exit_status(outcome: anyhow::Result<()>) -> ExitCode {
    let unread = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match outcome {
        Err(error) if !error.is::<Closed>() && !error.downcast_ref().is_some_and(unread) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

pub fn default_data_dir() -> PathBuf {
    directories::BaseDirs::new().map_or(".escape".into(), |dirs| dirs.data_dir().join("escape"))
}

/// Resolves on Ctrl-C, SIGTERM or a lost terminal, from the moment that it is called.
#[cfg(unix)]
pub fn interrupted() -> io::Result<impl Future<Output = ()> + Send> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut int, mut term) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // Without a terminal a hang-up is left alone, so that `nohup` still works.
    let mut hup = io::stdout().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = int.recv() => {}
            _ = term.recv() => {}
            Some(()) = async { hup.as_mut()?.recv().await } => {}
        }
    })
}

/// Resolves on Ctrl-C or a closed console, from the moment that it is called.
#[cfg(windows)]
pub fn interrupted() -> io::Result<impl Future<Output = ()> + Send> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut int, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = int.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// Takes over the terminal until the [`Tty`] is dropped or the program panics.
pub fn open_terminal() -> anyhow::Result<Tty> {
    anyhow::ensure!(
        io::stdout().is_terminal(),
        "this needs a terminal; run it without redirecting its output"
    );
    let signals = interrupted()?.map(|()| Input::Close).into_stream();
    let (size, screen) = (terminal::size()?, Screen::take_over()?);
    let events = EventStream::new().filter_map(|event| {
        future::ready(match event {
            Ok(Event::Key(key)) => Input::from_key_event(key),
            Ok(Event::Resize(cols, rows)) => Some(Input::Resize(cols, rows)),
            Ok(_) => None,
            Err(_) => Some(Input::Close),
        })
    });
    let depth = Depth::detect(|name| std::env::var(name).ok());
    Ok(Tty::new(screen, stream::select(signals, events), size, depth))
}

struct Screen;

impl Screen {
    fn take_over() -> io::Result<Self> {
        static HOOK: std::sync::Once = std::sync::Once::new();
        HOOK.call_once(|| {
            let (report, owner) = (std::panic::take_hook(), std::thread::current().id());
            std::panic::set_hook(Box::new(move |panic| {
                // Before the report, which the alternate screen would swallow.
                if std::thread::current().id() == owner {
                    Self::restore();
                }
                report(panic);
            }));
        });
        #[cfg(windows)]
        crossterm::ansi_support::supports_ansi();
        terminal::enable_raw_mode()?;
        TERMINAL_IS_OURS.store(true, Ordering::SeqCst);
        let screen = Self;
        io::stdout().write_all(Tty::ENTER.as_bytes()).map(|()| screen)
    }

    fn restore() {
        if TERMINAL_IS_OURS.swap(false, Ordering::SeqCst) {
            let _ = io::stdout().write_all(Tty::LEAVE.as_bytes()).and(io::stdout().flush());
            let _ = terminal::disable_raw_mode();
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        Self::restore();
    }
}

/// Writes at once and on this thread, so that no frame can land after the terminal is restored.
impl AsyncWrite for Screen {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(io::stdout().write_all(bytes).map(|()| bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(io::stdout().flush())
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.poll_flush(cx)
    }
}
