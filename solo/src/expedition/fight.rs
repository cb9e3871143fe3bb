//! An encounter, played on the real server.

use anyhow::Context;
use escape_client::{Action, Hud};
use escape_game::expedition::Situation;
use escape_protocol::Snapshot;
use escape_server::Fixture;

use super::{Journey, chart};
use crate::Solo;
use crate::campaign::keys;
use crate::table::{Break, Table};

impl Solo {
    /// `false` if the player quits, in which case the journey holds the fight so far.
    pub(super) async fn fight(&mut self, journey: &mut Journey) -> anyhow::Result<bool> {
        let mut table = Table::open(self).await?;
        let stays = self.fight_at(&mut table, journey).await;
        table.close().await;
        stays
    }

    async fn fight_at(&mut self, table: &mut Table, journey: &mut Journey) -> anyhow::Result<bool> {
        let mut fixture = Fixture::new(journey.run.plan().context("there is no fight")?, "", "");
        (fixture.played, fixture.turn_based) =
            (std::mem::take(&mut journey.played), journey.turn_based);
        table.start(fixture).await;
        if !journey.turn_based {
            table.pause();
        }
        let boss = match journey.run.situation() {
            Situation::Fighting { encounter, .. } => {
                encounter.boss().map(|kind| chart::boss(kind).1)
            }
            _ => None,
        };
        let (full, keys) = (
            journey.run.hero().attributes().max_health,
            keys(&self.preferences.current, true, journey.turn_based),
        );
        let hud = |snapshot: &Snapshot| {
            let gunnery = snapshot.players.first().and_then(|me| snapshot.gunnery(me.id));
            let (health, boss_health) =
                gunnery.and_then(|gunnery| gunnery.health).unwrap_or_default();
            let left = match boss.zip(boss_health) {
                Some((name, health)) => format!("Fell {name} to open the X: {health} left"),
                None => "Reach the X. Kills earn experience".into(),
            };
            let bar = "#"
                .repeat(usize::from(health).saturating_mul(10).div_ceil(usize::from(full).max(1)));
            Hud {
                left,
                right: format!("[{bar:<10}] {health}/{full}"),
                keys: keys.clone(),
                marks: Vec::new(),
            }
        };

        let outcome = loop {
            let broke = table.play(self, journey.turn_based, hud).await?;
            match broke {
                Break::Over(outcome) => break outcome,
                Break::Quit => {
                    journey.played = table.hold().await;
                    return Ok(false);
                }
                Break::Key(how @ (Action::QuickSave | Action::Save)) => {
                    let played = table.hold().await;
                    table.save(self, &Journey { played, ..journey.clone() }.saved(), how).await?;
                }
                Break::Key(_) => {}
            }
        };
        let (logged, deaths) = (journey.run.log().last().cloned(), journey.run.deaths());
        journey.run.conclude(&outcome.game);
        let fresh = journey
            .run
            .log()
            .iter()
            .rev()
            .take(3)
            .take_while(|&line| Some(line) != logged.as_ref());
        let news = fresh.fold(String::new(), |news, line| format!("{line}\n{news}"));
        let title = if journey.run.deaths() > deaths { "Fallen" } else { "Out!" };
        table
            .show(self, None, |canvas| canvas.dialog(title, news.trim_end(), "Enter goes on"))
            .await
    }
}
