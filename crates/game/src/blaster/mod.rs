//! Blaster: passes added to a round. It has dice of its own, and with it off none of this runs.

mod bolts;
mod combat;
mod foes;
mod pickups;
#[cfg(test)]
mod tests;
mod things;

pub(crate) use self::combat::{ARCADE, Combat};
pub(crate) use self::foes::GUNNER_ARRIVAL_ROUNDS;
pub(crate) use self::pickups::PICKUP_ROUNDS;
pub use self::things::{Target, ThingState};
use crate::dice::Stream;
use crate::round::Kit;
use crate::{Dice, Dir, Event, Figure, KeySet, Match, PlayerId, Pos, Round, ThingKind};

const RELOAD: u32 = 4;
const RAPID_RELOAD: u32 = 1;
const WARP_COOLDOWN: u32 = 60;

/// Bolts fly while figures stand, and are met again after figures have moved, so that nothing
/// slips past anything.
pub(crate) const KIT: Kit = Kit {
    passes: &[
        Match::lower_shields,
        Match::wear_off,
        Match::fly_bolts,
        Match::find_targets,
        Match::turn_hunters,
        Match::step_figures,
        Match::move_foes,
        Match::meet_bolts,
        Match::take_keys,
        Match::judge,
        Match::collide,
        Match::collect,
        |game| (game.rules().combat().replenish)(game),
        Match::bring_back,
    ],
    furnish: Match::furnish,
    fire: Match::fire,
    warp: Match::warp,
};

/// A player's part in Blaster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gunnery {
    pub shots: u32,
    /// Bolts that hit something.
    pub hits: u32,
    pub pickups: u32,
    /// Points earned by hits.
    pub points: u32,
    /// Lives given back.
    pub repairs: u32,
    /// Hit by a rival, and unable to move or fire for a moment.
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
    /// Whether a shot in the round after `round` would be obeyed.
    pub fn can_fire(&self, round: Round) -> bool {
        !self.stunned && self.reloaded <= round.after(1)
    }

    /// Whether a warp in the round after `round` would be obeyed.
    pub fn can_warp(&self, round: Round) -> bool {
        !self.stunned && self.warp_ready <= round.after(1)
    }

    /// Whether a rapid-fire pickup is still working.
    pub fn has_rapid_fire(&self, round: Round) -> bool {
        round < self.rapid_ends
    }

    /// The rounds after `round` that must pass before a warp would be obeyed.
    pub fn warp_wait(&self, round: Round) -> u32 {
        self.warp_ready.0.saturating_sub(round.after(1).0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Blaster {
    things: Vec<ThingState>,
    /// Hunters that were shot, by index, and when each is due back.
    fallen: Vec<(usize, Round)>,
    made: u32,
    pub(crate) dice: Dice,
    /// From 1. Only a score attack has more than one.
    pub(crate) wave: u32,
    pub(crate) wave_began: Round,
}

impl Blaster {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            things: Vec::new(),
            fallen: Vec::new(),
            made: 0,
            dice: Dice::on(Stream::Blaster, seed),
            wave: 1,
            wave_began: Round(0),
        }
    }

    pub(crate) fn add(&mut self, kind: ThingKind, at: Pos, dir: Dir) -> &mut ThingState {
        self.made = self.made.wrapping_add(1);
        self.things.push_mut(ThingState {
            id: self.made,
            kind,
            figure: Figure::standing(at, dir),
            owner: None,
            drift: dir.right(),
            wounds: 0,
            ready: Round(0),
            gone: false,
        })
    }

    /// Adds a thing that faces a random way.
    pub(crate) fn scatter(&mut self, kind: ThingKind, at: Pos) {
        let dir = self.dice.pick(&Dir::ALL);
        self.add(kind, at, dir);
    }

    fn count(&self, wanted: impl Fn(ThingKind) -> bool) -> usize {
        self.things.iter().filter(|thing| wanted(thing.kind)).count()
    }
}

impl Match {
    /// Blaster's bolts, rocks, gunners and pickups.
    pub fn things(&self) -> &[ThingState] {
        &self.blaster.things
    }

    /// The foe that seals the X while it lives.
    pub(crate) fn guardian(&self) -> Option<&ThingState> {
        (self.rules().combat().guardian)(self)
    }

    fn furnish(&mut self) {
        self.blaster.things.clear();
        self.blaster.fallen.clear();
        self.send_rocks();
        (self.rules().combat().furnish)(self);
    }

    /// Orders are obeyed once the round's number has gone up.
    fn last_round(&self) -> Round {
        Round(self.round.0 - 1)
    }

    fn fire(&mut self, id: PlayerId) -> bool {
        if !self.player(id).gunnery.can_fire(self.last_round()) {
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
    fn warp(&mut self, id: PlayerId) -> bool {
        if !self.player(id).gunnery.can_warp(self.last_round()) {
            return false;
        }
        let from = self.player(id).figure.at;
        let keys = self.player(id).keys();
        let to_go = self.board.steps_to_go(from, keys).unwrap_or(0);
        let at = self.random_cell(keys, to_go).unwrap_or(from);
        let player = &mut self.players[id.index()];
        player.figure.at = at;
        player.moving = false;
        player.gunnery.warp_ready = self.round.after(WARP_COOLDOWN);
        self.events.push(Event::Warp { player: id, at });
        true
    }

    /// A cell at least `steps` from a finish for whoever holds `keys`. Sampling keeps the cost flat
    /// on a huge board.
    fn random_cell(&mut self, keys: KeySet, steps: u32) -> Option<Pos> {
        let board = &self.board;
        let dice = &mut self.blaster.dice;
        let cells = std::iter::repeat_with(|| {
            Pos::new(dice.below(board.rows() as u32) as i16, dice.below(board.cols() as u32) as i16)
        });
        let will_do = |&at: &Pos| board.steps_to_go(at, keys) >= Some(steps);
        cells.take(500).filter(will_do).find(|&at| board.through(at) == at)
    }

    fn wear_off(&mut self) {
        for player in &mut self.players {
            player.gunnery.stunned &= self.round < player.gunnery.stun_ends;
        }
    }
}
