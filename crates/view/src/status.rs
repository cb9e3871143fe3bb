//! The status line of a match.

use escape_protocol::{Phase, Player, Status};

use crate::words::{clock, seconds};
use crate::{Tone, Viewer, ordinal};

/// In rounds. Some players are likely to last that long.
const SHORT_SURVIVAL: u32 = 200;

/// One piece of the status line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub kind: FactKind,
    /// Such as `3rd of 30`.
    pub text: String,
    pub tone: Tone,
}

/// The kinds of [`Fact`], most needed first: a screen that is short of room drops the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FactKind {
    /// The time left, or the round.
    Clock,
    /// That the viewer's link is poor.
    Link,
    Place,
    /// How many still survive.
    Survivors,
    /// The lap that the viewer is on.
    Lap,
    /// The wave of a score attack.
    Wave,
    /// The keys that the viewer holds.
    Keys,
    Lives,
    /// Shielded, stunned and the like.
    Condition,
    Team,
    /// The viewer's score, or what their hits will add to it.
    Score,
}

impl Viewer {
    /// The status line, in reading order. A watcher's has nothing about a player.
    pub fn status(&self) -> Vec<Fact> {
        let me = self.me().filter(|me| me.status != Status::Waiting);
        let plain = |text: Option<String>| text.map(|text| (text, Tone::Plain));
        let facts = [
            (FactKind::Link, self.has_poor_link.then(|| ("poor link".into(), Tone::Bad))),
            (FactKind::Condition, me.and_then(|me| self.condition(me))),
            (FactKind::Team, plain(self.my_team().map(|team| format!("team {team}")))),
            (FactKind::Score, plain(me.and_then(|me| self.score(me)))),
            (FactKind::Lives, plain(me.and_then(|me| self.lives(me)))),
            (FactKind::Keys, me.and_then(|me| self.keys_held(me))),
            (FactKind::Wave, plain(self.wave().map(|wave| format!("wave {wave}")))),
            (FactKind::Lap, plain(me.and_then(|me| self.lap(me)))),
            (FactKind::Survivors, plain(self.survivors())),
            (FactKind::Place, self.place().map(|place| (place, Tone::Notable))),
            (FactKind::Clock, plain(Some(self.clock()))),
        ];
        let fact =
            |(kind, words): (_, Option<_>)| words.map(|(text, tone)| Fact { kind, text, tone });
        facts.into_iter().filter_map(fact).collect()
    }

    fn condition(&self, me: &Player) -> Option<(String, Tone)> {
        let (words, tone) = match me.status {
            _ if !me.status.is_on_board() => return None,
            _ if me.stunned => ("STUNNED", Tone::Bad),
            Status::Shielded => ("shielded", Tone::Good),
            _ if me.rapid => ("rapid", Tone::Good),
            _ => return Some((self.warp_wait(me.warps_from?), Tone::Quiet)),
        };
        Some((words.into(), tone))
    }

    fn warp_wait(&self, from: u32) -> String {
        let rounds = from.saturating_sub(self.scene.round);
        format!("no warp {}s", seconds(rounds, self.scene.info.tick_ms))
    }

    fn keys_held(&self, me: &Player) -> Option<(String, Tone)> {
        let needed = Some(self.keys_needed()).filter(|&needed| needed > 0)?;
        let lacking = self.keys_lacking(me);
        let tone = if lacking == 0 { Tone::Good } else { Tone::Plain };
        Some((format!("keys {}/{needed}", needed - lacking), tone))
    }

    fn score(&self, me: &Player) -> Option<String> {
        if self.wave().is_some() || me.finishes > 0 && !self.counts_laps() {
            return Some(format!("score {}", me.score));
        }
        (me.bonus > 0).then(|| format!("+{}", me.bonus))
    }

    fn lives(&self, me: &Player) -> Option<String> {
        me.lives_left.filter(|_| !self.is_survival()).map(|left| format!("lives {left}"))
    }

    fn lap(&self, me: &Player) -> Option<String> {
        self.counts_laps().then(|| format!("lap {}", me.finishes.saturating_add(1)))
    }

    fn survivors(&self) -> Option<String> {
        let scene = &self.scene;
        let left = scene.players.iter().filter(|player| player.status.is_on_board()).count();
        self.is_survival().then(|| format!("{left} left"))
    }

    fn place(&self) -> Option<String> {
        let place = self.my_standing()?.place?;
        let count = self.standings().len();
        let has_begun = !matches!(self.scene.phase, Phase::Countdown(_));
        (has_begun && count > 1).then(|| format!("{} of {count}", ordinal(place)))
    }

    /// Until the round limit, rounded up; `None` without one.
    fn seconds_left(&self) -> Option<u64> {
        let scene = &self.scene;
        let rounds = scene.info.round_limit?.saturating_sub(scene.round);
        Some(seconds(rounds, scene.info.tick_ms))
    }

    /// In laps and in a short survival the deadline decides; elsewhere the round does, as it is the score.
    pub fn clock(&self) -> String {
        let round = self.scene.round;
        match self.scene.info.round_limit.zip(self.seconds_left()) {
            Some((limit, seconds))
                if self.counts_laps() || self.is_survival() && limit <= SHORT_SURVIVAL =>
            {
                format!("{} left", clock(seconds))
            }
            Some((limit, _)) => format!("round {round}/{limit}"),
            None => format!("round {round}"),
        }
    }
}
