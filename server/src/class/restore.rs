//! From a class as it was stored to one that can go on.

use std::sync::Arc;

use escape_game::Course;
use escape_protocol::{DEFAULT_ROOM, Name, PlayerKind, SeatId, Token};
use escape_setup::Setup;
use escape_store::SavedClass;
use serde::Deserialize;

use super::bracket::{BotSource, Bracket, Entry, Heat};
use super::register::Register;
use super::schedule::Schedule;
use super::settings::Settings;
use super::state::State;
use super::student::{Attendance, Student};

/// `None` if it is damaged, or from a newer release. It reads boards, so it blocks.
pub(super) fn restore(saved: SavedClass, launch_setup: &Setup) -> Option<State> {
    let mut register = Register::default();
    let main = Name::fitted(DEFAULT_ROOM);
    for (id, record) in saved.students {
        register.last_id = register.last_id.max(id.0);
        let mut student = Register::newcomer(id, record.name, record.kind, &main);
        student.seating.attendance = Attendance::Left;
        if let Some(json) = record.seat {
            student.seating = serde_json::from_str(&json).ok()?;
        }
        register.insert(id, Student { has_results: true, ..student });
    }

    let (mut settings, bracket) = match (&saved.settings, &saved.bracket) {
        (Some(settings), None) => (Settings::parse(settings)?, None),
        (Some(settings), Some(bracket)) => {
            (Settings::parse(settings)?, Some(Bracket::parse(bracket)?))
        }
        (None, first_release) => {
            let tournament: FirstTournament = serde_json::from_str(first_release.as_ref()?).ok()?;
            (Settings::at_launch(launch_setup), Some(tournament.into_bracket(&mut register)?))
        }
    };
    settings.tournaments = settings.tournaments.max(bracket.as_ref().map_or(0, |it| it.number));
    let setup = setup_of(&mut settings, launch_setup);
    let mut state = State::restored(saved.key, register, settings, setup, bracket);
    for race in saved.races {
        state.count_race(race.key, (race.room, race.grounds), (race.heat, race.cup), &race.scores);
    }
    state.holds_rooms_for_tournament = state.has_tournament_under_way();
    Some(state)
}

/// What the class was playing, unless the server now has other flags or the files have gone.
fn setup_of(settings: &mut Settings, launch_setup: &Setup) -> Setup {
    if settings.launched_with == launch_setup.options {
        match settings.options.load() {
            Ok(mut setup) => {
                setup.seed = settings.seed;
                return setup;
            }
            Err(error) => tracing::warn!("The class goes on with other levels: {error}"),
        }
    }
    settings.course_serial += u32::from(!settings.options.same_levels(&launch_setup.options));
    settings.launched_with = launch_setup.options.clone();
    settings.options = launch_setup.options.clone();
    settings.seed = launch_setup.seed;
    launch_setup.clone()
}

/// An unfinished tournament in version 1 of the results, which kept nothing else of a class.
#[derive(Deserialize)]
struct FirstTournament {
    course: Arc<Course>,
    seed: u64,
    entries: Vec<FirstEntry>,
    draw: FirstDraw,
}

#[derive(Deserialize)]
struct FirstDraw {
    schedule: Schedule,
    heats: Vec<FirstHeat>,
}

#[derive(Deserialize)]
struct FirstHeat {
    stage: usize,
    /// Indexes into the entries.
    players: Vec<usize>,
    result: FirstResult,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum FirstResult {
    Pending,
    Finished(Vec<i64>),
    Void,
}

#[derive(Deserialize)]
struct FirstEntry {
    name: Name,
    kind: PlayerKind,
    token: Token,
    pilot: Option<String>,
}

impl FirstTournament {
    fn into_bracket(self, register: &mut Register) -> Option<Bracket> {
        let entries: Vec<_> = self.entries.into_iter().map(|entry| entry.enrol(register)).collect();
        let heat = |heat: &FirstHeat| {
            let runners = heat.players.iter().map(|&entrant| Some(entries.get(entrant)?.student));
            let runners = runners.collect::<Option<Vec<SeatId>>>()?;
            Some(Heat { stage: heat.stage, runners, void: heat.result == FirstResult::Void })
        };
        let heats: Vec<_> = self.draw.heats.iter().map(heat).collect::<Option<_>>()?;
        let begun = self.draw.heats.iter().filter(|heat| heat.result != FirstResult::Pending);
        let mut bracket = Bracket::new(self.course, self.seed, self.draw.schedule, entries);
        bracket.number = 1;
        bracket.tag = self.seed.to_string();
        bracket.stages_begun = begun.map(|heat| heat.stage + 1).max().unwrap_or(0);
        bracket.heats = heats;
        (!bracket.heats.is_empty()).then_some(bracket)
    }
}

impl FirstEntry {
    /// That release stored results by name, so the name finds them.
    fn enrol(self, register: &mut Register) -> Entry {
        let is_them = |(_, student): &(SeatId, &Student)| {
            student.name == self.name && student.seating.attendance == Attendance::Left
        };
        let known = register.students().find(is_them).map(|(id, _)| id);
        let main = Name::fitted(DEFAULT_ROOM);
        let student = known.unwrap_or_else(|| register.enrol(&self.name, self.kind, &main));
        register.set_attendance(student, Attendance::Seated);
        register.set_token(student, self.token);
        Entry { student, bot: self.pilot.map(BotSource::Pilot) }
    }
}
