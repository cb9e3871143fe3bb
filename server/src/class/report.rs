//! How the class stands, for the teacher and the projector.

use std::collections::BTreeSet;
use std::net::IpAddr;

use escape_protocol::control::{ClassReport, RoomReport, SharedCode, Unseated, UnseatedReport};
use escape_protocol::{PlayerKind, SeatId, Text};
use escape_setup::{MatchOption, OPTIONS};

use super::punctuality::OVERLOADED;
use super::shared::Class;
use super::state::State;
use super::student::Attendance;

impl Class {
    pub(crate) async fn report(&self) -> ClassReport {
        self.read_records_once().await;
        let mut report = ClassReport::default();
        report.rooms = self.ask_all(|live, now| live.report(now)).await;
        if let Some(directions) = self.directions.get() {
            directions.report(&mut report);
        }
        report.warning = self.archive.warning();
        report.wrong_clients = self.wrong_clients.list();
        let in_workshop = self.workshop_visits.students();
        self.read(|state| {
            let settings = state.settings();
            let has_heats = state.holds_rooms_for_tournament || state.has_tournament_under_way();
            for room in &mut report.rooms {
                room.is_students_own = !state.is_teachers_room(&room.name) && !has_heats;
                for player in &mut room.players {
                    let student = player.student.and_then(|id| state.register.get(id));
                    player.member = student.and_then(|it| Some(it.member()?.into()));
                }
            }
            report.playing = state.setup.describe().into();
            report.hold = settings.hold;
            report.frozen.clone_from(&settings.frozen);
            report.locked = settings.locked;
            report.aliases = settings.aliases;
            report.code = settings.code.as_ref().map(Text::from);
            report.workshop = state.workshop_report();
            report.practice = state.setup.options.practice;
            report.for_bots = settings.for_bots;
            report.tournament = state.tournament_report();
            report.races = state.register.races.counted() as u32;
            report.begun = settings.is_begun
                || report.races > 0
                || report.rooms.iter().any(RoomReport::is_racing)
                    && state.register.students().any(|(_, it)| it.is_here());
            let set = OPTIONS.iter().filter(|option| option.name != "seed");
            let value = |it: &MatchOption| Some((it.name.into(), it.value(&state.setup.options)?));
            report.options = set.filter_map(value).collect();
            report_unseated(state, &in_workshop, &mut report);
            report_roster(state, &mut report);
        });
        report.overloaded = self.is_overloaded();
        if report.overloaded {
            report.warning.get_or_insert(OVERLOADED.into());
        }
        report
    }
}

fn report_unseated(state: &State, in_workshop: &BTreeSet<SeatId>, report: &mut ClassReport) {
    for (id, student) in state.register.students() {
        let mut name = student.shown_name(state.settings().aliases);
        let attendance = student.seating.attendance;
        let (state, names) = if attendance == Attendance::Kicked {
            name = student.name.clone();
            (Unseated::Kicked, &mut report.kicked)
        } else if in_workshop.contains(&id) {
            (Unseated::InWorkshop, &mut report.in_workshop)
        } else if attendance.is_gone()
            && student.kind == PlayerKind::Person
            && student.attendee().is_some()
        {
            (Unseated::Left, &mut report.left)
        } else {
            continue;
        };
        names.push(name.clone());
        let member = student.member().map(i64::from);
        report.unseated.push(UnseatedReport { name, state, student: Some(id), member });
    }
    report.unseated.sort_by_key(|it| it.state);
}

fn report_roster(state: &State, report: &mut ClassReport) {
    report.rosters = state.rosters.iter().map(|roster| Text::from(&roster.name)).collect();
    report.stray_codes = state.stray_report();
    if state.rulings.is_lesson_void {
        let warning =
            "This lesson has been voided, so no race counts. Undoing that brings it back.";
        report.warning.get_or_insert(warning.into());
    }
    report.roster = state.settings().roster.as_ref().map(Text::from);
    let shared = |(owner, addresses): (_, Vec<IpAddr>)| {
        let (.., name) = state.code_owners().find(|(other, ..)| other == owner)?;
        let addresses = addresses.iter().map(|address| address.to_string().into()).collect();
        Some(SharedCode { name: name.clone(), addresses })
    };
    report.shared_codes = state.code_uses.shared().filter_map(shared).collect();
    if let Some(term) = &state.term {
        let absent = term.absent(&state.register);
        report.absent = absent.iter().map(|member| member.person.name().into()).collect();
        report.absent_on_screen = absent.iter().map(|member| member.screen_name.clone()).collect();
        report.unseated.extend(absent.iter().map(|member| UnseatedReport {
            name: member.screen_name.clone(),
            state: Unseated::Absent,
            student: None,
            member: Some(member.id.into()),
        }));
        report.league = term.league_report(&state.register, state.settings().aliases);
    } else if let Some(name) = &report.roster {
        let cure = "Import it again, or choose another.";
        let warning = format!("The roster {name} cannot be read, so nobody can join. {cure}");
        report.warning.get_or_insert(warning.into());
    }
}
