//! Bringing a class list into a roster.

use escape_protocol::counted;
use escape_roster::{Known, MAX_PEOPLE, Match, Person, match_up};
use rusqlite::Connection;

use super::rosters::{enrol, is_fit_to_show};
use crate::backups::{self, Occasion};
use crate::error::{Failure, StoreError};
use crate::journal::{Change, RowKey, Subject};
use crate::members::{Departure, FormerMember, Member, MemberId, Roster, Who};
use crate::store::Store;

/// A line of a list that may or may not be a student whom the roster knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub known: Person,
    pub listed: Person,
    /// What the evidence suggests, until the teacher has answered.
    pub is_same: bool,
}

/// What importing a list did. Nobody is removed, and nobody's code changes.
#[derive(Debug, Default)]
pub struct Import {
    /// Those who are new to the roster.
    pub added: Vec<Person>,
    /// Those who had been removed, and have their code and record back.
    pub returned: Vec<Person>,
    /// Those of whom something changed, as they were and as they are.
    pub updated: Vec<(Person, Person)>,
    /// Those who are on the roster and not in the list.
    pub missing: Vec<Person>,
    /// Those who are in the list and stay on the roster that they were moved to, with its name.
    pub elsewhere: Vec<(Person, String)>,
    /// Those who were added and have the name and id of someone on another roster, with its name.
    pub also_on: Vec<(Person, String)>,
}

impl Import {
    fn is_a_change(&self) -> bool {
        !(self.added.is_empty() && self.returned.is_empty() && self.updated.is_empty())
    }
}

/// Everyone whom a roster has or had, and which of them each line of a list is.
struct Plan {
    everyone: Vec<(MemberId, Person, Option<Departure>)>,
    matches: Vec<Match>,
}

impl Plan {
    fn new(db: &Connection, roster: &Roster, people: &[Person]) -> Result<Self, Failure> {
        let current = roster.members.iter().map(|it| (it.id, it.person.clone(), None));
        let former = roster.former_members(db)?.into_iter();
        let former =
            former.map(|FormerMember { id, person, departure }| (id, person, Some(departure)));
        let everyone: Vec<_> = current.chain(former).collect();
        let known =
            everyone.iter().map(|(_, person, gone)| Known { person, is_current: gone.is_none() });
        let mut matches = match_up(&known.collect::<Vec<_>>(), people).map_err(StoreError::from)?;
        for (found, listed) in matches.iter_mut().zip(people) {
            // Their namesake is the one whom the teacher has said that they are.
            if let Match::Doubtful { known, .. } = *found
                && let (_, person, Some(Departure::Merged(_))) = &everyone[known]
                && person.is_surely(listed)
            {
                *found = Match::Sure(known);
            }
        }
        Ok(Self { everyone, matches })
    }

    fn doubt(&self, found: Match, listed: &Person) -> Option<Doubt> {
        let Match::Doubtful { known, is_likely } = found else { return None };
        let known = self.everyone[known].1.clone();
        Some(Doubt { known, listed: listed.clone(), is_same: is_likely })
    }

    /// For each of `people`, their index in `everyone`.
    fn settle(
        &self,
        people: &[Person],
        answers: &[Doubt],
    ) -> Result<Vec<Option<usize>>, StoreError> {
        let settle = |(&found, listed): (&Match, &Person)| match found {
            Match::New => Ok(None),
            Match::Sure(known) => Ok(Some(known)),
            Match::Doubtful { known, .. } => {
                let is_it =
                    |it: &&Doubt| it.known == self.everyone[known].1 && it.listed == *listed;
                let answer = answers.iter().find(is_it).ok_or(StoreError::Unanswered)?;
                Ok(answer.is_same.then_some(known))
            }
        };
        self.matches.iter().zip(people).map(settle).collect()
    }
}

impl Store {
    /// What the teacher must answer before `people` can be imported.
    pub fn doubts(&self, roster: &str, people: &[Person]) -> Result<Vec<Doubt>, StoreError> {
        let roster = match self.roster(roster) {
            Err(StoreError::NoRoster { .. }) => return Ok(Vec::new()),
            found => found?,
        };
        let plan = self.read(|db| Plan::new(db, &roster, people))?;
        Ok(plan.matches.iter().zip(people).filter_map(|(&it, who)| plan.doubt(it, who)).collect())
    }

    /// Makes the roster if need be, adds those who are new and updates the others.
    pub fn import(
        &self,
        name: &str,
        people: &[Person],
        answers: &[Doubt],
    ) -> Result<Import, StoreError> {
        if name.trim().is_empty() || !is_fit_to_show(name) {
            return Err(StoreError::BadName);
        } else if !self.exists() {
            return self.import_without_backup(name, people, answers);
        }
        let backup = backups::copy(self.connection()?, &self.data, Occasion::Import)?;
        let import = self.import_without_backup(name, people, answers);
        // An import that changes nothing must not push a useful backup out.
        if import.as_ref().is_ok_and(Import::is_a_change) {
            backups::prune(&self.data, Occasion::Import, &backup);
        } else {
            let _ = std::fs::remove_file(backup);
        }
        import
    }

    fn import_without_backup(
        &self,
        name: &str,
        people: &[Person],
        answers: &[Doubt],
    ) -> Result<Import, StoreError> {
        self.create()?;
        self.write(|db| {
            if Roster::read(db, name)?.is_none() {
                db.execute("INSERT INTO rosters (name) VALUES (?)", [name.trim()])?;
            }
            let roster = self.find_roster(db, name)?;
            let plan = Plan::new(db, &roster, people)?;
            let mut change = Change::new(db);
            let mut import =
                apply(&mut change, &roster, &plan, people, &plan.settle(people, answers)?)?;
            for other in Roster::read_all(db)?.iter().filter(|other| other.id != roster.id) {
                let is_there =
                    |new: &&Person| other.members.iter().any(|it| it.person.is_surely(new));
                import.also_on.extend(
                    import
                        .added
                        .iter()
                        .filter(is_there)
                        .map(|new| (new.clone(), other.name.clone())),
                );
            }
            let words = format!(
                "Imported a list of {} into {}: {} added, {} brought back, {} updated.",
                counted(people.len(), "student"),
                roster.name,
                import.added.len(),
                import.returned.len(),
                import.updated.len(),
            );
            change.log(Subject::roster(roster.id), words)?;
            Ok(import)
        })
    }

    /// Gives the new member. One who was removed comes back, with their code and record.
    pub fn add(&self, name: &str, person: &Person) -> Result<Member, StoreError> {
        self.roster(name)?;
        self.write(|db| {
            let roster = self.find_roster(db, name)?;
            let plan = Plan::new(db, &roster, std::slice::from_ref(person))?;
            let known = plan.matches.iter().find_map(|found| match found {
                Match::Sure(known) => plan.everyone.get(*known),
                Match::New | Match::Doubtful { .. } => None,
            });
            if let Some((_, _, None)) = known {
                return Err(StoreError::AlreadyListed(person.name().into()).into());
            }
            check_room(&roster, person)?;
            let mut change = Change::new(db);
            let id = match known {
                Some((id, known, Some(Departure::Removed))) => {
                    let mut known = known.clone();
                    known.update(person);
                    change.set_person(*id, &known)?;
                    change.set(RowKey::Member(*id), "removed", false)?;
                    *id
                }
                _ => enrol(&mut change, &roster, person)?,
            };
            change.log(
                Subject::member(id),
                format!("Added {} to {}.", person.label(), roster.name),
            )?;
            let added = self.find_roster(db, name)?.members.into_iter().find(|it| it.id == id);
            Ok(added.ok_or_else(|| StoreError::NoStudent(person.name().into()))?)
        })
    }

    /// Puts a student who was removed back on the roster, with their code and record.
    pub fn bring_back(&self, name: &str, student: MemberId) -> Result<Member, StoreError> {
        self.write(|db| {
            let roster = self.find_roster(db, name)?;
            let is_them =
                |it: &FormerMember| it.id == student && it.departure == Departure::Removed;
            if let Some(removed) = roster.former_members(db)?.into_iter().find(is_them) {
                check_room(&roster, &removed.person)?;
                let mut change = Change::new(db);
                change.set(RowKey::Member(student), "removed", false)?;
                let words = format!("Brought {} back to {}.", removed.person.label(), roster.name);
                change.log(Subject::member(student), words)?;
            }
            Ok(self.find_roster(db, name)?.student(Who::Id(student))?.clone())
        })
    }
}

/// Refuses `person` if the roster is full, or another student has their school id.
fn check_room(roster: &Roster, person: &Person) -> Result<(), StoreError> {
    match roster.members.iter().find(|it| it.person.has_number_of(person)) {
        Some(owner) => Err(StoreError::IdTaken {
            id: person.school_id.as_str().into(),
            owner: owner.person.name().into(),
        }),
        None if roster.members.len() >= MAX_PEOPLE => Err(StoreError::TooManyStudents),
        None => Ok(()),
    }
}

fn apply(
    change: &mut Change,
    roster: &Roster,
    plan: &Plan,
    people: &[Person],
    all_found: &[Option<usize>],
) -> Result<Import, Failure> {
    let mut import = Import::default();
    let mut listed = Vec::new();
    for (person, found) in people.iter().zip(all_found) {
        let Some(mut known) = found.map(|index| &plan.everyone[index]) else {
            enrol(change, roster, person)?;
            import.added.push(person.clone());
            continue;
        };
        let mut told = person.clone();
        if let (_, _, Some(Departure::Merged(kept))) = known {
            known = plan.everyone.iter().find(|(id, ..)| id == kept).unwrap_or(known);
            // The list may still have both of two who were merged. The kept one's name stands.
            let has_own_line = all_found.iter().flatten().any(|&it| plan.everyone[it].0 == *kept);
            let Person { given, family, has_family_first, .. } = known.1.clone();
            told = if has_own_line {
                known.1.clone()
            } else {
                Person { given, family, has_family_first, ..told }
            };
        }
        let (id, before, departure) = known;
        if let Some(Departure::Moved(other)) = departure {
            import.elsewhere.push((before.clone(), other.clone()));
            continue;
        } else if *departure == Some(Departure::Removed) && !listed.contains(id) {
            change.set(RowKey::Member(*id), "removed", false)?;
            import.returned.push(before.clone());
        }
        listed.push(*id);
        let mut after = before.clone();
        after.update(&told);
        if after != *before {
            change.set_person(*id, &after)?;
            import.updated.push((before.clone(), after));
        }
    }
    if roster.members.len() + import.added.len() + import.returned.len() > MAX_PEOPLE {
        return Err(StoreError::TooManyStudents.into());
    }

    for Member { id, person, .. } in roster.members.iter().filter(|it| !listed.contains(&it.id)) {
        // Their number is someone else's now, and must not put their grade on that student's row.
        if people.iter().any(|other| other.has_number_of(person)) {
            let after = Person { school_id: String::new(), ..person.clone() };
            change.set_person(*id, &after)?;
            import.updated.push((person.clone(), after));
        }
        import.missing.push(person.clone());
    }
    Ok(import)
}
