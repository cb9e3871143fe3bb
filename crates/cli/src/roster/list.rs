//! `escape roster list`.

use escape_store::{Departure, FormerMember, Member, Roster, Store};

use crate::output::{note, say, say_table};

pub(super) fn run(store: &Store, name: Option<&str>, wants_former: bool) -> anyhow::Result<()> {
    let Some(name) = name else { return say_rosters(store) };
    if !wants_former {
        return say_students(&store.roster(name)?);
    }
    store.former_members(name)?.into_iter().try_for_each(
        |FormerMember { person, departure, .. }| {
            let what = match departure {
                Departure::Removed => "was removed".into(),
                Departure::Moved(roster) => format!("was moved to {roster}"),
                Departure::Merged(_) => "was merged into another student".into(),
            };
            say(format!("{} {what}.", person.label()))
        },
    )
}

fn say_rosters(store: &Store) -> anyhow::Result<()> {
    let all = store.rosters()?;
    if all.is_empty() {
        note("There is no roster yet; `escape roster import` makes one.");
        return Ok(());
    }
    let rows = all.into_iter().map(|roster| [roster.name, roster.members.len().to_string()]);
    say_table(["roster", "students"], 1, rows)
}

pub(super) fn say_students(roster: &Roster) -> anyhow::Result<()> {
    let row = |Member { person, screen_name, .. }: &Member| {
        [person.id().to_owned(), person.name(), screen_name.to_string()]
    };
    say_table(["id", "name", "on screen"], 3, roster.members.iter().map(row))
}
