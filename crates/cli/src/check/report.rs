//! What `escape check` says of a good file, as JSON or for a person.

use escape_arena::Rating;
use escape_game::{Board, Command, GameMode, Pos, Rules};
use escape_protocol::{Text, counted};
use serde::Serialize;

use crate::output::say;

#[derive(Serialize)]
pub(super) struct Report {
    pub(super) file: String,
    #[serde(flatten)]
    pub(super) found: Found,
    pub(super) warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Found {
    Board(BoardReport),
    Script { levels: Vec<LevelReport> },
    Pilot { first_move: Option<Command> },
    Preset { preset: String },
    Exercise { exercise: String, lesson: u8, goal: String, pilots: Vec<String> },
}

#[derive(Serialize)]
pub(super) struct BoardReport {
    rows: usize,
    cols: usize,
    start: Pos,
    goal: Pos,
    spawns: Vec<Pos>,
    shortest: u32,
    #[serde(flatten)]
    keys: Option<Keys>,
    #[serde(flatten)]
    rating: Option<Rating>,
}

#[derive(Serialize)]
struct Keys {
    keys: Vec<Pos>,
    keys_needed: u8,
}

#[derive(Serialize)]
pub(super) struct LevelReport {
    board: String,
    stars: u32,
    killers: u32,
    points: u32,
    /// Left out for a race.
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<GameMode>,
    /// Such as `decoys` or `fog 6`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<String>,
    #[serde(flatten)]
    rating: Option<Rating>,
}

impl Report {
    pub(super) fn say(&self) -> anyhow::Result<()> {
        let summary = match &self.found {
            Found::Board(board) => board.words(),
            Found::Script { levels } => format!("a script of {}", counted(levels.len(), "level")),
            Found::Pilot { first_move } => {
                format!("a pilot; its first move is {}", serde_json::to_string(first_move)?)
            }
            Found::Exercise { lesson, goal, .. } => {
                format!("an exercise for lesson {lesson}. {goal}")
            }
            Found::Preset { preset } => format!("the preset {preset}"),
        };
        say(format!("{}: {summary}", Text::from(&self.file)))?;
        if let Found::Exercise { pilots, .. } = &self.found {
            pilots.iter().try_for_each(|verdict| say(format!("  {verdict}")))?;
        } else if let Found::Script { levels } = &self.found {
            for (number, level) in (1..).zip(levels) {
                say(format!("{number:>3}. {}", level.words()))?;
            }
        }
        Ok(())
    }
}

impl BoardReport {
    pub(super) fn new(board: &Board, rating: Option<Rating>) -> Self {
        let keys = Keys { keys: board.keys().to_vec(), keys_needed: board.keys_needed() };
        Self {
            rows: board.rows(),
            cols: board.cols(),
            start: board.start(),
            goal: board.goal(),
            spawns: board.spawns().to_vec(),
            shortest: board.shortest(),
            keys: (keys.keys_needed > 0).then_some(keys),
            rating,
        }
    }

    fn words(&self) -> String {
        let Self { rows, cols, start, goal, spawns, shortest, keys, rating } = self;
        let spots: Vec<_> = spawns.iter().map(Pos::to_string).collect();
        let spots = if spots.is_empty() { "none".into() } else { spots.join(" ") };
        let keys = keys.as_ref().map_or(String::new(), |Keys { keys, keys_needed }| {
            format!(", {keys_needed} of {}", counted(keys.len(), "key"))
        });
        format!(
            "{rows} × {cols}, start {start}, goal {goal}, spawn spots {spots}{keys}, \
             shortest {shortest}{}",
            rated(*rating)
        )
    }
}

impl LevelReport {
    pub(super) fn new(board: String, rules: &Rules, rating: Option<Rating>) -> Self {
        let Rules { stars, killers, points, mode, .. } = *rules;
        let mode = (mode != GameMode::Race).then_some(mode);
        let options = [
            rules.has_decoys().then(|| "decoys".into()),
            rules.blaster.then(|| "blaster".into()),
            rules.fog.map(|fog| format!("fog {fog}")),
            rules.lives.map(|lives| format!("lives {lives}")),
            (rules.teams > 0).then(|| format!("teams {}", rules.teams)),
            rules.catch_up.then(|| "catch-up".into()),
            rules.checkpoint_gap.map(|gap| format!("checkpoint-gap {gap}")),
            rules.double_points.then(|| "double-points".into()),
        ];
        let options = options.into_iter().flatten().collect();
        Self { board, stars, killers, points, mode, options, rating }
    }

    fn words(&self) -> String {
        let Self { board, stars, killers, points, mode, options, rating } = self;
        let options = mode.iter().map(ToString::to_string).chain(options.iter().cloned());
        let options: String = options.map(|option| format!("{option}, ")).collect();
        format!(
            "{board}: {options}stars {stars}, killers {killers}, points {points}{}",
            rated(*rating)
        )
    }
}

fn rated(rating: Option<Rating>) -> String {
    let Some(Rating { difficulty, finish_rate, catches_per_player }) = rating else {
        return String::new();
    };
    let per_cent = 100.0 * finish_rate;
    format!(
        "; difficulty {difficulty:.0} ({per_cent:.0}% finish, {catches_per_player:.1} catches each)"
    )
}
