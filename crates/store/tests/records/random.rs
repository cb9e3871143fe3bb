//! Seeded terms against a simple model. After every step each student's record is the model's, and
//! has changed only if the step named them or a lesson of theirs.

use std::collections::{BTreeMap, BTreeSet};

use escape_game::Dice;
use escape_roster::Person;
use escape_store::{GradebookLine, Grounds, LessonName, Member, Part, Ruling, StoreError};

use crate::school::School;

const TERMS: u64 = 6;
const STEPS: usize = 60;
const ROSTERS: [&str; 2] = ["p3", "p4"];
const STEP_NAMES: [&str; 15] = [
    "import",
    "import",
    "lesson",
    "lesson",
    "lesson",
    "move",
    "remove",
    "bring back",
    "merge",
    "excuse",
    "void",
    "void race",
    "undo",
    "backup",
    "restore",
];

/// A student is their index in the order of creation.
type Student = usize;

/// All that a teacher can change, and so undo.
#[derive(Clone, Default)]
struct Marks {
    rosters: Vec<&'static str>,
    removed: BTreeSet<Student>,
    merged: BTreeMap<Student, Student>,
    void_lessons: BTreeSet<usize>,
    void_races: BTreeSet<i64>,
    excused: BTreeSet<(usize, Student)>,
}

#[derive(Clone)]
struct Lesson {
    roster: &'static str,
    roll: Vec<Student>,
    came: Vec<Student>,
    /// By number, with each racer's place points.
    races: BTreeMap<i64, Vec<(Student, u32)>>,
}

#[derive(Clone, Default)]
struct Model {
    marks: Marks,
    codes: Vec<String>,
    lessons: Vec<Lesson>,
    hand_ins: Vec<(Student, String)>,
}

/// A roster, a code, a total, the lessons attended and excused, and how many hand-ins there are.
type Record = (&'static str, String, Option<i64>, i64, i64, usize);

/// No two are spelled alike.
fn name(student: Student) -> String {
    format!("Pupil{student} Family{student}")
}

impl Model {
    fn on(&self, roster: &str) -> Vec<Student> {
        let is_on =
            |it: &Student| self.marks.rosters[*it] == roster && !self.marks.merged.contains_key(it);
        (0..self.codes.len()).filter(is_on).collect()
    }

    fn current(&self, roster: &str) -> Vec<Student> {
        self.on(roster).into_iter().filter(|it| !self.marks.removed.contains(it)).collect()
    }

    fn kept(&self, student: Student) -> Student {
        self.marks.merged.get(&student).copied().unwrap_or(student)
    }

    fn is_held(&self, index: usize) -> bool {
        let mut races = self.lessons[index].races.keys();
        !self.marks.void_lessons.contains(&index)
            && races.any(|race| !self.marks.void_races.contains(race))
    }

    fn record(&self, student: Student) -> Record {
        let is_them = |other: &Student| self.kept(*other) == student;
        let (mut total, mut attended, mut excused) = (0, 0, 0);
        for (index, lesson) in
            self.lessons.iter().enumerate().filter(|(index, _)| self.is_held(*index))
        {
            let came = lesson.came.iter().any(is_them);
            attended += i64::from(came);
            excused += i64::from(
                !came && self.marks.excused.iter().any(|(at, who)| *at == index && is_them(who)),
            );
            for (_, race) in
                lesson.races.iter().filter(|(race, _)| !self.marks.void_races.contains(race))
            {
                total += race
                    .iter()
                    .find(|(who, _)| is_them(who))
                    .map_or(0, |&(_, points)| i64::from(points));
            }
        }
        let hand_ins = self.hand_ins.iter().filter(|(who, _)| is_them(who)).count();
        let total = (attended > 0).then_some(total);
        (
            self.marks.rosters[student],
            self.codes[student].clone(),
            total,
            attended,
            excused,
            hand_ins,
        )
    }
}

struct Term {
    dice: Dice,
    school: School,
    model: Model,
    /// The marks before each change that stands, and whom it named.
    changes: Vec<(Marks, Vec<Student>)>,
    backup: Option<Model>,
    history: Vec<String>,
}

#[test]
fn no_record_changes_but_by_a_step_that_names_it() {
    let mut taken = BTreeSet::new();
    for seed in 0..std::env::var("ESCAPE_TERMS").map_or(TERMS, |count| count.parse().unwrap()) {
        let (dice, school) = (Dice::new(seed), School::new());
        let history = vec![format!("seed {seed}")];
        let mut term = Term {
            dice,
            school,
            model: Model::default(),
            changes: Vec::new(),
            backup: None,
            history,
        };
        for roster in ROSTERS {
            term.import(roster);
        }
        let mut before = term.check();
        for _ in 0..STEPS {
            let step = term.dice.pick(&STEP_NAMES);
            let Some(named) = term.take(step) else { continue };
            taken.insert(step);
            let after = term.check();
            let named: Vec<_> = named
                .iter()
                .flat_map(|&it| [Some(it), term.model.marks.merged.get(&it).copied()])
                .flatten()
                .collect();
            for (student, parts) in after.iter().filter(|(student, _)| !named.contains(student)) {
                assert_eq!(before.get(student), Some(parts), "{student} after {:#?}", term.history);
            }
            before = after;
        }
    }
    assert_eq!(taken, STEP_NAMES.into_iter().collect());
}

impl Term {
    /// Holds the store to the model. Gives each student's part in each of their lessons, league
    /// points included.
    fn check(&self) -> BTreeMap<Student, Vec<Part>> {
        let files = self.school.hand_ins();
        let mut parts = BTreeMap::new();
        for roster in ROSTERS {
            let lines = self.school.store().gradebook(roster).unwrap().lines;
            let students: Vec<_> = lines.iter().map(|line| student_of(&line.member)).collect();
            assert_eq!(
                BTreeSet::from_iter(&students),
                self.model.current(roster).iter().collect(),
                "{:#?}",
                self.history
            );
            for (line, student) in lines.iter().zip(students) {
                let stem = format!("/{}", name(student).replace(' ', "-"));
                let is_theirs = |file: &&String| {
                    file.starts_with(&format!("roster-{roster}/"))
                        && ["_", "."].iter().any(|end| file.contains(&format!("{stem}{end}")))
                };
                let GradebookLine { member, lessons, elsewhere, .. } = line;
                let total = line.total().map(|total| total.place_points);
                let record = (
                    roster,
                    member.code.clone(),
                    total,
                    line.attended(),
                    line.excused(),
                    files.iter().filter(is_theirs).count(),
                );
                assert_eq!(
                    record,
                    self.model.record(student),
                    "{student} after {:#?}",
                    self.history
                );
                parts.insert(student, lessons.iter().flatten().chain(elsewhere).copied().collect());
            }
        }
        parts
    }

    /// Gives whom the step names. `None` if there is nothing to do it to.
    fn take(&mut self, step: &str) -> Option<Vec<Student>> {
        let roster = self.dice.pick(&ROSTERS);
        self.history.push(format!("{step} in {roster}"));
        let backup = self.school.path().join("term.backup");
        match step {
            "lesson" => self.lesson(roster),
            "undo" => {
                self.changes.last()?;
                match self.school.store().undo(None) {
                    Err(escape_store::StoreError::SettledIn(_)) => return Some(Vec::new()),
                    undone => undone.unwrap(),
                };
                let (mut marks, named) = self.changes.pop()?;
                marks.removed.extend(marks.rosters.len()..self.model.codes.len());
                marks.rosters.extend(&self.model.marks.rosters[marks.rosters.len()..]);
                self.model.marks = marks;
                Some(named)
            }
            "backup" => {
                self.school.store().back_up(&backup).unwrap();
                self.backup = Some(self.model.clone());
                Some(Vec::new())
            }
            "restore" => {
                self.model = self.backup.take()?;
                self.changes.clear();
                self.school.store().restore(&backup).unwrap();
                Some((0..self.model.codes.len()).collect())
            }
            _ => {
                let logged = || self.school.store().log().unwrap().len();
                let (marks, entries) = (self.model.marks.clone(), logged());
                let named =
                    if step == "import" { self.import(roster) } else { self.change(step, roster)? };
                if self.school.store().log().unwrap().len() > entries {
                    self.changes.push((marks, named.clone()));
                }
                Some(named)
            }
        }
    }

    /// Most of those who are or were on the roster and a few new, in a new order and numbered anew.
    /// It names only those whom it adds or brings back.
    fn import(&mut self, roster: &'static str) -> Vec<Student> {
        let known = self.model.codes.len();
        let mut listed = self.model.on(roster);
        listed.retain(|_| !self.dice.one_in(6));
        for student in known..known + if known < 8 { 4 } else { self.dice.below(2) as usize } {
            listed.insert(self.dice.below(listed.len() as u32 + 1) as usize, student);
            self.model.marks.rosters.push(roster);
        }
        let person = |(number, &student): (usize, &Student)| Person {
            school_id: number.to_string(),
            ..Person::named(&name(student))
        };
        let people: Vec<_> = (1..).zip(&listed).map(person).collect();
        let store = self.school.store();
        // As --yes does.
        store.import(roster, &people, &store.doubts(roster, &people).unwrap()).unwrap();

        let members = store.roster(roster).unwrap().members;
        for student in known..self.model.marks.rosters.len() {
            let member = members.iter().find(|member| student_of(member) == student).unwrap();
            self.model.codes.push(member.code.clone());
        }
        assert!(people.iter().all(|person| members.iter().any(|member| member.person == *person)));
        listed.retain(|student| self.model.marks.removed.remove(student) || *student >= known);
        listed
    }

    fn change(&mut self, step: &str, roster: &'static str) -> Option<Vec<Student>> {
        let (store, current) = (self.school.store(), self.model.current(roster));
        let [one, other] =
            [(); 2].map(|()| current.get(self.dice.below(current.len() as u32) as usize).copied());
        let index = self.dice.below(self.model.lessons.len() as u32) as usize;
        let lesson_name = LessonName::Id(index as i64 + 1);
        let lesson = self.model.lessons.get(index).cloned();
        let aliases = |model: &Model, of| {
            (0..model.codes.len()).filter(|&it| model.kept(it) == of).collect::<Vec<_>>()
        };
        match step {
            "move" => {
                let to = ROSTERS.into_iter().find(|other| *other != roster)?;
                store.move_student(roster, &*name(one?), to).unwrap();
                for student in aliases(&self.model, one?) {
                    self.model.marks.rosters[student] = to;
                }
                Some(vec![one?])
            }
            "remove" => {
                store.remove(roster, &*name(one?)).unwrap();
                self.model.marks.removed.insert(one?);
                Some(vec![one?])
            }
            "bring back" => {
                let gone = self.model.on(roster).into_iter().find(|it| !current.contains(it))?;
                let former = store.former_members(roster).unwrap();
                let id = former.iter().find(|it| it.person.name() == name(gone)).unwrap().id;
                match store.bring_back(roster, id) {
                    // An import has since given their number to another.
                    Err(StoreError::IdTaken { .. }) => return None,
                    brought => brought.unwrap(),
                };
                self.model.marks.removed.remove(&gone);
                Some(vec![gone])
            }
            "merge" => {
                let (one, kept) = one.zip(other).filter(|(one, other)| one != other)?;
                store.merge(roster, &*name(one), &*name(kept)).unwrap();
                let merged = aliases(&self.model, one).into_iter().map(|student| (student, kept));
                self.model.marks.merged.extend(merged);
                Some(vec![one, kept])
            }
            "excuse" => {
                let lesson =
                    lesson.filter(|it| it.roster == roster && self.model.is_held(index))?;
                let is_absent = |it: &Student| {
                    lesson.roll.contains(it)
                        && aliases(&self.model, *it) == [*it]
                        && !lesson.came.contains(it)
                };
                let student = current.iter().copied().find(is_absent)?;
                store.excuse(&lesson_name, &*name(student)).unwrap();
                self.model.marks.excused.insert((index, student));
                Some(vec![student])
            }
            "void" => {
                let roll = lesson?.roll;
                let void = &mut self.model.marks.void_lessons;
                let is_void = !void.remove(&index) && void.insert(index);
                store.void_lesson(&lesson_name, is_void).unwrap();
                Some(roll)
            }
            _ => {
                let Lesson { races, roll, .. } = lesson?;
                let race = self.dice.pick(&races.into_keys().collect::<Vec<_>>());
                store.rule(&lesson_name, race, Ruling::Void).unwrap();
                self.model.marks.void_races.insert(race);
                Some(roll)
            }
        }
    }

    fn lesson(&mut self, roster: &'static str) -> Option<Vec<Student>> {
        let roll = self.model.current(roster);
        let mut members = self.school.store().roster(roster).unwrap().members;
        members.retain(|_| !self.dice.one_in(4));
        members.first()?;
        let mut today = self.school.begin(Some(roster));
        let mut races = BTreeMap::new();
        let first: usize = self.model.lessons.iter().map(|lesson| lesson.races.len()).sum();
        for race in (first as i64 + 1..).take(1 + self.dice.below(3) as usize) {
            members.rotate_left(1);
            let seats: Vec<_> = members.iter().map(|member| today.seat(member)).collect();
            let points = today.race(Grounds::default(), &seats);
            races.insert(race, members.iter().map(student_of).zip(points).collect());
            if self.dice.one_in(3) {
                today.crash();
            }
            let pilot = format!("race {race}");
            today.hand_in(seats[0], &pilot).unwrap();
            self.model.hand_ins.push((student_of(&members[0]), pilot));
        }
        today.end();
        let came = members.iter().map(student_of).collect();
        self.model.lessons.push(Lesson { roster, roll: roll.clone(), came, races });
        Some(roll)
    }
}

fn student_of(member: &Member) -> Student {
    member.person.given.trim_start_matches("Pupil").parse().unwrap()
}
