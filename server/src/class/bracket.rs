//! A tournament's draw. Its results are the class's races, so nothing here can disagree with them.

use std::path::PathBuf;
use std::sync::Arc;

use escape_game::{Course, MAX_PLAYERS};
use escape_protocol::SeatId;
use escape_protocol::control::HeatState;
use escape_store::{RaceKey, Ranked, TieBreak, Total, TournamentRecord, rank};
use serde::{Deserialize, Serialize};

use super::register::Register;
use super::schedule::Schedule;
use super::student::Attendance;

/// And whoever ties with the last of them.
pub(crate) const FINALISTS: usize = 8;
pub(super) const TIE_BREAK: TieBreak = TieBreak::WinsThenLaps;

/// What is shown, and stored, under the qualifying table.
pub(super) fn qualifying_rule() -> String {
    format!("The top {FINALISTS} go on. {}", TIE_BREAK.words())
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bracket {
    format: u32,
    /// Among the class's tournaments, from 1.
    pub(super) number: u32,
    /// What the tags of its heats begin with.
    pub(super) tag: String,
    pub(crate) course: Arc<Course>,
    pub(crate) seed: u64,
    pub(crate) schedule: Schedule,
    pub(crate) entries: Vec<Entry>,
    /// In stage order; the last is the final.
    pub(crate) heats: Vec<Heat>,
    /// The stages from here on have not begun, and can be drawn again for a latecomer.
    pub(crate) stages_begun: usize,
    /// Closed by the teacher before its end.
    pub(crate) closed: bool,
    /// Whether the podium has been shown, and everyone sent back to the main room.
    #[serde(default)]
    pub(crate) stood_down: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) student: SeatId,
    /// `None` for someone who has a connection of their own.
    pub(crate) bot: Option<BotSource>,
}

/// Enough to have an entered bot race again after a restart.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BotSource {
    Pilot(String),
    Program { download: PathBuf, file: String },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Heat {
    /// From 0; the final's is the number of qualifiers.
    pub(crate) stage: usize,
    /// Empty in a final that has not begun.
    pub(crate) runners: Vec<SeatId>,
    pub(crate) void: bool,
}

impl Bracket {
    pub(super) const FORMAT: u32 = 2;

    /// With no heat drawn yet. The class numbers it when it takes it on.
    pub(crate) fn new(
        course: Arc<Course>,
        seed: u64,
        schedule: Schedule,
        entries: Vec<Entry>,
    ) -> Self {
        Self {
            format: Self::FORMAT,
            number: 0,
            tag: String::new(),
            course,
            seed,
            schedule,
            entries,
            heats: Vec::new(),
            stages_begun: 0,
            closed: false,
            stood_down: false,
        }
    }

    pub(super) fn parse(json: &str) -> Option<Self> {
        let bracket: Self = serde_json::from_str(json).ok()?;
        (bracket.format == Self::FORMAT && !bracket.heats.is_empty()).then_some(bracket)
    }

    /// What a heat's race is stored under.
    pub(crate) fn tag_of(&self, heat: usize) -> Arc<str> {
        format!("{}/{}", self.tag, heat + 1).into()
    }

    pub(crate) fn final_heat(&self) -> usize {
        self.heats.len() - 1
    }

    pub(crate) fn stage_name(&self, stage: usize) -> String {
        match self.schedule.qualifiers {
            last if stage == last => "Final".into(),
            qualifiers => format!("Qualifier {}/{qualifiers}", stage + 1),
        }
    }

    fn race_of(&self, heat: usize, register: &Register) -> Option<RaceKey> {
        register.race_of_heat(&self.tag_of(heat))
    }

    pub(crate) fn state(&self, heat: usize, register: &Register) -> HeatState {
        match self.race_of(heat, register) {
            Some(_) => HeatState::Finished,
            None if self.heats[heat].void || self.closed => HeatState::Void,
            None => HeatState::Pending,
        }
    }

    /// The heats to run now: those still pending in the earliest stage that has any.
    pub(crate) fn due(&self, register: &Register) -> Vec<usize> {
        let is_pending = |&heat: &usize| self.state(heat, register) == HeatState::Pending;
        let mut pending: Vec<_> = (0..self.heats.len()).filter(is_pending).collect();
        let stage = pending.first().map(|&first| self.heats[first].stage);
        pending.retain(|&heat| Some(self.heats[heat].stage) == stage);
        pending
    }

    pub(crate) fn is_over(&self, register: &Register) -> bool {
        self.due(register).is_empty()
    }

    /// The races that count of the stages that `wanted` picks.
    fn races(&self, register: &Register, wanted: impl Fn(usize) -> bool) -> Vec<RaceKey> {
        let heats = (0..self.heats.len()).filter(|&heat| wanted(self.heats[heat].stage));
        heats.filter_map(|heat| self.race_of(heat, register)).collect()
    }

    fn totals(&self, races: &[RaceKey], register: &Register) -> Vec<(SeatId, Total)> {
        let total = |entry: &Entry| {
            let student = register.get(entry.student)?;
            let scores = student.scores.iter().filter(|scored| races.contains(&scored.race));
            Some((entry.student, scores.map(|scored| scored.score.total()).sum()))
        };
        self.entries.iter().filter_map(total).collect()
    }

    /// The one table that picks the finalists.
    pub(super) fn qualifying(&self, register: &Register) -> Vec<Ranked<SeatId>> {
        let races = self.races(register, |stage| stage < self.schedule.qualifiers);
        rank(self.totals(&races, register), TIE_BREAK)
    }

    /// The top of the qualifying table, passing over those who have gone.
    pub(crate) fn finalists(&self, register: &Register) -> Vec<SeatId> {
        let is_bot = |id| self.entries.iter().any(|it| it.student == id && it.bot.is_some());
        let mut table = self.qualifying(register);
        table.retain(|line| register.is_seated(line.who) || is_bot(line.who));
        table.retain(|line| register.attendance(line.who) != Some(Attendance::Kicked));
        let cut = table.get(FINALISTS - 1).map_or(u32::MAX, |last| last.place);
        let qualified = table.into_iter().filter(|line| line.place <= cut);
        qualified.map(|line| line.who).take(MAX_PLAYERS).collect()
    }

    /// A finished heat, by the places of its race.
    pub(super) fn results(&self, heat: usize, register: &Register) -> Option<Vec<Ranked<SeatId>>> {
        let race = self.race_of(heat, register)?;
        let line = |entry: &Entry| {
            let scored =
                register.get(entry.student)?.scores.iter().find(|scored| scored.race == race)?;
            Some(Ranked {
                who: entry.student,
                place: scored.score.placing.place as u32,
                total: scored.score.total(),
            })
        };
        let mut lines: Vec<_> = self.entries.iter().filter_map(line).collect();
        lines.sort_by_key(|line| line.place);
        Some(lines)
    }

    /// Once it is over, the final as it was run, ties and all; without one, the qualifying table.
    pub(super) fn outcome(&self, register: &Register) -> Option<Vec<Ranked<SeatId>>> {
        let of_final = self.results(self.final_heat(), register);
        self.is_over(register).then(|| of_final.unwrap_or_else(|| self.qualifying(register)))
    }

    /// Who gained most place points from the first qualifier that they ran to the last.
    pub(super) fn most_improved(&self, register: &Register) -> Option<SeatId> {
        let races = self.races(register, |stage| stage < self.schedule.qualifiers);
        let gain = |entry: &Entry| {
            let scores = &register.get(entry.student)?.scores;
            let in_race = |race: &RaceKey| scores.iter().find(|scored| scored.race == *race);
            // Someone who never moved scores 0, and turning up is no improvement.
            let mut points =
                races.iter().filter_map(in_race).map(|scored| scored.score.placing.place_points);
            let first = points.find(|&points| points > 0)?;
            Some((points.next_back()?.checked_sub(first)?, std::cmp::Reverse(entry.student)))
        };
        let (gain, student) = self.entries.iter().filter_map(gain).max()?;
        (gain > 0 && self.is_over(register)).then_some(student.0)
    }

    pub(super) fn record(&self, register: &Register) -> TournamentRecord {
        TournamentRecord {
            format: TournamentRecord::FORMAT,
            tie_break: qualifying_rule().into(),
            qualifying: self.qualifying(register),
            outcome: self.outcome(register),
            lacks_final: self.is_over(register)
                && self.results(self.final_heat(), register).is_none(),
            most_improved: self.most_improved(register),
        }
    }
}
