//! Racing house bots: an ordinary room with one person in it.

use escape_client::{Action, Session};
use escape_game::GameMode;
use escape_protocol::Join;
use escape_protocol::control::Op;
use escape_server::{Config, Server};
use escape_setup::MatchOptions;

use crate::Solo;

impl Solo {
    /// Starts at once, and goes on race after race until the player quits. A score attack
    /// without rivals is played once, for the high scores.
    pub async fn race(&mut self, options: MatchOptions) -> anyhow::Result<()> {
        if options.mode == Some(GameMode::ScoreAttack) && options.bots.unwrap_or(0) == 0 {
            return self.score_attack(options).await;
        }
        let server = self.start_server(options)?;
        let mut session = Session::open(server.connector(), Join::new(self.name.clone())).await?;
        let paused = server.clone();
        let message = format!("{} goes on", self.preferences.current.key_for(Action::Pause));
        session.allow_pausing(move |pause| {
            let server = paused.clone();
            let op = if pause { Op::Freeze { message: (&message).into() } } else { Op::Resume };
            tokio::spawn(async move { server.control(op).await });
        });
        session.end_with_server();
        session.say_ready();
        let played = session.run(&mut self.tty, &mut self.preferences).await;
        self.total = Some(session.total());
        drop(session);
        server.stop().await?;
        played
    }

    pub(crate) fn start_server(&self, options: MatchOptions) -> anyhow::Result<Server> {
        let mut config = Config::new(options);
        config.tick = self.tick;
        Ok(Server::start(config)?)
    }
}
