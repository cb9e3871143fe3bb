//! How the class stands, for the teacher and the projector.

use std::net::IpAddr;

use escape_protocol::Text;
use escape_protocol::control::{ClassReport, SharedCode};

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
        self.read(|state| {
            let settings = state.settings();
            report.playing = state.setup.describe().into();
            report.hold = settings.hold;
            report.frozen.clone_from(&settings.frozen);
            report.locked = settings.locked;
            report.aliases = settings.aliases;
            report.code = settings.code.as_ref().map(Text::from);
            let students = state.register.students().map(|(_, student)| student);
            let kicked =
                students.filter(|student| student.seating.attendance == Attendance::Kicked);
            report.kicked = kicked.map(|student| student.name.clone()).collect();
            report.workshop = state.workshop_report();
            report.practice = state.setup.options.practice;
            report.for_bots = settings.for_bots;
            report.tournament = state.tournament_report();
            report.races = state.register.races.counted() as u32;
            report_roster(state, &mut report);
        });
        report
    }
}

fn report_roster(state: &State, report: &mut ClassReport) {
    report.rosters = state.rosters.iter().map(|roster| Text::from(&roster.name)).collect();
    report.stray_codes = state.stray_report();
    if state.rulings.is_lesson_void {
        let warning =
            "This lesson has been voided, so no race counts. `escape undo` brings it back.";
        report.warning.get_or_insert(warning.into());
    }
    report.roster = state.settings().roster.as_ref().map(Text::from);
    let shared = |(pass, addresses): (_, Vec<IpAddr>)| {
        let (.., name) = state.passes().find(|(other, ..)| other == pass)?;
        let addresses = addresses.iter().map(|address| address.to_string().into()).collect();
        Some(SharedCode { name: name.clone(), addresses })
    };
    report.shared_codes = state.code_uses.shared().filter_map(shared).collect();
    if let Some(term) = &state.term {
        report.absent = term.absent(&state.register);
        report.league = term.league_report(&state.register, state.settings().aliases);
    } else if let Some(name) = &report.roster {
        let cure = "Import it again, or choose another.";
        let warning = format!("The roster {name} cannot be read, so nobody can join. {cure}");
        report.warning.get_or_insert(warning.into());
    }
}
