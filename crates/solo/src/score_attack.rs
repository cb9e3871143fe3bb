//! The score attack's screens. Its rules are [`GameMode::ScoreAttack`].

use std::sync::Arc;

use escape_client::{Action, App, Hud};
use escape_game::{GameMode, Match};
use escape_protocol::counted;
use escape_server::{Fixture, Outcome};
use escape_setup::{MatchOptions, Setup};
use escape_view::FactKind;

use crate::Solo;
use crate::chart::Chart;
use crate::private_room::{Break, ME, PrivateRoom, keys};

const USUAL_BOARD: &str = "arena";
const KEYS: [(Action, &str); 3] =
    [(Action::Fire, "fire"), (Action::Warp, "warp"), (Action::Pause, "pause")];

impl Solo {
    /// Plays Blaster against ever larger waves until the last life is lost, for the high scores.
    pub async fn score_attack(&mut self, mut options: MatchOptions) -> anyhow::Result<()> {
        options.mode = Some(GameMode::ScoreAttack);
        if options.board.is_none() && options.script.is_none() {
            options.board = Some(USUAL_BOARD.into());
            // Few enough for the first wave to be cleared. Each later one adds more.
            options.stars.get_or_insert(2);
            options.killers.get_or_insert(0);
        }
        let setup = options.load()?;
        let chart = Chart::of_level(setup.course.level(0), self.preferences.current.turn_based);
        let mut room = PrivateRoom::open(self).await?;
        let best = self.store.best(&chart).ok().and_then(|best| Some(best.first()?.value));
        let outcome = match self.fight_waves(&mut room, &setup, best).await {
            Ok(Some(outcome)) => outcome,
            unfinished => {
                room.close().await;
                return unfinished.map(drop);
            }
        };
        let score = outcome.game.score(ME);
        self.total = Some(score);
        let stays = room.tell(self, "Game over", &epitaph(&outcome.game, best)).await;
        room.close().await;
        if score > 0 && !options.practice {
            self.enter_scores(vec![], chart, score, matches!(stays, Ok(true))).await?;
        }
        stays.map(drop)
    }

    /// `None` if the player quits.
    async fn fight_waves(
        &mut self,
        room: &mut PrivateRoom,
        setup: &Setup,
        best: Option<i64>,
    ) -> anyhow::Result<Option<Arc<Outcome>>> {
        let is_turn_based = self.preferences.current.turn_based;
        let mut fixture = Fixture::new(setup.course.level(0).plan(setup.seed), "", "");
        fixture.turn_based = is_turn_based;
        room.start(fixture).await;
        if !is_turn_based {
            room.pause();
        }
        loop {
            let keys = keys(&self.preferences.current, is_turn_based, &KEYS);
            match room.play(self, is_turn_based, |app| Some(hud(app, best, &keys))).await? {
                Break::Over(outcome) => return Ok(Some(outcome)),
                Break::Quit => return Ok(None),
                Break::Key(_) => {}
            }
        }
    }
}

fn hud(app: &App, best: Option<i64>, keys: &str) -> Hud {
    let shown = [FactKind::Score, FactKind::Lives, FactKind::Wave];
    let facts = app.viewer().status().into_iter().filter(|fact| shown.contains(&fact.kind));
    Hud {
        left: best.map_or("Score attack".into(), |best| format!("Score attack: {best} to beat")),
        right: facts.map(|fact| fact.text).collect::<Vec<_>>().join("  "),
        keys: keys.into(),
        marks: Vec::new(),
    }
}

fn epitaph(game: &Match, best: Option<i64>) -> String {
    let score = game.score(ME);
    let gunnery = game.player(ME).gunnery;
    let record = match best {
        Some(best) if best >= score => format!("\nThe high score is {best}."),
        _ if score > 0 => "\nThat is a new high score!".into(),
        _ => String::new(),
    };
    format!(
        "You reached wave {}, with {} from {}.\nScore: {score}{record}",
        game.wave().unwrap_or(1),
        counted(gunnery.hits, "hit"),
        counted(gunnery.shots, "shot")
    )
}
