//! The words for what the server found in a player's race.

use escape_protocol::{Feat, Remark, Tip, counted};

use crate::words::{ordinal, tenths};

pub(crate) fn remark(remark: Remark, tick_ms: u32) -> String {
    let seconds = |rounds| tenths(rounds, tick_ms);
    match remark {
        Remark::CatchesCost { rounds, catches: 1, .. } => {
            format!("One catch cost you {} s.", seconds(rounds))
        }
        Remark::CatchesCost { rounds, catches, at_one_spot } => {
            let spot = match at_one_spot {
                0 | 1 => String::new(),
                all if all == catches => ", all at the same spot".into(),
                some => format!(", {some} of them at the same spot"),
            };
            format!("{catches} catches cost you {} s{spot}.", seconds(rounds))
        }
        Remark::DetoursCost { rounds } => {
            format!("Wrong turns and bounces cost you {} s.", seconds(rounds))
        }
        Remark::StoodStill { rounds } => format!("You stood still for {} s.", seconds(rounds)),
        Remark::QuickerLap { rounds } => {
            format!("Your best lap was {} s quicker than your first.", seconds(rounds))
        }
        Remark::LostLittle { rounds: 0 } => "You did not lose a step.".into(),
        Remark::LostLittle { rounds } => {
            format!("You lost only {} s in the whole race.", seconds(rounds))
        }
        Remark::CaughtAfter { rounds, by_killer } => {
            format!(
                "You were out after {} s{}.",
                seconds(rounds),
                if by_killer { ", caught by a killer" } else { "" }
            )
        }
        Remark::NeverCaught => "Nothing caught you.".into(),
        Remark::Shooting { shots, hits } => {
            format!("{hits} of your {} hit.", counted(shots, "shot"))
        }
    }
}

pub(crate) fn tip(tip: Tip) -> &'static str {
    match tip {
        Tip::GoRound => "Next time, go another way round a spot where you were caught.",
        Tip::DropDecoy => "Next time, drop your decoy when a hunter comes near.",
        Tip::LetStarsPass => "Next time, step aside early: a star mostly goes straight on.",
        Tip::DodgeKillers => "Next time, keep out of a killer's row and column.",
        Tip::TurnEarly => "Next time, turn before you reach a wall: a wall sends you back.",
        Tip::FindTheWay => "Next time, look for the X before you set off, and keep heading for it.",
        Tip::FetchKeys => {
            "Where there are keys, go to the nearest first: the X is shut without them."
        }
        Tip::KeepMoving => "Next time, keep going: steer again after each lap and each catch.",
        Tip::KeepAway => "Next time, keep to open ground, away from the hunters and the crowd.",
        Tip::LineUpShots => "Next time, fire when a target is straight ahead.",
        Tip::KeepGoing => "Next time, do the same again.",
    }
}

/// An award's title, and what earned it.
pub(crate) fn feat(feat: Feat, tick_ms: u32) -> (&'static str, String) {
    match feat {
        Feat::Improved { rounds } => {
            ("Most improved", format!("{} s quicker than lap 1", tenths(rounds, tick_ms)))
        }
        Feat::CleanLap { extra_steps: 0 } => ("Cleanest lap", "no catch, no extra step".into()),
        Feat::CleanLap { extra_steps } => {
            ("Cleanest lap", format!("no catch, {}", counted(extra_steps, "extra step")))
        }
        Feat::Decoy { hunters } => {
            ("Best decoy", format!("{} came to it", counted(hunters, "hunter")))
        }
        Feat::Escape { hunters: 0 | 1 } => ("Narrowest escape", "one cell from a hunter".into()),
        Feat::Escape { hunters } => {
            ("Narrowest escape", format!("{hunters} hunters within 2 cells"))
        }
        Feat::Comeback { from, to } => {
            ("Best comeback", format!("from {} to {}", ordinal(from), ordinal(to)))
        }
    }
}
