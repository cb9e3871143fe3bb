//! The campaign's screens. Its rules are `escape_game::Campaign`.

use std::sync::Arc;
use std::time::Duration;

use escape_client::ui::Canvas;
use escape_client::{Action, App, Hud, Ink, Mark};
use escape_game::{Pos, Recording, Verdict};
use escape_protocol::{Scene, counted};
use escape_server::{Fixture, Outcome};
use escape_setup::Setup;

use crate::Solo;
use crate::chart::Chart;
use crate::private_room::{BLASTER_KEYS, Break, ME, PrivateRoom, keys};
use crate::saved::{AUTOSAVE, Game, Run};

const CAUGHT_PAUSE: Duration = Duration::from_secs(2);
const KEYS: [(Action, &str); 3] =
    [(Action::Pause, "pause"), (Action::Save, "save as"), (Action::QuickSave, "save")];

impl Solo {
    /// Plays from the first level to an ending, or until the player quits.
    pub async fn campaign(&mut self, setup: &Setup) -> anyhow::Result<()> {
        self.continue_campaign(Run::new(setup)).await
    }

    pub(crate) async fn continue_campaign(&mut self, mut run: Run) -> anyhow::Result<()> {
        let mut room = PrivateRoom::open(self).await?;
        let stays = self.play_levels(&mut room, &mut run).await;
        room.close().await;
        if run.has_ended() && run.campaign.is_ranked() && run.campaign.total() > 0 {
            self.enter_campaign_scores(&run, matches!(stays, Ok(true))).await?;
        }
        stays.map(drop)
    }

    /// `false` if the player quits.
    async fn play_levels(&mut self, room: &mut PrivateRoom, run: &mut Run) -> anyhow::Result<bool> {
        loop {
            self.total = Some(run.campaign.total());
            let Some(outcome) = self.attempt(room, run).await? else { return Ok(false) };
            let level = run.progress();
            let ghost_key = run.ghost_key().filter(|_| run.campaign.is_ranked());
            let verdict = run.campaign.conclude(&outcome.game);
            let total = run.campaign.total();
            self.total = Some(total);
            let note = match verdict {
                Verdict::Cleared { score } | Verdict::Won { score } => {
                    run.scores.push(score);
                    self.note_finish(&outcome, score, ghost_key)
                }
                Verdict::Caught | Verdict::Lost => {
                    if !self.show_setback(room, run, &outcome).await? {
                        return Ok(false);
                    }
                    String::new()
                }
            };

            match verdict {
                Verdict::Caught => {}
                Verdict::Cleared { .. } => {
                    let saved = self.store.save(AUTOSAVE, &Game::Campaign(Box::new(run.clone())));
                    let saved = saved.map_or_else(|why| why.to_string(), |()| "Saved.".into());
                    let text = format!("{note}\nTotal: {total}. {saved}");
                    if !room.tell(self, &format!("{level} cleared"), &text).await? {
                        return Ok(false);
                    }
                }
                Verdict::Won { .. } => {
                    let text = format!("{DAYLIGHT}\n{note}\nFinal total: {total}");
                    return room.tell(self, "You escaped!", &text).await;
                }
                Verdict::Lost => {
                    let text = format!("The hunters keep you, on {level}.\nFinal total: {total}");
                    return room.tell(self, "Game over", &text).await;
                }
            }
        }
    }

    /// Keeps the run as the level's ghost if it was the quickest. Gives what to tell the player.
    fn note_finish(&self, outcome: &Outcome, score: i64, ghost_key: Option<String>) -> String {
        let rounds = counted(outcome.game.round(), "round");
        let note = format!("Out in {rounds}, for {}.", counted(score, "point"));
        let run = ghost_key.zip(outcome.recording.as_ref());
        if run.is_some_and(|(key, recording)| self.store.offer_ghost(&key, &path(recording))) {
            return note + "\nYour best here: its ghost will race you next time.";
        }
        note
    }

    /// `false` if the player quits.
    async fn show_setback(
        &mut self,
        room: &mut PrivateRoom,
        run: &Run,
        outcome: &Outcome,
    ) -> anyhow::Result<bool> {
        let how = if outcome.game.player(ME).tally.caught > 0 { "Caught!" } else { "Out of time!" };
        let words = format!(" {how} Lives left on this level: {} ", run.campaign.lives_left());
        let banner = |canvas: &mut Canvas| canvas.footer(&words, canvas.highlight(Ink::Killer));
        room.show(self, Some(CAUGHT_PAUSE), banner).await
    }

    /// One go at the current level. `None` if the player quits.
    async fn attempt(
        &mut self,
        room: &mut PrivateRoom,
        run: &mut Run,
    ) -> anyhow::Result<Option<Arc<Outcome>>> {
        let mut fixture = Fixture::new(run.campaign.plan(), run.campaign.level().name(), "");
        fixture.played = std::mem::take(&mut run.played);
        fixture.turn_based = self.preferences.current.turn_based;
        room.start(fixture).await;
        if run.immortal {
            room.order(run.campaign.set_immortal(true)).await;
        }

        loop {
            let turn_based = self.preferences.current.turn_based;
            run.turn_based |= turn_based;
            let ghost = run.ghost_key().map(|key| self.store.ghost(&key)).unwrap_or_default();
            let more = if run.campaign.level().rules().has_blaster() { BLASTER_KEYS } else { KEYS };
            let keys = keys(&self.preferences.current, turn_based, &more);
            let hud = |app: &App| Some(run.hud(app.scene()?, &ghost, &keys));
            match room.play(self, turn_based, hud).await? {
                Break::Over(outcome) => return Ok(Some(outcome)),
                Break::Quit => return Ok(None),
                Break::Key(Action::Immortal) => {
                    run.immortal = !run.immortal;
                    room.order(run.campaign.set_immortal(run.immortal)).await;
                }
                Break::Key(action @ (Action::QuickSave | Action::Save)) => {
                    let played = room.hold().await?;
                    let game = Game::Campaign(Box::new(Run { played, ..run.clone() }));
                    room.save(self, &game, action).await?;
                }
                Break::Key(_) => {}
            }
        }
    }

    async fn enter_campaign_scores(&mut self, run: &Run, stays: bool) -> anyhow::Result<()> {
        let course = run.campaign.course();
        let charts = course.levels().map(|level| Chart::of_level(level, run.turn_based));
        let levels = charts.zip(run.scores.iter().copied()).filter(|_| course.level_count() > 1);
        let whole = Chart::of_course(course, run.turn_based);
        self.enter_scores(levels.collect(), whole, run.campaign.total(), stays).await
    }
}

const DAYLIGHT: &str = r"     \  |  /
   --   P   --      Daylight, at last.
     /  |  \        Behind you, one by one,
######     ######   the stars go out.
";

fn path(recording: &Recording) -> Vec<Pos> {
    let mut path = Vec::new();
    recording.replay(|game| path.push(game.player(ME).figure.at));
    path
}

impl Run {
    fn has_ended(&self) -> bool {
        self.campaign.lives_left() == 0 || self.scores.len() >= self.campaign.course().level_count()
    }

    fn hud(&self, scene: &Scene, ghost: &[Pos], keys: &str) -> Hud {
        let campaign = &self.campaign;
        let at = ghost.get(scene.round as usize);
        let lives = if self.immortal {
            "IMMORTAL".into()
        } else {
            format!("lives {}", campaign.lives_left())
        };
        let mark = |&at: &Pos| (at, Mark('p', Ink::Dim));
        Hud {
            left: format!("{}: {}", self.progress(), campaign.level().name()),
            right: format!("{lives}  total {}  round {}", campaign.total(), scene.round),
            keys: keys.into(),
            marks: at.map(mark).into_iter().collect(),
        }
    }
}
