//! One seat's part in a race: its queue of keys, and whether it is getting anywhere.

use escape_game::{Command, HouseBot, Match, Player, PlayerId, Round, Status};
use escape_protocol::KeyPress;
use escape_protocol::control::Trouble;
use escape_steering::{CommandQueue, NextRound};

const IDLE_ROUNDS: u32 = 50;
/// After this long without a key, nobody waits for a player.
const GONE_ROUNDS: u32 = 100;
const STUCK_ROUNDS: u32 = 150;
/// Looking a distance up misses the cache, and being stuck takes many rounds.
const PROGRESS_EVERY: u32 = 7;

pub(super) struct Run {
    pub(super) player: PlayerId,
    /// Done, and would rather not watch the house bots finish.
    pub(super) impatient: bool,
    /// Boxed, so that a person's seat is no larger for it.
    bot: Option<Box<HouseBot>>,
    pub(super) queue: CommandQueue,
    has_begun: bool,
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
            queue: CommandQueue::default(),
            has_begun: false,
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

    /// For a race that is lined up again: a key pressed in the countdown still counts.
    pub(super) fn inherit_queue(&mut self, earlier: Self) {
        if !earlier.has_begun {
            self.queue = earlier.queue;
        }
    }

    /// Holds a key press for its round. For a turn that was timed, says whether it was late.
    pub(super) fn press(&mut self, press: KeyPress, next: NextRound, game: &Match) -> Option<bool> {
        let gunnery = &self.player(game)?.gunnery;
        let blaster = game.rules().has_blaster();
        // A shot for a later round may find the gun reloaded, but is not to be banked for long.
        let before = Round(press.round.clamp(next.round, next.round.saturating_add(1)) - 1);
        // A held key would otherwise fill the trace with shots that were never fired.
        let matters = match press.command {
            Command::Fire if blaster => gunnery.can_fire(before),
            Command::Fire => game.has_decoy(self.player),
            Command::Warp => blaster && gunnery.can_warp(before),
            Command::Go(_) | Command::Stop => true,
        };
        // In turn-based play even a shot that misfires takes its turn.
        if matters || next.timing.is_none() { self.queue.press(press, next) } else { None }
    }

    pub(super) fn next_command(&mut self, game: &Match) -> Option<Command> {
        self.has_begun = true;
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
        if game.round().0.is_multiple_of(PROGRESS_EVERY)
            && let Some(to_go) = game.steps_to_go(self.player).filter(|&it| it < self.nearest)
        {
            self.nearest = to_go;
            self.last_progress = game.round();
        }
        self.queue.pop(game.round().after(1).0)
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
