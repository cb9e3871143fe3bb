//! Teams, by name.

use escape_protocol::{TEAMS, Team};

use crate::Viewer;

/// One team's score in a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamScore {
    /// Its index in [`TEAMS`].
    pub team: u8,
    /// Such as `Blue`.
    pub name: String,
    /// From 1, and shared on a tie. Until the match is over, it goes by the scores alone.
    pub place: u16,
    /// On the mode's own scale.
    pub score: i64,
    /// Whether the viewer is on it.
    pub is_yours: bool,
}

/// What screens call a team.
pub fn team_name(team: u8) -> &'static str {
    TEAMS.get(usize::from(team)).map_or("?", |&(name, _)| name)
}

impl Viewer {
    /// The teams, leader first; empty if there are none.
    pub fn teams(&self) -> Vec<TeamScore> {
        let all = &self.scene.teams;
        let running_place =
            |score| 1 + all.iter().filter(|other| other.score > score).count() as u16;
        let line = |(team, &Team { score, place, .. })| TeamScore {
            team,
            name: team_name(team).into(),
            place: place.map_or_else(|| running_place(score), u16::from),
            score,
            is_yours: self.me().is_some_and(|me| me.team == Some(team)),
        };
        let mut teams: Vec<_> = (0..).zip(all).map(line).collect();
        teams.sort_by_key(|team| team.place);
        teams
    }

    /// The name of the viewer's team.
    pub fn my_team(&self) -> Option<&'static str> {
        self.me()?.team.map(team_name)
    }
}
