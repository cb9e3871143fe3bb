//! A match: its state, how it takes orders, and what can be asked of it.

use std::sync::Arc;

use crate::blaster::Blaster;
use crate::dice::Stream;
use crate::hunting::Scratch;
use crate::modes::ModeRules;
use crate::track::Track;
use crate::{
    Board, Decoy, Dice, Dir, Entrant, Event, Figure, HunterKind, HunterState, MAX_PLAYERS, Order,
    Plan, Player, PlayerId, Pos, Ranking, Round, Rules, Status,
};

/// A match under way, or over.
#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) plan: Plan,
    pub(crate) board: Arc<Board>,
    pub(crate) track: Track,
    pub(crate) round: Round,
    pub(crate) players: Vec<Player>,
    pub(crate) hunters: Vec<HunterState>,
    pub(crate) decoys: Vec<Decoy<PlayerId>>,
    pub(crate) events: Vec<Event>,
    pub(crate) dice: Dice,
    pub(crate) scratch: Scratch,
    pub(crate) blaster: Blaster,
    pub(crate) ranking: Ranking,
    limit: Option<u32>,
    over: bool,
}

impl Match {
    /// The match at round 0. Entrants past [`MAX_PLAYERS`] are left out.
    pub fn new(plan: Plan, entrants: impl IntoIterator<Item = Entrant>) -> Self {
        let mut game = Self {
            board: plan.board().clone(),
            track: (plan.rules().mode.rules().track)(&plan),
            round: Round(0),
            players: Vec::new(),
            hunters: Vec::new(),
            decoys: Vec::new(),
            events: Vec::new(),
            dice: Dice::on(Stream::Hunters, plan.seed()),
            scratch: Scratch::default(),
            blaster: Blaster::new(plan.seed()),
            ranking: Ranking::default(),
            limit: None,
            over: false,
            plan,
        };
        for (id, entrant) in (0..).map(PlayerId).zip(entrants).take(MAX_PLAYERS) {
            let player = game.admit(id, entrant);
            game.players.push(player);
        }
        game.limit = game.plan.round_limit(game.players.len());
        game.populate();
        game
    }

    /// The same match, with its players placed in this way.
    pub fn with_ranking(self, ranking: Ranking) -> Self {
        Self { ranking, ..self }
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
        let mode = self.mode();
        for pass in self.rules().kit().passes.iter().chain(mode.afterwards) {
            pass(self);
        }
        if self.rules().catch_up {
            self.help_stragglers();
        }
        self.over = orders.contains(&Order::End)
            || self.limit.is_some_and(|limit| self.round.0 >= limit)
            || (mode.is_decided)(self);
    }

    fn obey(&mut self, orders: &[Order]) {
        let mut commanded = 0u128;
        for order in orders {
            match *order {
                Order::Command(id, _) | Order::Leave(id) | Order::Immortal(id, _)
                    if id.index() >= self.players.len() => {}
                Order::Command(id, _) if commanded >> id.0 & 1 == 1 => {}
                Order::Command(id, command) => {
                    commanded |= 1 << id.0;
                    self.command(id, command);
                }
                Order::Join(ref entrant) => self.join(entrant.clone()),
                Order::Leave(id) => self.leave(id),
                Order::Immortal(id, immortal) => self.players[id.index()].immortal = immortal,
                Order::End => {}
            }
        }
    }

    /// The places that newcomers would take, in order. Only an endless match has any.
    pub fn vacancies(&self) -> impl Iterator<Item = PlayerId> {
        let places = if self.mode().open_door { MAX_PLAYERS as u16 } else { 0 };
        // A leaver's place is taken last, since their line of the results goes with it.
        let vacated = self.ids().filter(move |&id| places > 0 && self.player(id).left);
        (self.players.len() as u16..places).map(PlayerId).chain(vacated)
    }

    fn join(&mut self, entrant: Entrant) {
        let Some(id) = self.vacancies().next() else { return };
        let player = self.admit(id, entrant);
        match self.players.get_mut(id.index()) {
            Some(place) => *place = player,
            None => self.players.push(player),
        }
        self.events.push(Event::Join { player: id });
    }

    fn admit(&self, id: PlayerId, mut entrant: Entrant) -> Player {
        let teams = self.rules().teams;
        let size = |&team: &u8| {
            self.players.iter().filter(|p| !p.left && p.entrant.team == Some(team)).count()
        };
        entrant.team = entrant.team.filter(|&t| t < teams).or_else(|| (0..teams).min_by_key(size));
        let mut player = Player::new(entrant, self.track.start(id, 0), self.round);
        (self.mode().opening_shield)(&mut player);
        player.gunnery.wounds = (self.rules().combat().opening_wounds)(self);
        player
    }

    fn leave(&mut self, id: PlayerId) {
        // Where there is no end to stay for, leaving costs nothing.
        let forfeits = self.limit.is_some() || !self.mode().open_door;
        let player = &mut self.players[id.index()];
        player.left = true;
        if player.is_still_in() {
            player.forfeited = forfeits;
            self.put_out(id);
        }
    }

    pub(crate) fn put_out(&mut self, id: PlayerId) {
        let player = &mut self.players[id.index()];
        player.leave_board(Status::Out, None);
        player.tally.out_in = Some(self.round);
        self.events.push(Event::Out { player: id });
    }

    /// Fills the board with its first hunters: all the stars, then all the killers.
    pub(crate) fn populate(&mut self) {
        let board = self.board.clone();
        let Rules { stars, killers, .. } = *self.rules();
        self.hunters.clear();
        for (kind, count) in [(HunterKind::Star, stars), (HunterKind::Killer, killers)] {
            for &spot in board.spawns() {
                for _ in 0..count {
                    self.spawn(kind, spot);
                }
            }
        }
        (self.rules().kit().furnish)(self);
    }

    pub(crate) fn spawn(&mut self, kind: HunterKind, spot: Pos) {
        let figure = Figure::standing(spot, self.dice.pick(&Dir::ALL));
        self.hunters.push(HunterState { kind, figure, away: false, wounds: 0 });
    }

    pub(crate) fn mode(&self) -> &'static ModeRules {
        self.rules().mode.rules()
    }

    /// What the match was made from.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What the match is set to.
    pub fn rules(&self) -> &Rules {
        self.plan.rules()
    }

    /// The board in play, which in an endless match need not be the plan's.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The latest round played.
    pub fn round(&self) -> Round {
        self.round
    }

    /// The round after which the match ends whatever happens.
    pub fn round_limit(&self) -> Option<u32> {
        self.limit
    }

    /// Everyone who has played, in the order of their ids.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Every player's id.
    pub fn ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players.len() as u16).map(PlayerId)
    }

    /// The player with one of [`Self::ids`].
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    /// The hunters, those that are `away` too, so that each keeps its place in the list.
    pub fn hunters(&self) -> &[HunterState] {
        &self.hunters
    }

    /// What happened in the latest round.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the last round has been played.
    pub fn is_over(&self) -> bool {
        self.over
    }
}
