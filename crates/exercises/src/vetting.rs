//! Whether an exercise that someone has written is a fair one.

use std::path::Path;

use escape_setup::Note;
use tokio_util::sync::CancellationToken;

use crate::check::Outcome;
use crate::exercise::{Exercise, START, read_text};

const SOLUTION: &str = "solution.rhai";
const WRONG: &str = "wrong.rhai";

/// An exercise that its start and standing still fail, and that its solution passes.
pub struct Vetted {
    pub exercise: Exercise,
    /// What each of its pilots is told, after the name of its file.
    pub verdicts: Vec<(&'static str, String)>,
    pub warnings: Vec<Note>,
}

impl Vetted {
    /// Call it outside any async runtime.
    pub fn of(folder: &Path) -> Result<Self, Note> {
        let exercise = Exercise::read(folder)?;
        let about = |file: &str, words: &str| Note::about(folder.join(file).display(), words);
        let check = |file: &str, source: &str| -> Result<Outcome, Note> {
            let outcome = exercise.check_pilot(source.as_bytes(), CancellationToken::new());
            outcome.map_err(|error| about(file, &error.to_string()))
        };
        if check(Exercise::FILE, r#""stop""#)?.is_passed() {
            return Err(about(
                Exercise::FILE,
                "standing still passes it; put the X further from the start",
            ));
        }

        let (mut verdicts, mut warnings) = (Vec::new(), Vec::new());
        for file in [START, WRONG, SOLUTION] {
            let path = folder.join(file);
            if !path.exists() {
                warnings.extend((file == SOLUTION).then(|| {
                    about(file, "there is none, so nothing shows that the exercise can be passed")
                }));
                continue;
            }
            let outcome = check(file, &read_text(&path)?)?;
            let verdict = format!("{} {}", outcome.tally(), outcome.reason).trim_end().to_owned();
            match (outcome.is_passed(), outcome.fault) {
                (_, Some(fault)) if file != WRONG => return Err(Note::at(path.display(), fault)),
                (true, _) if file != SOLUTION => {
                    return Err(about(
                        file,
                        "it passes, and it must fail; add cases, or make the goal harder",
                    ));
                }
                (false, _) if file == SOLUTION => {
                    return Err(about(file, &format!("it must pass. {verdict}")));
                }
                _ => verdicts.push((file, verdict)),
            }
        }
        Ok(Self { exercise, verdicts, warnings })
    }
}
