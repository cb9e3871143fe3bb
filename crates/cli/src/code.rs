//! Asking for a code, which `--code` would leave in the shell's history for the next user.

use std::io::{IsTerminal, stdin};

use escape_protocol::{DisconnectReason, Text};

/// What the user types, unseen. `None` unless a code would cure `reason` and someone gives one.
pub(crate) fn ask_for_code(reason: DisconnectReason) -> Option<Text> {
    let question = match reason {
        DisconnectReason::PersonalCodeNeeded => "Your personal code (it is not shown): ",
        DisconnectReason::CodeNeeded => "The join code (it is not shown): ",
        _ => return None,
    };
    let typed = stdin().is_terminal().then(|| rpassword::prompt_password(question))?.ok()?;
    (!typed.trim().is_empty()).then(|| typed.into())
}
