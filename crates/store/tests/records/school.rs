//! A data folder, and lessons written into it as a server would.

use std::path::{Path, PathBuf};

use escape_game::{Placing, place_points};
use escape_protocol::{Name, PlayerKind, SeatId, WorkKind};
use escape_roster::Person;
use escape_store::{
    Author, Batch, ClassKey, GradebookLine, Grounds, HandInRefusal, LessonName, Member, MemberId,
    Port, RaceKey, RaceRecord, ResultsWriter, Score, Stop, Store, StudentRecord, WorkFolder,
    new_key,
};

const PORT: Port = Port { asked: 7000, bound: 7000 };

pub(crate) struct School(tempfile::TempDir);

/// One that is going on.
pub(crate) struct Lesson {
    data: PathBuf,
    writer: ResultsWriter,
    key: ClassKey,
    roster: Option<String>,
    seats: Vec<(Name, Option<MemberId>)>,
}

pub(crate) fn lesson(name: &str) -> LessonName {
    name.parse().unwrap()
}

/// `Ada Quill=7` has the id 7.
pub(crate) fn people(names: &[&str]) -> Vec<Person> {
    let person = |text: &&str| {
        let (name, id) = text.split_once('=').unwrap_or((text, ""));
        Person { school_id: id.into(), ..Person::named(name) }
    };
    names.iter().map(person).collect()
}

impl School {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Its roster `p3` has these.
    pub(crate) fn with(names: &[&str]) -> Self {
        let school = Self::new();
        school.store().import("p3", &people(names), &[]).unwrap();
        school
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn store(&self) -> Store {
        Store::new(self.path())
    }

    /// Their line in the gradebook, by their first name.
    pub(crate) fn line(&self, roster: &str, name: &str) -> GradebookLine {
        let mut lines = self.store().gradebook(roster).unwrap().lines.into_iter();
        lines.find(|line| line.member.person.given == name).unwrap()
    }

    pub(crate) fn member(&self, name: &str) -> Member {
        let rosters = self.store().rosters().unwrap().into_iter();
        rosters.flat_map(|roster| roster.members).find(|it| it.person.given == name).unwrap()
    }

    pub(crate) fn begin(&self, roster: Option<&str>) -> Lesson {
        Lesson {
            data: self.path().into(),
            writer: ResultsWriter::new(self.path(), PORT),
            key: ClassKey(new_key()),
            roster: roster.map(String::from),
            seats: Vec::new(),
        }
    }

    /// A lesson of `p3`, whose races the teacher starts. Each is the first names, best first.
    pub(crate) fn play(&self, races: &[&[&str]]) {
        let mut lesson = self.begin(Some("p3"));
        for race in races {
            let seats: Vec<_> = race.iter().map(|name| lesson.seat(&self.member(name))).collect();
            lesson.race(Grounds::default(), &seats);
        }
        lesson.end();
    }

    /// Every file under the folder of hand-ins, with its text.
    pub(crate) fn hand_ins(&self) -> Vec<String> {
        let root = self.path().join("hand-ins");
        let describe = |path: PathBuf| {
            let inner = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            format!("{inner}: {}", std::fs::read_to_string(&path).unwrap())
        };
        let mut files: Vec<_> = files_under(&root).into_iter().map(describe).collect();
        files.sort();
        files
    }

    /// The files in the data folder that have `text` anywhere in them, or in their names.
    pub(crate) fn files_with(&self, text: &str) -> Vec<PathBuf> {
        let has_it = |path: &PathBuf| {
            path.strip_prefix(self.path()).unwrap().to_string_lossy().contains(text)
                || std::fs::read(path).unwrap().windows(text.len()).any(|it| it == text.as_bytes())
        };
        files_under(self.path()).into_iter().filter(has_it).collect()
    }
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => path.is_file().then(|| path.into()).into_iter().collect(),
    }
}

impl Lesson {
    fn write(&mut self, fill: impl FnOnce(&mut Batch)) {
        let mut batch = Batch::new(self.key);
        batch.settings = Some("{}".into());
        batch.roster.clone_from(&self.roster);
        fill(&mut batch);
        self.writer.write(&[batch]).unwrap();
    }

    /// The same each time.
    pub(crate) fn seat(&mut self, member: &Member) -> SeatId {
        match self.seats.iter().position(|(_, seated)| *seated == Some(member.id)) {
            Some(index) => SeatId(index as u32),
            None => self.join(&member.screen_name, PlayerKind::Person, Some(member.id)),
        }
    }

    pub(crate) fn join(
        &mut self,
        name: &str,
        kind: PlayerKind,
        member: Option<MemberId>,
    ) -> SeatId {
        let (id, name) = (SeatId(self.seats.len() as u32), Name::fitted(name));
        self.seats.push((name.clone(), member));
        let seat = Some("{}".into());
        let record =
            StudentRecord { name, kind, member, in_workshop: false, seat, has_results: true };
        self.write(|batch| _ = batch.students.insert(id, record));
        id
    }

    /// Gives the place points of `seats`, who finish in that order.
    pub(crate) fn race(&mut self, grounds: Grounds, seats: &[SeatId]) -> Vec<u32> {
        let score = |(index, &seat): (usize, &SeatId)| {
            let place_points = place_points(index + 1, 1, seats.len());
            let placing = Placing { place: index + 1, score: 1, place_points, won: index == 0 };
            (seat, Score { placing, ..Score::default() })
        };
        let scores: Vec<_> = seats.iter().enumerate().map(score).collect();
        let points = scores.iter().map(|(_, score)| score.placing.place_points).collect();
        let (room, board) = (Name::fitted("main"), "meadow".into());
        let race = RaceRecord {
            room,
            board,
            mode: "race",
            heat: None,
            cup: None,
            grounds,
            scores,
            recording: None,
        };
        self.write(|batch| batch.races.push((RaceKey(new_key()), race)));
        points
    }

    pub(crate) fn hand_in(&mut self, seat: SeatId, pilot: &str) -> Result<u32, HandInRefusal> {
        let (name, member) = self.seats[seat.0 as usize].clone();
        let author = Author { class: self.key, seat, member, name };
        let folder = WorkFolder::new(&self.data);
        self.writer
            .change(|db| folder.hand_in(db, &author, WorkKind::Pilot, pilot.as_bytes()))
            .unwrap()
    }

    /// The server dies, and the next one carries the lesson on.
    pub(crate) fn crash(&mut self) {
        self.write(|_| ());
        self.writer = ResultsWriter::new(&self.data, PORT);
        assert_eq!(self.writer.claim_unfinished_class().unwrap().unwrap().key, self.key);
    }

    pub(crate) fn end(mut self) {
        self.write(|batch| batch.stop = Some(Stop::Ended));
        self.writer.back_up_after(self.key).unwrap();
    }
}
