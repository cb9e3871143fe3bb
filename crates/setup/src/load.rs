//! From options to everything that play needs.

use std::path::Path;
use std::sync::Arc;

use escape_game::{BotStrength, Course, Level, Rules};

use crate::built_in::CUP;
use crate::files::{read_script, title};
use crate::{MatchOptions, Note, OPTIONS, SetupError, ValueKind, load_board};

/// Small enough to type again, and to survive JSON readers that use floats.
pub fn random_seed() -> u64 {
    getrandom::u32().unwrap_or_default().into()
}

/// What the options came to.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The levels.
    pub course: Arc<Course>,
    /// The seed of the first match.
    pub seed: u64,
    /// The strength of each house bot.
    pub house_bots: Vec<BotStrength>,
    /// What is odd about the files, but does not stop play.
    pub warnings: Vec<Note>,
    /// What was asked for.
    pub options: MatchOptions,
}

impl MatchOptions {
    /// The cup, if nothing but house bots was asked for. A server, the console and "Race now"
    /// start from this; headless matches and the campaign do not.
    pub fn or_cup(mut self) -> Self {
        if self == (Self { bots: self.bots, ..Self::default() }) {
            self.script = Some(CUP.into());
        }
        self
    }

    /// Whether both name the same board or script, so that play can go on from the same level.
    pub fn same_levels(&self, other: &Self) -> bool {
        self.board == other.board && self.script == other.script
    }

    /// Reads every file that play will need.
    pub fn load(&self) -> Result<Setup, SetupError> {
        let (course, warnings) = match &self.board {
            Some(board) => self.load_board(board)?,
            None => self.load_script()?,
        };
        // Bots are dealt to the teams in turn, so each round of the deal has one strength.
        let teams = usize::from(self.teams.unwrap_or(1).max(1));
        let strength = |nth| self.bot_strength.unwrap_or(BotStrength::mixed(nth / teams));
        let house_bots: Vec<_> = (0..usize::from(self.bots.unwrap_or(0))).map(strength).collect();
        Ok(Setup {
            course: Arc::new(course),
            seed: self.seed.unwrap_or_else(random_seed),
            house_bots,
            warnings,
            options: self.clone(),
        })
    }

    /// The rules of a level that says nothing itself.
    pub(crate) fn usual_rules(&self) -> Rules {
        Rules::of(self.mode.unwrap_or_default())
    }

    fn load_board(&self, board: &str) -> Result<(Course, Vec<Note>), SetupError> {
        let mut warnings = Vec::new();
        let ground = load_board(board, Path::new(""), &mut warnings)?;
        let level = Level::new(title(board), ground, self.applied_to(self.usual_rules()));
        let level = level.map_err(|error| Note::about(board, error))?;
        Ok((course(title(board), [level])?, warnings))
    }

    fn load_script(&self) -> Result<(Course, Vec<Note>), SetupError> {
        let path = self.script.as_deref();
        let script = read_script(path, self.usual_rules(), |rules| self.applied_to(rules))?;
        let name = path.map_or("built-in".into(), title);
        let course = course(name, script.levels.into_iter().map(|entry| entry.level))?;
        Ok((if script.is_cup { course.into_cup() } else { course }, script.warnings))
    }
}

fn course(name: String, levels: impl IntoIterator<Item = Level>) -> Result<Course, Note> {
    Course::new(name.clone(), levels).ok_or(Note::about(name, "has no level"))
}

impl Setup {
    /// One line: the board or script, its mode if all its levels have the same, and the other
    /// options that are set, as in `meadow, rally, 2 teams, fog 6`.
    pub fn describe(&self) -> String {
        let mode = self.course.level(0).rules().mode;
        let has_one_mode = self.course.levels().all(|level| level.rules().mode == mode);
        let mut parts = vec![self.course.name().to_owned()];
        parts.extend(has_one_mode.then(|| mode.to_string()));
        for option in OPTIONS {
            let Some(value) = option.value(&self.options) else { continue };
            parts.push(match (option.name, option.kind) {
                // A seed would tell the class what the hunters will do.
                ("board" | "script" | "mode" | "seed", _) => continue,
                ("teams", _) => format!("{value} teams"),
                (_, ValueKind::Switch) => option.flag(),
                _ => format!("{} {value}", option.flag()),
            });
        }
        parts.join(", ")
    }
}
