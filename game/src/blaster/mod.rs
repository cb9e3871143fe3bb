//! Blaster: stages added to a round. It has dice of its own, and with it off none of this runs.

mod bolts;
mod foes;
mod pickups;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::dice::Stream;
use crate::round::Stage;
use crate::{Dice, Dir, Event, Figure, Match, PlayerId, Pos, Round, State};

const RELOAD: u32 = 4;
const RAPID_RELOAD: u32 = 1;
const WARP_COOLDOWN: u32 = 60;

/// Bolts fly while figures stand, and are met again after figures have moved, so that nothing
/// slips past anything.
pub(crate) const STAGES: &[Stage] = &[
    Match::lower_shields,
    Match::wear_off,
    Match::fly_bolts,
    Match::turn_hunters,
    Match::step_figures,
    Match::move_foes,
    Match::meet_bolts,
    Match::judge,
    Match::collide,
    Match::collect,
    Match::replenish,
    Match::bring_back,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThingKind {
    /// A player's.
    Bolt,
    /// A gunner's or a boss's.
    Shell,
    LargeRock,
    MediumRock,
    SmallRock,
    LargeGunner,
    SmallGunner,
    Shield,
    Repair,
    Rapid,
    Boar,
    Queen,
    Monolith,
}

impl ThingKind {
    pub(crate) fn is_pickup(self) -> bool {
        matches!(self, Self::Shield | Self::Repair | Self::Rapid)
    }

    pub(crate) fn is_boss(self) -> bool {
        matches!(self, Self::Boar | Self::Queen | Self::Monolith)
    }

    fn is_rock(self) -> bool {
        matches!(self, Self::LargeRock | Self::MediumRock | Self::SmallRock)
    }

    /// Harmful to touch, and can be shot.
    pub(crate) fn is_foe(self) -> bool {
        !self.is_pickup() && !matches!(self, Self::Bolt | Self::Shell)
    }
}

/// What a bolt can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Star,
    Killer,
    Player(PlayerId),
    #[serde(untagged)]
    Thing(ThingKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    pub id: u32,
    pub kind: ThingKind,
    pub figure: Figure,
    /// A bolt's.
    owner: Option<PlayerId>,
    /// A rock's other direction; it takes the two in turn.
    drift: Dir,
    pub(crate) wounds: u16,
    /// When a gunner can next fire.
    ready: Round,
    gone: bool,
}

/// A player's part in Blaster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gunnery {
    pub shots: u32,
    pub hits: u32,
    pub pickups: u32,
    pub points: u32,
    /// Lives given back.
    pub repairs: u32,
    pub stunned: bool,
    pub(crate) wounds: u16,
    pub(crate) kills: u16,
    reloaded: Round,
    rapid_ends: Round,
    warp_ready: Round,
    stun_ends: Round,
    stunnable: Round,
}

impl Gunnery {
    /// Whether a command for the round after `round` would be obeyed, as is the next.
    pub fn can_fire(&self, round: Round) -> bool {
        !self.stunned && self.reloaded <= round.after(1)
    }

    pub fn can_warp(&self, round: Round) -> bool {
        !self.stunned && self.warp_ready <= round.after(1)
    }

    pub fn has_rapid_fire(&self, round: Round) -> bool {
        round < self.rapid_ends
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Blaster {
    things: Vec<Thing>,
    /// Hunters that were shot, by index, and when each returns.
    fallen: Vec<(usize, Round)>,
    made: u32,
    dice: Dice,
}

impl Blaster {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            things: Vec::new(),
            fallen: Vec::new(),
            made: 0,
            dice: Dice::on(Stream::Blaster, seed),
        }
    }

    fn add(&mut self, kind: ThingKind, at: Pos, dir: Dir) -> &mut Thing {
        self.made = self.made.wrapping_add(1);
        let (id, figure, drift) = (self.made, Figure::standing(at, dir), dir.right());
        self.things.push_mut(Thing {
            id,
            kind,
            figure,
            owner: None,
            drift,
            wounds: 0,
            ready: Round(0),
            gone: false,
        })
    }

    fn scatter(&mut self, kind: ThingKind, at: Pos) {
        let dir = self.dice.pick(&Dir::ALL);
        self.add(kind, at, dir);
    }

    fn count(&self, wanted: impl Fn(ThingKind) -> bool) -> usize {
        self.things.iter().filter(|thing| wanted(thing.kind)).count()
    }
}

impl Match {
    /// Blaster's bolts, rocks, gunners and pickups.
    pub fn things(&self) -> &[Thing] {
        &self.blaster.things
    }

    /// While a boss lives, the X is sealed.
    pub fn goal_is_open(&self) -> bool {
        self.rules().goal_counts && (self.settings().encounter.is_none() || self.boss().is_none())
    }

    pub(crate) fn boss(&self) -> Option<&Thing> {
        self.things().iter().find(|thing| thing.kind.is_boss())
    }

    /// Orders are obeyed once the round's number has gone up.
    fn last_round(&self) -> Round {
        Round(self.round.0 - 1)
    }

    pub(crate) fn fire(&mut self, id: PlayerId) -> bool {
        if !self.settings().blaster || !self.player(id).gunnery.can_fire(self.last_round()) {
            return false;
        }
        let player = &mut self.players[id.index()];
        let reload = if player.gunnery.has_rapid_fire(self.round) { RAPID_RELOAD } else { RELOAD };
        player.gunnery.reloaded = self.round.after(reload);
        player.gunnery.shots += 1;
        let bolt = self.blaster.add(ThingKind::Bolt, player.figure.at, player.figure.dir);
        bolt.owner = Some(id);
        self.events.push(Event::Shot { player: id, bolt: bolt.id });
        true
    }

    /// The player lands stopped, so that they are no nearer the X when the round ends.
    pub(crate) fn warp(&mut self, id: PlayerId) -> bool {
        if !self.settings().blaster || !self.player(id).gunnery.can_warp(self.last_round()) {
            return false;
        }
        let from = self.player(id).figure.at;
        let at = self.random_cell(self.board.steps_left(from).unwrap_or(0)).unwrap_or(from);
        let player = &mut self.players[id.index()];
        (player.figure.at, player.moving) = (at, false);
        player.gunnery.warp_ready = self.round.after(WARP_COOLDOWN);
        self.events.push(Event::Warp { player: id, at });
        true
    }

    /// A cell at least `steps` from the X by route. Sampling keeps the cost flat on a huge board.
    fn random_cell(&mut self, steps: u32) -> Option<Pos> {
        let (board, dice) = (&self.board, &mut self.blaster.dice);
        let cells = std::iter::repeat_with(|| {
            Pos::new(dice.below(board.rows() as u32) as i16, dice.below(board.cols() as u32) as i16)
        });
        cells.take(500).find(|&at| board.steps_left(at) >= Some(steps) && board.through(at) == at)
    }

    fn wear_off(&mut self) {
        for player in &mut self.players {
            player.gunnery.stunned &= self.round < player.gunnery.stun_ends;
        }
    }

    fn is_exposed(&self, id: PlayerId) -> bool {
        let player = self.player(id);
        player.state == State::Racing && !player.immortal && !self.settings().practice
    }
}
