//! Racing house bots: an ordinary room with one person in it.

use escape_client::Session;
use escape_protocol::Join;
use escape_protocol::control::Op;
use escape_server::{Config, Server};
use escape_setup::MatchFlags;

use crate::Solo;

impl Solo {
    /// Starts at once, and goes on race after race until the player quits.
    pub async fn race(&mut self, flags: MatchFlags) -> anyhow::Result<()> {
        let server = self.start_server(flags)?;
        let mut session = Session::open(server.connector(), Join::new(self.name.clone())).await?;
        let (own, key) =
            (server.clone(), self.preferences.current.key_for(escape_client::Action::Pause));
        session.allow_pausing(move |pause| {
            let (server, op) = (
                own.clone(),
                if pause {
                    Op::Freeze { message: format!("{key} goes on").into() }
                } else {
                    Op::Resume
                },
            );
            tokio::spawn(async move { server.control(op).await });
        });
        session.say_ready();
        let played = session.run(&mut self.tty, &mut self.preferences).await;
        self.total = Some(session.total());
        drop(session);
        server.shut_down().await;
        played
    }

    pub(crate) fn start_server(&self, flags: MatchFlags) -> anyhow::Result<Server> {
        let mut config = Config::new(flags);
        config.tick = self.tick;
        Ok(Server::start(config)?)
    }
}
