//! `escape check`.

mod report;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use escape_arena::{Pilot, Rating};
use escape_client::Preset;
use escape_exercises::{Exercise, Vetted};
use escape_game::{Level, Rules, looks_like_script};
use escape_setup::{
    MatchOptions, Note, ScriptLevel, SetupError, built_in_boards, load_board, load_script,
    read_file,
};

use self::report::{BoardReport, Found, LevelReport, Report};
use crate::file_kind::FileKind;
use crate::output::{note, say_json, warn_of};
use crate::system::cores;

/// Checks boards, scripts, pilots (.rhai), presets (.json) and the folders of exercises
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape check my-board.txt week1.txt pilot.rhai
  escape check handed-in/
  escape check --rate meadow gauntlet")]
pub(crate) struct Check {
    /// Files, folders of them, or names of built-in boards
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// One JSON object for each good file
    #[arg(long)]
    json: bool,
    /// Estimate each board's or level's difficulty, from 0 to 100, with house-bot games
    #[arg(long)]
    rate: bool,
}

impl Check {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut checked = 0;
        let mut refused = 0;
        for path in &self.files {
            let reports = match files_in(path) {
                Ok(files) => files.into_iter().map(|file| self.examine(&file)).collect(),
                Err(error) => vec![Err(error)],
            };
            for report in reports {
                checked += 1;
                match report {
                    Ok(report) => self.say(&report)?,
                    Err(faults) => {
                        let faults = format!("{faults:#}");
                        for fault in faults.lines() {
                            note(format!("error: {fault}"));
                        }
                        refused += 1;
                    }
                }
            }
        }
        ensure!(refused == 0, "{refused} of {checked} refused");
        Ok(())
    }

    fn say(&self, report: &Report) -> anyhow::Result<()> {
        warn_of(&report.warnings);
        if self.json { say_json(report) } else { report.say() }
    }

    fn examine(&self, file: &Path) -> anyhow::Result<Report> {
        let mut warnings = Vec::new();
        let is_script = || file.is_file() && read_file(file).is_ok_and(|it| looks_like_script(&it));
        let found = match FileKind::of(file) {
            FileKind::Exercise => exercise(file, &mut warnings)?,
            FileKind::Pilot => pilot(file, &mut warnings)?,
            FileKind::Preset => Found::Preset { preset: Preset::read(file)?.name().to_string() },
            FileKind::Program => {
                let cure = "try a bot by playing it, with `escape run --bot`";
                bail!(SetupError::from(Note::about(file.display(), cure)))
            }
            FileKind::BoardOrScript | FileKind::Unknown if is_script() => {
                self.script(file, &mut warnings)?
            }
            FileKind::BoardOrScript | FileKind::Unknown => self.board(file, &mut warnings)?,
        };
        let warnings = warnings.iter().map(Note::to_string).collect();
        Ok(Report { file: file.display().to_string(), found, warnings })
    }

    fn board(&self, file: &Path, warnings: &mut Vec<Note>) -> anyhow::Result<Found> {
        let ground = load_board(&file.to_string_lossy(), Path::new(""), warnings)
            .map_err(SetupError::from)?;
        let level = Level::new(String::new(), ground, Rules::default())
            .map_err(|error| SetupError::from(Note::about(file.display(), error)))?;
        Ok(Found::Board(BoardReport::new(level.plan(0).board(), self.rating(&level)?)))
    }

    fn script(&self, file: &Path, warnings: &mut Vec<Note>) -> anyhow::Result<Found> {
        let script = load_script(file)?;
        warnings.extend(script.warnings);
        let report = |ScriptLevel { line, level }| {
            Ok(LevelReport::new(line.board, level.rules(), self.rating(&level)?))
        };
        Ok(Found::Script {
            levels: script.levels.into_iter().map(report).collect::<io::Result<_>>()?,
        })
    }

    fn rating(&self, level: &Level) -> io::Result<Option<Rating>> {
        self.rate.then(|| Rating::of(level, cores())).transpose()
    }
}

/// What a folder holds that can be checked, or else `path` itself.
fn files_in(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() || built_in_boards().any(|name| path.as_os_str() == name) {
        return Ok(vec![path.to_owned()]);
    }
    let is_hidden = |file: &walkdir::DirEntry| {
        let name = file.file_name().to_string_lossy();
        file.depth() > 0 && (name.starts_with('.') || name == "__MACOSX")
    };
    let mut files = Vec::new();
    // An exercise's pilots and boards are checked as parts of it.
    let is_part = |file: &walkdir::DirEntry| {
        file.depth() > 0
            && file.file_name() != Exercise::FILE
            && file.path().with_file_name(Exercise::FILE).exists()
    };
    let walk = walkdir::WalkDir::new(path).max_depth(2).sort_by_file_name();
    for file in walk.into_iter().filter_entry(|file| !is_hidden(file) && !is_part(file)) {
        let file = file.with_context(|| format!("cannot read {}", path.display()))?.into_path();
        if file.is_file()
            && !matches!(FileKind::by_ending(&file), FileKind::Program | FileKind::Unknown)
        {
            files.push(file);
        }
    }
    ensure!(
        !files.is_empty(),
        "{}: the folder has no .txt, .rhai or .json file, and no exercise.toml",
        path.display()
    );
    Ok(files)
}

fn exercise(file: &Path, warnings: &mut Vec<Note>) -> Result<Found, SetupError> {
    let folder = file.parent().filter(|it| *it != "").unwrap_or(Path::new("."));
    let Vetted { exercise, verdicts, warnings: own } = Vetted::of(folder)?;
    warnings.extend(own);
    let pilots = verdicts.iter().map(|(file, verdict)| format!("{file}: {verdict}")).collect();
    Ok(Found::Exercise {
        lesson: exercise.lesson,
        goal: exercise.goal_in_words(),
        exercise: exercise.name,
        pilots,
    })
}

fn pilot(file: &Path, warnings: &mut Vec<Note>) -> Result<Found, SetupError> {
    let pilot = compile(file)?;
    warnings.extend(doubts(file, &pilot));
    let plan = MatchOptions::default().load()?.course.level(0).plan(0);
    let tried = pilot.dry_round(plan).map_err(|error| Note::about(file.display(), error))?;
    let first_move = tried.map_err(|fault| Note::at(file.display(), fault))?;
    Ok(Found::Pilot { first_move })
}

/// Warns of what looks wrong in it.
pub(crate) fn read_pilot(file: &Path) -> Result<Arc<Pilot>, SetupError> {
    let pilot = compile(file)?;
    warn_of(&doubts(file, &pilot));
    Ok(pilot)
}

fn compile(file: &Path) -> Result<Arc<Pilot>, Note> {
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let pilot = Pilot::compile(name, &read_file(file)?);
    let pilot = pilot.map_err(|error| Note::about(file.display(), error))?;
    pilot.map(Arc::new).map_err(|fault| Note::at(file.display(), fault))
}

fn doubts(file: &Path, pilot: &Pilot) -> Vec<Note> {
    let words = "the pilot is empty, so it will never move; was the file saved?";
    let warnings = pilot.warnings().iter().map(|fault| Note::at(file.display(), fault.clone()));
    warnings.chain(pilot.is_empty().then(|| Note::about(file.display(), words))).collect()
}
