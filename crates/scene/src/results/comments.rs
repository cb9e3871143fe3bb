//! What a player is told of their own race.

use escape_game::{Catcher, Match, PlayerId};
use escape_protocol::{Remark, Tip};

use super::story::{Losses, NEAR, PlayerStory};

/// About two seconds. A smaller loss or gain is not worth a sentence.
const WORTH_SAYING: u32 = 14;
/// With a bounce in every so many lost rounds, walls are the trouble and not the way.
const ROUNDS_A_BOUNCE: u32 = 15;
/// Catches at one spot that make it the spot's fault.
const AGAIN_AND_AGAIN: u32 = 3;

pub(super) fn comment(story: &PlayerStory, game: &Match, id: PlayerId) -> (Remark, Tip) {
    let player = game.player(id);
    if game.wave().is_some() {
        let (shots, hits) = (player.gunnery.shots, player.gunnery.hits);
        (
            Remark::Shooting { shots, hits },
            if 2 * hits < shots { Tip::LineUpShots } else { Tip::KeepAway },
        )
    } else if let Some(out) = player.tally.out_in {
        let by_killer = player.caught_by() == Some(Catcher::Killer);
        (Remark::CaughtAfter { rounds: out.0 - 1, by_killer }, Tip::KeepAway)
    } else if game.rules().mode.goal_counts() {
        of_race(story, game)
    } else {
        (Remark::NeverCaught, Tip::KeepAway)
    }
}

/// The tip is for whatever cost most. So is the remark, unless there is better news.
fn of_race(story: &PlayerStory, game: &Match) -> (Remark, Tip) {
    let Losses { catches, detours, standing } = story.losses;
    let worst = catches.max(detours).max(standing);
    let (loss, tip) = if worst < WORTH_SAYING {
        (Remark::LostLittle { rounds: catches + detours + standing }, Tip::KeepGoing)
    } else if worst == catches {
        of_catches(story, game)
    } else if worst == detours {
        let tip = match story.bounces * ROUNDS_A_BOUNCE >= detours {
            _ if game.keys_needed() > 0 && story.laps.is_empty() => Tip::FetchKeys,
            true => Tip::TurnEarly,
            false => Tip::FindTheWay,
        };
        (Remark::DetoursCost { rounds: detours }, tip)
    } else {
        (Remark::StoodStill { rounds: standing }, Tip::KeepMoving)
    };
    let gain = story.improvement();
    let is_better_news = gain >= WORTH_SAYING && 2 * gain >= worst;
    (if is_better_news { Remark::QuickerLap { rounds: gain } } else { loss }, tip)
}

fn of_catches(story: &PlayerStory, game: &Match) -> (Remark, Tip) {
    let around =
        |at| story.catches.iter().filter(|other| other.distance(at) <= NEAR).count() as u32;
    let at_one_spot = story.catches.iter().map(|&at| around(at)).max().unwrap_or(0);
    let catches = story.catches.len() as u32;
    let tip = if at_one_spot >= AGAIN_AND_AGAIN {
        Tip::GoRound
    } else if game.rules().has_decoys() && story.decoys == 0 {
        Tip::DropDecoy
    } else if 2 * story.killer_catches > catches {
        Tip::DodgeKillers
    } else {
        Tip::LetStarsPass
    };
    (Remark::CatchesCost { rounds: story.losses.catches, catches, at_one_spot }, tip)
}
