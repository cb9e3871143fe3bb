//! What the teacher should look into.

use escape_protocol::control::{ClassReport, HeatReport, HeatState, StrayCodes, TournamentReport};
use escape_protocol::{Text, counted};

use super::students::players;

/// A line for each kind.
pub fn notices(report: &ClassReport) -> Vec<String> {
    let strays = report.stray_codes.iter().map(|StrayCodes { roster, students }| {
        let students = counted(*students, "student");
        let cure = if report.begun { "change the class" } else { "start it with that class" };
        format!("{students} came with codes of {roster}. If this is their lesson, {cure}.")
    });
    let poor = players(report).filter(|player| player.link.is_some_and(|link| link.poor));
    let filtered = players(report).filter(|player| player.filtered_name.is_some());
    let lists = [
        listing("Code used on a second device", report.shared_codes.iter().map(|it| &*it.name)),
        listing("Poor link", poor.map(|it| &*it.name)),
        listing("Must download the client again", report.wrong_clients.iter().map(|it| &**it)),
        listing("Renamed by the filter; pick them to undo it", filtered.map(|it| &*it.name)),
    ];
    strays.chain(lists.into_iter().flatten()).collect()
}

fn listing<'a>(heading: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let names: Vec<_> = names.collect();
    (!names.is_empty()).then(|| format!("{heading} ({}): {}", names.len(), names.join(", ")))
}

/// The likeliest first: one whose codes have been typed, and then the one in use.
pub fn rosters_in_order(report: &ClassReport) -> Vec<Text> {
    let has_strays = |name: &Text| report.stray_codes.iter().any(|codes| codes.roster == *name);
    let mut names = report.rosters.clone();
    names.sort_by_key(|name| (!has_strays(name), Some(name) != report.roster.as_ref()));
    names
}

/// In a word or two.
pub fn heat_state(tournament: &TournamentReport, heat: &HeatReport) -> &'static str {
    let next = tournament.heats.iter().find(|it| it.state == HeatState::Pending);
    match heat.state {
        HeatState::Pending if tournament.over => "not run",
        HeatState::Pending if next.is_some_and(|next| next.stage == heat.stage) => "now",
        HeatState::Pending => "later",
        HeatState::Finished => "done",
        HeatState::Void => "void",
    }
}
