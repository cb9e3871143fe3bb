//! What a race will be worth, as its screens say beforehand.

use escape_store::{Grounds, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stakes {
    pub(crate) grounds: Grounds,
    pub(crate) verdict: Verdict,
    /// Whether the class has a league. Without one, a race that counts needs no word.
    pub(crate) has_league: bool,
    /// Whether enough latecomers could make it a race of too few.
    pub(crate) could_change: bool,
}

impl Default for Stakes {
    fn default() -> Self {
        Self {
            grounds: Grounds::default(),
            verdict: Verdict::Counts,
            has_league: false,
            could_change: false,
        }
    }
}

impl Stakes {
    pub(super) fn of_next_race(self) -> Option<&'static str> {
        Some(match self.verdict {
            Verdict::Counts if !self.has_league => return None,
            Verdict::Counts if self.could_change => {
                "The next race counts, unless many more students join later."
            }
            Verdict::Counts if self.grounds.is_for_bots => "The next race counts, for bots too.",
            Verdict::Counts => "The next race counts.",
            Verdict::OwnRoom if self.has_league => {
                "Races here do not count, since a student opened this room."
            }
            Verdict::OwnRoom => "Races here count only in this room, since a player opened it.",
            Verdict::TooFew => {
                "The next race does not count, since most of the class is not in it."
            }
            Verdict::Void => {
                "The next race does not count, since the teacher has voided this lesson."
            }
        })
    }

    /// For the caption of a race that has been lined up.
    pub(super) fn remark(self) -> &'static str {
        let is_worth_saying = self.has_league || self.verdict != Verdict::OwnRoom;
        if !self.verdict.counts() && is_worth_saying { " (does not count)" } else { "" }
    }
}
