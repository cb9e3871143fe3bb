//! Asking the teacher before a step that they must see first.

use std::io::{IsTerminal, Write, stderr, stdin};

use anyhow::ensure;
use escape_protocol::printable;

/// The first letter of the answer, in lower case. Without a terminal the step is refused, since
/// nothing may wait for an answer there.
pub(crate) fn ask(question: &str) -> anyhow::Result<Option<char>> {
    ensure!(stdin().is_terminal(), "nothing was changed; if that is right, add --yes");
    write!(stderr(), "{} ", printable(question))?;
    let mut answer = String::new();
    ensure!(stdin().read_line(&mut answer)? > 0, "nothing was changed, since no answer came");
    Ok(answer.trim().to_lowercase().chars().next())
}

/// Goes on only after a yes.
pub(crate) fn confirm(question: &str) -> anyhow::Result<()> {
    ensure!(ask(&format!("{question} [y/N]"))? == Some('y'), "nothing was changed");
    Ok(())
}
