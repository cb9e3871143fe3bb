//! The campaign's screens. Its rules are `escape_game::Campaign`.

use std::time::Duration;

use escape_client::ui::Canvas;
use escape_client::{Action, Hud, Ink, Mark, Preset};
use escape_game::{Campaign, Ground, Order, PlayerId, Pos, Recording, Verdict};
use escape_protocol::{self as wire, Snapshot};
use escape_server::{Fixture, Outcome};
use escape_setup::Setup;
use serde::{Deserialize, Serialize};

use crate::Solo;
use crate::saves::{AUTOSAVE, Game};
use crate::scores::Chart;
use crate::table::{Break, Table};

const CAUGHT_PAUSE: Duration = Duration::from_secs(2);
const ME: PlayerId = PlayerId(0);

/// A campaign as it is saved. It holds its script and boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    campaign: Campaign,
    /// The orders of the attempt under way.
    played: Vec<Vec<Order>>,
    /// The score of each level cleared.
    scores: Vec<i64>,
    immortal: bool,
    /// Once any of it has been turn-based, it is ranked as such.
    turn_based: bool,
}

impl Run {
    pub(crate) fn new(setup: &Setup) -> Self {
        let campaign = Campaign::new((*setup.course).clone(), setup.seed);
        Self {
            campaign,
            played: Vec::new(),
            scores: Vec::new(),
            immortal: false,
            turn_based: false,
        }
    }

    pub(crate) fn summary(&self) -> String {
        format!(
            "{}, {}, total {}",
            self.campaign.course().name(),
            self.progress(),
            self.campaign.total()
        )
    }

    fn progress(&self) -> String {
        format!("Level {}/{}", self.campaign.level_number(), self.campaign.course().level_count())
    }

    /// Generated boards are never the same twice, so they have no ghost.
    fn ghost_key(&self) -> Option<String> {
        let Ground::Drawn(board) = self.campaign.level().ground() else { return None };
        Some(crate::scores::fingerprint(&format!("{board}{}", self.turn_based)))
    }

    fn hud(&self, snapshot: &Snapshot, ghost: &[Pos], keys: &str) -> Hud {
        let (campaign, at) = (&self.campaign, ghost.get(snapshot.round as usize));
        let lives = if self.immortal {
            "IMMORTAL".into()
        } else {
            format!("lives {}", campaign.lives_left())
        };
        let mark =
            |at: &Pos| (wire::Pos { row: at.row as u16, col: at.col as u16 }, Mark('p', Ink::Dim));
        Hud {
            left: format!("{}: {}", self.progress(), campaign.level().name()),
            right: format!("{lives}  total {}  round {}", campaign.total(), snapshot.round),
            keys: keys.into(),
            marks: at.map(mark).into_iter().collect(),
        }
    }
}

pub(crate) fn keys(preset: &Preset, blaster: bool, turn_based: bool) -> String {
    let [up, left, down, right] =
        [Action::Up, Action::Left, Action::Down, Action::Right].map(|a| preset.key_for(a));
    let stop = if turn_based { "wait" } else { "stop" };
    let more = if blaster {
        [(Action::Fire, "fire"), (Action::Warp, "warp")]
    } else {
        [(Action::Pause, "pause"), (Action::Save, "save as")]
    };
    let rest = [(Action::Stop, stop), more[0], more[1], (Action::QuickSave, "save")];
    let rest = rest.into_iter().chain([(Action::Help, "help"), (Action::Quit, "quit")]);
    rest.fold(format!("{up} {left} {down} {right} steer"), |line, (action, label)| {
        format!("{line}  {} {label}", preset.key_for(action))
    })
}

impl Solo {
    /// Plays from the first level to an ending, or until the player quits.
    pub async fn campaign(&mut self, setup: &Setup) -> anyhow::Result<()> {
        self.continue_campaign(Run::new(setup)).await
    }

    pub(crate) async fn continue_campaign(&mut self, mut run: Run) -> anyhow::Result<()> {
        let mut table = Table::open(self).await?;
        let played = self.play_levels(&mut table, &mut run).await;
        table.close().await;
        if played? && run.campaign.is_ranked() && run.campaign.total() > 0 {
            self.enter_scores(&run).await?;
        }
        Ok(())
    }

    /// Whether the campaign reached an ending.
    async fn play_levels(&mut self, table: &mut Table, run: &mut Run) -> anyhow::Result<bool> {
        loop {
            self.total = Some(run.campaign.total());
            let Some(outcome) = self.attempt(table, run).await? else { return Ok(false) };
            let (level, ghost_key) = (run.progress(), run.ghost_key());
            let verdict = run.campaign.conclude(&outcome.game);
            let (total, mut note) = (run.campaign.total(), String::new());
            self.total = Some(total);
            if let Verdict::Cleared { score } | Verdict::Won { score } = verdict {
                run.scores.push(score);
                note = format!("Out in {} rounds, for {score} points.", outcome.game.round());
                let key = ghost_key.filter(|_| run.campaign.is_ranked());
                if key
                    .zip(outcome.recording.as_ref())
                    .is_some_and(|(key, r)| self.store.offer_ghost(&key, &path(r)))
                {
                    note += "\nYour best here: its ghost will race you next time.";
                }
            } else {
                let how = if outcome.game.player(ME).tally.caught > 0 {
                    "Caught!"
                } else {
                    "Out of time!"
                };
                let words =
                    format!(" {how} Lives left on this level: {} ", run.campaign.lives_left());
                let banner =
                    |canvas: &mut Canvas| canvas.footer(&words, canvas.highlight(Ink::Killer));
                if !table.show(self, Some(CAUGHT_PAUSE), banner).await? {
                    return Ok(false);
                }
            }

            let (title, text) = match verdict {
                Verdict::Caught => continue,
                Verdict::Cleared { .. } => {
                    let saved = self.store.save(AUTOSAVE, &Game::Campaign(Box::new(run.clone())));
                    let saved = saved.err().unwrap_or("Saved.".into());
                    (format!("{level} cleared"), format!("{note}\nTotal: {total}. {saved}"))
                }
                Verdict::Won { .. } => {
                    ("You escaped!".into(), format!("{DAYLIGHT}\n{note}\nFinal total: {total}"))
                }
                Verdict::Lost => (
                    "Game over".into(),
                    format!("The hunters keep you, on {level}.\nFinal total: {total}"),
                ),
            };
            let stays = table
                .show(self, None, |canvas| canvas.dialog(&title, &text, "Enter goes on"))
                .await?;
            if !stays || !matches!(verdict, Verdict::Cleared { .. }) {
                return Ok(stays);
            }
        }
    }

    /// One go at the current level. `None` if the player quits.
    async fn attempt(
        &mut self,
        table: &mut Table,
        run: &mut Run,
    ) -> anyhow::Result<Option<std::sync::Arc<Outcome>>> {
        let mut fixture = Fixture::new(run.campaign.plan(), run.campaign.level().name(), "");
        (fixture.played, fixture.turn_based) =
            (std::mem::take(&mut run.played), self.preferences.current.turn_based);
        table.start(fixture).await;
        if run.immortal {
            table.order(run.campaign.set_immortal(true)).await;
        }

        loop {
            let turn_based = self.preferences.current.turn_based;
            run.turn_based |= turn_based;
            let ghost = run.ghost_key().map(|key| self.store.ghost(&key)).unwrap_or_default();
            let keys = keys(
                &self.preferences.current,
                run.campaign.level().settings().blaster,
                turn_based,
            );
            let hud = |snapshot: &Snapshot| run.hud(snapshot, &ghost, &keys);
            match table.play(self, turn_based, hud).await? {
                Break::Over(outcome) => return Ok(Some(outcome)),
                Break::Quit => return Ok(None),
                Break::Key(Action::Immortal) => {
                    run.immortal = !run.immortal;
                    table.order(run.campaign.set_immortal(run.immortal)).await;
                }
                Break::Key(action @ (Action::QuickSave | Action::Save)) => {
                    let played = table.hold().await;
                    table
                        .save(
                            self,
                            &Game::Campaign(Box::new(Run { played, ..run.clone() })),
                            action,
                        )
                        .await?;
                }
                Break::Key(_) => {}
            }
        }
    }

    async fn enter_scores(&mut self, run: &Run) -> anyhow::Result<()> {
        let (course, total) = (run.campaign.course(), run.campaign.total());
        let name = self
            .ask_name(&format!("{total} points. Your name, for the high scores"), |_| ())
            .await?;
        let whole = Chart::of_course(course, run.turn_based);
        let levels = course.levels().map(|level| Chart::of_level(level, run.turn_based));
        let mut entries: Vec<_> =
            levels.zip(run.scores.iter().copied()).filter(|_| course.level_count() > 1).collect();
        entries.push((whole.clone(), total));
        match self.store.add_scores(&name, &entries) {
            Ok(()) => Ok(self.show_scores(Some(&whole)).await?),
            Err(why) => Ok(self.tell("Score not kept", &why).await?),
        }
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
