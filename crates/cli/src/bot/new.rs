//! `escape bot new`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use escape_arena::{Language, STARTER_PILOT};
use escape_files::{create_folder, private_options};
use strum::VariantNames;

use crate::exercise::{find, task_text};
use crate::flags::DataFlag;
use crate::output::say;

/// Writes a bot that finds the way into DIR, and a pilot that does the same
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  escape bot new my-bot\n  escape bot new my-bot --lang cpp\n  escape \
         bot new --exercise first-steps"
)]
pub(super) struct NewBot {
    /// The folder to write into [default with --exercise: the exercise's name]
    #[arg(required_unless_present = "exercise")]
    dir: Option<PathBuf>,
    /// Write the starting point of this exercise instead
    #[arg(long, value_name = "NAME")]
    exercise: Option<String>,
    /// The bot's language
    #[arg(long, default_value = "python", value_parser = languages())]
    lang: Language,
    #[command(flatten)]
    data: DataFlag,
}

fn languages() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::VARIANTS).try_map(|name| name.parse::<Language>())
}

impl NewBot {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let exercise = self.exercise.as_ref().map(|name| find(name, &self.data)).transpose()?;
        let dir = &self
            .dir
            .clone()
            .or(exercise.as_ref().map(|it| PathBuf::from(&it.name)))
            .unwrap_or_default();
        let source = dir.join(self.lang.starter_file());
        let pilot = dir.join("pilot.rhai");
        let files = match &exercise {
            Some(it) => {
                let task = format!(
                    "{}\n\nThe text and hints are in Rhai, for this start. Write the same \
                     idea in `choose`.\n\n{}",
                    task_text(it),
                    textwrap::indent(&it.start, "    ")
                );
                [
                    (&source, self.lang.exercise_starter(&task, &it.lacks)),
                    (&pilot, it.start.clone()),
                ]
            }
            None => [(&source, self.lang.starter().into()), (&pilot, STARTER_PILOT.into())],
        };
        ensure!(
            files.iter().all(|(path, _)| !path.exists()),
            "a bot is already in {}; choose another folder",
            dir.display()
        );
        for (path, text) in files {
            let written = create_folder(dir).and_then(|()| {
                private_options().create_new(true).open(path)?.write_all(text.as_bytes())
            });
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }

        say(format!("Wrote {} and {}.", source.display(), pilot.display()))?;
        let (build, start) = self.commands(dir, &source);
        if let Some(build) = build {
            say(format!("Build it, now and after each change:\n  {build}"))?;
        }
        let command = self
            .exercise
            .as_ref()
            .map_or("run".into(), |name| format!("exercise {}", quoted(name)));
        say(format!("Try it:\n  escape {command} --bot {}", quoted(&start)))
    }

    /// The command that builds the bot, if it needs one, and the command that starts it.
    fn commands(&self, dir: &Path, source: &Path) -> (Option<String>, String) {
        let typed = |path: &Path| quoted(&path.to_string_lossy());
        match self.lang {
            Language::Python => {
                let python = if cfg!(windows) { "python" } else { "python3" };
                (None, format!("{python} {}", in_bot_command(source)))
            }
            Language::Cpp => {
                let program = dir.join("bot");
                let build = format!("g++ -std=c++17 -O2 -o {} {}", typed(&program), typed(source));
                (Some(build), in_bot_command(&program))
            }
            Language::Java => {
                let start = format!("java -cp {} Bot", in_bot_command(dir));
                (Some(format!("javac {}", typed(source))), start)
            }
        }
    }
}

/// `path` as one word of a bot's command. On Windows, single quotes are the only ones that get
/// there through both `cmd` and PowerShell.
fn in_bot_command(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(windows) { format!("'{path}'") } else { quoted(&path) }
}

/// `text` as one word of the user's shell.
fn quoted(text: &str) -> String {
    if cfg!(windows) {
        // No path has a double quote there, and a last backslash would escape ours.
        return format!("\"{}\"", text.trim_end_matches('\\'));
    }
    // Only a NUL cannot be quoted, and no path has one.
    shlex::try_quote(text).unwrap_or_default().into_owned()
}
