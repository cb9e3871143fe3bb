//! One player's place in a room, whether or not they are connected.

use std::collections::VecDeque;

use escape_game::{Command, Entrant, HouseBot, Match, PlayerId, Round, Strength};
use escape_protocol::control::Trouble;
use escape_protocol::{Badge, Name, PlayerKind, Profile, SeatId};
use tokio::time::Instant;

use crate::roster::{HOUSE_SEATS, Membership};

/// Two quick turns inside a round both happen; more would feel like lag.
const QUEUE: usize = 3;
pub(super) const IDLE_ROUNDS: u32 = 100;
const STUCK_ROUNDS: u32 = 150;

pub(crate) struct Seat {
    pub(crate) id: SeatId,
    pub(crate) membership: Option<Membership>,
    pub(crate) profile: Profile,
    pub(crate) extra_shield: u16,
    pub(crate) extra_lives: u16,
    /// Held past the usual five minutes, as a tournament's seats are.
    pub(crate) reserved: bool,
    pub(super) away_since: Option<Instant>,
    pub(super) strength: Option<Strength>,
    pub(super) run: Option<Run>,
}

/// A seat's part in the room's race.
pub(super) struct Run {
    pub(super) player: PlayerId,
    pub(super) bot: Option<HouseBot>,
    pub(super) queue: VecDeque<Command>,
    pub(super) last_pressed: Round,
    /// Done, and would rather not watch the house bots finish.
    pub(super) impatient: bool,
    nearest: u32,
    last_progress: Round,
}

impl Seat {
    pub(crate) fn for_member(membership: Membership, kind: PlayerKind) -> Self {
        let (id, name) = (membership.id, membership.member().name);
        Self { membership: Some(membership), ..Self::new(id, name, kind) }
    }

    pub(super) fn for_house(nth: usize, strength: Strength) -> Self {
        let (id, name) = (SeatId(HOUSE_SEATS + nth as u32), Name::fitted(&strength.bot_name(nth)));
        let mut seat = Self { strength: Some(strength), ..Self::new(id, name, PlayerKind::House) };
        (seat.profile.ready, seat.profile.connected) = (true, true);
        seat
    }

    fn new(id: SeatId, name: Name, kind: PlayerKind) -> Self {
        let (badge, team) = (Badge(0), None);
        Self {
            id,
            membership: None,
            profile: Profile { name, kind, badge, team, ready: false, connected: false, total: 0 },
            extra_shield: 0,
            extra_lives: 0,
            reserved: false,
            away_since: None,
            strength: None,
            run: None,
        }
    }

    pub(super) fn is_house(&self) -> bool {
        self.strength.is_some()
    }

    /// The name that results are stored under, whatever screens show.
    pub(crate) fn own_name(&self) -> Name {
        self.membership.as_ref().map_or_else(|| self.profile.name.clone(), |m| m.member().name)
    }

    pub(super) fn show_name(&mut self, aliases: bool) {
        if let Some(member) = self.membership.as_ref().map(Membership::member) {
            self.profile.name = if aliases { member.alias } else { member.name };
        }
    }

    /// Gives the seat a part in a race.
    pub(super) fn enter(&mut self, player: PlayerId, seed: u64, round: Round) -> Entrant {
        self.run = Some(Run {
            player,
            bot: self.strength.map(|strength| HouseBot::new(strength, player, seed)),
            queue: VecDeque::new(),
            last_pressed: round,
            impatient: false,
            nearest: u32::MAX,
            last_progress: round,
        });
        Entrant {
            name: self.own_name().to_string(),
            team: self.profile.team,
            extra_shield: self.extra_shield,
            extra_lives: self.extra_lives,
        }
    }

    pub(super) fn trouble(&self, game: Option<&Match>) -> Option<Trouble> {
        if !self.profile.connected {
            return Some(Trouble::Disconnected);
        }
        let (run, game) = self.run.as_ref().zip(game).filter(|_| !self.is_house())?;
        let since = |round: Round| game.round().0.saturating_sub(round.0);
        if !game.players().get(run.player.index())?.is_still_in() || game.is_over() {
            None
        } else if since(run.last_pressed) >= IDLE_ROUNDS / 2 {
            Some(Trouble::Idle)
        } else {
            let stuck =
                game.settings().mode.goal_counts() && since(run.last_progress) >= STUCK_ROUNDS;
            stuck.then_some(Trouble::Stuck)
        }
    }
}

impl Run {
    /// Queues a key press, unless it would change nothing: a held key must build no backlog.
    pub(super) fn press(&mut self, command: Command, game: &Match) {
        let Some(player) = game.players().get(self.player.index()) else { return };
        let doing = player.heading().map_or(Command::Stop, Command::Go);
        let (blaster, is_steering) = (game.settings().blaster, |command: &&Command| {
            !matches!(command, Command::Fire | Command::Warp)
        });
        let matters = match command {
            Command::Fire => {
                blaster && player.gunnery.can_fire(game.round()) && !self.queue.contains(&command)
            }
            Command::Warp => {
                blaster && player.gunnery.can_warp(game.round()) && !self.queue.contains(&command)
            }
            _ => command != self.queue.iter().rfind(is_steering).copied().unwrap_or(doing),
        };
        if matters && player.state.is_on_board() {
            // When it is full, the latest wish counts for more than the one before.
            self.queue.truncate(QUEUE - 1);
            self.queue.push_back(command);
        }
    }

    pub(super) fn next_command(&mut self, game: &Match) -> Option<Command> {
        let player = game.players().get(self.player.index())?;
        if !player.state.is_on_board() {
            self.queue.clear();
            if player.state == escape_game::State::Finished {
                self.nearest = u32::MAX;
            }
            return None;
        }
        if let Some(bot) = &mut self.bot {
            self.last_pressed = game.round();
            return bot.decide(game);
        }
        let to_go = game.board().steps_left(player.figure.at).unwrap_or(u32::MAX);
        if to_go < self.nearest {
            (self.nearest, self.last_progress) = (to_go, game.round());
        }
        self.queue.pop_front()
    }
}
