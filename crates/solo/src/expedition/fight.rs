//! An encounter, played on the real server.

use anyhow::Context;
use escape_client::{Action, App, Hud};
use escape_game::expedition::{Expedition, Situation};
use escape_server::Fixture;

use super::map;
use crate::Solo;
use crate::private_room::{BLASTER_KEYS, Break, PrivateRoom, keys};
use crate::saved::Journey;

/// The most lines that a fight adds to the log.
const MAX_NEWS: usize = 5;

impl Solo {
    /// `false` if the player quits, in which case the journey holds the fight so far.
    pub(super) async fn fight(&mut self, journey: &mut Journey) -> anyhow::Result<bool> {
        let mut room = PrivateRoom::open(self).await?;
        let stays = self.fight_at(&mut room, journey).await;
        room.close().await;
        stays
    }

    async fn fight_at(
        &mut self,
        room: &mut PrivateRoom,
        journey: &mut Journey,
    ) -> anyhow::Result<bool> {
        let mut fixture = Fixture::new(journey.run.plan().context("there is no fight")?, "", "");
        fixture.played = std::mem::take(&mut journey.played);
        fixture.turn_based = journey.turn_based;
        room.start(fixture).await;
        if !journey.turn_based {
            room.pause();
        }
        let keys = keys(&self.preferences.current, journey.turn_based, &BLASTER_KEYS);
        let outcome = loop {
            let hud = |app: &App| hud(app, &journey.run, &keys);
            match room.play(self, journey.turn_based, hud).await? {
                Break::Over(outcome) => break outcome,
                Break::Quit => {
                    journey.played = room.hold().await?;
                    return Ok(false);
                }
                Break::Key(how @ (Action::QuickSave | Action::Save)) => {
                    let played = room.hold().await?;
                    room.save(self, &Journey { played, ..journey.clone() }.saved(), how).await?;
                }
                Break::Key(_) => {}
            }
        };
        let logged = journey.run.log().last().cloned();
        let deaths = journey.run.deaths();
        journey.run.conclude(&outcome.game);
        let latest = journey.run.log().iter().rev().take(MAX_NEWS);
        let mut news: Vec<_> =
            latest.take_while(|&line| Some(line) != logged.as_ref()).cloned().collect();
        news.reverse();
        let title = if journey.run.deaths() > deaths { "Fallen" } else { "Out!" };
        room.tell(self, title, &news.join("\n")).await
    }
}

fn hud(app: &App, run: &Expedition, keys: &str) -> Option<Hud> {
    let boss = match run.situation() {
        Situation::Fighting { encounter, .. } => encounter.boss().map(map::boss),
        _ => None,
    };
    let health = app.me()?.health.unwrap_or_default();
    let left = match boss.zip(app.scene()?.boss_health) {
        Some((boss, health)) => format!("Fell {} to open the X: {health} left", boss.name),
        None => "Reach the X. Kills earn experience".into(),
    };
    let full = run.hero().attributes().max_health;
    let tenths = (usize::from(health) * 10).div_ceil(usize::from(full).max(1));
    let right = format!("[{:<10}] {health}/{full}", "#".repeat(tenths));
    Some(Hud { left, right, keys: keys.into(), marks: Vec::new() })
}
