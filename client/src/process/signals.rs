//! The signals that end a program, and those that suspend it.

use std::io;

use futures_util::Stream;

/// Resolves on Ctrl-C, SIGTERM or a lost terminal, from the moment that it is called.
#[cfg(unix)]
pub fn interrupted() -> io::Result<impl Future<Output = ()> + Send> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // Without a terminal a hang-up is left alone, so that `nohup` still works.
    let mut hangup =
        io::stdout().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hangup.as_mut()?.recv().await } => {}
        }
    })
}

/// Resolves on Ctrl-C, Ctrl-Break or a closed console, from the moment that it is called. After the
/// last, Windows ends the program within five seconds. Of a shutdown it tells no console program
/// that uses user32.dll, as ours do, so that is like a power cut.
#[cfg(windows)]
pub fn interrupted() -> io::Result<impl Future<Output = ()> + Send> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    let mut interrupt = ctrl_c()?;
    let mut break_key = ctrl_break()?;
    let mut close = ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = break_key.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// Yields whenever the process goes on after being stopped. Where it is asked first, it calls
/// `before_stopping`.
#[cfg(unix)]
pub(super) fn resumptions(before_stopping: fn()) -> io::Result<impl Stream<Item = ()> + Send> {
    use rustix::process::{Signal, getpid, kill_process};
    use tokio::signal::unix::{SignalKind, signal};
    let mut stop = signal(SignalKind::from_raw(Signal::TSTP.as_raw()))?;
    let mut go_on = signal(SignalKind::from_raw(Signal::CONT.as_raw()))?;
    Ok(futures_util::stream::poll_fn(move |cx| {
        while let std::task::Poll::Ready(Some(())) = stop.poll_recv(cx) {
            before_stopping();
            let _ = kill_process(getpid(), Signal::STOP);
        }
        go_on.poll_recv(cx)
    }))
}

/// Windows does not stop programs.
#[cfg(windows)]
pub(super) fn resumptions(_: fn()) -> io::Result<impl Stream<Item = ()> + Send> {
    Ok(futures_util::stream::pending())
}
