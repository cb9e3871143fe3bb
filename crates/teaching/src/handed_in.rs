//! The bots that are to be marked or raced, and how they are built.

use std::path::Path;

use anyhow::ensure;
use escape_grade::{Builder, Download, Entry, Owner, Trust, match_roster, read_download};
use escape_store::{HandedPilot, MemberId, Roster, Store};

use crate::records::Records;

pub struct Work {
    pub entry: Entry,
    /// Whose it is, once that is known.
    pub students: Vec<MemberId>,
    pub(crate) doubt: Option<Doubt>,
    /// If it came through the workshop, [`HandedPilot::number`].
    pub(crate) hand_in: Option<i64>,
}

/// What stays uncertain about whose an entry is, or what it is for.
pub(crate) struct Doubt {
    pub(crate) words: String,
    pub(crate) candidates: Vec<MemberId>,
}

impl From<Entry> for Work {
    fn from(entry: Entry) -> Self {
        Self { entry, students: Vec::new(), doubt: None, hand_in: None }
    }
}

impl From<HandedPilot> for Work {
    fn from(HandedPilot { student, number, path, bytes, .. }: HandedPilot) -> Self {
        let [name, file] = [path.file_prefix(), path.file_name()]
            .map(|it| it.unwrap_or_default().to_string_lossy());
        Self {
            entry: Entry::of_pilot(&name, &file, bytes),
            students: vec![student],
            doubt: None,
            hand_in: Some(number),
        }
    }
}

/// The latest pilot of each of the roster's students.
pub fn hand_ins(store: &Store, roster: &Roster) -> anyhow::Result<Vec<Work>> {
    let pilots = store.latest_pilots(roster)?;
    let refusals = store.refusals()?;
    ensure!(
        !pilots.is_empty() || roster.members.iter().any(|it| refusals.contains_key(&it.id)),
        "nobody on {} has handed in a pilot; if their work came another way, give its folder or zip",
        roster.name
    );
    Ok(pilots.into_iter().map(Work::from).collect())
}

/// A download, or a part of the folder of hand-ins.
pub fn read(records: &Records, path: &Path) -> anyhow::Result<Vec<Work>> {
    let pilots = records.store.pilots_at(path)?;
    // The teacher may have put other files beside those that were handed in.
    let others = match pilots.first().and_then(|pilot| pilot.path.parent()) {
        Some(folder) if path.is_dir() => download(records, folder).unwrap_or_default(),
        Some(_) => Vec::new(),
        None => download(records, path)?,
    };
    let mut work: Vec<_> = pilots.into_iter().map(Work::from).collect();
    let others: Vec<_> = others
        .into_iter()
        .filter(|it| work.iter().all(|known| known.entry.file != it.file))
        .collect();
    work.extend(others.into_iter().map(Work::from));
    Ok(work)
}

fn download(records: &Records, path: &Path) -> anyhow::Result<Vec<Entry>> {
    let Download { entries, ignored } =
        read_download(path).map_err(|error| anyhow::anyhow!("{} {error}", path.display()))?;
    for sentence in ignored {
        records.warn(sentence);
    }
    Ok(entries)
}

/// What the names of the files say of whose each of `work` is.
pub(crate) fn owners(work: &[Work], roster: &Roster) -> Vec<Owner> {
    let people: Vec<_> = roster.members.iter().map(|it| it.person.clone()).collect();
    match_roster(work.iter().map(|it| &it.entry.author), &people)
}

/// The student that each of `work` is known to be from, or is filed under.
pub fn sure_owners(work: &[Work], roster: &Roster) -> Vec<Option<MemberId>> {
    let student = |(work, owner): (&Work, Owner)| match owner {
        Owner::Student(place) | Owner::Group(place) if work.students.is_empty() => {
            Some(roster.members[place].id)
        }
        _ => work.students.first().copied(),
    };
    work.iter().zip(owners(work, roster)).map(student).collect()
}

/// Runs `job` on a pool of threads, and says if it could not confine a program.
pub fn with_builder<T: Send>(
    records: &Records,
    trust: Trust,
    job: impl FnOnce(&Builder) -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    let builder = Builder::new(trust);
    // One thread more than cores, since a bot that hangs holds a thread but no core.
    let threads = std::thread::available_parallelism().map_or(1, usize::from) + 1;
    let outcome =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| job(&builder));
    if builder.has_run_unconfined() {
        records.warn("programs could not be confined here, and ran with full access");
    }
    outcome
}
