//! `escape exercise`.

mod report;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use escape_arena::Contender;
use escape_client::{Preferences, open_terminal};
use escape_exercises::{Exercise, Shown, Syllabus};
use escape_protocol::{Scene, counted};
use escape_setup::{SetupError, read_file};
use escape_solo::replay;

pub(crate) use self::report::task_text;
use crate::flags::{DataFlag, TimeoutFlags};
use crate::output::{say, warn_of};
use crate::system::cancel_on_interrupt;

/// Lists the exercises, shows one, or checks a bot against it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape exercise
  escape exercise ripples
  escape bot new --exercise ripples
  escape exercise ripples --bot \"python3 ripples/bot.py\"
  escape exercise ripples --pilot ripples/pilot.rhai --replay")]
pub(crate) struct ExerciseCommand {
    /// An exercise's name, or its folder
    name: Option<String>,
    /// The command of the bot to check
    #[arg(long, value_name = "CMD", group = "answer", requires = "name")]
    bot: Option<String>,
    /// The file of the pilot to check
    #[arg(long, value_name = "FILE", group = "answer", requires = "name")]
    pilot: Option<PathBuf>,
    /// Show a hint, from 1
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1")]
    #[arg(requires = "name", conflicts_with_all = ["answer", "json"])]
    hint: Option<usize>,
    /// Then open the case as a replay, stopped where it went wrong
    #[arg(long, requires = "answer", conflicts_with = "json")]
    replay: bool,
    /// One JSON object for each exercise, or for the check
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    timeouts: TimeoutFlags,
    #[command(flatten)]
    data: DataFlag,
}

fn syllabus(data: &DataFlag) -> Syllabus {
    let syllabus = data.records().syllabus();
    warn_of(&syllabus.faults);
    syllabus
}

/// A folder is taken for an exercise only if it has the file of one, since a student's answer is
/// in a folder of the exercise's name.
pub(crate) fn find(name: &str, data: &DataFlag) -> anyhow::Result<Arc<Exercise>> {
    if Path::new(name).join(Exercise::FILE).exists() {
        return Ok(Exercise::read(name.as_ref()).map_err(SetupError::from)?.into());
    }
    let found = syllabus(data).find(&name.trim_end_matches(['/', '\\']).to_lowercase()).cloned();
    found.with_context(|| {
        format!("there is no exercise called {name}; `escape exercise` lists them")
    })
}

impl ExerciseCommand {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let Some(name) = &self.name else {
            return report::say_list(&syllabus(&self.data).exercises, self.json);
        };
        let exercise = find(name, &self.data)?;
        if let Some(number) = self.hint {
            let hint = exercise.hints.get(number.wrapping_sub(1));
            let hint = hint.with_context(|| {
                format!("{} has {}", exercise.name, counted(exercise.hints.len(), "hint"))
            })?;
            say(format!("Hint {number} of {}:\n{}", exercise.hints.len(), report::plain(hint)))
        } else if self.bot.is_some() || self.pilot.is_some() {
            self.check(exercise).await
        } else if self.json {
            report::say_list(&[exercise], true)
        } else {
            say(task_text(&exercise))?;
            say(format!(
                "\nTo begin:   escape bot new --exercise {name}\nFor a hint: escape \
                 exercise {name} --hint 1"
            ))
        }
    }

    async fn check(&self, exercise: Arc<Exercise>) -> anyhow::Result<()> {
        let source = self.pilot.as_deref().map(read_file).transpose().map_err(SetupError::from)?;
        let (bot, timeouts) = (self.bot.clone().unwrap_or_default(), self.timeouts.timeouts());
        let cancel = cancel_on_interrupt()?;
        let (checked, stop) = (exercise.clone(), cancel.clone());
        let outcome = tokio::task::spawn_blocking(move || match source {
            Some(source) => checked.check_pilot(&source, stop),
            None => checked.check(Contender::Outside(bot), timeouts, stop),
        });
        let outcome = outcome.await?;
        ensure!(!cancel.is_cancelled(), "interrupted");
        let outcome = outcome?;

        report::say_outcome(&exercise, &outcome, self.json)?;
        if let Some(shown) = outcome.shown.as_ref().filter(|_| self.replay) {
            self.show(shown, &exercise.title).await?;
        }
        if !outcome.is_passed() {
            bail!("{} is not passed yet", exercise.name);
        }
        Ok(())
    }

    async fn show(&self, Shown { watched, round, .. }: &Shown, title: &str) -> anyhow::Result<()> {
        let mut preferences = Preferences::load(&self.data.dir(), None)?;
        let annotate = |scene: &mut Scene| watched.played.annotations.add_to(scene);
        let recording = &watched.played.recording;
        Ok(replay(
            &mut open_terminal()?,
            &mut preferences,
            recording,
            title,
            Some(*round),
            annotate,
        )
        .await?)
    }
}
