//! What the class knows that decides whether a race counts. The store's rule does the deciding.

use std::collections::BTreeSet;
use std::sync::Arc;

use escape_protocol::{DEFAULT_ROOM, Name, PlayerKind, SeatId};
use escape_store::{Grounds, RaceKey, RaceRecord, Score, Starter, Total, Verdict};

use super::races::RaceSummary;
use super::state::State;
use super::student::Student;
use crate::room::{Initiator, RaceResult, Stakes};

impl State {
    pub(super) fn is_teachers_room(&self, room: &Name) -> bool {
        &**room == DEFAULT_ROOM || self.settings().rooms.contains(room)
    }

    /// `in_workshop` is how many students have the workshop open.
    pub(super) fn grounds(&self, room: &Name, initiator: Initiator, in_workshop: usize) -> Grounds {
        let starter = match initiator {
            Initiator::Tournament => Starter::Teacher,
            _ if !self.is_teachers_room(room) => Starter::OwnRoom,
            Initiator::Teacher => Starter::Teacher,
            Initiator::Students => Starter::Students,
        };
        // Counting is slow with a thousand rooms, and only races that students start need it.
        let seated = self.register.students().filter(|(_, student)| student.is_seated());
        let headcount = match &self.term {
            _ if starter != Starter::Students => 0,
            Some(term) => term.roster.members.len() as u32,
            // Not the sum: nothing ties a student's terminal to their workshop page.
            None => seated.count().max(in_workshop) as u32,
        };
        Grounds { starter, headcount, is_for_bots: self.settings().for_bots }
    }

    pub(super) fn stakes(
        &self,
        race: Option<RaceKey>,
        grounds: Grounds,
        racers: &[SeatId],
    ) -> Stakes {
        let racers = self.count_students(racers.iter().copied());
        let verdict = |attendees| grounds.verdict(racers, attendees, self.rulings.on(race));
        let everyone = self.term.as_ref().map(|term| term.roster.members.len() as u32);
        Stakes {
            grounds,
            verdict: verdict(self.attendees()),
            has_league: self.settings().roster.is_some(),
            could_change: !verdict(everyone).counts(),
        }
    }

    /// How many of the roster have come. `None` without one.
    fn attendees(&self) -> Option<u32> {
        self.settings().roster.as_ref()?;
        Some(self.count_students(self.register.students().map(|(id, _)| id)))
    }

    /// With a roster, a guest is none, and a student and their bot are one.
    fn count_students(&self, seats: impl Iterator<Item = SeatId>) -> u32 {
        let students = seats.filter_map(|id| Some((id, self.register.get(id)?)));
        let students = students.filter(|(_, student)| student.kind != PlayerKind::House);
        let count = if self.settings().roster.is_some() {
            students.filter_map(|(_, student)| student.attendee()).collect::<BTreeSet<_>>().len()
        } else {
            students.map(|(id, _)| id).collect::<BTreeSet<_>>().len()
        };
        count as u32
    }

    /// Adds a race to the totals, or replaces an earlier version of it.
    pub(super) fn count_race(
        &mut self,
        key: RaceKey,
        (room, grounds): (Name, Grounds),
        (heat, cup): (Option<Arc<str>>, Option<Arc<str>>),
        scores: &[(SeatId, Score)],
    ) {
        let racers = self.count_students(scores.iter().map(|&(id, _)| id));
        let verdict = grounds.verdict(racers, self.attendees(), self.rulings.on(Some(key)));
        self.register.add_race(
            key,
            RaceSummary { room, heat, cup, grounds, racers, verdict },
            scores,
        );
    }

    /// After someone has come for the first time, or the teacher has ruled. Gives the races that
    /// have just become void.
    pub(super) fn review_races(&mut self) -> Vec<RaceKey> {
        let attendees = self.attendees();
        self.register.races.review(attendees, &self.rulings)
    }

    /// What a student's screen shows in `room`. Friends who play in a room of their own have totals
    /// there, unless those could be taken for a league's.
    pub(super) fn total_in(&self, room: &Name, student: &Student) -> Total {
        let has_own_totals = self.settings().roster.is_none();
        self.register.total(student, |race| {
            let is_here = race.verdict == Verdict::OwnRoom && race.room == *room;
            race.verdict.counts() || has_own_totals && is_here
        })
    }

    pub(super) fn record(&mut self, room: &Name, result: RaceResult) {
        let RaceResult { key, board, mode, heat, cup, grounds, scores, recording, progress } =
            result;
        let cup = cup.map(|cup| self.cup_tag(&cup).into());
        let scores: Vec<_> =
            scores.iter().map(|(who, score)| (self.register.runner(room, who), *score)).collect();
        if let Some(heat) = &heat {
            self.void_heat(heat);
        }
        self.count_race(key, (room.clone(), grounds), (heat.clone(), cup.clone()), &scores);
        self.settings_mut().progress.insert(room.clone(), progress);
        let record =
            RaceRecord { room: room.clone(), board, mode, heat, cup, grounds, scores, recording };
        let counts = self.register.races.get(key).is_some_and(|race| race.verdict.counts());
        if let Some(term) = self.term.as_mut().filter(|_| counts) {
            term.note_times(&record, &self.register);
        }
        self.unsaved.races.push((key, record));
    }
}
