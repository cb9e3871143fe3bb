//! Trying a pilot on one round, which finds most of the mistakes that compiling does not.

use std::io;
use std::sync::Arc;

use escape_game::{Command, Entrant, Fault, Match, Plan, PlayerId};
use escape_scene::{Observer, seat_of};

use crate::bot::Bot;
use crate::pilot::wait_for;
use crate::process::BotLog;
use crate::timeouts::{Allowance, Timeouts};
use crate::{Contender, Pilot};

impl Pilot {
    /// Runs round 0 of `plan`, and gives the move. The outer error is this machine's.
    pub fn dry_round(self: Arc<Self>, plan: Plan) -> io::Result<Result<Option<Command>, Fault>> {
        let game = Match::new(plan, [Entrant::named(self.name())]);
        let me = PlayerId(0);
        let scene = Observer::new(&game).seen_by(&game, me);
        let allowance = Allowance { timeouts: Timeouts::default(), per_match: None };
        let answer = wait_for(async {
            let mut bot = Bot::start(&Contender::Pilot(self), BotLog::unheard(), allowance);
            let question = bot.look(&scene, seat_of(me));
            bot.ask(question).await
        });
        Ok(answer?.map(|answer| answer.command))
    }
}
