//! What is counted in a simulated race, and the figures that come of it.

use escape_game::Match;
use escape_scene::Story;

/// Sums over any number of races.
#[derive(Clone, Default)]
pub(super) struct Counts {
    races: u32,
    entries: u32,
    /// Rounds of the races, and those in which a player could do nothing, over all players.
    rounds: u64,
    idle: u64,
    /// The same for each race's winner.
    winners_rounds: u64,
    winners_idle: u64,
    never_home: u32,
    shared_firsts: u32,
    on_board: u64,
    stacked: u64,
    correlation: f64,
    finishes: u32,
    catches: u32,
    /// Each player's longest time without getting further.
    stalls: u32,
}

/// Counts one race as it is played.
pub(super) struct Observer {
    /// For each player, the rounds that they were on the board.
    active: Vec<u64>,
    stacked: u64,
    pub(super) story: Story,
    pub(super) stalls: Vec<Stall>,
}

/// A player's rounds without getting further than they had been.
#[derive(Clone, Copy, Default)]
pub(super) struct Stall {
    furthest: i64,
    rounds: u32,
    pub(super) longest: u32,
}

impl Observer {
    pub(super) fn new(game: &Match) -> Self {
        let players = game.players().len();
        Self {
            active: vec![0; players],
            stacked: 0,
            story: Story::new(game),
            stalls: vec![Stall::default(); players],
        }
    }

    /// Takes in the round that has just been played. Without an X, a higher score is further.
    pub(super) fn note_round(&mut self, game: &Match) {
        self.story.watch(game);
        for (id, stall) in game.ids().zip(&mut self.stalls) {
            let has_goal = game.rules().mode.goal_counts();
            let reached = if has_goal { game.progress(id) as i64 } else { game.score(id) };
            let is_done = game.steps_to_go(id) == Some(0);
            stall.rounds = if reached > stall.furthest || is_done { 0 } else { stall.rounds + 1 };
            stall.furthest = stall.furthest.max(reached);
            stall.longest = stall.longest.max(stall.rounds);
        }
    }

    /// Looks at the match as its players do, before they choose the next round's commands.
    pub(super) fn watch(&mut self, game: &Match) {
        let mut cells = Vec::new();
        for (active, player) in self.active.iter_mut().zip(game.players()) {
            if player.status.is_on_board() {
                *active += 1;
                cells.push(player.figure.at);
            }
        }
        cells.sort_unstable();
        let crowds = cells.chunk_by(PartialEq::eq).filter(|crowd| crowd.len() > 1);
        self.stacked += crowds.map(|crowd| crowd.len() as u64).sum::<u64>();
    }

    /// Adds the race to `counts`. `skills` has a number for each player, and greater is better.
    pub(super) fn conclude(&self, game: &Match, skills: &[f64], counts: &mut Counts) {
        let placings = game.placings();
        let firsts: Vec<_> = game.ids().filter(|id| placings[id.index()].place == 1).collect();
        let players = game.players();
        let length = u64::from(game.round().0);
        let on_board: u64 = self.active.iter().sum();
        counts.races += 1;
        counts.entries += players.len() as u32;
        counts.rounds += length * players.len() as u64;
        counts.idle += length * players.len() as u64 - on_board;
        counts.winners_rounds += length;
        counts.winners_idle += length - self.active[firsts[0].index()];
        counts.shared_firsts += u32::from(firsts.len() > 1);
        counts.on_board += on_board;
        counts.stacked += self.stacked;
        for player in players {
            counts.never_home +=
                u32::from(game.rules().mode.goal_counts() && player.tally.finishes == 0);
            counts.finishes += player.tally.finishes;
            counts.catches += player.tally.caught;
        }
        counts.stalls += self.stalls.iter().map(|it| it.longest).sum::<u32>();
        let results: Vec<_> = placings.iter().map(|placing| -(placing.place as f64)).collect();
        counts.correlation += rank_correlation(skills, &results);
    }
}

impl Counts {
    pub(super) const HEADER: &str = "| Level | Idle | Winner idle | Never home | First shared \
        | On one cell | Skill and place | Finishes | Catches | Longest stall |\n|---|---|---|---|---|---|---|---|---|---|";

    pub(super) fn row(&self, label: &str) -> String {
        let percent = |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole as f64);
        let each = |total: u32| format!("{:.1}", f64::from(total) / f64::from(self.entries));
        let cells = [
            percent(self.idle, self.rounds),
            percent(self.winners_idle, self.winners_rounds),
            percent(self.never_home.into(), self.entries.into()),
            percent(self.shared_firsts.into(), self.races.into()),
            percent(self.stacked, self.on_board),
            format!("{:.2}", self.correlation / f64::from(self.races)),
            each(self.finishes),
            each(self.catches),
            each(self.stalls),
        ];
        format!("| {label} | {} |", cells.join(" | "))
    }
}

/// Each value's rank among them, the mean one where several are equal, less the mean rank.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value: &f64| {
        let below = values.iter().filter(|&other| other < value).count();
        let above = values.iter().filter(|&other| other > value).count();
        (below as f64 - above as f64) / 2.0
    };
    values.iter().map(rank).collect()
}

/// Spearman's. It is 0 when either list is all alike.
pub(super) fn rank_correlation(one: &[f64], other: &[f64]) -> f64 {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let one = centred_ranks(one);
    let other = centred_ranks(other);
    let scale = (dot(&one, &one) * dot(&other, &other)).sqrt();
    if scale == 0.0 { 0.0 } else { dot(&one, &other) / scale }
}

#[test]
fn rank_correlation_is_spearmans_with_ties() {
    assert_eq!(rank_correlation(&[1.0, 2.0, 3.0], &[90.0, 5.0, 4.0]), -1.0);
    assert_eq!(rank_correlation(&[1.0, 2.0], &[7.0, 7.0]), 0.0);
    let tied = rank_correlation(&[1.0, 1.0, 2.0, 2.0], &[1.0, 2.0, 3.0, 4.0]);
    assert!((tied - 0.8f64.sqrt()).abs() < 1e-12);
}
