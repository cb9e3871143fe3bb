//! Asking the teacher before a step that they must see first.

use std::io::{IsTerminal, Write, stderr, stdin};

use anyhow::{Context, ensure};
use escape_protocol::printable;

/// The first letter of the answer, in lower case. Without a terminal the step is refused, since
/// nothing may wait for an answer there.
pub(crate) fn ask(question: &str) -> anyhow::Result<Option<char>> {
    ensure!(stdin().is_terminal(), "nothing was changed; if that is right, add --yes");
    let answer = ask_for_line(question)?.context("nothing was changed, since no answer came")?;
    Ok(answer.to_lowercase().chars().next())
}

/// `None` if there is no terminal to ask on, or no more comes from it.
pub(crate) fn ask_for_line(question: &str) -> anyhow::Result<Option<String>> {
    if !stdin().is_terminal() {
        return Ok(None);
    }
    write!(stderr(), "{} ", printable(question))?;
    let mut answer = String::new();
    Ok((stdin().read_line(&mut answer)? > 0).then(|| answer.trim().into()))
}

/// Goes on only after a yes.
pub(crate) fn confirm(question: &str) -> anyhow::Result<()> {
    ensure!(ask(&format!("{question} [y/N]"))? == Some('y'), "nothing was changed");
    Ok(())
}
