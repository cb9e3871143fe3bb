//! How the class stands, for the teacher and the projector.

use escape_protocol::Text;
use escape_protocol::control::ClassReport;

use super::shared::Class;
use super::student::Attendance;

impl Class {
    pub(crate) async fn report(&self) -> ClassReport {
        let mut report = ClassReport::default();
        report.rooms = self.ask_all(|live, now| live.report(now)).await;
        report.ways_in = self.ways_in.lock().clone();
        report.workshop = self.workshop_report().await;
        report.warning = self.archive.warning();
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
            report.tournament = state.tournament_report();
            report.races = state.register.races().len() as u32;
        });
        report
    }
}
