//! Hand-ins and marks.

use std::path::Path;

use anyhow::Context;
use escape_pages::teacher::{Exhibit, HandIn, MarkRow, Marks, Work};
use escape_protocol::WorkKind;
use escape_setup::{MatchOptions, Picture, read_file};
use escape_store::Store;
use escape_teaching::markbook::Row;
use escape_teaching::{Records, race_alone};

use super::catalogue::picture;

pub(super) fn all(store: &Store, roster: Option<String>) -> anyhow::Result<Work> {
    let roster = roster.map(|name| store.roster(&name)).transpose()?;
    let mut hand_ins = if store.exists() { store.hand_ins(roster.as_ref())? } else { Vec::new() };
    if roster.is_none() {
        // Without a roster a name means nothing from one lesson to the next.
        let latest = hand_ins.first().map(|it| it.lesson);
        hand_ins.retain(|it| Some(it.lesson) == latest);
    }
    let pilot = hand_ins.iter().find(|it| it.work.kind == WorkKind::Pilot);
    let line = |escape_store::HandIn { student, work, .. }: &escape_store::HandIn| {
        let mut members = roster.iter().flat_map(|roster| &roster.members);
        let name =
            members.find(|it| Some(it.id) == *student).map_or(&work.name, |it| &it.screen_name);
        HandIn {
            name: name.to_string(),
            is_pilot: work.kind == WorkKind::Pilot,
            version: work.version,
            path: work.path.display().to_string(),
        }
    };
    let assignments = roster.as_ref().map(|roster| store.assignments(roster)).transpose()?;
    Ok(Work {
        pilots: pilot.and_then(|it| Some(it.work.path.parent()?.display().to_string())),
        hand_ins: hand_ins.iter().map(line).collect(),
        assignments: assignments.into_iter().flatten().map(|it| it.name).collect(),
    })
}

pub(super) fn board(path: String) -> anyhow::Result<Exhibit> {
    let options = MatchOptions { board: Some(path), ..MatchOptions::default() };
    Ok(Exhibit::Board {
        picture: picture(Picture::of(&options)?.pop().context("it has no board")?),
    })
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_file(path).ok().context("its file has been deleted from the folder of hand-ins")
}

pub(super) fn pilot(path: &Path) -> anyhow::Result<Exhibit> {
    Ok(Exhibit::Pilot { source: encoding_rs::UTF_8.decode(&read(path)?).0.into() })
}

pub(super) fn pilot_race(path: &Path) -> anyhow::Result<Exhibit> {
    let (words, frames) = race_alone(&read(path)?)?;
    Ok(Exhibit::Race { words, frames })
}

pub(super) fn marks(records: &Records, roster: &str, assignment: &str) -> anyhow::Result<Marks> {
    let book = records.markbook_to_show(&records.store.roster(roster)?, assignment)?;
    let line = |row: &Row| MarkRow {
        key: row.key().into(),
        student: row.student.map(i64::from),
        name: row.name.clone(),
        file: row.file().into(),
        mark: row.mark.text(),
        reason: row.mark.overridden.as_ref().map(|it| it.reason.clone()),
        status: row.mark.status.clone(),
        note: row.note(&book.rows),
        needs_a_look: row.needs_a_look(&book.rows),
        is_unmatched: row.is_unmatched(),
    };
    Ok(Marks { rows: book.rows.iter().map(line).collect(), warning: book.unread_sheet.clone() })
}
