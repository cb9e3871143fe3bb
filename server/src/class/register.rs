//! Everyone in the class, under an id that never changes, with their results.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use escape_protocol::{Join, Name, PlayerKind, SeatId, Token};
use escape_store::{RaceKey, Score, StudentRecord, Total};

use super::names::{alias, is_a_house_name};
use super::races::{RaceSummary, Races};
use super::student::{Attendance, RaceScore, Seating, Student};
use crate::room::{Assist, Who};
use crate::secret::{new_rejoin_code, new_token};

/// Those who have gone, and keep their lines in the standings. Past this many they are only stored.
const MAX_GONE: usize = 4096;
/// For each student. One more ends the oldest.
const MAX_LOGINS: usize = 8;
/// Ids from here up are the seats of house bots.
const MAX_ID: u32 = (1 << 31) - 1;

#[derive(Default)]
pub(crate) struct Register {
    /// Boxed, since a tree that grows at its end leaves half of each node empty.
    students: BTreeMap<SeatId, Box<Student>>,
    by_token: HashMap<Token, SeatId>,
    /// Names and aliases alike, folded.
    by_name: HashMap<String, SeatId>,
    /// By room and name.
    house_bots: BTreeMap<(Name, Name), SeatId>,
    /// Oldest first.
    gone: VecDeque<SeatId>,
    pub(super) last_id: u32,
    pub(super) races: Races,
    /// The run that counts of each of the tournaments' heats.
    heats: BTreeMap<Arc<str>, RaceKey>,
    /// Those who have changed since they were last stored. One who has been dropped from memory
    /// has their final record here.
    unsaved: BTreeMap<SeatId, Option<StudentRecord>>,
}

impl Register {
    /// Ids carry on from `earlier`, so a late message about the last class matches nobody.
    pub(super) fn after(earlier: &Self) -> Self {
        Self { last_id: earlier.last_id, ..Self::default() }
    }

    pub(super) fn get(&self, id: SeatId) -> Option<&Student> {
        self.students.get(&id).map(Box::as_ref)
    }

    /// Whatever is changed through this is stored.
    pub(super) fn get_mut(&mut self, id: SeatId) -> Option<&mut Student> {
        let student = self.students.get_mut(&id)?;
        self.unsaved.insert(id, None);
        Some(student)
    }

    /// In the order that they came.
    pub(super) fn students(&self) -> impl Iterator<Item = (SeatId, &Student)> {
        self.students.iter().map(|(&id, student)| (id, &**student))
    }

    pub(super) fn with_token(&self, token: Token) -> Option<SeatId> {
        self.by_token.get(&token).copied()
    }

    /// By name or alias, among those who have not gone.
    pub(super) fn named(&self, name: &Name) -> Option<SeatId> {
        self.by_name.get(&name.folded()).copied()
    }

    /// By name or alias, among those who have no seat and so no claim to either.
    pub(super) fn unseated_named(&self, name: &Name) -> Vec<SeatId> {
        let name = name.folded();
        let named = self.students().filter(|(_, it)| {
            it.kind != PlayerKind::House
                && it.seating.attendance.is_gone()
                && [&it.name, &it.seating.alias].map(Name::folded).contains(&name)
        });
        named.map(|(id, _)| id).collect()
    }

    /// Whoever came with `name`, unless several did. Then it is a shared login, and proves nothing.
    pub(super) fn sole_asker(&self, name: &Name) -> Option<SeatId> {
        let mut askers =
            self.students().filter(|(_, it)| it.seating.asked_name.as_ref() == Some(name));
        askers.next().filter(|_| askers.next().is_none()).map(|(id, _)| id)
    }

    /// Whether `join` has the token, or a name of its own, of someone in the class.
    pub(super) fn has_met(&self, join: &Join) -> bool {
        join.token
            .and_then(|token| self.with_token(token))
            .or_else(|| self.sole_asker(&join.name))
            .is_some()
    }

    pub(super) fn attendance(&self, id: SeatId) -> Option<Attendance> {
        Some(self.get(id)?.seating.attendance)
    }

    /// Whether they have a seat, connected or not.
    pub(crate) fn is_seated(&self, id: SeatId) -> bool {
        self.attendance(id) == Some(Attendance::Seated)
    }

    pub(crate) fn room_of(&self, id: SeatId) -> Option<Name> {
        Some(self.get(id).filter(|_| self.is_seated(id))?.seating.room.clone())
    }

    pub(crate) fn token_of(&self, id: SeatId) -> Option<Token> {
        Some(self.get(id)?.seating.token)
    }

    pub(crate) fn who(&self, id: SeatId) -> Option<Who> {
        let student = self.get(id)?;
        Some(Who { seat: id, kind: student.kind, name: student.name.clone() })
    }

    /// Identifies a player across rooms.
    pub(super) fn identify(&self, room: &Name, who: &Who) -> Option<SeatId> {
        match who.kind {
            PlayerKind::House => self.house_bots.get(&(room.clone(), who.name.clone())).copied(),
            PlayerKind::Person | PlayerKind::Bot => self.get(who.seat).map(|_| who.seat),
        }
    }

    pub(super) fn next_id(&mut self) -> SeatId {
        self.last_id = self.last_id % MAX_ID + 1;
        SeatId(self.last_id)
    }

    /// A student who has no seat yet. When they get one, it is under the nearest free name to
    /// `wanted`.
    pub(super) fn enrol(&mut self, wanted: &Name, kind: PlayerKind, room: &Name) -> SeatId {
        let id = self.next_id();
        let mut student = Self::newcomer(id, wanted.clone(), kind, room);
        student.seating.attendance = Attendance::Lapsed;
        student.seating.is_visitor = true;
        self.insert(id, student);
        id
    }

    pub(super) fn newcomer(id: SeatId, name: Name, kind: PlayerKind, room: &Name) -> Student {
        let seating = Seating {
            token: new_token(),
            rejoin_code: new_rejoin_code(),
            alias: if kind == PlayerKind::House { name.clone() } else { alias(id.0) },
            room: room.clone(),
            attendance: Attendance::Seated,
            assist: Assist::default(),
            filtered_name: None,
            house_seat: None,
            owner: None,
            code: None,
            logins: Vec::new(),
            seated_by: None,
            is_visitor: false,
            in_workshop: false,
            was_kicked_unseated: false,
            asked_name: None,
            stray: None,
        };
        Student { name, kind, seating, scores: Vec::new(), has_results: false }
    }

    pub(super) fn insert(&mut self, id: SeatId, student: Student) {
        let attendance = student.seating.attendance;
        if student.kind == PlayerKind::House {
            self.house_bots.insert((student.seating.room.clone(), student.name.clone()), id);
        } else {
            self.by_token.extend(student.seating.tokens().map(|token| (token, id)));
        }
        self.students.insert(id, Box::new(student));
        self.unsaved.insert(id, None);
        if attendance.is_gone() { self.note_gone(id) } else { self.claim_names(id) }
    }

    pub(super) fn set_token(&mut self, id: SeatId, token: Token) {
        let Some(student) = self.get_mut(id) else { return };
        let old = std::mem::replace(&mut student.seating.token, token);
        self.by_token.remove(&old);
        self.by_token.insert(token, id);
    }

    pub(super) fn add_login(&mut self, id: SeatId) -> Token {
        let token = new_token();
        let Some(student) = self.get_mut(id) else { return token };
        let logins = &mut student.seating.logins;
        logins.push(token);
        if let Some(&oldest) = logins.first().filter(|_| logins.len() > MAX_LOGINS) {
            self.end_login(oldest);
        }
        self.by_token.insert(token, id);
        token
    }

    /// A seat's own token is no login, and stays.
    pub(super) fn end_login(&mut self, token: Token) {
        let Some(student) = self.with_token(token).and_then(|id| self.get_mut(id)) else { return };
        if student.seating.token != token {
            student.seating.logins.retain(|&login| login != token);
            self.by_token.remove(&token);
        }
    }

    /// No token that a student has been given is good any more.
    pub(super) fn end_sessions(&mut self, id: SeatId) {
        for login in self.get(id).map(|it| it.seating.logins.clone()).unwrap_or_default() {
            self.end_login(login);
        }
        self.set_token(id, new_token());
    }

    pub(super) fn set_attendance(&mut self, id: SeatId, attendance: Attendance) {
        let Some(was) = self.attendance(id).filter(|&was| was != attendance) else { return };
        if let Some(student) = self.get_mut(id) {
            student.seating.attendance = attendance;
            student.seating.is_visitor &= attendance != Attendance::Seated;
            student.seating.was_kicked_unseated = attendance == Attendance::Kicked && was.is_gone();
        }
        match (was.is_gone(), attendance.is_gone()) {
            (false, true) => {
                self.release_names(id);
                self.note_gone(id);
            }
            (true, false) => {
                self.gone.retain(|&gone| gone != id);
                self.claim_names(id);
            }
            (true, true) | (false, false) => {}
        }
    }

    /// Passers-by are forgotten before anyone who has raced.
    fn note_gone(&mut self, id: SeatId) {
        self.gone.push_back(id);
        if self.gone.len() <= MAX_GONE {
            return;
        }
        let passer_by = self.gone.iter().position(|id| !self.students[id].has_results);
        let forgotten = self.gone.remove(passer_by.unwrap_or(0));
        if let Some((id, student)) = forgotten.and_then(|id| self.students.remove_entry(&id)) {
            for token in student.seating.tokens() {
                self.by_token.remove(&token);
            }
            self.house_bots.remove(&(student.seating.room.clone(), student.name.clone()));
            self.unsaved.insert(id, Some(StudentRecord { seat: None, ..student.record() }));
        }
    }

    /// The house bots of a room that has closed.
    pub(super) fn dismiss_house_bots(&mut self, room: &Name) {
        let bots = self.house_bots.iter().filter(|((theirs, _), _)| theirs == room);
        for id in bots.map(|(_, &id)| id).collect::<Vec<_>>() {
            self.set_attendance(id, Attendance::Lapsed);
        }
    }

    /// Gives the name that was free.
    pub(super) fn rename(&mut self, id: SeatId, wanted: Name) -> Option<Name> {
        self.release_names(id);
        let student = self.get_mut(id)?;
        student.name = wanted;
        student.seating.filtered_name = None;
        self.claim_names(id);
        if self.attendance(id)?.is_gone() {
            self.release_names(id);
        }
        Some(self.get(id)?.name.clone())
    }

    /// Gives a student who is yet to be seated their alias for a name, and keeps the one that they
    /// typed for the teacher.
    pub(super) fn hide_name(&mut self, id: SeatId) {
        if let Some(student) = self.get_mut(id) {
            let typed = std::mem::replace(&mut student.name, student.seating.alias.clone());
            student.seating.filtered_name = Some(typed);
        }
    }

    fn release_names(&mut self, id: SeatId) {
        let Some(student) = self.students.get(&id) else { return };
        for name in [&student.name, &student.seating.alias].map(Name::folded) {
            if self.by_name.get(&name) == Some(&id) {
                self.by_name.remove(&name);
            }
        }
    }

    fn claim_names(&mut self, id: SeatId) {
        let Some(student) = self.get(id).filter(|it| it.kind != PlayerKind::House) else { return };
        let wanted = [student.name.clone(), student.seating.alias.clone()];
        let [name, alias] = wanted.map(|name| self.claim(name, id));
        if let Some(student) = self.get_mut(id) {
            student.name = name;
            student.seating.alias = alias;
        }
    }

    fn claim(&mut self, mut wanted: Name, id: SeatId) -> Name {
        if is_a_house_name(&wanted.folded()) {
            wanted = Name::fitted(&wanted.replace('-', "_"));
        }
        // Past a class's worth of namesakes, counting up would make each join slower than the last.
        let numbers = (2..200).chain(id.0 as usize..);
        let mut names = std::iter::once(wanted.clone()).chain(numbers.map(|n| wanted.numbered(n)));
        let is_free = |name: &Name| {
            let folded = name.folded();
            self.by_name.get(&folded).is_none_or(|&owner| owner == id) && !is_a_house_name(&folded)
        };
        let name = names.find(is_free).unwrap_or(wanted.clone());
        self.by_name.insert(name.folded(), id);
        name
    }

    /// The id of someone in a race's results, who is enrolled if the class does not know them.
    pub(super) fn runner(&mut self, room: &Name, who: &Who) -> SeatId {
        let is_house = who.kind == PlayerKind::House;
        if let Some(id) = self.identify(room, who) {
            if is_house {
                self.set_attendance(id, Attendance::Seated);
            }
            return id;
        }
        let id = if is_house { self.next_id() } else { who.seat };
        let mut student = Self::newcomer(id, who.name.clone(), who.kind, room);
        student.has_results = true;
        student.seating.house_seat = is_house.then_some(who.seat);
        student.seating.attendance = if is_house { Attendance::Seated } else { Attendance::Left };
        self.insert(id, student);
        id
    }

    /// Replaces any earlier version of the race, since an endless one is added as it goes on.
    pub(super) fn add_race(
        &mut self,
        race: RaceKey,
        facts: RaceSummary,
        scores: &[(SeatId, Score)],
    ) {
        self.heats.extend(facts.heat.clone().map(|heat| (heat, race)));
        if self.races.insert(race, facts) {
            for (id, _) in scores {
                if let Some(student) = self.get_mut(*id) {
                    student.drop_score(race);
                }
            }
        }
        for &(id, score) in scores {
            if let Some(student) = self.get_mut(id) {
                student.has_results = true;
                student.scores.push(RaceScore { race, score });
            }
        }
    }

    /// Stops counting a heat. Gives its race, if it had been run.
    pub(super) fn void_heat(&mut self, heat: &str) -> Option<RaceKey> {
        let race = self.heats.remove(heat)?;
        self.races.remove(race);
        for student in self.students.values_mut() {
            student.drop_score(race);
        }
        Some(race)
    }

    pub(super) fn race_of_heat(&self, heat: &str) -> Option<RaceKey> {
        self.heats.get(heat).copied()
    }

    /// Over those of a student's races that are `wanted`.
    pub(super) fn total(&self, student: &Student, wanted: impl Fn(&RaceSummary) -> bool) -> Total {
        let scores =
            student.scores.iter().filter(|scored| self.races.get(scored.race).is_some_and(&wanted));
        scores.map(|scored| scored.score.total()).sum()
    }

    /// Those who came after `last_id`, with the races that are not among `earlier`.
    pub(super) fn newcomers(&self, last_id: u32, earlier: &BTreeSet<RaceKey>) -> Self {
        let mut register = Self::after(self);
        register.races = self.races.clone();
        for &race in earlier {
            register.races.remove(race);
        }
        register.heats = self.heats.clone();
        register.heats.retain(|_, race| !earlier.contains(race));
        for (id, student) in self.students() {
            let mut student = student.clone();
            student.scores.retain(|scored| !earlier.contains(&scored.race));
            if id.0 > last_id || !student.scores.is_empty() {
                register.insert(id, student);
            }
        }
        register
    }

    pub(super) fn take_unsaved(&mut self) -> BTreeMap<SeatId, StudentRecord> {
        let unsaved = std::mem::take(&mut self.unsaved);
        let record = |(id, last): (SeatId, Option<StudentRecord>)| {
            Some((id, last.or_else(|| Some(self.students.get(&id)?.record()))?))
        };
        unsaved.into_iter().filter_map(record).collect()
    }
}
