//! Students against exercises, and their attempts.

use std::sync::Arc;

use anyhow::Context;
use escape_exercises::Exercise;
use escape_pages::teacher::{
    AttemptKey, Effort, ExerciseText, Heading, LatestAttempt, Progress, ProgressLine,
};
use escape_sqlite::timestamp;
use escape_store::{Attempt, exercises_folder};
use escape_teaching::Records;

fn key_of(attempt: &Attempt) -> AttemptKey {
    let Attempt { student, lesson, seat, exercise, .. } = attempt.clone();
    AttemptKey { student: student.map(i64::from), lesson, seat, exercise }
}

pub(super) fn progress(records: &Records, roster: Option<&str>) -> anyhow::Result<Progress> {
    let escape_teaching::Progress { syllabus, lines } = records.progress(roster, timestamp())?;
    let line = |line: escape_teaching::ProgressLine| {
        let effort = |exercise: &Arc<Exercise>| {
            let effort = line.efforts.get(&exercise.name)?;
            let stuck = line.stuck.as_ref().filter(|(name, _)| *name == exercise.name);
            Some(Effort {
                runs: effort.runs,
                has_passed: effort.has_passed,
                minutes_stuck: stuck.map(|(_, minutes)| *minutes),
                key: key_of(&effort.latest),
            })
        };
        ProgressLine {
            efforts: syllabus.exercises.iter().map(effort).collect(),
            passed: line.passed(),
            name: line.name,
        }
    };
    let heading = |it: &Arc<Exercise>| Heading {
        name: it.name.clone(),
        title: it.title.clone(),
        lesson: it.lesson,
    };
    Ok(Progress {
        exercises: syllabus.exercises.iter().map(heading).collect(),
        lines: lines.into_iter().map(line).collect(),
        folder: exercises_folder(&records.data).display().to_string(),
        faults: syllabus.faults.iter().map(ToString::to_string).collect(),
    })
}

fn find(records: &Records, name: &str) -> anyhow::Result<Arc<Exercise>> {
    records.syllabus().find(name).cloned().context("that exercise has been taken out of its folder")
}

pub(super) fn text(records: &Records, name: &str) -> anyhow::Result<ExerciseText> {
    let exercise = find(records, name)?;
    let outcome = exercise.check_pilot(exercise.start.as_bytes(), records.cancel.clone())?;
    Ok(ExerciseText { task: exercise.task(), checking: outcome.for_page() })
}

/// It is run again, and gives what the student saw, since a case never changes.
pub(super) fn latest_attempt(records: &Records, key: &AttemptKey) -> anyhow::Result<LatestAttempt> {
    let source = records.store.latest_source(key.student, key.lesson, key.seat, &key.exercise)?;
    let source = source.context("that attempt has been erased")?;
    let outcome =
        find(records, &key.exercise)?.check_pilot(source.as_bytes(), records.cancel.clone())?;
    Ok(LatestAttempt { checking: outcome.for_page(), source })
}
