//! Reading the records for the page.

mod catalogue;
mod classes;
mod exercises;
mod results;
mod work;

use escape_teaching::Records;
use serde_json::to_string;

use super::request::View;

/// As JSON.
pub(super) fn show(view: View, records: &Records) -> anyhow::Result<String> {
    let store = &records.store;
    Ok(match view {
        View::Catalogue => to_string(&catalogue::all()?),
        View::Classes => to_string(&classes::all(store)?),
        View::Changes => to_string(&classes::changes(store)?),
        View::Preview(import) => to_string(&classes::preview(records, &import)),
        View::Backups => to_string(&classes::backups(store)),
        View::Work { roster } => to_string(&work::all(store, roster)?),
        View::Progress { roster } => to_string(&exercises::progress(records, roster.as_deref())?),
        View::Exercise { name } => to_string(&exercises::text(records, &name)?),
        View::Attempt(key) => to_string(&exercises::latest_attempt(records, &key)?),
        View::Board { path } => to_string(&work::board(path)?),
        View::Pilot { path } => to_string(&work::pilot(&path)?),
        View::PilotRace { path } => to_string(&work::pilot_race(&path)?),
        View::Marks { roster, assignment } => {
            to_string(&work::marks(records, &roster, &assignment)?)
        }
        View::Results { roster } => to_string(&results::all(store, roster)?),
        View::StoredLesson { lesson } => to_string(&results::lesson(store, &lesson)?),
        View::Seats { lesson, roster } => to_string(&results::seats(store, &lesson, &roster)?),
        View::Term { roster, student } => to_string(&results::term(store, &roster, student)?),
    }?)
}
