//! Classes, a list that may become one, and the log of changes.

use escape_pages::teacher::{Backup, Change, Class, Classes, Doubt, Preview, Student};
use escape_roster::{Person, screen_names};
use escape_store::{Departure, LogEntry, Member, Store};
use escape_teaching::{Answer, Import, Records};

use crate::page::name_mask::lone_screen_name;

const MAX_CHANGES: usize = 200;

fn student(id: i64, person: &Person, screen_name: String) -> Student {
    Student { id, name: person.name(), school_id: person.id().into(), screen_name }
}

pub(super) fn member(member: &Member) -> Student {
    student(member.id.into(), &member.person, member.screen_name.to_string())
}

pub(super) fn all(store: &Store) -> anyhow::Result<Classes> {
    let mut classes = Vec::new();
    for roster in store.rosters()? {
        let mut removed = store.former_members(&roster.name)?;
        removed.retain(|it| it.departure == Departure::Removed);
        classes.push(Class {
            students: roster.members.iter().map(member).collect(),
            removed: removed
                .iter()
                .map(|it| student(it.id.into(), &it.person, lone_screen_name(&it.person)))
                .collect(),
            name: roster.name,
        });
    }
    Ok(Classes { classes, has_lessons: store.exists() && !store.lessons()?.is_empty() })
}

/// The latest, newest first.
pub(super) fn changes(store: &Store) -> anyhow::Result<Vec<Change>> {
    let log = if store.exists() { store.log()? } else { Vec::new() };
    let change = |LogEntry { number, made, words, is_undone, is_final }| Change {
        number,
        made,
        words,
        is_undone,
        is_final,
    };
    Ok(log.into_iter().rev().take(MAX_CHANGES).map(change).collect())
}

pub(super) fn preview(records: &Records, import: &Import) -> Preview {
    let headings = import.headings();
    let escape_teaching::Preview { list, doubts } = match records.preview(import) {
        Ok(preview) => preview,
        Err(error) => {
            return Preview { error: Some(format!("{error:#}")), headings, ..Preview::default() };
        }
    };
    let names = screen_names(list.people.iter().map(|person| (person, None)));
    let students = (0..).zip(&list.people).zip(names);
    let skipped =
        list.skipped.iter().map(|(line, text)| format!("Line {line} is not a student: {text}"));
    let doubt = |Answer { known, listed, is_same }| Doubt { known, listed, is_same };
    Preview {
        error: None,
        headings,
        columns: list
            .columns
            .iter()
            .map(|(field, heading)| (field.to_string(), heading.clone()))
            .collect(),
        students: students
            .map(|((place, person), name)| student(place, person, name.to_string()))
            .collect(),
        notes: skipped.chain(list.notes.iter().cloned()).collect(),
        doubts: doubts.iter().map(Answer::from).map(doubt).collect(),
    }
}

pub(super) fn backups(store: &Store) -> Vec<Backup> {
    let backup = |path: std::path::PathBuf| Backup {
        name: path.file_stem().unwrap_or_default().display().to_string(),
        path: path.display().to_string(),
    };
    store.automatic_backups().into_iter().map(backup).collect()
}
