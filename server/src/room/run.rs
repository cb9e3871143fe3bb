//! One seat's part in a race: its queue of keys, and whether it is getting anywhere.

use std::collections::VecDeque;

use escape_game::{Command, HouseBot, Match, Player, PlayerId, Round, Status};
use escape_protocol::control::Trouble;

/// Two quick turns inside a round both happen; more would feel like lag.
const QUEUE: usize = 3;
const IDLE_ROUNDS: u32 = 50;
/// After this long without a key, nobody waits for a player.
const GONE_ROUNDS: u32 = 100;
const STUCK_ROUNDS: u32 = 150;

pub(super) struct Run {
    pub(super) player: PlayerId,
    /// Done, and would rather not watch the house bots finish.
    pub(super) impatient: bool,
    /// Boxed, so that a person's seat is no larger for it.
    bot: Option<Box<HouseBot>>,
    queue: VecDeque<Command>,
    last_pressed: Round,
    nearest: u32,
    last_progress: Round,
}

impl Run {
    pub(super) fn new(player: PlayerId, bot: Option<HouseBot>, round: Round) -> Self {
        Self {
            player,
            impatient: false,
            bot: bot.map(Box::new),
            queue: VecDeque::new(),
            last_pressed: round,
            nearest: u32::MAX,
            last_progress: round,
        }
    }

    /// `None` in the round in which they join an endless match.
    fn player<'a>(&self, game: &'a Match) -> Option<&'a Player> {
        game.players().get(self.player.index())
    }

    pub(super) fn is_still_in(&self, game: &Match) -> bool {
        self.player(game).is_some_and(Player::is_still_in)
    }

    pub(super) fn note_key(&mut self, round: Round) {
        self.last_pressed = round;
    }

    /// Makes `command` the next, in place of any that wait.
    pub(super) fn replace_queue(&mut self, command: Command) {
        self.queue = [command].into();
    }

    /// For a race that is lined up again: a key pressed in the countdown still counts.
    pub(super) fn inherit_queue(&mut self, earlier: Self) {
        self.queue = earlier.queue;
    }

    /// Queues a key press, unless it would change nothing: a held key must build no backlog.
    pub(super) fn press(&mut self, command: Command, game: &Match) {
        let Some(player) = self.player(game) else { return };
        let blaster = game.rules().has_blaster();
        let is_new = !self.queue.contains(&command);
        let matters = match command {
            Command::Fire if blaster => is_new && player.gunnery.can_fire(game.round()),
            Command::Fire => is_new && game.has_decoy(self.player),
            Command::Warp => is_new && blaster && player.gunnery.can_warp(game.round()),
            Command::Go(_) | Command::Stop => {
                let steers = |queued: &&Command| matches!(queued, Command::Go(_) | Command::Stop);
                let doing = player.heading().map_or(Command::Stop, Command::Go);
                command != self.queue.iter().rfind(steers).copied().unwrap_or(doing)
            }
        };
        if matters && player.status.is_on_board() {
            // When it is full, the latest wish counts for more than the one before.
            self.queue.truncate(QUEUE - 1);
            self.queue.push_back(command);
        }
    }

    pub(super) fn next_command(&mut self, game: &Match) -> Option<Command> {
        let player = self.player(game)?;
        if !player.status.is_on_board() {
            self.queue.clear();
            if player.status == Status::Finished {
                self.nearest = u32::MAX;
            }
            return None;
        }
        if let Some(bot) = &mut self.bot {
            self.last_pressed = game.round();
            return bot.decide(game);
        }
        let to_go = game.steps_to_go(self.player).unwrap_or(u32::MAX);
        if to_go < self.nearest {
            self.nearest = to_go;
            self.last_progress = game.round();
        }
        self.queue.pop_front()
    }

    pub(super) fn is_trying(&self, game: &Match) -> bool {
        rounds_since(self.last_pressed, game) < GONE_ROUNDS && self.is_still_in(game)
    }

    pub(super) fn trouble(&self, game: &Match) -> Option<Trouble> {
        if self.bot.is_some() || game.is_over() || !self.is_still_in(game) {
            None
        } else if rounds_since(self.last_pressed, game) >= IDLE_ROUNDS {
            Some(Trouble::Idle)
        } else {
            let has_goal = game.rules().mode.goal_counts();
            (has_goal && rounds_since(self.last_progress, game) >= STUCK_ROUNDS)
                .then_some(Trouble::Stuck)
        }
    }
}

fn rounds_since(round: Round, game: &Match) -> u32 {
    game.round().0.saturating_sub(round.0)
}
