//! `escape check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use escape_arena::{Pilot, Rating};
use escape_client::Preset;
use escape_game::{Level, Pos, Settings, looks_like_script};
use escape_protocol::counted;
use escape_setup::{MatchFlags, Note, SetupError, load_board, load_script, read_file};
use serde::Serialize;

use crate::flags::cores;
use crate::output::{note, say, say_json, warn_of};

/// Checks boards, scripts, pilots (.rhai) and presets (.json)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape check my-board.txt week1.txt pilot.rhai
  escape check --rate meadow gauntlet")]
pub(crate) struct Check {
    /// Files, or names of built-in boards
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// One JSON object for each good file
    #[arg(long)]
    json: bool,
    /// Estimate each board's or level's difficulty, from 0 to 100, with house-bot games
    #[arg(long)]
    rate: bool,
}

#[derive(Serialize)]
struct Report {
    file: String,
    #[serde(flatten)]
    found: Found,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found {
    Board {
        rows: usize,
        cols: usize,
        start: Pos,
        goal: Pos,
        spawns: Vec<Pos>,
        shortest: u32,
        #[serde(flatten)]
        rating: Option<Rating>,
    },
    Script {
        levels: Vec<LevelReport>,
    },
    Pilot {
        first_move: Option<escape_game::Command>,
    },
    Preset {
        preset: String,
    },
}

#[derive(Serialize)]
struct LevelReport {
    board: String,
    stars: u32,
    killers: u32,
    points: u32,
    #[serde(flatten)]
    rating: Option<Rating>,
}

impl Check {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut refused = 0;
        for file in &self.files {
            let mut warnings = Vec::new();
            match self.examine(file, &mut warnings) {
                Ok(found) => {
                    warn_of(&warnings);
                    let warnings = warnings.iter().map(Note::to_string).collect();
                    let report = Report { file: file.display().to_string(), found, warnings };
                    if self.json { say_json(&report)? } else { describe(&report)? }
                }
                Err(faults) => {
                    faults.to_string().lines().for_each(|fault| note(format!("error: {fault}")));
                    refused += 1;
                }
            }
        }
        anyhow::ensure!(refused == 0, "{refused} of {} refused", self.files.len());
        Ok(())
    }

    fn examine(&self, file: &Path, warnings: &mut Vec<Note>) -> anyhow::Result<Found> {
        match file.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("json") => Ok(Found::Preset { preset: Preset::read(file)?.name().to_string() }),
            Some("py") => anyhow::bail!(
                Note::about(file.display(), "try a bot by playing it, with `escape run --bot`")
                    .to_string()
            ),
            Some("rhai") => {
                let plan = MatchFlags::default().load()?.course.level(0).plan(0);
                let first_move = read_pilot(file)?.dry_round(plan);
                Ok(Found::Pilot {
                    first_move: first_move
                        .map_err(|fault| SetupError::from(Note::at(file.display(), fault)))?,
                })
            }
            _ if file.is_file() && read_file(file).is_ok_and(|bytes| looks_like_script(&bytes)) => {
                self.script(file, warnings)
            }
            _ => self.board(file, warnings),
        }
    }

    fn board(&self, file: &Path, warnings: &mut Vec<Note>) -> anyhow::Result<Found> {
        let ground = load_board(&file.to_string_lossy(), Path::new(""), warnings)
            .map_err(SetupError::from)?;
        let level = Level::new(String::new(), ground, Settings::default());
        let level = level.map_err(|error| SetupError::from(Note::about(file.display(), error)))?;
        let board = level.plan(0).board().clone();
        Ok(Found::Board {
            rows: board.rows(),
            cols: board.cols(),
            start: board.start(),
            goal: board.goal(),
            spawns: board.spawns().to_vec(),
            shortest: board.shortest(),
            rating: self.rating(&level)?,
        })
    }

    fn script(&self, file: &Path, warnings: &mut Vec<Note>) -> anyhow::Result<Found> {
        let script = load_script(Some(file), |settings| settings)?;
        warnings.extend(script.warnings);
        let report = |entry: escape_setup::ScriptLevel| {
            let escape_game::ScriptLine { board, stars, killers, points, .. } = entry.line;
            anyhow::Ok(LevelReport {
                board,
                stars,
                killers,
                points,
                rating: self.rating(&entry.level)?,
            })
        };
        Ok(Found::Script {
            levels: script.levels.into_iter().map(report).collect::<Result<_, _>>()?,
        })
    }

    fn rating(&self, level: &Level) -> std::io::Result<Option<Rating>> {
        self.rate.then(|| Rating::of(level, cores())).transpose()
    }
}

pub(crate) fn read_pilot(file: &Path) -> Result<Arc<Pilot>, SetupError> {
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Arc::new(
        Pilot::compile(name, &read_file(file)?).map_err(|fault| Note::at(file.display(), fault))?,
    ))
}

fn describe(Report { file, found, .. }: &Report) -> anyhow::Result<()> {
    let rated = |rating: &Option<Rating>| {
        rating.map_or(String::new(), |Rating { difficulty, finish_rate, catches_per_player }| {
            format!("; difficulty {difficulty:.0} ({:.0}% finish, {catches_per_player:.1} catches each)", 100.0 * finish_rate)
        })
    };
    let summary = match found {
        Found::Board { rows, cols, start, goal, spawns, shortest, rating } => {
            let spots: Vec<_> = spawns.iter().map(Pos::to_string).collect();
            let spots = if spots.is_empty() { "none".into() } else { spots.join(" ") };
            let line = format!(
                "{rows} × {cols}, start {start}, goal {goal}, spawn spots {spots}, shortest {shortest}"
            );
            return say(format!("{}: {line}{}", escape_protocol::Text::from(file), rated(rating)));
        }
        Found::Script { levels } => format!("a script of {}", counted(levels.len(), "level")),
        Found::Pilot { first_move } => {
            format!("a pilot; its first move is {}", serde_json::to_string(first_move)?)
        }
        Found::Preset { preset } => format!("the preset {preset}"),
    };
    say(Note::about(file, summary))?;
    let Found::Script { levels } = found else { return Ok(()) };
    (1..).zip(levels).try_for_each(
        |(number, LevelReport { board, stars, killers, points, rating })| {
            let line =
                format!("stars {stars}, killers {killers}, points {points}{}", rated(rating));
            say(Note::about(format!("{number:>3}. {board}"), line))
        },
    )
}
