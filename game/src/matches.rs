//! A match: its state, the orders that it takes, and the events that it gives.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::blaster::Blaster;
use crate::dice::Stream;
use crate::modes::Rules;
use crate::round::Scratch;
use crate::{
    Board, Command, Dice, Dir, Entrant, Figure, Hunter, HunterKind, MAX_PLAYERS, Plan, Player,
    PlayerId, Pos, Settings, State,
};
use crate::{Target, ThingKind};

/// A round's number. The first step is round 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Round(pub u32);

impl Round {
    pub(crate) fn after(self, rounds: u32) -> Self {
        Self(self.0.saturating_add(rounds))
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whatever reaches a match from outside. An order that makes no sense is ignored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Takes the place given by [`Match::vacancies`].
    Join(Entrant),
    Leave(PlayerId),
    Immortal(PlayerId, bool),
    /// Makes this round the last.
    End,
    #[serde(untagged)]
    Command(PlayerId, Command),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    Caught {
        player: PlayerId,
        at: Pos,
    },
    Finish {
        player: PlayerId,
        at: Pos,
    },
    /// The player is back on the start.
    Return {
        player: PlayerId,
    },
    Out {
        player: PlayerId,
    },
    Join {
        player: PlayerId,
    },
    /// There is a new board, and everyone is on its start.
    Renew,
    Shot {
        player: PlayerId,
        bolt: u32,
    },
    Hit {
        player: PlayerId,
        bolt: u32,
        target: Target,
        at: Pos,
        points: u32,
        destroyed: bool,
    },
    Pickup {
        player: PlayerId,
        kind: ThingKind,
    },
    Warp {
        player: PlayerId,
        at: Pos,
    },
    /// In an encounter, instead of being caught.
    Hurt {
        player: PlayerId,
        damage: u16,
    },
}

#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) plan: Plan,
    pub(crate) board: Arc<Board>,
    pub(crate) round: Round,
    pub(crate) players: Vec<Player>,
    pub(crate) hunters: Vec<Hunter>,
    pub(crate) events: Vec<Event>,
    pub(crate) dice: Dice,
    pub(crate) scratch: Scratch,
    pub(crate) blaster: Blaster,
    limit: Option<u32>,
    over: bool,
}

impl Match {
    /// The match at round 0. Entrants past [`MAX_PLAYERS`] are left out.
    pub fn new(plan: Plan, entrants: impl IntoIterator<Item = Entrant>) -> Self {
        let mut game = Self {
            board: plan.board().clone(),
            round: Round(0),
            players: Vec::new(),
            hunters: Vec::new(),
            events: Vec::new(),
            dice: Dice::on(Stream::Hunters, plan.seed()),
            scratch: Scratch::default(),
            blaster: Blaster::new(plan.seed()),
            limit: None,
            over: false,
            plan,
        };
        for entrant in entrants.into_iter().take(MAX_PLAYERS) {
            let player = game.admit(entrant);
            game.players.push(player);
        }
        game.limit = game.plan.round_limit(game.players.len());
        game.populate();
        game
    }

    /// Plays one round, unless the match is over. A player's first command counts.
    #[inline(never)] // So that a profiler can count it.
    pub fn step(&mut self, orders: &[Order]) {
        if self.over {
            return;
        }
        self.round = self.round.after(1);
        self.events.clear();
        self.obey(orders);
        self.play_round();
        let rules = self.rules();
        rules.afterwards.iter().for_each(|stage| stage(self));
        self.over = orders.contains(&Order::End)
            || self.limit.is_some_and(|limit| self.round.0 >= limit)
            || (rules.is_decided)(self);
    }

    fn obey(&mut self, orders: &[Order]) {
        let mut commanded = 0u128;
        for order in orders {
            match *order {
                Order::Command(id, command)
                    if id.index() < self.players.len() && commanded >> id.0 & 1 == 0 =>
                {
                    commanded |= 1 << id.0;
                    self.command(id, command);
                }
                Order::Join(ref entrant) => self.join(entrant.clone()),
                Order::Leave(id) if id.index() < self.players.len() => self.leave(id),
                Order::Immortal(id, immortal) if id.index() < self.players.len() => {
                    self.players[id.index()].immortal = immortal;
                }
                _ => {}
            }
        }
    }

    /// The places that newcomers would take, in order. Only an endless match has any.
    pub fn vacancies(&self) -> impl Iterator<Item = PlayerId> {
        let places = if self.rules().open_door { MAX_PLAYERS as u16 } else { 0 };
        // A leaver's place is taken last, since their line of the results goes with it.
        let vacated = self.ids().filter(move |&id| places > 0 && self.player(id).left);
        (self.players.len() as u16..places).map(PlayerId).chain(vacated)
    }

    fn join(&mut self, entrant: Entrant) {
        let Some(id) = self.vacancies().next() else { return };
        let player = self.admit(entrant);
        match self.players.get_mut(id.index()) {
            Some(place) => *place = player,
            None => self.players.push(player),
        }
        self.events.push(Event::Join { player: id });
    }

    fn admit(&self, mut entrant: Entrant) -> Player {
        let teams = self.settings().teams;
        let size = |&team: &u8| {
            self.players.iter().filter(|p| !p.left && p.entrant.team == Some(team)).count()
        };
        entrant.team = entrant.team.filter(|&t| t < teams).or_else(|| (0..teams).min_by_key(size));
        let mut player = Player::new(entrant, self.board.start(), self.round);
        (self.rules().opening_shield)(&mut player);
        if let Some(encounter) = self.settings().encounter {
            player.gunnery.wounds = encounter.hero.max_health.saturating_sub(encounter.health);
        }
        player
    }

    fn leave(&mut self, id: PlayerId) {
        let player = &mut self.players[id.index()];
        player.left = true;
        if player.is_still_in() {
            // Where there is no end to stay for, leaving costs nothing.
            player.forfeited = self.limit.is_some() || !self.plan.settings().mode.has_open_door();
            self.put_out(id);
        }
    }

    pub(crate) fn put_out(&mut self, id: PlayerId) {
        let player = &mut self.players[id.index()];
        player.leave_board(State::Out, None);
        player.tally.out_in = Some(self.round);
        self.events.push(Event::Out { player: id });
    }

    /// Fills the board with its first hunters: all the stars, then all the killers.
    pub(crate) fn populate(&mut self) {
        let board = self.board.clone();
        let Settings { stars, killers, .. } = *self.settings();
        self.hunters.clear();
        for (kind, count) in [(HunterKind::Star, stars), (HunterKind::Killer, killers)] {
            for &spot in board.spawns() {
                (0..count).for_each(|_| self.spawn(kind, spot));
            }
        }
        if self.settings().blaster {
            self.furnish();
        }
    }

    pub(crate) fn spawn(&mut self, kind: HunterKind, spot: Pos) {
        let figure = Figure::standing(spot, self.dice.pick(&Dir::ALL));
        self.hunters.push(Hunter { kind, figure, away: false, wounds: 0 });
    }

    pub(crate) fn rules(&self) -> &'static Rules {
        self.settings().mode.rules()
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn settings(&self) -> &Settings {
        self.plan.settings()
    }

    /// The board in play, which in an endless match need not be the plan's.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn round(&self) -> Round {
        self.round
    }

    pub fn round_limit(&self) -> Option<u32> {
        self.limit
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players.len() as u16).map(PlayerId)
    }

    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    /// Those that are `away` too, so that each keeps its place in the list.
    pub fn hunters(&self) -> &[Hunter] {
        &self.hunters
    }

    /// What happened in the latest round.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn is_over(&self) -> bool {
        self.over
    }
}
