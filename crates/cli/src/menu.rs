//! `escape`, with no command.

use escape_client::{Closed, browse, is_end_of_class, join_server};
use escape_game::GameMode;
use escape_protocol::Join;
use escape_setup::MatchOptions;
use escape_solo::{Pick, RIVALS, Solo};

use crate::player::PlayerFlags;
use crate::{host, play};

pub(crate) async fn run(flags: PlayerFlags) -> anyhow::Result<()> {
    let mut solo = flags.open_solo().await?;
    let outcome = async {
        loop {
            let pick = solo.main_menu().await?;
            match act_on(pick, &mut solo, &flags).await {
                Ok(()) if pick == Pick::Quit => return Ok(()),
                Err(error) if error.is::<Closed>() => return Err(error),
                Err(error) if is_end_of_class(&error) => {
                    solo.tell("The class is over", &error.to_string()).await?;
                }
                Err(error) => solo.tell("That did not work", &format!("{error:#}")).await?,
                Ok(()) => {}
            }
        }
    };
    let outcome = outcome.await;
    play::sign_off(solo, outcome).inspect_err(host::say_how_to_carry_on)
}

async fn act_on(pick: Pick, solo: &mut Solo, flags: &PlayerFlags) -> anyhow::Result<()> {
    let mut options = MatchOptions::default();
    match pick {
        Pick::RaceNow => {
            options.bots = Some(RIVALS);
            solo.race(options.or_cup()).await
        }
        Pick::CustomMatch => solo.custom_match().await,
        Pick::ScoreAttack => solo.score_attack(options).await,
        Pick::Campaign => {
            options.mode = Some(GameMode::Solo);
            solo.campaign(&options.load()?).await
        }
        Pick::Host => {
            host::Host::usual(flags.data.dir()).serve(&mut solo.tty, &mut solo.preferences).await
        }
        Pick::Join => {
            let Some((address, room)) = browse(&mut solo.tty, &mut solo.preferences).await? else {
                return Ok(());
            };
            let mut join = Join::new(solo.name.clone());
            join.room = room.unwrap_or(join.room);
            let mut session = join_server(address, join, &flags.data.dir()).await?;
            session.run(&mut solo.tty, &mut solo.preferences).await
        }
        Pick::Expedition => solo.expedition(escape_setup::random_seed(), true).await,
        Pick::Load => solo.load().await,
        Pick::HighScores => Ok(solo.high_scores().await?),
        Pick::Quit => Ok(()),
    }
}
