//! What a class knows of its roster: who is on it, who is absent, and how the league stands.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use escape_protocol::control::LeagueReport;
use escape_protocol::{Name, PlayerKind, SeatId, Table, Text, counted};
use escape_store::{
    BestTimes, ClassKey, History, League, LessonResults, Member, MemberId, RaceRecord, Ranked,
    Roster,
};
use escape_view::ordinal;

use super::names::alias;
use super::register::Register;
use super::student::Student;

pub(super) struct Term {
    pub(super) roster: Roster,
    this_class: ClassKey,
    /// As it was last read, with this class's stored races.
    history: History,
    best_times: BestTimes,
    /// For the board that each student last finished.
    last_bests: BTreeMap<MemberId, BestTime>,
    league: League,
}

struct BestTime {
    board: Text,
    rounds: u32,
    /// Whether their last finish beat an earlier one.
    is_new: bool,
}

impl BestTime {
    /// In seconds, as the results show it.
    fn words(&self, tick: Duration) -> String {
        let lead = if self.is_new { "A new best" } else { "Your best" };
        format!("{lead} on {}: {:.1} s.", self.board, (tick * self.rounds).as_secs_f64())
    }
}

impl Term {
    /// It keeps from the `earlier` reading what students have been told of their times.
    pub(super) fn new(
        roster: Roster,
        history: History,
        this_class: ClassKey,
        earlier: Option<Self>,
    ) -> Self {
        let mut best_times = BestTimes::new();
        for (key, &time) in history.lessons.iter().flat_map(|lesson| &lesson.best_times) {
            best_times
                .entry(key.clone())
                .and_modify(|best| *best = time.min(*best))
                .or_insert(time);
        }
        Self {
            league: League::new(&roster, &history),
            last_bests: earlier.map(|term| term.last_bests).unwrap_or_default(),
            roster,
            this_class,
            history,
            best_times,
        }
    }

    /// Takes in this class as it is now stored.
    pub(super) fn update(&mut self, today: Option<LessonResults>) {
        self.history.update(self.this_class, today);
        self.league = League::new(&self.roster, &self.history);
    }

    pub(super) fn note_times(&mut self, race: &RaceRecord, register: &Register) {
        for (id, score) in &race.scores {
            let member = register
                .get(*id)
                .filter(|it| it.kind == PlayerKind::Person)
                .and_then(Student::member);
            let Some((member, time)) = member.zip(score.best_time) else { continue };
            let key = (member, race.board.to_string(), race.mode.to_owned());
            let before = self.best_times.get(&key).copied();
            let best = before.map_or(time, |before| before.min(time));
            self.best_times.insert(key, best);
            let is_new = before.is_some_and(|before| time < before);
            self.last_bests
                .insert(member, BestTime { board: race.board.clone(), rounds: best, is_new });
        }
    }

    /// Those who have not come to this class.
    pub(super) fn absent(&self, register: &Register) -> Vec<&Member> {
        let present: BTreeSet<_> = members_in(register).map(|(member, ..)| member).collect();
        self.roster.members.iter().filter(|member| !present.contains(&member.id)).collect()
    }

    /// `None` while there is nothing that the whole class may see.
    pub(super) fn league_report(&self, register: &Register, aliases: bool) -> Option<LeagueReport> {
        let shown = |member| self.shown(member, register, aliases);
        let line = |ranked: &Ranked<MemberId>| {
            shown(ranked.who).map(|(id, name)| ranked.line(id, name, PlayerKind::Person))
        };
        let report = LeagueReport {
            top: Table::new("League", self.league.top().filter_map(line).collect()),
            most_improved: self.league.most_improved.and_then(shown).map(|(_, name)| name),
        };
        (report.most_improved.is_some() || !report.top.lines.is_empty()).then_some(report)
    }

    /// A member's seat and name on screen. An absentee borrows a seat that is never given out.
    fn shown(
        &self,
        member: MemberId,
        register: &Register,
        aliases: bool,
    ) -> Option<(SeatId, Name)> {
        if let Some((_, id, student)) = members_in(register)
            .find(|(other, _, it)| *other == member && it.kind == PlayerKind::Person)
        {
            return Some((id, student.shown_name(aliases)));
        }
        let index = self.roster.members.iter().position(|it| it.id == member)?;
        let id = SeatId(u32::MAX - index as u32);
        let name = &self.roster.members[index].screen_name;
        Some((id, if aliases { alias(id.0) } else { name.clone() }))
    }

    /// Their standing and their bests, for their own screen alone.
    pub(super) fn personal_lines(&self, student: &Student, tick: Duration) -> Vec<Text> {
        let Some(line) = student.member().and_then(|member| self.league.line(member)) else {
            return Vec::new();
        };
        let League { lessons, counted: best, ranking, .. } = &self.league;
        let basis = match best {
            _ if best == lessons => String::new(),
            1 => " from your best lesson".to_owned(),
            _ => format!(" from your best {best} lessons"),
        };
        let standing = format!(
            "League: {} of {}, with {}{basis}.",
            ordinal(line.place as _),
            ranking.len(),
            counted(line.total.place_points, "point"),
        );

        let points = |it: &LessonResults| it.parts.get(&line.who)?.league_points();
        let (today, earlier): (Vec<_>, Vec<_>) =
            self.history.lessons.iter().partition(|it| it.lesson.key == self.this_class);
        let best_class = earlier.into_iter().filter_map(points).max().map(|before| {
            let today = today.into_iter().find_map(points).unwrap_or(0);
            let lead = if today > before { "Your best lesson yet" } else { "Your best lesson" };
            format!("{lead}: {}.", counted(today.max(before), "point"))
        });
        let best_time = self.last_bests.get(&line.who).map(|best| best.words(tick));
        let bests: Vec<_> = best_time.into_iter().chain(best_class).collect();
        [standing, bests.join(" ")].iter().filter(|it| !it.is_empty()).map(Text::from).collect()
    }
}

/// The roster's students who have come to this class.
fn members_in(register: &Register) -> impl Iterator<Item = (MemberId, SeatId, &Student)> {
    register.students().filter_map(|(id, student)| Some((student.attendee()?, id, student)))
}
