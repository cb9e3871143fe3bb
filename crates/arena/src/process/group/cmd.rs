//! Lets one way of writing a bot's command serve on every system.

/// The line as Windows' `cmd` needs it.
///
/// A word in single quotes gets double ones, which PowerShell 5 would have dropped on their way to
/// us. The program's name gets backslashes, since `cmd` takes the `/bot` of `./bot` for a switch.
pub(super) fn translate(command_line: &str) -> String {
    let mut translated = String::new();
    let mut rest = command_line.trim_start();
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        translated += &if translated.is_empty() { word.replace('/', "\\") } else { word };
        rest = after.trim_start_matches(' ');
        translated += &after[..after.len() - rest.len()];
    }
    translated
}

/// The word, with `cmd`'s quotes, and what follows it.
fn first_word(text: &str) -> (String, &str) {
    // An apostrophe within a word, as in O'Brien, neither opens nor closes.
    let single_quoted = text.strip_prefix('\'').and_then(|inside| {
        let end = inside.find("' ").or(inside.strip_suffix('\'').map(str::len))?;
        Some((format!("\"{}\"", &inside[..end]), &inside[end + 1..]))
    });
    single_quoted.unwrap_or_else(|| {
        let mut is_quoted = false;
        let end = text.find(|c| {
            is_quoted ^= c == '"';
            c == ' ' && !is_quoted
        });
        let (word, after) = text.split_at(end.unwrap_or(text.len()));
        (word.into(), after)
    })
}

#[cfg(test)]
mod tests {
    use super::translate;

    #[test]
    fn a_command_written_for_sh_is_put_in_cmds_terms() {
        for (written, run) in [
            ("./bot --depth 3", r".\bot --depth 3"),
            ("'my bot/bot' a/b", r#""my bot\bot" a/b"#),
            (" python 'my bot/bot.py'  'é' x", r#"python "my bot/bot.py"  "é" x"#),
            (r"python 'C:\O'Brien\my bot.py'", r#"python "C:\O'Brien\my bot.py""#),
        ] {
            assert_eq!(translate(written), run);
        }
    }

    #[test]
    fn a_command_written_for_cmd_is_left_alone() {
        for line in [
            r#""C:\Program Files\java" -cp "Ada's 'best' bot" Bot"#,
            r#"echo bot.py >nul & cd /d "C:\O'Brien" && python O'Brien.py"#,
            "python 'unclosed",
            "'",
            "",
        ] {
            assert_eq!(translate(line), line);
        }
    }
}
