//! Places, place points and winners. They are decided here, and everything else copies them.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{Match, PlayerId};

const POINTS_FOR_FIRST: u64 = 100;
const POINTS_FOR_LAST: u64 = 10;

/// How a match ranks its players and teams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ranking {
    /// Whoever never moved or fired, or left before they were done, is last with no points, and has
    /// no part in a team's score. In a rally, distance decides between teams with equal laps.
    #[default]
    IdleLast,
    /// None of that holds. It is only for replaying the races that were stored so.
    ByScore,
}

/// All that a player's place is decided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Performance {
    has_played: bool,
    has_forfeited: bool,
    score: i64,
    tie_break: i64,
    team: Option<u8>,
}

impl Performance {
    /// For someone who left an endless match and came back, and so was two of its players.
    pub fn add(&mut self, other: Self) {
        self.has_played |= other.has_played;
        self.has_forfeited &= other.has_forfeited;
        self.score += other.score;
        self.team = self.team.or(other.team);
    }
}

/// How a player has done, or would have if the match ended now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placing {
    /// From 1, and shared on a tie.
    pub place: usize,
    /// As the mode counts it.
    pub score: i64,
    /// What the place is worth across races: nothing in practice, or without having played and stayed.
    pub place_points: u32,
    /// Whether they have won, alone, in a draw or with their team.
    pub won: bool,
}

/// How a team has done, or would have if the match ended now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeamPlacing {
    /// From 1, and shared on a tie.
    pub place: usize,
    /// As the mode counts it.
    pub score: i64,
    /// Whether it has won, alone or in a draw.
    pub won: bool,
}

/// What a place among `field` players is worth: 100 for the first, falling evenly to 10 for the
/// last. The `tied` players who share a place also share the points of the places that they cover.
pub fn place_points(place: usize, tied: usize, field: usize) -> u32 {
    let rivals = field.saturating_sub(1) as u64;
    // In halves, since a tie counts as half a loss.
    let losses = (2 * place.saturating_sub(1) + tied.saturating_sub(1)) as u64;
    let lost = ((POINTS_FOR_FIRST - POINTS_FOR_LAST) * losses + rivals).checked_div(2 * rivals);
    POINTS_FOR_FIRST.saturating_sub(lost.unwrap_or(0)).max(POINTS_FOR_LAST) as u32
}

impl Placing {
    /// The usual place points, had only `field` raced. It includes this player.
    pub fn points_among(&self, field: impl ExactSizeIterator<Item = Self> + Clone) -> u32 {
        if self.place_points == 0 {
            return 0;
        }
        let ahead = field.clone().filter(|other| other.place < self.place).count();
        let tied = field.clone().filter(|other| other.place == self.place).count();
        place_points(ahead + 1, tied, field.len())
    }
}

impl Match {
    /// The player's score so far, as the mode counts it. A player who left scores 0.
    pub fn score(&self, id: PlayerId) -> i64 {
        let player = self.player(id);
        if player.forfeited { 0 } else { (self.mode().score)(self, player) }
    }

    /// What the player has done so far, for [`Self::rank`].
    pub fn performance(&self, id: PlayerId) -> Performance {
        let player = self.player(id);
        Performance {
            has_played: player.has_played(),
            has_forfeited: player.forfeited,
            score: self.score(id),
            tie_break: (self.mode().tie_break)(self, id),
            team: player.entrant.team,
        }
    }

    /// One for each player, in the order of their ids.
    pub fn placings(&self) -> Vec<Placing> {
        self.rank(&self.ids().map(|id| self.performance(id)).collect::<Vec<_>>())
    }

    /// One for each of `field`, which may hold players who have since been displaced.
    pub fn rank(&self, field: &[Performance]) -> Vec<Placing> {
        let teams = self.team_placings();
        let placing = |(player, (place, tied)): (&Performance, (usize, usize))| {
            let leads = match player.team.and_then(|team| teams.get(usize::from(team))) {
                Some(team) => team.won,
                None => place == 1 && self.is_enough_to_win(player),
            };
            let earns_points =
                player.has_played && self.has_place(player) && !self.rules().practice;
            let worth = if self.rules().double_points { 2 } else { 1 };
            Placing {
                place,
                score: player.score,
                place_points: if earns_points {
                    worth * place_points(place, tied, field.len())
                } else {
                    0
                },
                won: leads && player.has_played && !player.has_forfeited,
            }
        };
        field.iter().zip(self.places(field)).map(placing).collect()
    }

    /// One for each team; none without teams.
    pub fn team_placings(&self) -> Vec<TeamPlacing> {
        let members = |team| -> Vec<_> {
            self.ids().filter(|&id| self.player(id).entrant.team == Some(team)).collect()
        };
        let teams: Vec<_> = (0..self.rules().teams).map(members).collect();
        let largest = teams.iter().map(Vec::len).max().unwrap_or(0);
        let field: Vec<_> = teams.iter().map(|team| self.team_performance(team, largest)).collect();
        let placing = |(team, (place, _)): (&Performance, _)| TeamPlacing {
            place,
            score: team.score,
            won: place == 1 && self.is_enough_to_win(team),
        };
        field.iter().zip(self.places(&field)).map(placing).collect()
    }

    /// Whether several teams have won, or without teams several players.
    pub fn is_draw(&self) -> bool {
        let teams = self.team_placings();
        if teams.is_empty() {
            self.placings().iter().filter(|player| player.won).count() > 1
        } else {
            teams.iter().filter(|team| team.won).count() > 1
        }
    }

    fn team_performance(&self, members: &[PlayerId], largest_team: usize) -> Performance {
        let total = |of: fn(&Self, PlayerId) -> i64| {
            let share =
                |&id| if self.is_ranked(self.player(id).has_played()) { of(self, id) } else { 0 };
            (self.mode().team_score)(&members.iter().map(share).collect::<Vec<_>>(), largest_team)
        };
        let distance = |game: &Self, id| {
            if game.player(id).forfeited { 0 } else { game.progress(id) as i64 }
        };
        let counts_distance =
            self.rules().mode.distance_wins() && self.ranking == Ranking::IdleLast;
        let mut players = members.iter().map(|&id| self.player(id));
        Performance {
            has_played: players.clone().any(|player| player.has_played()),
            has_forfeited: players.all(|player| player.forfeited || !player.has_played()),
            score: total(Self::score),
            tie_break: if counts_distance { total(distance) } else { 0 },
            team: None,
        }
    }

    /// Each one's place, and how many share it.
    fn places(&self, field: &[Performance]) -> Vec<(usize, usize)> {
        let merit =
            |it: &Performance| Reverse(self.has_place(it).then_some((it.score, it.tie_break)));
        let mut merits: Vec<_> = field.iter().map(merit).collect();
        merits.sort_unstable();
        let place = |own| {
            let ahead = merits.partition_point(|&other| other < own);
            (ahead + 1, merits.partition_point(|&other| other <= own) - ahead)
        };
        field.iter().map(merit).map(place).collect()
    }

    fn has_place(&self, it: &Performance) -> bool {
        self.is_ranked(it.has_played && !it.has_forfeited)
    }

    fn is_ranked(&self, has_played: bool) -> bool {
        has_played || self.ranking == Ranking::ByScore
    }

    /// Coming first wins only with something to show for it.
    fn is_enough_to_win(&self, first: &Performance) -> bool {
        let has_earned_it = first.score > 0 || self.rules().mode.distance_wins();
        has_earned_it && first.has_played && !first.has_forfeited && !self.rules().practice
    }
}
