//! The room's last race: who came where and why, what the viewer could try, and the awards.

use escape_protocol::{Absence, Measure, Pos, Results, Run, SeatId, TableLine, counted};

use crate::scoreboard::verdict;
use crate::words::tenths;
use crate::{Scoreboard, Tone, Viewer, comments, label, team_name};

/// It can be read during the next race too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// Such as `Cup 2/10: bullseye`.
    pub heading: String,
    /// Who won this race.
    pub verdict: String,
    pub board: Scoreboard,
    /// Where the viewer came, why, and what to try. Empty for someone who did not race.
    pub own: Vec<(String, Tone)>,
    /// Best first; empty without teams.
    pub teams: Vec<TeamResult>,
    pub awards: Vec<Award>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamResult {
    /// Its index in [`TEAMS`](escape_protocol::TEAMS).
    pub team: u8,
    /// Its name and score, with any scaling.
    pub words: String,
    pub members: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    /// Such as `Best decoy`.
    pub title: &'static str,
    pub name: String,
    /// Such as `drew 3 hunters`.
    pub reason: String,
    pub is_yours: bool,
}

impl Award {
    /// Goes with any list of them, since the best of all may not be on it.
    pub const RULE: &str = "Awards go first to those who have had the fewest.";
}

/// What to draw on the board of the race that has just ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RaceMap<'a> {
    pub route: &'a [Pos],
    /// Such as `ada's best lap`.
    pub route_label: String,
    /// Each cell with how many were caught on it.
    pub catches: &'a [(Pos, u16)],
}

impl Viewer {
    /// `None` until a race has ended here, and after one in practice.
    pub fn review(&self) -> Option<Review> {
        let race = self.scene.last_race.as_deref()?;
        let you = self.seat().map(|seat| seat.id);
        let board = Scoreboard::of_race(race, you);
        let teams = teams(race);
        let winners = match teams.is_empty() {
            true => board.winners(),
            false => (0..)
                .zip(&race.teams)
                .filter(|it| it.1.won)
                .map(|it| format!("Team {}", team_name(it.0)))
                .collect(),
        };
        let sides = if teams.is_empty() { "players" } else { "teams" };
        let nobody = match race.measure {
            Measure::Finish | Measure::Laps => "Nobody made it",
            Measure::LapsAndSteps | Measure::RoundsSurvived | Measure::Hits => "No winner",
        };
        let award = |&(seat, feat): &(SeatId, _)| {
            let line = race.table.line(seat)?;
            let (title, reason) = comments::feat(feat, race.tick_ms);
            Some(Award {
                title,
                name: label(&line.name, line.kind),
                reason,
                is_yours: Some(seat) == you,
            })
        };
        Some(Review {
            heading: race.heading.to_string(),
            verdict: match winners.len() {
                many @ 3.. if race.measure == Measure::RoundsSurvived => {
                    format!("{many} {sides} lasted longest!")
                }
                _ => verdict(&winners, sides, "race").unwrap_or(nobody.into()),
            },
            own: own_lines(race, &board).unwrap_or_default(),
            awards: race.awards.iter().filter_map(award).collect(),
            board,
            teams,
        })
    }

    /// `None` unless a race's results show, and there is something to draw.
    pub fn race_map(&self) -> Option<RaceMap<'_>> {
        let race = self.scene.results().filter(|it| it.route.len() + it.catches.len() > 0)?;
        let (first, run) = race.table.lines.first().zip(race.runs.first())?;
        let has_laps = matches!(race.measure, Measure::Laps | Measure::LapsAndSteps);
        let what = if has_laps && run.finish.is_some() { "best lap" } else { "route" };
        let route_label = format!("{}'s {what}", first.name);
        Some(RaceMap { route: &race.route, route_label, catches: &race.catches })
    }
}

impl Scoreboard {
    /// With the figures that decided its places.
    pub fn of_race(race: &Results, you: Option<SeatId>) -> Self {
        let mut board = Self::new(&race.table, you);
        let (columns, rule): (&[_], _) = match race.measure {
            Measure::Finish => (&["seconds", "score"], "A quicker finish scores more."),
            Measure::Laps => (&["laps"], ""),
            Measure::LapsAndSteps => {
                (&["laps", "to go"], "Between equal laps, fewer steps to go are better.")
            }
            Measure::RoundsSurvived => (&["seconds"], ""),
            Measure::Hits => (&["score"], "Hits score more in later waves."),
        };
        board.title = "This race".into();
        board.columns = columns.to_vec();
        board.tie_break = format!("{rule} {}", board.tie_break).trim().into();
        for ((shown, line), run) in board.lines.iter_mut().zip(&race.table.lines).zip(&race.runs) {
            shown.team = run.team;
            shown.has_nothing |= line.score == 0 && race.measure != Measure::LapsAndSteps;
            shown.figures = figures(race, line, run);
            shown.figures.resize(columns.len(), String::new());
        }
        board
    }
}

fn figures(race: &Results, line: &TableLine, run: &Run) -> Vec<String> {
    let or_dash = |figure: Option<String>| figure.unwrap_or("-".into());
    let score = line.score.to_string();
    match (run.absence, race.measure) {
        (Some(Absence::Left), _) => vec!["left".into()],
        (Some(Absence::NeverMoved), _) => vec!["idle".into()],
        (None, Measure::Finish) => {
            vec![or_dash(run.finish.map(|it| tenths(it, race.tick_ms))), score]
        }
        (None, Measure::LapsAndSteps) => {
            vec![score, or_dash(run.steps_to_go.map(|it| it.to_string()))]
        }
        (None, Measure::RoundsSurvived) => vec![tenths(line.score as u32, race.tick_ms)],
        (None, Measure::Laps | Measure::Hits) => vec![score],
    }
}

/// What decided a player's place, with its units.
fn outcome(race: &Results, line: &TableLine, run: &Run) -> String {
    match (race.measure, run.finish, run.steps_to_go) {
        (Measure::Finish, Some(round), _) => {
            format!("home in {} s, score {}", tenths(round, race.tick_ms), line.score)
        }
        (Measure::Finish, None, Some(steps)) => {
            format!("{} short of the X", counted(steps, "step"))
        }
        (Measure::Finish, None, None) => "out before the X".into(),
        (Measure::LapsAndSteps, _, Some(steps)) => {
            format!("{}, {} to go", counted(line.score, "lap"), counted(steps, "step"))
        }
        _ => amount(race, line.score),
    }
}

fn amount(race: &Results, score: i64) -> String {
    match race.measure {
        Measure::Laps | Measure::LapsAndSteps => counted(score, "lap"),
        Measure::RoundsSurvived => format!("{} s free", tenths(score as u32, race.tick_ms)),
        Measure::Finish | Measure::Hits => format!("score {score}"),
    }
}

fn own_lines(race: &Results, board: &Scoreboard) -> Option<Vec<(String, Tone)>> {
    let entries = || race.table.lines.iter().zip(&race.runs);
    let (mine, run) = entries().nth(board.lines.iter().position(|line| line.is_you)?)?;
    let place = format!("In this race you came {}.", board.my_summary()?);
    let rivals = entries().filter(|(line, run)| run.absence.is_none() && line.place != mine.place);
    let (ahead, behind): (Vec<_>, Vec<_>) = rivals.partition(|(line, _)| line.place < mine.place);
    let rival =
        ahead.last().map(|it| (it, "above you")).or(behind.first().map(|it| (it, "below you")));
    let why = match (run.absence, rival) {
        (Some(Absence::NeverMoved), _) => {
            "You never moved, so you have no points. Steer to set off.".into()
        }
        (Some(Absence::Left), _) => "You left before the end, so you have no points.".into(),
        (None, None) => format!("You: {}.", outcome(race, mine, run)),
        (None, Some(((line, theirs), side))) => {
            let theirs = outcome(race, line, theirs);
            format!("You: {}. {}, {side}: {theirs}.", outcome(race, mine, run), line.name)
        }
    };
    let mut lines = vec![(place, Tone::Good), (why, Tone::Plain)];
    if let Some((remark, tip)) = run.comment {
        lines.push((comments::remark(remark, race.tick_ms), Tone::Plain));
        lines.push((comments::tip(tip).into(), Tone::Notable));
    }
    Some(lines)
}

fn teams(race: &Results) -> Vec<TeamResult> {
    let members = |team| {
        let lines =
            race.table.lines.iter().zip(&race.runs).filter(|(_, run)| run.team == Some(team));
        Vec::from_iter(lines.map(|(line, _)| label(&line.name, line.kind)))
    };
    let largest = (0..race.teams.len() as u8).map(|team| members(team).len()).max().unwrap_or(0);
    let mut order: Vec<_> = (0..).zip(&race.teams).collect();
    order.sort_by_key(|(_, team)| team.place);
    let result = |(team, result): (u8, &escape_protocol::Team)| {
        let members = members(team);
        let basis = match members.len() {
            _ if race.measure == Measure::RoundsSurvived => ", by its best".into(),
            size if size > 0 && size < largest => {
                format!(", scaled up from {size} to {largest} players")
            }
            _ => String::new(),
        };
        let words = format!("{}: {}{basis}", team_name(team), amount(race, result.score));
        TeamResult { team, words, members }
    };
    order.into_iter().map(result).collect()
}
