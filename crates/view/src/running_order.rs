//! Who is in front while a match runs.

use std::cmp::Reverse;

use escape_protocol::{Player, Status, counted};

use crate::{Neighbours, Standing, Tone, Viewer};

const NO_ROUTE: u32 = u32::MAX;

/// What players are ranked by. Less is better, and equal shares a place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    final_place: Option<u16>,
    is_idle: bool,
    is_outlasted: bool,
    score: Reverse<i64>,
    steps_left: u32,
}

impl Viewer {
    /// The players of the match, leader first. Once it is over, the places are the server's.
    pub fn standings(&self) -> &[Standing] {
        self.standings.get_or_init(|| self.rank())
    }

    /// The viewer's own line, if they are in the match.
    pub fn my_standing(&self) -> Option<&Standing> {
        self.standings().iter().find(|line| line.is_you)
    }

    /// Who is just ahead of the viewer and just behind, while both are on their way to the X.
    pub fn neighbours(&self) -> Neighbours {
        let running = |line: &&Standing| line.place.is_some() && line.steps_left.is_some();
        let runners: Vec<_> = self.standings().iter().filter(running).collect();
        let Some(index) = runners.iter().position(|line| line.is_you) else {
            return Neighbours::default();
        };
        let gap = |other: Option<usize>, side| self.gap(runners[index], runners.get(other?)?, side);
        Neighbours {
            ahead: gap(index.checked_sub(1), "ahead"),
            behind: gap(Some(index + 1), "behind"),
        }
    }

    fn gap(&self, mine: &Standing, other: &Standing, side: &str) -> Option<String> {
        let name = &self.scene.player(other.seat)?.name;
        let lap = i64::from(self.lap_length()?.max(1));
        let covered =
            |line: &Standing| Some(i64::from(line.laps) * lap - i64::from(line.steps_left?));
        let steps = (covered(mine)? - covered(other)?).abs();
        Some(match steps {
            _ if mine.place == other.place => format!("level with {name}"),
            _ if steps >= lap && mine.laps != other.laps => {
                format!("{name} {} {side}", counted(steps / lap, "lap"))
            }
            _ => format!("{name} {} {side}", steps.max(1)),
        })
    }

    fn rank(&self) -> Vec<Standing> {
        let players = self.scene.players.iter();
        let in_match = players.filter(|player| player.status != Status::Waiting);
        let mut ranked = Vec::with_capacity(self.scene.players.len());
        ranked.extend(in_match.map(|player| (self.merit(player), player)));
        ranked.sort_by_key(|&(merit, _)| merit);
        let lap = self.lap_length();
        let mut place = 1;
        let line = |(nth, &(merit, player)): (usize, &(Merit, &Player))| {
            if merit != ranked[place - 1].0 {
                place = nth + 1;
            }
            self.standing(player, merit, place as u16, lap)
        };
        ranked.iter().enumerate().map(line).collect()
    }

    fn merit(&self, player: &Player) -> Merit {
        Merit {
            final_place: self.final_place(player),
            is_idle: !player.has_played,
            is_outlasted: self.is_survival() && !self.is_still_in(player),
            score: Reverse(player.score),
            steps_left: self.steps_left(player).unwrap_or(NO_ROUTE),
        }
    }

    fn final_place(&self, player: &Player) -> Option<u16> {
        Some(self.scene.results()?.table.line(player.id)?.place)
    }

    /// The wave of a score attack.
    pub fn wave(&self) -> Option<u32> {
        self.scene.wave
    }

    /// Whether the last one left wins.
    pub(crate) fn is_survival(&self) -> bool {
        !self.scene.info.goal_counts && self.wave().is_none()
    }

    fn standing(
        &self,
        player: &Player,
        merit: Merit,
        live_place: u16,
        lap: Option<u32>,
    ) -> Standing {
        let info = &self.scene.info;
        let place_is_unknown = self.is_still_in(player) && (self.is_foggy() || self.is_survival());
        let live_place = (info.ranked && !place_is_unknown).then_some(live_place);
        let steps_left = Some(merit.steps_left).filter(|&steps| steps != NO_ROUTE);
        Standing {
            seat: player.id,
            is_you: self.is_me(player.id),
            place: merit.final_place.or(live_place),
            laps: player.finishes,
            steps_left,
            progress: steps_left.and_then(|steps| progress(steps, lap?)),
        }
    }

    /// A player who is away counts from where they will return.
    fn steps_left(&self, player: &Player) -> Option<u32> {
        let scene = &self.scene;
        if self.is_foggy() || !scene.info.goal_counts || !self.is_still_in(player) {
            return None;
        }
        let keys = player.keys;
        if player.status.is_on_board() {
            return self.routes.steps_left(player.figure?.at, keys);
        }
        player.steps_on_return.or_else(|| self.routes.steps_left(scene.board.start, keys))
    }

    fn lap_length(&self) -> Option<u32> {
        self.routes.steps_left(self.scene.board.start, 0)
    }

    /// How a player is doing, in a few words, such as `12 to go`.
    pub fn note(&self, &Standing { seat, steps_left, .. }: &Standing) -> (String, Tone) {
        let Some(player) = self.scene.player(seat) else { return (String::new(), Tone::Quiet) };
        match player.status {
            Status::Caught => ("caught".into(), Tone::Bad),
            Status::Out => ("out".into(), Tone::Quiet),
            Status::Finished if !self.counts_laps() => ("home".into(), Tone::Good),
            _ if self.wave().is_some() => (player.score.to_string(), Tone::Plain),
            _ if self.counts_laps() => {
                (format!("lap {}", player.finishes.saturating_add(1)), Tone::Plain)
            }
            _ => (steps_left.map_or_else(String::new, |left| format!("{left} to go")), Tone::Quiet),
        }
    }
}

/// As a percentage of a lap.
fn progress(steps_left: u32, lap: u32) -> Option<u8> {
    (lap.saturating_sub(steps_left) * 100).checked_div(lap).map(|percent| percent as u8)
}
