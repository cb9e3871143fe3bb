//! How a class stands, as the teacher is told.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::WorkshopReport;
use crate::{LinkQuality, Name, PlayerKind, SeatId, Status, Table, Text};

/// The whole class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassReport {
    /// By name.
    pub rooms: Vec<RoomReport>,
    /// What students type, one line for each way in.
    pub ways_in: Vec<Text>,
    /// The board or script, the mode and the options.
    pub playing: Text,
    /// Whether races wait for the teacher's start.
    pub hold: bool,
    /// The message on every screen, during a freeze.
    pub frozen: Option<Text>,
    /// Whether newcomers are kept out.
    pub locked: bool,
    /// Whether everyone goes by a generated name.
    pub aliases: bool,
    /// The join code, if there is one.
    pub code: Option<Text>,
    /// Those who are out until readmitted.
    pub kicked: Vec<Name>,
    /// While it runs, and after, until it is closed.
    pub tournament: Option<TournamentReport>,
    /// Something that the teacher should know, such as results not being stored.
    pub warning: Option<Text>,
    /// How many races of this class count.
    pub races: u32,
    /// The names of the stored rosters.
    pub rosters: Vec<Text>,
    /// The one whose students alone are seated.
    pub roster: Option<Text>,
    /// The full names of its students who have not come to this class. For the teacher only.
    pub absent: Vec<Text>,
    /// Once the roster's classes have a race that counts.
    pub league: Option<LeagueReport>,
    /// Whether the workshop is open, and what has been handed in.
    pub workshop: WorkshopReport,
    /// The host name or IP address in [`Self::ways_in`].
    pub host: Text,
    /// The machine's own addresses, the likeliest to work first.
    pub addresses: Vec<AddressReport>,
    /// The projector's own link, which is the last of [`Self::ways_in`]. For the teacher only.
    pub projector: Option<Text>,
    /// The IP addresses from which another release's client has tried to join in the last five
    /// minutes. Such a client hangs up before it gives a name.
    pub wrong_clients: Vec<Text>,
    /// The students whose personal code has been used from more than one device in this class.
    pub shared_codes: Vec<SharedCode>,
    /// The other rosters whose students have come to this class with their codes.
    pub stray_codes: Vec<StrayCodes>,
    /// Whether every race is practice, and so is not stored.
    pub practice: bool,
    /// Whether a student's bot earns points for them.
    pub for_bots: bool,
    /// Whether a lesson is on: the teacher has begun it, or students have raced in it.
    pub begun: bool,
    /// Whether `escape host` is marking homework.
    #[serde(skip)]
    pub is_marking: bool,
    /// What screens would call each of [`Self::absent`].
    pub absent_on_screen: Vec<Name>,
    /// Those who have the workshop open, whether or not they have a seat too.
    pub in_workshop: Vec<Name>,
    /// The roster's students who have come, and have neither a seat nor the workshop open.
    pub left: Vec<Name>,
    /// The match options that are set, but for the seed.
    pub options: BTreeMap<String, String>,
    /// Whether rounds are coming late, so that students can open no more rooms.
    pub overloaded: bool,
    /// Everyone in [`Self::kicked`], [`Self::in_workshop`], [`Self::left`] and
    /// [`Self::absent_on_screen`], in that order and with their ids.
    #[serde(default)]
    pub unseated: Vec<UnseatedReport>,
}

impl ClassReport {
    /// The ways in as indented lines, to follow a heading such as "Students type:".
    pub fn list_ways_in(&self) -> String {
        let line = |way: &Text| match self.projector.as_ref() == Some(way) {
            true => format!("\nOpen this on the projector:\n\n    {way}\n"),
            false => format!("    {way}\n"),
        };
        self.ways_in.iter().map(line).collect()
    }
}

/// A student who has no seat, or who has the workshop open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnseatedReport {
    pub name: Name,
    pub state: Unseated,
    /// The student's id, which no rename changes. `None` for someone who is absent.
    pub student: Option<SeatId>,
    /// Their id on a roster.
    pub member: Option<i64>,
}

/// Where such a student is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unseated {
    Kicked,
    InWorkshop,
    Left,
    Absent,
}

/// The personal codes of a roster that is not the class's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StrayCodes {
    pub roster: Text,
    /// How many of its students have typed theirs.
    pub students: usize,
}

/// A personal code that a second device has used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedCode {
    /// Its student's name on screen.
    pub name: Name,
    /// The IP addresses that it came from. Two devices may share one.
    pub addresses: Vec<Text>,
}

/// One address of the server's machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AddressReport {
    /// An IP address.
    pub host: Text,
    /// Its adapter's name, and what kind of network that seems to be.
    pub about: Text,
}

/// As much of a roster's league as the whole class may see, under the names that screens show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeagueReport {
    /// The first few, and never the last. A line's `place_points` are its league points.
    pub top: Table,
    /// Who did best in the latest class, against their own earlier ones.
    pub most_improved: Option<Name>,
}

/// One open room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomReport {
    /// What students give as `--room`.
    pub name: Name,
    /// `lobby`, `countdown`, `race` or `results`.
    pub phase: Text,
    /// Of the race under way, or the last.
    pub round: u32,
    pub board: Text,
    /// How many are connected without a seat.
    pub watchers: usize,
    /// House bots last.
    pub players: Vec<PlayerReport>,
    /// The standings that the room's screens show.
    pub standings: Option<Table>,
    /// Its last race and the top three, in a line.
    pub last_result: Option<Text>,
    /// Whether a student opened it, so that its races do not count.
    pub is_students_own: bool,
}

impl RoomReport {
    /// Whether a race is under way, or being counted down to.
    pub fn is_racing(&self) -> bool {
        matches!(&*self.phase, "countdown" | "race")
    }
}

/// One seat in a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerReport {
    /// What screens show.
    pub name: Name,
    /// The name that the player chose, while they go by a generated one.
    pub chosen_name: Option<Name>,
    /// A person, a student's bot or a house bot.
    pub kind: PlayerKind,
    /// Their part in the race.
    pub state: Status,
    /// For the next race.
    pub ready: bool,
    /// From 0.
    pub team: Option<u8>,
    /// Their scores in the class's races that count.
    pub total: i64,
    /// Why they may need help.
    pub trouble: Option<Trouble>,
    /// Rounds that the teacher has added to their shield.
    pub extra_shield: u16,
    /// Lives that the teacher has added.
    pub extra_lives: u16,
    /// The student's id, which no rename changes. `None` for a house bot.
    pub student: Option<SeatId>,
    /// Their id on a roster.
    pub member: Option<i64>,
    /// Their place points in the class's races that count.
    pub place_points: i64,
    /// Always false, since another release's client gets no seat. See [`ClassReport::wrong_clients`].
    pub needs_newer_client: bool,
    /// The name that they typed, if the filter found it rude. Renaming them to it undoes that.
    pub filtered_name: Option<Name>,
    /// How their link has been over their latest turns. `None` until it has been timed.
    pub link: Option<LinkQuality>,
}

/// Why a player may need the teacher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trouble {
    /// Their seat is being held.
    Disconnected,
    /// Their screen is seconds behind.
    Lagging,
    /// Has pressed nothing for a while.
    Idle,
    /// Is trying, but has come no nearer the X for a while.
    Stuck,
}

/// A tournament, under the names that screens show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentReport {
    /// In order; the last is the final.
    pub heats: Vec<HeatReport>,
    /// Places and names, once it is over.
    pub podium: Vec<(usize, Name)>,
    /// Who gained most from their first qualifier to their last, once it is over.
    pub most_improved: Option<Name>,
    /// Whether nothing more will be run.
    pub over: bool,
    /// The one table that picks the finalists.
    pub qualifying: Table,
    /// Once it is over, the table whose top is the podium: the final's, or without a final the
    /// qualifying table.
    pub outcome: Option<Table>,
}

/// One race of a tournament.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeatReport {
    /// From 1; what `void` and `rerun` take.
    pub heat: usize,
    /// `Qualifier 2/3` or `Final`.
    pub stage: Text,
    /// Whether it has been run, and counts.
    pub state: HeatState,
    /// Names and scores, best first once it is finished. Someone who did not race has none.
    pub players: Vec<(Name, Option<i64>)>,
    /// Its places and place points, once it is finished.
    pub results: Option<Table>,
}

/// How far a heat has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HeatState {
    /// Under way, or yet to be run.
    #[default]
    Pending,
    /// Run, and counted.
    Finished,
    /// Left out.
    Void,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_projectors_link_is_not_listed_among_what_students_type() {
        let ways_in = vec!["page".into(), "link".into()];
        let report = ClassReport { ways_in, projector: Some("link".into()), ..Default::default() };
        assert_eq!(report.list_ways_in(), "    page\n\nOpen this on the projector:\n\n    link\n");
    }
}
