//! A ranked table of one race or of several, and its podium. The places are the server's.

use escape_protocol::{PlayerKind, SeatId, Table, TableLine, TieBreaker, counted};

use crate::ordinal;

const PODIUM_PLACES: u16 = 3;

/// A ranked table of one race or of several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoreboard {
    pub title: String,
    /// What decides the places besides the figures shown, if anything does.
    pub tie_break: String,
    /// Whether a cup or tournament has ended with it.
    pub is_final: bool,
    /// For a race, what the figures of each line are, such as `laps`.
    pub columns: Vec<&'static str>,
    /// Best first.
    pub lines: Vec<ScoreLine>,
}

/// One player on a [`Scoreboard`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreLine {
    pub seat: SeatId,
    /// Given here, as they may not be in the room.
    pub name: String,
    pub kind: PlayerKind,
    pub is_you: bool,
    /// From 1, and shared on a tie. `None` in practice, and for those who did not race.
    pub place: Option<u16>,
    /// `None` without a place.
    pub place_points: Option<i64>,
    /// On the mode's own scale. `None` for those who did not race.
    pub score: Option<i64>,
    /// How many of the table's races they ran.
    pub races: u32,
    /// Whether they won the race, or lead the standings.
    pub won: bool,
    /// Their wins and laps, where the table's ties go by those.
    pub tie_breaker: Option<TieBreaker>,
    /// One for each of the board's columns.
    pub figures: Vec<String>,
    pub team: Option<u8>,
    /// Whether they would go on to a final, as it stands.
    pub is_finalist: bool,
    pub(crate) has_nothing: bool,
}

/// Everyone who shares one of the top three places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PodiumStep {
    /// 1, 2 or 3. After a tie the next is skipped.
    pub place: u16,
    /// All of them, those who have left too.
    pub names: Vec<String>,
    /// What each of them has.
    pub place_points: Option<i64>,
    /// Whether the viewer is one of them.
    pub has_you: bool,
}

impl Scoreboard {
    /// A server's table, as the player in seat `you` sees it.
    pub fn new(table: &Table, you: Option<SeatId>) -> Self {
        let line = |(nth, line): (usize, &TableLine)| ScoreLine {
            seat: line.seat,
            name: line.name.to_string(),
            kind: line.kind,
            is_you: Some(line.seat) == you,
            place: Some(line.place),
            place_points: Some(line.place_points),
            score: Some(line.score),
            races: line.races,
            won: line.won,
            tie_breaker: table.tie_breakers.get(nth).copied(),
            figures: Vec::new(),
            team: None,
            is_finalist: table.finalists.contains(&line.seat),
            has_nothing: line.place_points == 0,
        };
        Self {
            title: table.title.to_string(),
            tie_break: table.tie_break.to_string(),
            is_final: table.is_final,
            columns: Vec::new(),
            lines: table.lines.iter().enumerate().map(line).collect(),
        }
    }

    /// Whether it is over one race, and so says nothing that its results do not.
    pub fn is_of_one_race(&self) -> bool {
        !self.is_final && self.lines.iter().all(|line| line.races <= 1)
    }

    /// Whether its lines have wins and laps to show.
    pub fn has_tie_breakers(&self) -> bool {
        self.lines.iter().any(|line| line.tie_breaker.is_some())
    }

    fn mine(&self) -> Option<&ScoreLine> {
        self.lines.iter().find(|line| line.is_you)
    }

    /// The top three places, best first. Nobody stands on it with nothing.
    pub fn podium(&self) -> Vec<PodiumStep> {
        let step = |place| {
            let stands = |line: &&ScoreLine| line.place == Some(place) && line.is_on_podium();
            let lines: Vec<_> = self.lines.iter().filter(stands).collect();
            Some(PodiumStep {
                place,
                place_points: lines.first()?.place_points,
                names: lines.iter().map(|line| line.label()).collect(),
                has_you: lines.iter().any(|line| line.is_you),
            })
        };
        (1..=PODIUM_PLACES).filter_map(step).collect()
    }

    /// Where the viewer is on it, such as `29th of 30 with 12 points`.
    pub fn my_summary(&self) -> Option<String> {
        let mine = self.mine()?;
        let ranked = self.lines.iter().filter(|line| line.place.is_some());
        let is_shared = ranked.clone().filter(|line| line.place == mine.place).count() > 1;
        let joint = if is_shared { "joint " } else { "" };
        let place = format!("{joint}{} of {}", ordinal(mine.place?), ranked.count());
        Some(match mine.place_points {
            Some(points) => format!("{place} with {}", counted(points, "point")),
            None => place,
        })
    }

    pub(crate) fn winners(&self) -> Vec<String> {
        self.lines.iter().filter(|line| line.won).map(ScoreLine::label).collect()
    }
}

/// A player's name, marked if it is a student's bot, which may go by the student's own.
pub fn label(name: &str, kind: PlayerKind) -> String {
    match kind {
        PlayerKind::Bot => format!("{name} (bot)"),
        PlayerKind::Person | PlayerKind::House => name.into(),
    }
}

impl ScoreLine {
    /// As [`label`].
    pub fn label(&self) -> String {
        label(&self.name, self.kind)
    }

    /// In the top three places, and not with nothing.
    pub fn is_on_podium(&self) -> bool {
        self.place.is_some_and(|place| place <= PODIUM_PLACES) && !self.has_nothing
    }
}

pub(crate) fn verdict(winners: &[String], sides: &str, contest: &str) -> Option<String> {
    Some(match winners {
        [] => return None,
        [winner] => format!("{winner} wins the {contest}!"),
        [one, other] => format!("{one} and {other} share the {contest}!"),
        many => format!("{} {sides} share the {contest}!", many.len()),
    })
}
