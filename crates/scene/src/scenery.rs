//! The parts of a scene that last for a match, and the scenes that are made with them.

use std::sync::Arc;
use std::time::Duration;

use escape_game::{Match, Plan, StarRule};
use escape_protocol::{Board, MatchInfo, Phase, Scene, Text};

use crate::{BoardPool, Participant, figures, results};

/// The words around a match, which the rules do not know.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub room: Text,
    pub title: Text,
    /// Where the match stands in a script or tournament.
    pub caption: Text,
    /// The one new thing that the level teaches.
    pub lesson: Text,
    /// The length of a round.
    pub tick: Duration,
}

/// The parts of a scene that seldom change, shared so that comparing them costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    info: Arc<MatchInfo>,
    board: Arc<Board>,
}

impl Scenery {
    /// For `plan`, and for the match on it once there is one.
    pub fn new(plan: &Plan, game: Option<&Match>, heading: Heading) -> Self {
        let rules = plan.rules();
        let board = game.map_or(plan.board(), Match::board);
        let goal_counts = rules.mode.goal_counts();
        let info = MatchInfo {
            room: heading.room,
            title: heading.title,
            caption: heading.caption,
            lesson: heading.lesson,
            mode: rules.mode.name().into(),
            aim: rules.mode.aim().into(),
            tick_ms: heading.tick.as_millis() as u32,
            round_limit: game.and_then(Match::round_limit),
            lives: plan.lives(),
            fog: rules.fog,
            ranked: !rules.practice,
            goal_counts,
            has_laps: rules.mode.has_laps(),
            distance_wins: rules.mode.distance_wins(),
            stars_hunt: rules.star_rule == StarRule::Hunt,
            has_blaster: rules.has_blaster(),
            has_decoys: rules.has_decoys(),
            checkpoints: game.map(|game| game.checkpoints().to_vec()).unwrap_or_default(),
            keys: if goal_counts { board.keys().to_vec() } else { Vec::new() },
            keys_needed: if goal_counts { board.keys_needed() } else { 0 },
        };
        let board = Board {
            lines: board.lines().iter().map(Text::from).collect(),
            start: board.start(),
            goal: board.goal(),
            portals: board.portals().to_vec(),
        };
        Self { info: info.into(), board: board.into() }
    }

    pub fn info(&self) -> &MatchInfo {
        &self.info
    }

    /// The same scenery, with its board held once among all that use `pool`.
    pub fn pooled(self, pool: &BoardPool) -> Self {
        Self { board: pool.share(self.board), ..self }
    }

    /// What watchers see, which outside fog is what everyone does.
    pub fn scene(&self, phase: Phase, game: Option<&Match>, participants: &[Participant]) -> Scene {
        let mut scene = Scene {
            info: self.info.clone(),
            board: self.board.clone(),
            phase,
            players: participants.iter().map(|it| figures::player(it, game)).collect(),
            ..Scene::default()
        };
        if let Some(game) = game {
            scene.round = game.round().0;
            scene.teams = results::teams(game);
            scene.wave = game.wave();
            scene.boss_health = game.boss_health();
            scene.sealed = self.info.goal_counts && !game.goal_is_open();
            let is_clear = !game.is_foggy();
            figures::show(&mut scene, game, participants, |_| is_clear);
        }
        scene
    }
}
