//! `escape bot new`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use escape_arena::{Language, STARTER_PILOT};
use strum::VariantNames;

use crate::output::say;

/// Writes a bot that finds the way into DIR, and a pilot that does the same
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  escape bot new my-bot\n  escape bot new my-bot --lang cpp")]
pub(super) struct NewBot {
    /// The folder to write into
    dir: PathBuf,
    /// The bot's language
    #[arg(long, default_value = "python")]
    #[arg(value_parser = PossibleValuesParser::new(Language::VARIANTS).try_map(|name| name.parse::<Language>()))]
    lang: Language,
}

impl NewBot {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let source = self.dir.join(self.lang.starter_file());
        let pilot = self.dir.join("pilot.rhai");
        let files = [(&source, self.lang.starter()), (&pilot, STARTER_PILOT)];
        ensure!(
            files.iter().all(|(path, _)| !path.exists()),
            "a bot is already in {}; choose another folder",
            self.dir.display()
        );
        for (path, text) in files {
            let written = fs::create_dir_all(&self.dir)
                .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }

        say(format!("Wrote {} and {}.", source.display(), pilot.display()))?;
        let (build, start) = self.commands(&source);
        if let Some(build) = build {
            say(format!("Build it, now and after each change:\n  {build}"))?;
        }
        say(format!("Try it:\n  escape run --bot {}", quoted(&start)))
    }

    /// The command that builds the bot, if it needs one, and the command that starts it.
    fn commands(&self, source: &Path) -> (Option<String>, String) {
        let word = |path: &Path| quoted(&path.to_string_lossy());
        let source = word(source);
        match self.lang {
            Language::Python => {
                let python = if cfg!(windows) { "python" } else { "python3" };
                (None, format!("{python} {source}"))
            }
            Language::Cpp => {
                let program = word(&self.dir.join("bot"));
                (Some(format!("g++ -std=c++17 -O2 -o {program} {source}")), program)
            }
            Language::Java => {
                (Some(format!("javac {source}")), format!("java -cp {} Bot", word(&self.dir)))
            }
        }
    }
}

/// `text` as one word of the shell's.
fn quoted(text: &str) -> String {
    if cfg!(windows) {
        return format!("\"{}\"", text.replace('"', "\\\""));
    }
    // Only a NUL cannot be quoted, and no path has one.
    shlex::try_quote(text).unwrap_or_default().into_owned()
}
