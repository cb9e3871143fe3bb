//! This process's own terminal, which must be given back however the program ends.

use std::io::{self, IsTerminal, Write};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use crossterm::terminal;
use futures_util::{FutureExt, StreamExt, stream};
use tokio::io::AsyncWrite;

use super::signals::resumptions;
use super::{interrupted, keyboard};
use crate::{Depth, Input, Tty};

/// Has the terminal mark pasted text, so that it is not taken for keys. On Windows crossterm does
/// not read the marks.
const MARK_PASTES: &str = if cfg!(windows) { "" } else { "\x1b[?2004h" };
const UNMARK_PASTES: &str = "\x1b[?2004l";

static TERMINAL_IS_OURS: AtomicBool = AtomicBool::new(false);

/// Takes over the terminal until the [`Tty`] is dropped or the program panics.
pub fn open_terminal() -> anyhow::Result<Tty> {
    anyhow::ensure!(
        io::stdout().is_terminal(),
        "this needs a terminal; run it without redirecting its output"
    );
    #[cfg(windows)]
    anyhow::ensure!(
        crossterm::ansi_support::supports_ansi(),
        "this window cannot draw the game; in its Properties, untick \"Use legacy console\""
    );
    let interruption = interrupted()?.map(|()| Input::Close).into_stream();
    let resumptions = resumptions(give_back)?.map(|()| take_again().unwrap_or(Input::Close));
    let size = terminal::size()?;
    let screen = Screen::open()?;
    let keys = keyboard::inputs().chain(stream::iter([Input::Close]));
    let inputs = stream::select(stream::select(interruption, resumptions), keys);
    Ok(Tty::new(screen, inputs, size, depth()))
}

fn depth() -> Depth {
    // Windows' own console has every colour but no variable that says so, and in PowerShell's
    // window one of the sixteen is the background's blue.
    let is_windows_console = cfg!(windows) && std::env::var_os("TERM").is_none();
    match Depth::detect(|name| std::env::var(name).ok()) {
        Depth::Ansi16 if is_windows_console => Depth::True,
        detected => detected,
    }
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TERMINAL_IS_OURS.store(true, Ordering::SeqCst);
    write!(io::stdout(), "{}{MARK_PASTES}", Tty::ENTER)
}

/// While the process was stopped, a shell may have set the terminal's modes and drawn on it.
fn take_again() -> io::Result<Input> {
    terminal::disable_raw_mode()?;
    take()?;
    terminal::size().map(|(cols, rows)| Input::Resize(cols, rows))
}

fn give_back() {
    if TERMINAL_IS_OURS.swap(false, Ordering::SeqCst) {
        let _ = write!(io::stdout(), "{UNMARK_PASTES}{}", Tty::LEAVE).and(io::stdout().flush());
        let _ = terminal::disable_raw_mode();
    }
}

/// The terminal's output, for as long as the terminal is ours.
struct Screen;

impl Screen {
    fn open() -> io::Result<Self> {
        static HOOK: std::sync::Once = std::sync::Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            let owner = std::thread::current().id();
            std::panic::set_hook(Box::new(move |panic| {
                // Before the report, which the alternate screen would swallow.
                if std::thread::current().id() == owner {
                    give_back();
                }
                report(panic);
            }));
        });
        let screen = Self;
        take().map(|()| screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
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
