//! Settling whose each entry is. Where the evidence disagrees the teacher is asked, once.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use escape_grade::{Author, Owner, match_roster, read_entry};
use escape_roster::Person;
use escape_store::{Assignment, MemberId, Roster, StoreError, Who};

use crate::handed_in::{Doubt, Work, owners, sure_owners};
use crate::markbook::Markbook;
use crate::records::Records;

/// Fills in the students of each of `work`, or the doubt that is left.
pub(super) fn settle(
    work: &mut [Work],
    book: &mut Markbook,
    roster: Option<&Roster>,
    told: &[(String, String)],
    records: &Records,
) -> anyhow::Result<()> {
    let Some(roster) = roster else {
        ensure!(told.is_empty(), "--match gives an entry to a roster's student; add --roster");
        work.iter_mut().for_each(|work| work.students.clear());
        return Ok(());
    };
    for (entry, who) in told {
        let students = students_in(who, roster)?;
        if work.is_empty() {
            let marked = book.rows.iter().map(|row| (row.file(), row.author.as_ref()));
            book.give(one_called(entry, marked)?, &students)?;
        } else {
            let entries = work.iter().map(|it| (&*it.entry.file, Some(&it.entry.author)));
            book.remember(&work[one_called(entry, entries)?].entry.author, students);
        }
    }
    let mut owners = owners(work, roster);
    let sure = work
        .iter()
        .zip(&owners)
        .filter(|(work, owner)| work.hand_in.is_some() || matches!(owner, Owner::Student(_)))
        .count();
    if sure <= 2 && 3 * sure.max(1) < work.len() && book.matches.is_empty() {
        records
            .warn(format!("most entries fit nobody on {}. Is it the right roster?", roster.name));
        // Those that do may be namesakes.
        for owner in &mut owners {
            if let Owner::Student(place) = *owner {
                *owner = Owner::Doubtful(vec![place]);
            }
        }
    }
    for (work, owner) in work.iter_mut().zip(owners) {
        work.doubt = settle_one(work, owner, book, roster, records)?;
    }
    // The teacher's word can give a student a second entry.
    for (nth, one) in work.iter().enumerate() {
        let shares = |other: &&Work| other.students.iter().any(|it| one.students.contains(it));
        if let Some(other) = work[..nth].iter().find(shares) {
            bail!(
                "{} and {} are the same student's; say which is nobody's",
                other.entry.file,
                one.entry.file
            );
        }
    }
    Ok(())
}

/// The place of the entry that has this file or author. A group's is there once for each member.
fn one_called<'a>(
    wanted: &str,
    entries: impl Iterator<Item = (&'a str, Option<&'a Author>)>,
) -> anyhow::Result<usize> {
    let is_meant = |(_, (file, author)): &(usize, (&str, Option<&Author>))| {
        *file == wanted || author.is_some_and(|it| it.name().eq_ignore_ascii_case(wanted))
    };
    let mut meant = entries.enumerate().filter(is_meant);
    match meant.next() {
        Some((place, first)) if meant.all(|(_, other)| other == first) => Ok(place),
        _ => bail!("no one entry is {wanted}; give the entry's file as grades.csv has it"),
    }
}

/// A student who has handed in nothing new would otherwise be marked on old work, unnoticed.
pub(super) fn doubt_old_hand_ins(work: &mut [Work], assignment: &str, stored: &[Assignment]) {
    for work in work {
        let earlier = stored.iter().take_while(|it| it.name != assignment);
        if let Some(other) =
            earlier.filter(|it| work.hand_in.is_some_and(|own| own <= it.last_hand_in)).last()
        {
            let words = format!("This was handed in before {} was marked.", other.name);
            work.doubt.get_or_insert(Doubt { words, candidates: Vec::new() });
        }
    }
}

fn settle_one(
    work: &mut Work,
    owner: Owner,
    book: &mut Markbook,
    roster: &Roster,
    records: &Records,
) -> anyhow::Result<Option<Doubt>> {
    let (file, is_listed) =
        (&work.entry.file, |id: &MemberId| roster.members.iter().any(|it| it.id == *id));
    let doubt = |words: String, candidates| Ok(Some(Doubt { words, candidates }));
    if let Some(told) = book.matches.iter().find(|it| it.author == work.entry.author) {
        work.students = told.students.iter().copied().filter(is_listed).collect();
        return Ok(None);
    } else if !work.students.is_empty() {
        work.students.retain(is_listed);
        let words =
            format!("Not matched: it was handed in by someone who is not on {}.", roster.name);
        return if work.students.is_empty() { doubt(words, Vec::new()) } else { Ok(None) };
    }
    let (places, is_group) = match owner {
        Owner::Student(place) => {
            work.students = vec![roster.members[place].id];
            return Ok(None);
        }
        Owner::Group(place) => (vec![place], true),
        Owner::Doubtful(places) => (places, false),
        Owner::Stranger if matches!(work.entry.author, Author::Anonymous { .. }) => {
            let cure = "Enter its mark in SpeedGrader, or download again with names.";
            return doubt(format!("Not matched: it is anonymous. {cure}"), Vec::new());
        }
        Owner::Stranger => {
            return doubt(
                "Not matched: nobody on the roster fits. If it is someone's, say whose.".into(),
                Vec::new(),
            );
        }
    };
    let ids: Vec<_> = places.iter().map(|&place| roster.members[place].id).collect();
    let names: Vec<_> = places.iter().map(|&place| roster.members[place].person.label()).collect();
    let names = names.join(" or ");
    let question = if is_group {
        format!("{file} has the id of {names}, and may be a group's. Who is in it?")
    } else {
        format!("{file} may be from {names}, but the evidence is not clear. Whose is it?")
    };
    if let Some(students) = ask_whose(&question, roster, records)? {
        book.remember(&work.entry.author, students.clone());
        work.students = students;
        Ok(None)
    } else if is_group {
        work.students = ids;
        doubt("This may be a group's work. If it is, say who is in it.".into(), Vec::new())
    } else {
        doubt(
            format!("Not matched, as it is doubtful: it may be from {names}. Say whose it is."),
            ids,
        )
    }
}

/// `None` if the teacher cannot be asked, or does not know.
fn ask_whose(
    question: &str,
    roster: &Roster,
    records: &Records,
) -> anyhow::Result<Option<Vec<MemberId>>> {
    let mut question =
        format!("{question}\nType names or ids with commas between, or press Enter to leave it:");
    while let Some(answer) = records.listener.ask(&question)?.filter(|it| !it.is_empty()) {
        match students_in(&answer, roster) {
            Ok(students) => return Ok(Some(students)),
            Err(error) => {
                question = format!("{}:", error.to_string().replace("NAME", &roster.name))
            }
        }
    }
    Ok(None)
}

/// A name may have a comma of its own, as `Quill, Ada` has.
fn students_in(text: &str, roster: &Roster) -> Result<Vec<MemberId>, StoreError> {
    let parts = text.split(',').map(str::trim).filter(|it| !it.is_empty());
    match roster.student(text) {
        Ok(member) if !text.is_empty() => Ok(vec![member.id]),
        _ => parts.map(|who| Ok(roster.student(who)?.id)).collect(),
    }
}

/// The place of the row that the teacher means. Without a roster, there may be none yet.
pub(super) fn row_of(
    book: &Markbook,
    roster: Option<&Roster>,
    who: &Who,
) -> anyhow::Result<Option<usize>> {
    let text = who.to_string();
    let is_called = |place: &usize| {
        let row = &book.rows[*place];
        row.student.is_none()
            && [&*row.name, &row.id, row.file()]
                .iter()
                .any(|it| it.to_lowercase() == text.to_lowercase())
    };
    // Canvas calls Ada Quill `quillada`.
    let is_by_them = |place: &usize| {
        roster.is_none()
            && match_roster(book.rows[*place].author.iter(), &[Person::named(&text)])
                == [Owner::Student(0)]
    };
    let called: Vec<_> =
        (0..book.rows.len()).filter(|place| is_called(place) || is_by_them(place)).collect();
    match (roster.map(|roster| roster.student(who)), &called[..]) {
        (Some(Ok(member)), _) => {
            Ok(book.rows.iter().position(|row| row.student == Some(member.id)))
        }
        (Some(Err(error)), []) => Err(error.into()),
        (_, [] | [_]) => Ok(called.first().copied()),
        _ => Err(StoreError::SeveralStudents(text.into()))
            .context("give the file that their row has"),
    }
}

/// One student's part of a class's `work`, or else all that is at `path`.
pub(super) fn work_of(
    who: &Who,
    mut work: Vec<Work>,
    path: Option<&Path>,
    book: &Markbook,
    roster: Option<&Roster>,
    records: &Records,
) -> anyhow::Result<Work> {
    let row = row_of(book, roster, who)?.map(|place| &book.rows[place]);
    let name = row.map_or_else(|| who.to_string(), |row| row.name.clone());
    if row.is_none() && !book.rows.is_empty() {
        records.warn(format!("no row was {who}'s, so they get a new one"));
    }
    let student = row.and_then(|row| row.student);
    let author = row.and_then(|row| row.author.clone());
    let owners = roster.map(|roster| sure_owners(&work, roster));
    let owner = |nth: usize| owners.as_ref()?[nth];
    let is_theirs = |nth: &usize| {
        let own = &work[*nth].entry.author;
        student.is_some() && owner(*nth) == student
            || Some(own) == author.as_ref()
            || own.name().eq_ignore_ascii_case(&who.to_string())
    };
    let is_known = |nth: usize| {
        owner(nth).is_some()
            || book.rows.iter().any(|row| row.author.as_ref() == Some(&work[nth].entry.author))
            || !matches!(work[nth].entry.author, Author::Plain { .. })
    };
    let is_of_a_class = work.len() > 1 && (0..work.len()).any(is_known);
    let theirs = (0..work.len()).find(is_theirs).map(|nth| work.swap_remove(nth));
    let hand_in = theirs.as_ref().and_then(|it| it.hand_in);
    let mut entry = match (theirs, path) {
        (Some(work), _) => work.entry,
        (None, Some(path)) if !is_of_a_class => read_entry(path, &name)
            .map_err(|error| anyhow::anyhow!("{} {error}", path.display()))?,
        (None, None) => bail!(
            "{name} has no pilot from the workshop; give their file, or the class's download again"
        ),
        (None, _) => bail!("there is no work of {name}'s to mark; give their own file or folder"),
    };
    entry.author = author.filter(|_| student.is_none()).unwrap_or(entry.author);
    Ok(Work { entry, students: student.into_iter().collect(), doubt: None, hand_in })
}
